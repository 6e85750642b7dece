#include "maquette/asset/geometry_data.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "asset/array_scans.hpp"
#include "maquette/math/detail/packed.hpp"

namespace maquette {
namespace {

using scans::LoadUnaligned;

static_assert(std::endian::native == std::endian::little, "Bulk data is used in the byte order that files have.");

float DecodeHalf(std::uint16_t half) { return detail::UnpackHalf(half); }

template <class T>
float DecodeValue(T stored) {
    return static_cast<float>(stored);
}

/// A signed type has one more value below zero than above, and both of the lowest mean -1.
template <class T>
float DecodeNormalized(T stored) {
    return std::max(static_cast<float>(stored) / static_cast<float>(std::numeric_limits<T>::max()), -1.0F);
}

template <class T, float (*Decode)(T) = DecodeValue<T>>
Vector4 Read(const std::byte* source, int count) {
    const auto component = [&](int index, float absent) {
        return index < count ? Decode(LoadUnaligned<T>(source + static_cast<std::size_t>(index) * sizeof(T))) : absent;
    };
    return {component(0, 0), component(1, 0), component(2, 0), component(3, 1)};
}

}  // namespace

Vector4 VertexAttribute::Get(std::uint32_t vertex) const {
    const std::byte* source = Data.data() + std::size_t{vertex} * Stride;
    const int count = GetComponentCount(Format);
    switch (GetComponentType(Format)) {
        case ComponentType::Single: return Read<float>(source, count);
        case ComponentType::Half: return Read<std::uint16_t, DecodeHalf>(source, count);
        case ComponentType::Byte: return Read<std::uint8_t>(source, count);
        case ComponentType::SByte: return Read<std::int8_t>(source, count);
        case ComponentType::UShort: return Read<std::uint16_t>(source, count);
        case ComponentType::Short: return Read<std::int16_t>(source, count);
        case ComponentType::NormalizedByte: return Read<std::uint8_t, DecodeNormalized>(source, count);
        case ComponentType::NormalizedSByte: return Read<std::int8_t, DecodeNormalized>(source, count);
        case ComponentType::NormalizedUShort: return Read<std::uint16_t, DecodeNormalized>(source, count);
        case ComponentType::NormalizedShort: return Read<std::int16_t, DecodeNormalized>(source, count);
    }
    return {0, 0, 0, 1};
}

const VertexAttribute* VertexData::Find(VertexElementUsage usage, int usageIndex) const {
    for (const VertexAttribute& attribute : Attributes) {
        if (attribute.Usage == usage && attribute.UsageIndex == usageIndex) return &attribute;
    }
    return nullptr;
}

std::uint32_t IndexData::GetCount() const {
    return static_cast<std::uint32_t>(ElementSize == IndexElementSize::SixteenBits ? Data.size() / 2 : Data.size() / 4);
}

std::uint32_t IndexData::Get(std::uint32_t position) const {
    if (ElementSize == IndexElementSize::SixteenBits) {
        return LoadUnaligned<std::uint16_t>(Data.data() + std::size_t{position} * 2);
    }
    return LoadUnaligned<std::uint32_t>(Data.data() + std::size_t{position} * 4);
}

}  // namespace maquette
