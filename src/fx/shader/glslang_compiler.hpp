#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fx/tokens.hpp"

namespace maquette::fx::shader {

enum class Stage : std::uint8_t { Vertex, Pixel };

struct Compilation {
    std::vector<std::uint32_t>
        Code;  ///< Validated SPIR-V, without the inputs and samplers that are never read. Empty on failure.
    std::string Error;
    std::optional<Location> At;  ///< From the source's `#line line file`. Absent if the source was accepted.
};

/// Compiles `main`. Safe on any thread. The first call starts glslang.
Compilation CompileHlsl(const std::string& source, Stage stage);

/// Names all that decides CompileHlsl's result besides its arguments. It does not start glslang.
std::string DescribeCompiler();

}  // namespace maquette::fx::shader
