#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/cache_file.hpp"
#include "fx/shader/glslang_compiler.hpp"

namespace maquette::fx::shader {

/// The place on disk for what CompileHlsl makes of one source. Nothing that goes wrong with it is an error.
class CachedShader {
public:
    /// With an empty `folder` nothing is read or written.
    CachedShader(const std::string& folder, std::string_view source, Stage stage);

    /// Empty unless this compiler wrote it for this source, and it is whole.
    std::vector<std::uint32_t> Read() const;
    void Write(std::span<const std::uint32_t> code) const;

private:
    std::string key_;
    detail::CacheFile file_;
};

}  // namespace maquette::fx::shader
