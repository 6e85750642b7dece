#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette::formats::gltf {

/// In bytes, or 0 for a value that glTF does not define.
std::uint32_t GetSize(Component component);
std::uint32_t GetComponentCount(Shape shape);

/// An accessor's values, with any sparse ones applied. They need not be aligned.
struct Elements {
    Bytes Data;  ///< From the first element to the end of the last.
    std::uint32_t Count = 0;
    std::uint32_t Stride = 0;
    gltf::Component Component = gltf::Component::Float;
    gltf::Shape Shape = gltf::Shape::Scalar;
    bool Normalized = false;

    /// Writes every component of `count` elements from `first`. Not for the padded 2x2 and 3x3 matrices.
    void Decode(std::size_t first, std::size_t count, float* out) const;
    /// The value of an unsigned scalar.
    std::uint32_t GetIndex(std::size_t position) const;
};

/// Reads accessors. Data is borrowed from the buffers where it can be; what must be expanded is expanded once.
/// Each `user` is the place of the reference, for messages.
class Accessors {
public:
    /// Checks that every accessor is well formed and lies inside its views. Borrows the first two arguments.
    Accessors(LoadContext& context, const Document& document, std::vector<Bytes> buffers);

    Bytes GetView(int view, const Place& user) const;

    const Accessor& Describe(int accessor, const Place& user) const;

    /// Each call counts against the limits, since its caller goes over the data.
    Elements Read(int accessor, const Place& user);

    /// Every component, as aligned and tightly packed floats. Refuses an accessor of another shape, and calls it
    /// `role`. With `normalize`, integers are normalised whether or not the accessor says so.
    SharedArray<float> ReadFloats(int accessor, Shape shape, std::string_view role, const Place& user,
                                  bool normalize = false);

    [[noreturn]] void FailShape(int accessor, std::string_view expected, std::string_view role,
                                const Place& user) const;

private:
    void Check(const Accessor& accessor, const Place& place) const;
    void CheckSpan(int view, std::uint64_t offset, std::uint64_t size, const Place& place) const;
    Bytes Slice(int view, std::uint64_t offset, std::uint64_t size) const;
    Bytes Expand(const Accessor& accessor, const Elements& base, const Place& place);

    LoadContext* context_;
    const Document* document_;
    std::vector<Bytes> buffers_;
    std::unordered_map<int, Bytes> expanded_;
    std::unordered_map<std::int64_t, SharedArray<float>> decoded_;
};

bool AreFinite(std::span<const float> numbers);

/// The first `count` values of a struct of floats, sharing the floats' storage.
template <class T>
SharedArray<T> ViewAs(const SharedArray<float>& floats, std::size_t count) {
    static_assert(alignof(T) == alignof(float) && sizeof(T) % sizeof(float) == 0);
    return {floats.GetOwner(), std::span(reinterpret_cast<const T*>(floats.data()), count)};
}

}  // namespace maquette::formats::gltf
