#include "modeling/glb_builder.hpp"

#include <fmt/format.h>

#include <bit>

#include "maquette/formats/image_codec.hpp"

namespace maquette::modeling {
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

std::string ToJson(const Vector3& vector) {
    return fmt::format("[{},{},{}]", double{vector.X}, double{vector.Y}, double{vector.Z});
}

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

std::string GlbBuilder::AddPositionsAndNormals(const std::vector<Vector3>& positions,
                                               const std::vector<Vector3>& normals) {
    Vector3 low = positions.front();
    Vector3 high = low;
    for (const Vector3& position : positions) {
        low = Vector3::Min(low, position);
        high = Vector3::Max(high, position);
    }
    const Layout layout{"VEC3", Float, VertexBuffer};
    const int first = AddAccessor(positions, layout, fmt::format(R"(,"min":{},"max":{})", ToJson(low), ToJson(high)));
    return fmt::format(R"("POSITION":{},"NORMAL":{})", first, AddAccessor(normals, layout));
}

int GlbBuilder::AddTexture(const Image& image, int sampler) {
    const int view = AddView(EncodePng(image));
    const int source = Add("images", fmt::format(R"({{"bufferView":{},"mimeType":"image/png"}})", view));
    return Add("textures", fmt::format(R"({{"source":{},"sampler":{}}})", source, sampler));
}

std::vector<std::byte> GlbBuilder::Finish(std::string_view generator, std::string_view extra) const {
    std::string json = fmt::format(R"({{"asset":{{"version":"2.0","generator":"{}"}},"scene":0{},)", generator, extra);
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

}  // namespace maquette::modeling
