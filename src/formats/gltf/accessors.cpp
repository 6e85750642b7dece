#include "formats/gltf/accessors.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "asset/array_scans.hpp"

namespace maquette::formats::gltf {
namespace {

std::uint32_t GetElementSize(const Accessor& accessor) {
    const std::uint32_t size = GetSize(accessor.Component);
    const auto paddedColumn = [&](std::uint32_t rows) { return (rows * size + 3) / 4 * 4; };
    if (accessor.Shape == Shape::Mat2) return 2 * paddedColumn(2);
    if (accessor.Shape == Shape::Mat3) return 3 * paddedColumn(3);
    return size * GetComponentCount(accessor.Shape);
}

/// Cannot overflow, since each factor has 32 bits.
std::uint64_t GetSpanSize(std::uint32_t count, std::uint32_t stride, std::uint32_t elementSize) {
    return count == 0 ? 0 : std::uint64_t{count - 1} * stride + elementSize;
}

template <class T>
void DecodeAs(const Elements& elements, std::size_t first, std::size_t count, float* out) {
    const std::size_t components = GetComponentCount(elements.Shape);
    const bool isScaled = std::is_integral_v<T> && elements.Normalized;
    for (std::size_t i = first; i < first + count; ++i) {
        const std::byte* element = elements.Data.data() + i * elements.Stride;
        for (std::size_t c = 0; c < components; ++c) {
            const auto value = static_cast<float>(scans::LoadUnaligned<T>(element + c * sizeof(T)));
            *out++ = isScaled ? std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F) : value;
        }
    }
}

}  // namespace

std::uint32_t GetSize(Component component) {
    switch (component) {
        case Component::SByte:
        case Component::Byte: return 1;
        case Component::Short:
        case Component::UShort: return 2;
        case Component::UInt:
        case Component::Float: return 4;
        default: return 0;
    }
}

std::uint32_t GetComponentCount(Shape shape) {
    constexpr std::uint32_t counts[] = {0, 1, 2, 3, 4, 4, 9, 16};
    return counts[static_cast<std::size_t>(shape)];
}

bool AreFinite(std::span<const float> numbers) { return scans::AreFinite(std::as_bytes(numbers)); }

void Elements::Decode(std::size_t first, std::size_t count, float* out) const {
    switch (Component) {
        case Component::SByte: return DecodeAs<std::int8_t>(*this, first, count, out);
        case Component::Byte: return DecodeAs<std::uint8_t>(*this, first, count, out);
        case Component::Short: return DecodeAs<std::int16_t>(*this, first, count, out);
        case Component::UShort: return DecodeAs<std::uint16_t>(*this, first, count, out);
        case Component::UInt: return DecodeAs<std::uint32_t>(*this, first, count, out);
        default: return DecodeAs<float>(*this, first, count, out);
    }
}

std::uint32_t Elements::GetIndex(std::size_t position) const {
    const std::byte* element = Data.data() + position * Stride;
    switch (GetSize(Component)) {
        case 1: return scans::LoadUnaligned<std::uint8_t>(element);
        case 2: return scans::LoadUnaligned<std::uint16_t>(element);
        default: return scans::LoadUnaligned<std::uint32_t>(element);
    }
}

Accessors::Accessors(LoadContext& context, const Document& document, std::vector<Bytes> buffers)
    : context_(&context), document_(&document), buffers_(std::move(buffers)) {
    for (std::size_t i = 0; i < document.Accessors.size(); ++i) Check(document.Accessors[i], At("accessors", i));
}

Bytes Accessors::GetView(int view, const Place& user) const {
    return Slice(view, 0, context_->Lookup(document_->BufferViews, view, "buffer view", user).ByteLength);
}

const Accessor& Accessors::Describe(int accessor, const Place& user) const {
    return context_->Lookup(document_->Accessors, accessor, "accessor", user);
}

Elements Accessors::Read(int accessor, const Place& user) {
    const Accessor& described = Describe(accessor, user);
    const std::uint32_t size = GetElementSize(described);
    Elements elements{{}, described.Count, size, described.Component, described.Shape, described.Normalized};
    if (described.BufferView != None) {
        const std::uint32_t stride = Get(document_->BufferViews, described.BufferView).ByteStride;
        if (stride != 0) elements.Stride = stride;
        elements.Data =
            Slice(described.BufferView, described.ByteOffset, GetSpanSize(described.Count, elements.Stride, size));
        if (described.Sparse == None) {
            context_->Borrow(described.Count, size, user);
            return elements;
        }
    }

    auto entry = expanded_.find(accessor);
    if (entry == expanded_.end()) {
        entry = expanded_.emplace(accessor, Expand(described, elements, At("accessors", accessor))).first;
    } else {
        context_->Borrow(described.Count, size, user);
    }
    elements.Data = entry->second;
    elements.Stride = size;
    return elements;
}

SharedArray<float> Accessors::ReadFloats(int accessor, Shape shape, std::string_view role, const Place& user,
                                         bool normalize) {
    if (Describe(accessor, user).Shape != shape) {
        FailShape(accessor, ShapeNames[static_cast<std::size_t>(shape)], role, user);
    }
    Elements elements = Read(accessor, user);
    elements.Normalized |= normalize;
    const std::size_t components = GetComponentCount(shape);
    const std::size_t count = elements.Count * components;
    if (elements.Component == Component::Float && elements.Stride == components * sizeof(float) &&
        reinterpret_cast<std::uintptr_t>(elements.Data.data()) % alignof(float) == 0) {
        return {elements.Data.GetOwner(), std::span(reinterpret_cast<const float*>(elements.Data.data()), count)};
    }

    SharedArray<float>& decoded = decoded_[std::int64_t{accessor} * 2 + (elements.Normalized ? 1 : 0)];
    if (decoded.size() != count) {
        context_->Spend(count, sizeof(float), At("accessors", accessor));
        std::vector<float> floats(count);
        elements.Decode(0, elements.Count, floats.data());
        decoded = std::move(floats);
    }
    return decoded;
}

void Accessors::FailShape(int accessor, std::string_view expected, std::string_view role, const Place& user) const {
    context_->Fail("accessor-mismatch", user, "{} should be {}, but accessor {} is {}", role, expected, accessor,
                   ShapeNames[static_cast<std::size_t>(Describe(accessor, user).Shape)]);
}

void Accessors::Check(const Accessor& accessor, const Place& place) const {
    if (GetSize(accessor.Component) == 0) {
        context_->Fail("accessor-invalid", place, "its \"componentType\" is missing, or not one that glTF defines");
    }
    if (accessor.Shape == Shape::Unknown) {
        context_->Fail("accessor-invalid", place,
                       "its \"type\" is missing, or is not exactly SCALAR, VEC2 to VEC4 or MAT2 to MAT4");
    }
    const std::uint32_t size = GetElementSize(accessor);
    if (accessor.BufferView != None) {
        const BufferView& view = context_->Lookup(document_->BufferViews, accessor.BufferView, "buffer view", place);
        if (view.ByteStride != 0 && view.ByteStride < size) {
            context_->Fail("accessor-invalid", place,
                           "its elements have {} bytes, but buffer view {} has a stride of {}", size,
                           accessor.BufferView, view.ByteStride);
        }
        CheckSpan(accessor.BufferView, accessor.ByteOffset,
                  GetSpanSize(accessor.Count, std::max(view.ByteStride, size), size), place);
        const std::uint32_t alignment = GetSize(accessor.Component);
        if (((view.ByteOffset + accessor.ByteOffset) | view.ByteStride) % alignment != 0) {
            context_->Inform("accessor-misaligned", place,
                             "its offset or stride is no multiple of {}; the values are read all the same", alignment);
        }
    }
    if (accessor.Sparse == None) return;

    const Sparse& sparse = Get(document_->Sparses, accessor.Sparse);
    const Component index = sparse.IndexComponent;
    if (index != Component::Byte && index != Component::UShort && index != Component::UInt) {
        context_->Fail("accessor-invalid", place.With("sparse.indices"), "they should be unsigned integers");
    }
    CheckSpan(sparse.IndexView, sparse.IndexOffset, std::uint64_t{sparse.Count} * GetSize(index),
              place.With("sparse.indices"));
    CheckSpan(sparse.ValueView, sparse.ValueOffset, std::uint64_t{sparse.Count} * size, place.With("sparse.values"));
}

void Accessors::CheckSpan(int view, std::uint64_t offset, std::uint64_t size, const Place& place) const {
    const std::uint64_t length = context_->Lookup(document_->BufferViews, view, "buffer view", place).ByteLength;
    if (offset > length || size > length - offset) {
        context_->Fail("span-out-of-range", place, "{} bytes at offset {} do not fit in buffer view {}, which has {}",
                       size, offset, view, length);
    }
}

Bytes Accessors::Slice(int view, std::uint64_t offset, std::uint64_t size) const {
    const BufferView& described = Get(document_->BufferViews, view);
    return Get(buffers_, described.Buffer).Slice(described.ByteOffset + offset, size);
}

Bytes Accessors::Expand(const Accessor& accessor, const Elements& base, const Place& place) {
    const std::size_t size = GetElementSize(accessor);
    context_->Spend(accessor.Count, size, place);
    std::vector<std::byte> bytes(accessor.Count * size);
    for (std::size_t i = 0; !base.Data.empty() && i < accessor.Count; ++i) {
        std::memcpy(&bytes[i * size], base.Data.data() + i * base.Stride, size);
    }
    if (accessor.Sparse == None) return bytes;

    const Sparse& sparse = Get(document_->Sparses, accessor.Sparse);
    const std::uint32_t indexSize = GetSize(sparse.IndexComponent);
    context_->Borrow(sparse.Count, indexSize + size, place);
    const Elements indices{Slice(sparse.IndexView, sparse.IndexOffset, std::uint64_t{sparse.Count} * indexSize),
                           sparse.Count, indexSize, sparse.IndexComponent};
    const Bytes values = Slice(sparse.ValueView, sparse.ValueOffset, sparse.Count * size);
    for (std::size_t i = 0; i < sparse.Count; ++i) {
        const std::uint32_t index = indices.GetIndex(i);
        if (index >= accessor.Count) {
            context_->Fail("index-out-of-range", place.With("sparse.indices", static_cast<std::int64_t>(i)),
                           "it names element {}, but the accessor has only {}", index, accessor.Count);
        }
        std::memcpy(&bytes[index * size], values.data() + i * size, size);
    }
    return bytes;
}

}  // namespace maquette::formats::gltf
