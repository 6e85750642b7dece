#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

/// CNB, the compiled content container of the CNA project. docs/cnb.md has the layout.
namespace maquette::formats::cnb {

inline constexpr std::string_view Signature = "CNB\x1A";

/// An index that names nothing.
inline constexpr std::uint32_t None = 0xFFFFFFFF;

/// The types that Maquette reads. A file may hold any other number.
enum class AssetType : std::uint32_t {
    Unstated = 0,  ///< Only in a reference.
    Texture2D = 1,
    Texture3D = 2,
    TextureCube = 3,
    Model = 5,
    AnimationClip = 6,
};

inline constexpr std::uint32_t GameTypeBit = 0x80000000;

/// The number of a game's own type: the FNV-1a hash of its name, with the top bit set.
constexpr AssetType GetGameType(std::string_view name) {
    std::uint32_t hash = 0x811C9DC5;
    for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193;
    return static_cast<AssetType>(hash | GameTypeBit);
}

/// Another asset that a file needs.
struct Reference {
    AssetType ExpectedType = AssetType::Unstated;
    std::string Name;  ///< An asset name, from the content root.
};

struct FileHeader {
    std::array<char, 4> Magic{};
    std::uint16_t Major = 1;
    std::uint16_t Minor = 0;
    std::uint32_t Flags = 0;
    AssetType Type = AssetType::Unstated;
    std::uint32_t Schema = 0;
    std::uint32_t ChunkCount = 0;
    std::uint64_t FileSize = 0;
    std::uint64_t TableOffset = 0;
    std::uint32_t TableChecksum = 0;
    std::uint32_t Checksum = 0;  ///< Of the bytes before it.
    std::array<std::uint64_t, 2> Reserved{};
};
static_assert(sizeof(FileHeader) == 64);

enum class ChunkCodec : std::uint32_t { Stored = 0, Lz4 = 1, Zstandard = 2, Deflate = 3 };

inline constexpr std::uint32_t MandatoryChunk = 1;
inline constexpr std::uint32_t MaxChunkAlignment = 4096;

struct TableEntry {
    std::array<char, 4> Id{};
    std::uint32_t Flags = 0;
    std::uint64_t Offset = 0;
    std::uint64_t StoredSize = 0;
    std::uint64_t ExpandedSize = 0;
    std::uint32_t Checksum = 0;  ///< Of the stored bytes.
    ChunkCodec Codec = ChunkCodec::Stored;
    std::uint32_t Alignment = 0;
    std::uint32_t Reserved = 0;
};
static_assert(sizeof(TableEntry) == 48);

constexpr std::uint64_t AlignUp(std::uint64_t offset, std::uint64_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// CRC-32C, with the fastest instructions that the processor has.
std::uint32_t ComputeChecksum(std::span<const std::byte> bytes);

/// What FileHeader::Checksum should be.
std::uint32_t ComputeHeaderChecksum(const FileHeader& header);

}  // namespace maquette::formats::cnb
