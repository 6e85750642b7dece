// An entry is its key, which is the compiler, the stage and the whole source, and then the SPIR-V. The key is compared
// in full, so two shaders whose names collide are never taken for each other.

#include "fx/shader/shader_cache.hpp"

#include <fmt/core.h>

#include <cstring>

#include "core/cache_file.hpp"

namespace maquette::fx::shader {
namespace {

constexpr std::size_t MaxCodeBytes = std::size_t{64} << 20;

}  // namespace

Compilation CompileCached(const std::string& source, Stage stage, const std::string& folder) {
    const std::string key =
        fmt::format("{}\n{} {}\n{}", DescribeCompiler(), static_cast<int>(stage), source.size(), source);
    const detail::CacheFile file(folder, key, ".shader");
    const Bytes bytes = file.Read(key.size() + MaxCodeBytes);
    const std::string_view entry(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    Compilation result;
    if (entry.starts_with(key) && entry.size() >= key.size() + sizeof(std::uint32_t)) {
        result.Code.resize((entry.size() - key.size()) / sizeof(std::uint32_t));
        std::memcpy(result.Code.data(), entry.data() + key.size(), result.Code.size() * sizeof(std::uint32_t));
        return result;
    }
    result = CompileHlsl(source, stage);
    if (!result.Code.empty()) {
        file.Write(key + std::string(reinterpret_cast<const char*>(result.Code.data()),
                                     result.Code.size() * sizeof(std::uint32_t)));
    }
    return result;
}

}  // namespace maquette::fx::shader
