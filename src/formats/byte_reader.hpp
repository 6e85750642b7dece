#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "formats/load_context.hpp"
#include "formats/text.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette::formats {

static_assert(std::endian::native == std::endian::little, "Binary files are read without swapping bytes.");

/// A cursor over little-endian bytes. Reading past their end refuses the file with "file-truncated" and the offset.
class ByteReader {
public:
    /// Borrows `context`. `name` is what messages call the bytes, such as "chunk MESH", if they are not the whole file.
    ByteReader(const LoadContext& context, Bytes bytes, std::string name = {})
        : context_(&context), bytes_(std::move(bytes)), name_(std::move(name)) {}

    std::size_t Offset() const { return offset_; }
    std::size_t Remaining() const { return bytes_.size() - offset_; }

    /// A number, or a struct of numbers without padding. Not a bool or an enum, which not every byte is a value of.
    template <class T>
    T Read() {
        static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool> && !std::is_enum_v<T>);
        T value;
        std::memcpy(static_cast<void*>(&value), ReadSpan(sizeof(T)).data(), sizeof(T));
        return value;
    }

    /// An aligned copy of `count` values.
    template <class T>
    std::vector<T> ReadArray(std::uint64_t count) {
        static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool> && !std::is_enum_v<T>);
        CheckRoom(count, sizeof(T));
        std::vector<T> values(static_cast<std::size_t>(count));
        const std::span<const std::byte> source = ReadSpan(count * sizeof(T));
        if (count > 0) std::memcpy(static_cast<void*>(values.data()), source.data(), source.size());
        return values;
    }

    /// A slice, which shares the storage.
    Bytes ReadBytes(std::uint64_t size) { return {bytes_.GetOwner(), ReadSpan(size)}; }

    /// A view that lasts as long as the storage.
    std::span<const std::byte> ReadSpan(std::uint64_t size) {
        if (size > Remaining()) FailRoom(size, 1);
        const std::span<const std::byte> taken(bytes_.data() + offset_, static_cast<std::size_t>(size));
        offset_ += taken.size();
        return taken;
    }

    /// A view that lasts as long as the storage. Its encoding is not checked.
    std::string_view ReadText(std::uint64_t size) { return AsText(ReadSpan(size)); }

    void Skip(std::uint64_t size) { ReadSpan(size); }

    /// Requires room for `count` things of at least `sizeEach` bytes. Call it before allocating for them.
    void CheckRoom(std::uint64_t count, std::uint64_t sizeEach) const {
        if (sizeEach != 0 && count > Remaining() / sizeEach) FailRoom(count, sizeEach);
    }

    /// Refuses the file, at this offset.
    template <class... Arguments>
    [[noreturn]] void Fail(std::string_view code, fmt::format_string<const Arguments&...> cause,
                           const Arguments&... arguments) const {
        context_->Fail(code, Place{DescribeOffset()}, cause, arguments...);
    }

    /// Such as "chunk MESH, byte 12".
    std::string DescribeOffset() const;

private:
    [[noreturn]] void FailRoom(std::uint64_t count, std::uint64_t sizeEach) const;

    const LoadContext* context_;
    Bytes bytes_;
    std::string name_;
    std::size_t offset_ = 0;
};

}  // namespace maquette::formats
