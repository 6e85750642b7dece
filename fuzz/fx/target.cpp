#include "harness/target.hpp"

#include "harness/exercise.hpp"
#include "harness/packed_files.hpp"
#include "maquette/fx/fx_effect.hpp"

namespace maquette::fuzz {

void RunTarget(std::string_view input) {
    const FxEffect effect(GetDevice(), UnpackFiles(input, "effect.fx"), "effect.fx", GetEffectOptions());
}

}  // namespace maquette::fuzz
