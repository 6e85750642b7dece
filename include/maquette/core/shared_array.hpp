#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "maquette/core/exception.hpp"

namespace maquette {

/// An immutable array that keeps its storage alive. Copies and slices share that storage, so bulk data goes from a
/// file to its last reader without being copied. Safe to read and copy from any thread.
template <class T>
class SharedArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    SharedArray() = default;
    SharedArray(const SharedArray&) = default;
    SharedArray& operator=(const SharedArray&) = default;
    /// A move leaves `other` empty.
    SharedArray(SharedArray&& other) noexcept : data_(std::move(other.data_)), size_(std::exchange(other.size_, 0)) {}
    SharedArray& operator=(SharedArray&& other) noexcept {
        data_ = std::move(other.data_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }

    /// Takes over a vector.
    SharedArray(std::vector<T> elements) {
        auto owner = std::make_shared<const std::vector<T>>(std::move(elements));
        size_ = owner->size();
        data_ = {owner, owner->data()};
    }

    /// Views `elements`, which must not change or move for as long as `owner` lives.
    SharedArray(const std::shared_ptr<const void>& owner, std::span<const T> elements)
        : data_(owner, elements.data()), size_(elements.size()) {}

    /// `count` elements from `offset`. Throws ArgumentOutOfRangeException.
    SharedArray Slice(std::size_t offset, std::size_t count) const {
        if (offset > size_ || count > size_ - offset) {
            throw ArgumentOutOfRangeException("The slice reaches past the end of the array.");
        }
        return {std::shared_ptr<const T>(data_, data() + offset), count};
    }

    /// The same storage, as bytes.
    SharedArray<std::byte> AsBytes() const { return {GetOwner(), std::as_bytes(std::span(data(), size_))}; }

    /// What keeps the storage alive, for making a view of another type.
    std::shared_ptr<const void> GetOwner() const { return data_; }

    const T* data() const { return data_.get(); }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    /// Unchecked, like std::span's.
    const T& operator[](std::size_t index) const { return data()[index]; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size_; }

private:
    SharedArray(std::shared_ptr<const T> first, std::size_t count) : data_(std::move(first)), size_(count) {}

    std::shared_ptr<const T> data_;
    std::size_t size_ = 0;
};

using Bytes = SharedArray<std::byte>;

/// The bytes of a vector, which is taken over.
template <class T>
Bytes ToBytes(std::vector<T> elements) {
    return SharedArray<T>(std::move(elements)).AsBytes();
}

}  // namespace maquette
