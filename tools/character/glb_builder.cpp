#include "glb_builder.hpp"

#include <fmt/format.h>

#include <bit>

namespace maquette::character {
namespace {

static_assert(std::endian::native == std::endian::little, "Arrays are copied into the file as they lie in memory.");

std::size_t PadToWord(std::size_t size) { return (size + 3) / 4 * 4; }

void AppendWord(std::vector<std::byte>& file, std::size_t value) {
    for (unsigned shift = 0; shift < 32; shift += 8) file.push_back(static_cast<std::byte>(value >> shift));
}

void AppendChunk(std::vector<std::byte>& file, std::size_t type, std::span<const std::byte> contents) {
    AppendWord(file, contents.size());
    AppendWord(file, type);
    file.insert(file.end(), contents.begin(), contents.end());
}

}  // namespace

int GlbBuilder::Add(const std::string& array, std::string json) {
    std::vector<std::string>& elements = arrays_[array];
    elements.push_back(std::move(json));
    return static_cast<int>(elements.size()) - 1;
}

int GlbBuilder::AddView(std::span<const std::byte> bytes, int target) {
    const std::size_t offset = buffer_.size();
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    buffer_.resize(PadToWord(buffer_.size()));
    return Add("bufferViews", fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", offset, bytes.size(),
                                          target != 0 ? fmt::format(R"(,"target":{})", target) : ""));
}

int GlbBuilder::AddAccessor(int view, std::size_t count, const Layout& layout, std::string_view extra) {
    return Add("accessors", fmt::format(R"({{"bufferView":{},"count":{},"type":"{}","componentType":{}{}}})", view,
                                        count, layout.Type, layout.ComponentType, extra));
}

std::vector<std::byte> GlbBuilder::Finish() const {
    std::string json = R"({"asset":{"version":"2.0","generator":"maquette_character"},"scene":0,)";
    for (const auto& [name, elements] : arrays_) json += fmt::format(R"("{}":[{}],)", name, fmt::join(elements, ","));
    json += fmt::format(R"("buffers":[{{"byteLength":{}}}]}})", buffer_.size());
    json.resize(PadToWord(json.size()), ' ');

    constexpr std::size_t magic = 0x46546C67;
    constexpr std::size_t jsonChunk = 0x4E4F534A;
    constexpr std::size_t binaryChunk = 0x004E4942;
    constexpr std::size_t headersSize = 12 + 8 + 8;
    std::vector<std::byte> file;
    AppendWord(file, magic);
    AppendWord(file, 2);
    AppendWord(file, headersSize + json.size() + buffer_.size());
    AppendChunk(file, jsonChunk, std::as_bytes(std::span(json)));
    AppendChunk(file, binaryChunk, buffer_);
    return file;
}

}  // namespace maquette::character
