#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "asset/array_scans.hpp"

namespace maquette::formats::xnb {

/// Reads little-endian 16-bit words from their top bit down. Past the end there are zeros.
class LzxBits {
public:
    LzxBits() = default;
    explicit LzxBits(std::span<const std::byte> data) : data_(data) {}

    /// Makes at least 32 bits ready for Peek and Drop.
    void Refill() {
        if (count_ >= 32) return;
        std::uint32_t words = 0;
        if (next_ + 4 <= data_.size()) [[likely]] {
            words = scans::LoadUnaligned<std::uint32_t>(data_.data() + next_);
        } else {
            for (std::size_t i = 0; next_ + i < data_.size(); ++i) {
                words |= std::to_integer<std::uint32_t>(data_[next_ + i]) << (8 * i);
            }
        }
        buffer_ |= std::uint64_t{words << 16 | words >> 16} << (32 - count_);
        count_ += 32;
        next_ += 4;
    }

    /// From 0 to 32 bits.
    std::uint32_t Peek(unsigned count) const { return static_cast<std::uint32_t>(buffer_ >> 1 >> (63 - count)); }

    void Drop(unsigned count) {
        buffer_ <<= count;
        count_ -= count;
    }

    std::uint32_t Read(unsigned count) {
        Refill();
        const std::uint32_t value = Peek(count);
        Drop(count);
        return value;
    }

    bool HasOverrun() const { return GetBitsRead() > data_.size() * 8; }

    /// What follows the word that the next bit is in.
    std::span<const std::byte> GetBytesAfterWord() const {
        return data_.subspan(std::min((GetBitsRead() / 16 + 1) * 2, data_.size()));
    }

private:
    std::size_t GetBitsRead() const { return next_ * 8 - count_; }

    std::span<const std::byte> data_;
    std::size_t next_ = 0;
    std::uint64_t buffer_ = 0;
    unsigned count_ = 0;
};

/// A canonical Huffman code. One look-up decodes a code of up to TableBits bits, and a search the rare longer ones.
template <std::size_t SymbolCount, unsigned TableBits>
class LzxCode {
public:
    /// What Decode gives for bits that are no symbol's code.
    static constexpr unsigned Invalid = 0xFFFF;

    /// Lengths are from 0, for an unused symbol, to 16. False if there are more codes than can be told apart.
    bool Build(std::span<const std::uint8_t, SymbolCount> lengths) {
        std::array<std::uint32_t, MaxLength + 1> counts{};
        for (const std::uint8_t length : lengths) ++counts[length];
        for (unsigned length = 1; length <= MaxLength; ++length) {
            ends_[length] = ends_[length - 1] + (counts[length] << (MaxLength - length));
            ranks_[length + 1] = ranks_[length] + counts[length];
        }
        if (ends_[MaxLength] > 1U << MaxLength) return false;

        table_.fill(0);
        auto nextRanks = ranks_;
        for (std::size_t symbol = 0; symbol < SymbolCount; ++symbol) {
            const unsigned length = lengths[symbol];
            if (length == 0) continue;
            const std::uint32_t rank = nextRanks[length]++;
            sorted_[rank] = static_cast<std::uint16_t>(symbol);
            if (length > TableBits) continue;
            const std::uint32_t span = 1U << (TableBits - length);
            const std::uint32_t first = (ends_[length - 1] >> (MaxLength - TableBits)) + (rank - ranks_[length]) * span;
            std::fill_n(table_.begin() + first, span, static_cast<std::uint16_t>(symbol << 4 | length));
        }
        return true;
    }

    /// At least 16 bits must be ready.
    unsigned Decode(LzxBits& bits) const {
        if (const unsigned entry = table_[bits.Peek(TableBits)]; entry != 0) [[likely]] {
            bits.Drop(entry & 0xF);
            return entry >> 4;
        }
        const std::uint32_t code = bits.Peek(MaxLength);
        for (unsigned length = TableBits + 1; length <= MaxLength; ++length) {
            if (code >= ends_[length]) continue;
            bits.Drop(length);
            return sorted_[ranks_[length] + ((code - ends_[length - 1]) >> (MaxLength - length))];
        }
        return Invalid;
    }

private:
    static constexpr unsigned MaxLength = 16;

    std::array<std::uint16_t, std::size_t{1} << TableBits> table_{};  // A symbol above four bits of length, or 0.
    std::array<std::uint16_t, SymbolCount> sorted_{};                 // The symbols in the order of their codes.
    std::array<std::uint32_t, MaxLength + 1> ends_{};   // By length: the first code after its own, padded to 16 bits.
    std::array<std::uint32_t, MaxLength + 2> ranks_{};  // By length: where its symbols start in sorted_.
};

}  // namespace maquette::formats::xnb
