#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace maquette::test {

/// Writes XNA's LZX with fixed codes, chosen so that the decoder meets short and long ones and each kind of run.
class LzxEncoder {
public:
    static constexpr unsigned Verbatim = 1;
    static constexpr unsigned Aligned = 2;
    static constexpr unsigned Stored = 3;

    /// The blocks take their types from `types`, in turn.
    static std::string Encode(std::string_view data, const std::vector<unsigned>& types, std::size_t blockSize) {
        LzxEncoder encoder(data);
        encoder.Put(0, 1);
        for (std::size_t block = 0; encoder.position_ < data.size(); ++block) {
            encoder.PutBlock(types[block % types.size()], std::min(blockSize, data.size() - encoder.position_));
        }
        encoder.EndFrame();
        return encoder.output_ + std::string(5, '\0');
    }

private:
    static constexpr std::size_t FrameSize = 0x8000;

    struct Code {
        std::vector<unsigned> Lengths;
        std::vector<unsigned> Bits;
    };

    explicit LzxEncoder(std::string_view data) : data_(data) {}

    template <class GetLength>
    static Code MakeCode(unsigned count, GetLength getLength) {
        Code code{{}, std::vector<unsigned>(count)};
        for (unsigned symbol = 0; symbol < count; ++symbol) code.Lengths.push_back(getLength(symbol));
        for (unsigned length = 1, next = 0; length <= 16; ++length, next *= 2) {
            for (unsigned symbol = 0; symbol < count; ++symbol) {
                if (code.Lengths[symbol] == length) code.Bits[symbol] = next++;
            }
        }
        return code;
    }

    void Put(std::size_t value, unsigned count) {
        while (count-- > 0) {
            word_ = word_ << 1 | (value >> count & 1);
            if (++wordBits_ < 16) continue;
            frame_ += {static_cast<char>(word_), static_cast<char>(word_ >> 8)};
            wordBits_ = 0;
        }
    }

    void Put(const Code& code, std::size_t symbol) { Put(code.Bits[symbol], code.Lengths[symbol]); }

    void EndFrame() {
        Put(0, (16 - wordBits_) % 16);
        const std::size_t size = position_ - frameStart_;
        if (size != FrameSize) output_ += {'\xFF', static_cast<char>(size >> 8), static_cast<char>(size)};
        output_ += {static_cast<char>(frame_.size() >> 8), static_cast<char>(frame_.size())};
        output_ += frame_;
        frame_.clear();
        frameStart_ = position_;
    }

    void EndFullFrame() {
        if (position_ - frameStart_ == FrameSize) EndFrame();
    }

    /// Each pre-code symbol is its own five bits.
    void PutLengths(const Code& code, std::size_t first, std::size_t last) {
        for (int symbol = 0; symbol < 20; ++symbol) Put(5, 4);
        while (first < last) {
            const unsigned length = code.Lengths[first];
            std::size_t run = 1;
            while (first + run < last && code.Lengths[first + run] == length && run < (length == 0 ? 51 : 5)) ++run;
            if (run < 4) run = 1;
            if (length == 0 && run >= 4) {
                Put(run < 20 ? 17 : 18, 5);
                Put(run - (run < 20 ? 4 : 20), run < 20 ? 4 : 5);
            } else {
                if (run >= 4) Put(std::size_t{19} * 2 + run - 4, 6);
                Put(hasLengths_ ? 0 : (17 - length) % 17, 5);
            }
            first += run;
        }
    }

    void PutBlock(unsigned type, std::size_t size) {
        EndFullFrame();
        const std::size_t end = position_ + size;
        Put(type, 3);
        Put(size, 24);
        if (type == Stored) {
            Put(0, 16 - wordBits_);
            recent_ = {3, 1, 2};
            frame_.append(reinterpret_cast<const char*>(recent_.data()), sizeof recent_);
            for (; position_ < end; frame_ += data_[position_++]) EndFullFrame();
            frame_.append(size % 2, '\0');
            return;
        }
        for (std::size_t symbol = 0; type == Aligned && symbol < 8; ++symbol) Put(aligned_.Lengths[symbol], 3);
        PutLengths(main_, 0, 256);
        PutLengths(main_, 256, 512);
        PutLengths(length_, 0, 249);
        hasLengths_ = true;
        while (position_ < end) {
            EndFullFrame();
            PutToken(type, std::min({end, frameStart_ + FrameSize, position_ + 208}) - position_);
        }
    }

    void PutToken(unsigned type, std::size_t longest) {
        std::size_t length = 1;
        unsigned distance = 0;
        for (const unsigned tried :
             {recent_[2], recent_[1], recent_[0], 1U, 2U, 4U, 7U, 12U, 16U, 64U, 1000U, 40000U}) {
            std::size_t same = 0;
            while (tried <= position_ && same < longest && data_[position_ + same] == data_[position_ + same - tried])
                ++same;
            if (same <= length) continue;
            length = same;
            distance = tried;
        }
        if (length == 1) Put(main_, static_cast<unsigned char>(data_[position_]));
        if (length > 1) PutMatch(type, distance, length);
        position_ += length;
    }

    void PutMatch(unsigned type, unsigned distance, std::size_t length) {
        auto slot = static_cast<std::size_t>(std::ranges::find(recent_, distance) - recent_.begin());
        unsigned extra = 0;
        unsigned base = 3;
        if (slot < 3) {
            std::swap(recent_[0], recent_[slot]);
        } else {
            recent_ = {distance, recent_[0], recent_[1]};
            for (; base + (1U << extra) <= distance + 2; extra = static_cast<unsigned>(++slot / 2 - 1))
                base += 1U << extra;
        }
        Put(main_, 256 + slot * 8 + std::min<std::size_t>(length - 2, 7));
        if (length >= 9) Put(length_, length - 9);
        const unsigned rest = distance + 2 - base;
        if (type == Aligned && extra >= 3) {
            Put(rest / 8, extra - 3);
            Put(aligned_, rest % 8);
        } else {
            Put(rest, extra);
        }
    }

    std::string_view data_;
    std::size_t position_ = 0;
    std::size_t frameStart_ = 0;
    std::string output_;
    std::string frame_;
    std::size_t word_ = 0;
    unsigned wordBits_ = 0;
    bool hasLengths_ = false;
    std::array<unsigned, 3> recent_{1, 1, 1};
    Code main_ = MakeCode(512, [](unsigned symbol) {
        return symbol >= 504 ? 0 : symbol == 0 ? 2 : 10 + symbol / 6 % 7;
    });
    Code length_ = MakeCode(249, [](unsigned symbol) { return symbol >= 200 ? 0 : 8 + symbol % 5; });
    Code aligned_ = MakeCode(8, [](unsigned symbol) { return std::min(symbol + 1, 7U); });
};

}  // namespace maquette::test
