// An entry is its key, which is the compiler, the stage and the whole source, and then the SPIR-V. The key is compared
// in full, so two shaders whose names collide are never taken for each other.

#include "fx/shader/shader_cache.hpp"

#include <fmt/core.h>

#include <cstring>

#include "formats/text.hpp"

namespace maquette::fx::shader {
namespace {

constexpr std::size_t MaxCodeBytes = std::size_t{64} << 20;

}  // namespace

CachedShader::CachedShader(const std::string& folder, std::string_view source, Stage stage)
    : key_(fmt::format("{}\n{} {}\n{}", DescribeCompiler(), static_cast<int>(stage), source.size(), source)),
      file_(folder, key_, ".shader") {}

std::vector<std::uint32_t> CachedShader::Read() const {
    const Bytes bytes = file_.Read(key_.size() + MaxCodeBytes);
    const std::string_view entry = formats::AsText(bytes);
    if (!entry.starts_with(key_) || entry.size() < key_.size() + sizeof(std::uint32_t)) return {};
    std::vector<std::uint32_t> code((entry.size() - key_.size()) / sizeof(std::uint32_t));
    std::memcpy(code.data(), entry.data() + key_.size(), code.size() * sizeof(std::uint32_t));
    return code;
}

void CachedShader::Write(std::span<const std::uint32_t> code) const {
    file_.Write(key_ + std::string(formats::AsText(std::as_bytes(code))));
}

}  // namespace maquette::fx::shader
