#include "fx/budget.hpp"

#include <fmt/core.h>

namespace maquette::fx {

void Budget::Fail(const Location& at) const {
    sources_->Fail("limit-exceeded", at,
                   fmt::format("the effect expands to more than {} tokens' worth (Limits::MaxEffectTokens)", tokens_));
}

}  // namespace maquette::fx
