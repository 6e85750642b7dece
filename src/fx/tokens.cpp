#include "fx/tokens.hpp"

#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette::fx {

void SourceFiles::Fail(std::string_view code, const Location& at, std::string cause) const {
    throw ContentLoadException(std::string(code), at.File < Files.size() ? Files[at.File].Description : "",
                               at.Line == 0 ? "" : std::to_string(at.Line), std::move(cause));
}

std::string SourceFiles::Describe(const Location& at) const {
    const std::string file = at.File < Files.size() ? Files[at.File].Description : "";
    return at.Line == 0 ? file : file + ':' + std::to_string(at.Line);
}

}  // namespace maquette::fx
