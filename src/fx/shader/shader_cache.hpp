#pragma once

#include <string>

#include "fx/shader/glslang_compiler.hpp"

namespace maquette::fx::shader {

/// CompileHlsl, with its successes kept in `folder` unless that is empty.
Compilation CompileCached(const std::string& source, Stage stage, const std::string& folder);

}  // namespace maquette::fx::shader
