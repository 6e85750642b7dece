#include "formats/cnb/array_packer.hpp"

#include <cstring>

#include "formats/cnb/container_layout.hpp"

namespace maquette::formats::cnb {

ArrayPacker::ArrayPacker(const std::vector<VertexData>& sets) {
    std::vector<std::vector<std::size_t>> users;  // For each piece, the sets that have it.
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (sets[set].Count == 0) continue;
        for (const VertexAttribute& attribute : sets[set].Attributes) {
            const auto size = static_cast<std::size_t>(GetSize(attribute.Format));
            const auto [piece, isNew] = AddPiece(attribute.Data.data(), attribute.Stride, size, sets[set].Count);
            pieceOfAttribute_[&attribute] = piece;
            if (isNew) users.emplace_back();
            if (isNew || users[piece].back() != set) users[piece].push_back(set);
        }
    }

    std::map<std::vector<std::size_t>, std::uint32_t> arrayOfUsers;
    std::vector<std::uint32_t> strides;
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        const auto next = static_cast<std::uint32_t>(strides.size());
        const std::uint32_t array = arrayOfUsers.try_emplace(std::move(users[index]), next).first->second;
        if (array == next) strides.push_back(0);
        pieces_[index].To = {array, strides[array]};
        strides[array] += static_cast<std::uint32_t>(AlignUp(pieces_[index].From.Size, 4));
    }
    for (Piece& piece : pieces_) {
        piece.To.Stride = strides[piece.To.Array];
        if (piece.To.Array == rows_.size()) AddRow(std::uint64_t{piece.To.Stride} * piece.From.Count);
    }
}

AttributePlace ArrayPacker::GetPlace(const VertexAttribute& attribute) const {
    const auto found = pieceOfAttribute_.find(&attribute);
    return found == pieceOfAttribute_.end() ? AttributePlace{None} : pieces_[found->second].To;
}

std::uint32_t ArrayPacker::Add(std::span<const std::byte> bytes) {
    if (bytes.empty()) return None;
    const auto [piece, isNew] = AddPiece(bytes.data(), 0, bytes.size(), 1);
    if (isNew) pieces_[piece].To.Array = AddRow(bytes.size());
    return pieces_[piece].To.Array;
}

Bytes ArrayPacker::Pack() const {
    std::vector<std::byte> data(GetTotalSize());
    for (const Piece& piece : pieces_) {
        std::byte* const target = data.data() + rows_[piece.To.Array].Offset + piece.To.Offset;
        for (std::size_t index = 0; index < piece.From.Count; ++index) {
            std::memcpy(target + index * piece.To.Stride, piece.First + index * piece.From.Stride, piece.From.Size);
        }
    }
    return data;
}

std::pair<std::size_t, bool> ArrayPacker::AddPiece(const std::byte* first, std::size_t stride, std::size_t size,
                                                   std::size_t count) {
    const Source source{reinterpret_cast<std::uintptr_t>(first), stride, size, count};
    const auto [found, isNew] = pieceOfSource_.try_emplace(source, pieces_.size());
    if (isNew) pieces_.push_back({first, source});
    return {found->second, isNew};
}

std::uint32_t ArrayPacker::AddRow(std::uint64_t size) {
    rows_.push_back({AlignUp(GetTotalSize(), ArrayAlignment), size});
    return static_cast<std::uint32_t>(rows_.size() - 1);
}

}  // namespace maquette::formats::cnb
