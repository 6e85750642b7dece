#include "formats/gltf/write/binary_chunk.hpp"

#include <array>
#include <cstring>
#include <limits>
#include <utility>

#include "asset/mesh_processing.hpp"
#include "formats/gltf/container.hpp"

namespace maquette::formats::gltf::write {
namespace {

constexpr std::uint32_t GlbMagic = 0x46546C67;
constexpr int VertexTarget = 34962;
constexpr int IndexTarget = 34963;

constexpr std::uint64_t PadToWord(std::uint64_t size) { return (size + 3) / 4 * 4; }

/// The type whose values are the integers that a normalised one stores.
ComponentType GetStoredType(ComponentType type) {
    switch (type) {
        case ComponentType::NormalizedByte: return ComponentType::Byte;
        case ComponentType::NormalizedSByte: return ComponentType::SByte;
        case ComponentType::NormalizedUShort: return ComponentType::UShort;
        case ComponentType::NormalizedShort: return ComponentType::Short;
        default: return type;
    }
}

Component ToComponent(ComponentType stored) {
    switch (stored) {
        case ComponentType::Byte: return Component::Byte;
        case ComponentType::SByte: return Component::SByte;
        case ComponentType::UShort: return Component::UShort;
        case ComponentType::Short: return Component::Short;
        default: return Component::Float;
    }
}

Bytes Restride(const VertexAttribute& attribute, std::size_t count, std::size_t stride) {
    const auto size = static_cast<std::size_t>(GetSize(attribute.Format));
    if (size == stride && attribute.Stride == stride) return attribute.Data.Slice(0, count * size);
    std::vector<std::byte> data(count * stride);
    for (std::size_t i = 0; i < count; ++i) std::memcpy(&data[i * stride], &attribute.Data[i * attribute.Stride], size);
    return data;
}

}  // namespace

int BinaryChunk::AddImageView(Bytes file) { return AddView(std::move(file), JsonOutput::Object()); }

int BinaryChunk::AddAttribute(const VertexAttribute& attribute, std::uint32_t count, bool withBounds) {
    const std::uint64_t stride = PadToWord(static_cast<std::uint64_t>(GetSize(attribute.Format)));
    CheckSize(size_ + stride * count);
    const int view = AddView(Restride(attribute, count, stride),
                             JsonOutput::Object().Set("byteStride", stride).Set("target", VertexTarget));

    const int width = GetComponentCount(attribute.Format);
    const ComponentType stored = GetStoredType(GetComponentType(attribute.Format));
    JsonOutput accessor = JsonOutput::Object();
    if (stored != GetComponentType(attribute.Format)) accessor.Set("normalized", true);
    if (withBounds) {
        VertexAttribute raw = attribute;
        raw.Format = MakeVertexElementFormat(stored, width);
        const BoundingBox bounds = ComputeBounds(raw, count);
        accessor.Set("min", bounds.Min).Set("max", bounds.Max);
    }
    return AddAccessor(view, ToComponent(stored), width, count, std::move(accessor));
}

int BinaryChunk::AddZeroPositions(std::uint32_t count) {
    return AddAccessor(None, Component::Float, 3, count,
                       JsonOutput::Object().Set("min", Vector3::Zero).Set("max", Vector3::Zero));
}

int BinaryChunk::AddIndices(const IndexData& indices) {
    const int view = AddView(indices.Data, JsonOutput::Object().Set("target", IndexTarget));
    const bool isShort = indices.ElementSize == IndexElementSize::SixteenBits;
    return AddAccessor(view, isShort ? Component::UShort : Component::UInt, 1, indices.GetCount(),
                       JsonOutput::Object());
}

int BinaryChunk::AddFloats(const SharedArray<float>& floats, int width) {
    return AddAccessor(AddView(floats.AsBytes(), JsonOutput::Object()), Component::Float, width,
                       floats.size() / static_cast<std::size_t>(width), JsonOutput::Object());
}

int BinaryChunk::AddTimes(const SharedArray<float>& times) {
    JsonOutput bounds = JsonOutput::Object();
    bounds.Set("min", JsonOutput::Array().Add(times[0])).Set("max", JsonOutput::Array().Add(times[times.size() - 1]));
    return AddAccessor(AddView(times.AsBytes(), JsonOutput::Object()), Component::Float, 1, times.size(), bounds);
}

int BinaryChunk::AddFlags(std::span<const float> values) {
    std::vector<std::byte> flags;
    flags.reserve(values.size());
    for (const float value : values) flags.push_back(value == 0 ? std::byte{0} : std::byte{1});
    return AddAccessor(AddView(std::move(flags), JsonOutput::Object()), Component::Byte, 1, values.size(),
                       JsonOutput::Object());
}

Bytes BinaryChunk::Pack(JsonOutput document) const {
    document.SetUnlessEmpty("accessors", accessors_).SetUnlessEmpty("bufferViews", views_);
    if (size_ != 0) document.Set("buffers", JsonOutput::Array().Add(JsonOutput::Object().Set("byteLength", size_)));
    const std::string& json = document.GetText();
    const std::uint64_t jsonSize = PadToWord(json.size());
    const std::uint64_t total = 20 + jsonSize + (size_ == 0 ? 0 : 8 + size_);
    CheckSize(total);

    std::vector<std::byte> file;
    file.reserve(total);
    const auto append = [&file](std::span<const std::byte> bytes, std::byte padding = {}) {
        file.insert(file.end(), bytes.begin(), bytes.end());
        file.resize(PadToWord(file.size()), padding);
    };
    const auto appendWords = [&append](auto... words) {
        const std::array values{static_cast<std::uint32_t>(words)...};
        append(std::as_bytes(std::span(values)));
    };
    appendWords(GlbMagic, 2, total, jsonSize, JsonChunkType);
    append(std::as_bytes(std::span(json)), std::byte{' '});
    if (size_ != 0) appendWords(size_, BinaryChunkType);
    for (const Bytes& piece : pieces_) append(piece);
    return file;
}

int BinaryChunk::AddView(Bytes data, JsonOutput view) {
    views_.Add(view.Set("buffer", 0).Set("byteOffset", size_).Set("byteLength", data.size()));
    size_ += PadToWord(data.size());
    CheckSize(size_);
    pieces_.push_back(std::move(data));
    return views_.GetCount() - 1;
}

int BinaryChunk::AddAccessor(int view, Component component, int width, std::size_t count, JsonOutput accessor) {
    if (view != None) accessor.Set("bufferView", view);
    const std::size_t shape = width == 16
                                  ? static_cast<std::size_t>(Shape::Mat4)
                                  : static_cast<std::size_t>(Shape::Scalar) + static_cast<std::size_t>(width) - 1;
    accessor.Set("componentType", static_cast<int>(component)).Set("type", ShapeNames[shape]).Set("count", count);
    return accessors_.Add(accessor).GetCount() - 1;
}

void BinaryChunk::CheckSize(std::uint64_t size) const {
    if (size <= std::numeric_limits<std::uint32_t>::max()) return;
    context_->Fail("output-too-large", {}, "a .glb holds at most 4 GiB, and this model needs more; save it as .cnb");
}

}  // namespace maquette::formats::gltf::write
