#include "formats/xnb/lzx.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "formats/xnb/lzx_codes.hpp"

namespace maquette::formats::xnb {
namespace {

constexpr unsigned LiteralCount = 256;
constexpr unsigned SlotCount = 32;
constexpr unsigned MainSymbolCount = LiteralCount + SlotCount * 8;
constexpr unsigned LengthSymbolCount = 249;
constexpr unsigned LongestRun = 51;

constexpr unsigned GetExtraBits(unsigned slot) { return slot < 2 ? 0 : slot / 2 - 1; }

constexpr auto SlotBases = [] {
    std::array<std::uint32_t, SlotCount> bases{};
    for (unsigned slot = 1; slot < SlotCount; ++slot) bases[slot] = bases[slot - 1] + (1U << GetExtraBits(slot - 1));
    return bases;
}();

/// `room` bytes from `to` may be written.
void CopyMatch(std::byte* to, std::size_t distance, std::size_t length, std::size_t room) {
    constexpr std::size_t step = 16;
    const std::byte* from = to - distance;
    if (distance >= step && length + step <= room) {
        for (std::size_t i = 0; i < length; i += step) std::memcpy(to + i, from + i, step);
    } else if (distance == 1) {
        std::fill_n(to, length, *from);
    } else {
        for (std::size_t i = 0; i < length; ++i) to[i] = from[i];
    }
}

/// The output is its own history, so there is no window to keep.
class LzxDecoder {
public:
    LzxDecoder(const ByteReader& input, std::span<std::byte> output) : input_(input), output_(output) {}

    bool IsDone() const { return position_ == output_.size(); }

    void DecodeFrame(std::span<const std::byte> frame, std::size_t size) {
        if (size == 0 || size > output_.size() - position_) Fail("its frames do not add up to the stated size");
        const std::size_t end = position_ + size;
        rawBytes_ = frame;
        bits_ = LzxBits(frame);
        if (position_ == 0 && bits_.Read(1) != 0 && bits_.Read(32) != 0) Fail("it is filtered as x86 code");
        if (blockLeft_ == 0 && isPadded_) LeaveStoredBlock();

        while (position_ < end) {
            if (blockLeft_ == 0) ReadBlockHeader();
            const std::size_t count = std::min(blockLeft_, end - position_);
            blockLeft_ -= count;
            if (blockType_ == Stored) {
                CopyStored(count);
            } else {
                DecodeTokens(position_ + count);
            }
            if (bits_.HasOverrun()) Fail("a frame ends too soon");
        }
    }

private:
    static constexpr unsigned Verbatim = 1;
    static constexpr unsigned Aligned = 2;
    static constexpr unsigned Stored = 3;

    using Distances = std::array<std::uint32_t, 3>;

    [[noreturn]] void Fail(const char* cause) const {
        input_.Fail("compression-invalid", "the LZX data is damaged: {}", cause);
    }

    void ReadBlockHeader() {
        blockType_ = bits_.Read(3);
        blockLeft_ = bits_.Read(24);
        if (blockType_ < Verbatim || blockType_ > Stored) Fail("a block is of no known type");
        if (blockType_ == Stored) {
            rawBytes_ = bits_.GetBytesAfterWord();
            recent_ = scans::LoadUnaligned<Distances>(TakeRaw(sizeof(Distances)));
            isPadded_ = blockLeft_ % 2 == 1;
            return;
        }
        if (blockType_ == Aligned) ReadPlainCode(aligned_, 3);
        ReadLengths(mainLengths_, 0, LiteralCount);
        ReadLengths(mainLengths_, LiteralCount, MainSymbolCount);
        ReadLengths(matchLengths_, 0, LengthSymbolCount);
        Build(main_, mainLengths_);
        Build(length_, matchLengths_);
    }

    template <std::size_t Count, unsigned TableBits>
    void Build(LzxCode<Count, TableBits>& code, std::span<const std::uint8_t> lengths) const {
        if (!code.Build(lengths.first<Count>())) Fail("a block's code is ambiguous");
    }

    template <std::size_t Count, unsigned TableBits>
    void ReadPlainCode(LzxCode<Count, TableBits>& code, unsigned bitsEach) {
        std::array<std::uint8_t, Count> lengths{};
        for (std::uint8_t& length : lengths) length = static_cast<std::uint8_t>(bits_.Read(bitsEach));
        Build(code, lengths);
    }

    template <class Code>
    unsigned Decode(const Code& code, LzxBits& bits) const {
        bits.Refill();
        const unsigned symbol = code.Decode(bits);
        if (symbol == Code::Invalid) Fail("it uses a code that its block does not define");
        return symbol;
    }

    /// Each length is coded as its change since the block before. A run may pass `last`, as other decoders allow.
    void ReadLengths(std::span<std::uint8_t> lengths, unsigned first, unsigned last) {
        LzxCode<20, 6> changes;
        ReadPlainCode(changes, 4);
        while (first < last) {
            unsigned change = Decode(changes, bits_);
            unsigned run = 1;
            if (change == 17 || change == 18) {
                run = change == 17 ? 4 + bits_.Read(4) : 20 + bits_.Read(5);
                change = lengths[first];
            } else if (change == 19) {
                run = 4 + bits_.Read(1);
                change = Decode(changes, bits_);
                if (change > 16) Fail("a run of code lengths holds another run");
            }
            std::ranges::fill(lengths.subspan(first, run),
                              static_cast<std::uint8_t>((lengths[first] + 17U - change) % 17));
            first += run;
        }
    }

    const std::byte* TakeRaw(std::size_t count) {
        if (count > rawBytes_.size()) Fail("a stored block ends too soon");
        return std::exchange(rawBytes_, rawBytes_.subspan(count)).data();
    }

    void CopyStored(std::size_t count) {
        std::copy_n(TakeRaw(count), count, output_.data() + position_);
        position_ += count;
        if (blockLeft_ == 0) LeaveStoredBlock();
    }

    /// The byte that pads an odd block is in the next frame if this one has no more.
    void LeaveStoredBlock() {
        if (isPadded_ && !rawBytes_.empty()) {
            TakeRaw(1);
            isPadded_ = false;
        }
        bits_ = LzxBits(rawBytes_);
    }

    std::uint32_t ReadDistance(unsigned slot, LzxBits& bits, Distances& recent) const {
        if (slot < recent.size()) {
            std::swap(recent[0], recent[slot]);
            return recent[0];
        }
        const unsigned extra = GetExtraBits(slot);
        std::uint32_t distance = SlotBases[slot] - 2;
        if (blockType_ == Aligned && extra >= 3) {
            distance += bits.Read(extra - 3) * 8;
            distance += Decode(aligned_, bits);
        } else {
            distance += bits.Read(extra);
        }
        recent = {distance, recent[0], recent[1]};
        return distance;
    }

    void DecodeTokens(std::size_t end) {
        // Writing a byte might change any member, as far as the compiler knows, so the loop works on copies.
        LzxBits bits = bits_;
        Distances recent = recent_;
        const std::span<std::byte> output = output_;
        std::size_t position = position_;
        while (position < end) {
            const unsigned symbol = Decode(main_, bits);
            if (symbol < LiteralCount) {
                output[position++] = static_cast<std::byte>(symbol);
                continue;
            }
            std::size_t length = symbol % 8 + 2;
            if (symbol % 8 == 7) length += Decode(length_, bits);
            const std::size_t distance = ReadDistance((symbol - LiteralCount) / 8, bits, recent);
            if (distance == 0 || distance > position) Fail("a match starts before the data");
            if (length > end - position) Fail("a match passes the end of its block or frame");
            CopyMatch(output.data() + position, distance, length, output.size() - position);
            position += length;
        }
        bits_ = bits;
        recent_ = recent;
        position_ = position;
    }

    const ByteReader& input_;
    std::span<std::byte> output_;
    std::size_t position_ = 0;
    LzxBits bits_;
    std::span<const std::byte> rawBytes_;  // The rest of the frame, in a stored block.
    unsigned blockType_ = 0;
    std::size_t blockLeft_ = 0;
    bool isPadded_ = false;
    Distances recent_{1, 1, 1};
    std::array<std::uint8_t, MainSymbolCount + LongestRun> mainLengths_{};
    std::array<std::uint8_t, LengthSymbolCount + LongestRun> matchLengths_{};
    LzxCode<MainSymbolCount, 12> main_;
    LzxCode<LengthSymbolCount, 10> length_;
    LzxCode<8, 7> aligned_;
};

}  // namespace

void ExpandLzx(ByteReader& input, std::span<std::byte> output) {
    const auto readSize = [&input](std::size_t high) { return high << 8 | input.Read<std::uint8_t>(); };
    LzxDecoder decoder(input, output);
    while (!decoder.IsDone()) {
        std::size_t outputSize = LzxFrameSize;
        std::uint8_t high = input.Read<std::uint8_t>();
        if (high == 0xFF) {
            outputSize = readSize(input.Read<std::uint8_t>());
            high = input.Read<std::uint8_t>();
        }
        decoder.DecodeFrame(input.ReadSpan(readSize(high)), outputSize);
    }
}

}  // namespace maquette::formats::xnb
