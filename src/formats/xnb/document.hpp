#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/byte_reader.hpp"
#include "formats/xnb/type_names.hpp"

namespace maquette::formats::xnb {

/// How much of a compressed body to expand. Its start is enough to see what it holds.
enum class Extent : std::uint8_t { Whole, Start };

/// An XNB file's body, expanded, with a cursor that starts at its main object.
class Document : public ByteReader {
public:
    /// Checks the header, and reads the table of readers. Borrows `context`.
    Document(LoadContext& context, const Bytes& file, Extent extent = Extent::Whole);

    int GetVersion() const { return version_; }
    /// Whether it is from XNA 3, whose graphics types are Direct3D 9's.
    bool IsLegacy() const { return version_ < 5; }
    const std::vector<TypeName>& GetReaders() const { return readers_; }
    std::uint32_t GetSharedCount() const { return sharedCount_; }

    /// A second cursor at the same place, for looking ahead.
    ByteReader Fork() const { return static_cast<const ByteReader&>(*this); }

    /// A number stored seven bits to a byte.
    std::uint32_t ReadPacked();
    // Views of the body.
    std::string_view ReadString();
    std::string_view ReadUtf8(std::uint64_t size);
    bool ReadBool() { return Read<std::uint8_t>() != 0; }
    /// A 32-bit count of things that take at least `sizeEach` bytes, checked against the room left and the limits.
    std::uint32_t ReadCount(std::uint64_t sizeEach);
    /// The element of GetReaders() that the next object names, or null for a null object.
    const TypeName* ReadTypeId();
    /// The same, without moving. Also null if no type id could come next.
    const TypeName* PeekTypeId() const;

private:
    const LoadContext* loadContext_;
    int version_;
    std::vector<TypeName> readers_;
    std::uint32_t sharedCount_ = 0;
};

/// Turns Direct3D's B, G, R, A bytes into R, G, B, A.
constexpr std::uint32_t SwapRedAndBlue(std::uint32_t color) {
    return (color & 0xFF00FF00) | (color >> 16 & 0xFF) | (color & 0xFF) << 16;
}

/// A plain file whose one object has this reader, a name of under 128 bytes, and this payload.
Bytes WrapObject(int version, std::string_view reader, std::span<const std::byte> payload);

}  // namespace maquette::formats::xnb
