#include "formats/gltf/indices.hpp"

#include <limits>
#include <utility>
#include <vector>

#include "asset/array_scans.hpp"
#include "asset/mesh_processing.hpp"

namespace maquette::formats::gltf {
namespace {

template <class T, class GetIndex>
IndexData Gather(LoadContext& context, std::size_t count, const Place& place, const GetIndex& getIndex) {
    context.Spend(count, sizeof(T), place);
    std::vector<T> indices(count);
    for (std::size_t i = 0; i < count; ++i) indices[i] = static_cast<T>(getIndex(i));
    return {sizeof(T) == 2 ? IndexElementSize::SixteenBits : IndexElementSize::ThirtyTwoBits,
            ToBytes(std::move(indices))};
}

std::optional<IndexData> ReadAsStored(const Reading& reading, int accessor, const Place& place) {
    if (accessor == None) return std::nullopt;
    Elements elements = reading.Accessors.Read(accessor, place);
    if (elements.Shape != Shape::Scalar) reading.Accessors.FailShape(accessor, "SCALAR", "the indices", place);
    const Component type = elements.Component;
    if (type != Component::Byte && type != Component::UShort && type != Component::UInt) {
        reading.Context.Fail("accessor-mismatch", place, "the indices, accessor {}, should be unsigned integers",
                             accessor);
    }

    const bool isWide = type == Component::UInt;
    if (type != Component::Byte && elements.Stride == GetSize(type)) {
        return IndexData{isWide ? IndexElementSize::ThirtyTwoBits : IndexElementSize::SixteenBits,
                         std::move(elements.Data)};
    }
    const auto getIndex = [&](std::size_t i) { return elements.GetIndex(i); };
    return isWide ? Gather<std::uint32_t>(reading.Context, elements.Count, place, getIndex)
                  : Gather<std::uint16_t>(reading.Context, elements.Count, place, getIndex);
}

IndexData CloseLoop(LoadContext& context, const std::optional<IndexData>& indices, std::uint32_t vertexCount,
                    const Place& place) {
    const std::uint32_t count = indices ? indices->GetCount() : vertexCount;
    return Gather<std::uint32_t>(context, std::size_t{count} + 1, place, [&](std::size_t i) {
        const auto position = static_cast<std::uint32_t>(i == count ? 0 : i);
        return indices ? indices->Get(position) : position;
    });
}

IndexData Unroll(LoadContext& context, const std::optional<IndexData>& indices, std::uint32_t vertexCount, bool isFan,
                 const Place& place) {
    const std::uint32_t count = indices ? indices->GetCount() : vertexCount;
    if (count > std::numeric_limits<std::uint32_t>::max() / 3) {
        context.Fail("limit-exceeded", place, "as a list, the triangles would need more than 2^32 indices");
    }
    context.Spend(count, 3 * sizeof(std::uint32_t), place);
    return ToTriangleList(indices ? &*indices : nullptr, count, isFan);
}

}  // namespace

void CheckRange(const LoadContext& context, const IndexData& indices, std::uint32_t vertexCount, const Place& place) {
    const std::uint32_t largest = scans::FindMaximum(indices.Data, GetSize(indices.ElementSize));
    if (largest >= vertexCount) {
        context.Fail("index-out-of-range", place, "index {} is out of range: there are {} vertices", largest,
                     vertexCount);
    }
}

PrimitiveType GetPrimitiveType(Mode mode) {
    switch (mode) {
        case Mode::Points: return PrimitiveType::PointList;
        case Mode::Lines: return PrimitiveType::LineList;
        case Mode::LineLoop:
        case Mode::LineStrip: return PrimitiveType::LineStrip;
        case Mode::TriangleStrip: return PrimitiveType::TriangleStrip;
        default: return PrimitiveType::TriangleList;
    }
}

std::uint32_t CountPrimitives(Mode mode, std::uint32_t elementCount) {
    switch (mode) {
        case Mode::Points: return elementCount;
        case Mode::Lines: return elementCount / 2;
        case Mode::LineLoop: return elementCount < 2 ? 0 : elementCount;
        case Mode::LineStrip: return elementCount < 2 ? 0 : elementCount - 1;
        case Mode::Triangles: return elementCount / 3;
        default: return elementCount < 3 ? 0 : elementCount - 2;
    }
}

std::uint32_t CountDrawnPrimitives(LoadContext& context, Mode mode, std::uint32_t elementCount, const Place& place) {
    const std::uint32_t count = CountPrimitives(mode, elementCount);
    const std::uint64_t used = GetElementCount(GetPrimitiveType(mode), count);
    if (count == 0) {
        context.Warn("primitive-empty", place, "it has too few vertices or indices to draw; it was left out");
    } else if (used < elementCount) {
        context.Warn("primitive-incomplete", place, "the last {} of its {} elements make no whole primitive",
                     elementCount - used, elementCount);
    }
    return count;
}

std::optional<IndexData> ConvertIndices(LoadContext& context, Mode mode, std::optional<IndexData> indices,
                                        std::uint32_t vertexCount, const Place& place) {
    if (mode == Mode::LineLoop) return CloseLoop(context, indices, vertexCount, place);
    if (mode == Mode::TriangleFan) return Unroll(context, indices, vertexCount, true, place);
    return indices;
}

std::optional<IndexData> ConvertToTriangleList(LoadContext& context, Mode mode, std::optional<IndexData> indices,
                                               std::uint32_t vertexCount, const Place& place) {
    if (mode != Mode::Triangles) indices = Unroll(context, indices, vertexCount, mode == Mode::TriangleFan, place);
    if (indices) {
        const auto size = static_cast<std::size_t>(GetSize(indices->ElementSize));
        indices->Data = indices->Data.Slice(0, std::size_t{indices->GetCount()} / 3 * 3 * size);
        CheckRange(context, *indices, vertexCount, place);
    }
    return indices;
}

std::optional<IndexData> ReadIndices(const Reading& reading, const Primitive& primitive, std::uint32_t vertexCount,
                                     const Place& place) {
    return ConvertIndices(reading.Context, primitive.Mode, ReadAsStored(reading, primitive.Indices, place), vertexCount,
                          place);
}

std::optional<IndexData> ReadTriangleList(const Reading& reading, const Primitive& primitive, std::uint32_t vertexCount,
                                          const Place& place) {
    return ConvertToTriangleList(reading.Context, primitive.Mode, ReadAsStored(reading, primitive.Indices, place),
                                 vertexCount, place);
}

}  // namespace maquette::formats::gltf
