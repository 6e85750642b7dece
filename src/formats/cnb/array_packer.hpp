#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "formats/cnb/compiled_layout.hpp"

namespace maquette::formats::cnb {

/// Lays out the data chunk of a compiled model. What is shared in memory is stored once. Addresses only tell what is
/// shared: the order is that of first use. All that it is given must outlast it.
class ArrayPacker {
public:
    /// Interleaves the attributes that the same vertex sets use, so a set that shares all or none of its attributes is
    /// one array, ready for a GPU. Only their values are copied, and not what lies between them.
    explicit ArrayPacker(const std::vector<VertexData>& sets);

    /// `attribute` belongs to one of those sets.
    AttributePlace GetPlace(const VertexAttribute& attribute) const;

    /// The number of the array, or None if it is empty.
    std::uint32_t Add(std::span<const std::byte> bytes);

    const std::vector<ArrayRow>& GetRows() const { return rows_; }
    std::uint64_t GetTotalSize() const { return rows_.empty() ? 0 : rows_.back().Offset + rows_.back().Size; }
    Bytes Pack() const;

private:
    /// Values of one size, at even steps in memory.
    struct Source {
        std::uintptr_t Address;
        std::size_t Stride;
        std::size_t Size;
        std::size_t Count;

        bool operator<(const Source& other) const {
            return std::tie(Address, Stride, Size, Count) <
                   std::tie(other.Address, other.Stride, other.Size, other.Count);
        }
    };

    struct Piece {
        const std::byte* First;
        Source From;
        AttributePlace To;
    };

    /// The index of the piece, and whether it is new.
    std::pair<std::size_t, bool> AddPiece(const std::byte* first, std::size_t stride, std::size_t size,
                                          std::size_t count);
    std::uint32_t AddRow(std::uint64_t size);

    std::vector<ArrayRow> rows_;
    std::vector<Piece> pieces_;
    std::map<Source, std::size_t> pieceOfSource_;
    std::map<const VertexAttribute*, std::size_t> pieceOfAttribute_;
};

}  // namespace maquette::formats::cnb
