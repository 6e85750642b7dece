#include "formats/image/plain_png.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace maquette::image_formats {
namespace {

using Octets = std::span<const std::uint8_t>;

std::uint32_t ReadBigEndian(const std::uint8_t* bytes) {
    return std::uint32_t{bytes[0]} << 24 | std::uint32_t{bytes[1]} << 16 | std::uint32_t{bytes[2]} << 8 | bytes[3];
}

struct PngChunk {
    std::string_view Type;
    Octets Data;
};

/// Takes the next chunk off `rest`, if it is whole and its checksum holds.
std::optional<PngChunk> TakeChunk(Octets& rest) {
    constexpr std::size_t frame = 12;
    if (rest.size() < frame || ReadBigEndian(rest.data()) > rest.size() - frame) return std::nullopt;
    const std::size_t size = ReadBigEndian(rest.data());
    if (crc32_gzip_refl(0, &rest[4], size + 4) != ReadBigEndian(&rest[size + 8])) return std::nullopt;
    const PngChunk chunk{{reinterpret_cast<const char*>(&rest[4]), 4}, rest.subspan(8, size)};
    rest = rest.subspan(frame + size);
    return chunk;
}

/// The zlib stream that runs through consecutive IDAT chunks.
class RowStream {
public:
    explicit RowStream(Octets chunks) : chunks_(chunks) {
        isal_inflate_init(state_.get());
        state_->crc_flag = ISAL_ZLIB;
    }

    /// Whether the stream held enough to fill `output`.
    bool Read(std::span<std::uint8_t> output) {
        state_->next_out = output.data();
        state_->avail_out = static_cast<std::uint32_t>(output.size());
        while (isal_inflate(state_.get()) == ISAL_DECOMP_OK) {
            if (state_->avail_out == 0) return true;
            if (state_->block_state == ISAL_BLOCK_FINISH || state_->avail_in > 0 || !Refill()) return false;
        }
        isBroken_ = true;
        return false;
    }

    /// Whether the stream ends here, with the right checksum.
    bool Ends() {
        std::uint8_t more = 0;
        return !Read({&more, 1}) && !isBroken_ && state_->block_state == ISAL_BLOCK_FINISH;
    }

private:
    bool Refill() {
        const std::optional<PngChunk> chunk = TakeChunk(chunks_);
        if (!chunk || chunk->Type != "IDAT") return false;
        state_->next_in = const_cast<std::uint8_t*>(chunk->Data.data());  // It is only read.
        state_->avail_in = static_cast<std::uint32_t>(chunk->Data.size());
        return true;
    }

    Octets chunks_;
    std::unique_ptr<inflate_state> state_ = std::make_unique<inflate_state>();
    bool isBroken_ = false;
};

// A pixel's channels, wide enough to subtract. Each pixel needs the one before it, so a wider vector would not help.
using Channels [[gnu::vector_size(16)]] = std::int16_t;
using Widened [[gnu::vector_size(8)]] = std::uint8_t;

Channels LoadChannels(const std::uint8_t* bytes) {
    Widened narrow;
    std::memcpy(&narrow, bytes, sizeof(narrow));
    return __builtin_convertvector(narrow, Channels);
}

Channels GetMagnitude(Channels value) { return value > -value ? value : -value; }

/// Section 9.4 of the PNG specification.
Channels PredictPaeth(Channels left, Channels above, Channels corner) {
    const Channels fromLeft = GetMagnitude(above - corner);
    const Channels fromAbove = GetMagnitude(left - corner);
    const Channels fromCorner = GetMagnitude(left - corner + (above - corner));
    const Channels nearest = fromAbove < fromCorner ? fromAbove : fromCorner;
    return fromLeft > nearest ? (fromAbove > fromCorner ? corner : above) : left;
}

/// Rows as a decoder sees them. Both inputs can be read for sizeof(Widened) bytes past their last pixel.
struct FilteredRow {
    const std::uint8_t* Filtered;
    std::size_t PixelSize;
    const std::uint8_t* Above;  ///< As RGBA.
    std::uint8_t* Output;       ///< As RGBA.
    std::size_t Width;
};

template <class Predict>
void Unfilter(FilteredRow row, Predict predict) {
    // Of an RGB pixel, the fourth channel is another's byte, and is replaced.
    const Widened opaque = {0, 0, 0, static_cast<std::uint8_t>(row.PixelSize == 3 ? 255 : 0)};
    Channels left{};
    Channels corner{};
    for (std::size_t x = 0; x < row.Width; ++x) {
        const Channels above = LoadChannels(row.Above + x * sizeof(Color));
        left = (LoadChannels(row.Filtered + x * row.PixelSize) + predict(left, above, corner)) & 255;
        corner = above;
        const Widened pixel = __builtin_convertvector(left, Widened) | opaque;
        std::memcpy(row.Output + x * sizeof(Color), &pixel, sizeof(Color));
    }
}

bool UnfilterBy(std::uint8_t filter, FilteredRow row) {
    switch (filter) {
        case 0: Unfilter(row, [](Channels, Channels, Channels) { return Channels{}; }); return true;
        case 1: Unfilter(row, [](Channels left, Channels, Channels) { return left; }); return true;
        case 2: Unfilter(row, [](Channels, Channels above, Channels) { return above; }); return true;
        case 3: Unfilter(row, [](Channels left, Channels above, Channels) { return (left + above) >> 1; }); return true;
        case 4: Unfilter(row, [](Channels a, Channels b, Channels c) { return PredictPaeth(a, b, c); }); return true;
        default: return false;
    }
}

/// Moves `rest` on to the first IDAT chunk, unless a colour key or a fault comes first.
bool FindRows(Octets& rest) {
    for (Octets next = rest; const std::optional<PngChunk> chunk = TakeChunk(next); rest = next) {
        if (chunk->Type == "tRNS") return false;
        if (chunk->Type == "IDAT") return true;
    }
    return false;
}

}  // namespace

bool TryDecodePlainPng(std::span<const std::byte> encoded, Color* pixels) {
    constexpr std::size_t signatureSize = 8;
    constexpr std::size_t widestRow = std::size_t{1} << 24;  // Keeps a row's size within ISA-L's 32 bits.
    constexpr std::uint8_t rgb = 2;
    constexpr std::uint8_t rgba = 6;
    Octets rest = Octets(reinterpret_cast<const std::uint8_t*>(encoded.data()), encoded.size()).subspan(signatureSize);
    const std::optional<PngChunk> header = TakeChunk(rest);
    if (!header || header->Type != "IHDR") return false;
    const std::size_t width = ReadBigEndian(header->Data.data());
    const std::size_t height = ReadBigEndian(&header->Data[4]);
    const std::uint8_t bitDepth = header->Data[8];
    const std::uint8_t colorType = header->Data[9];
    const bool isInterlaced = header->Data[12] != 0;
    if (bitDepth != 8 || (colorType != rgb && colorType != rgba) || isInterlaced || width > widestRow) return false;
    if (!FindRows(rest)) return false;

    const std::size_t pixelSize = colorType == rgb ? 3 : 4;
    const std::size_t filteredSize = 1 + width * pixelSize;
    std::vector<std::uint8_t> filtered(filteredSize + sizeof(Widened));
    std::vector<std::uint8_t> above(width * sizeof(Color) + sizeof(Widened));
    std::vector<std::uint8_t> current(above.size());
    RowStream stream(rest);
    for (std::size_t y = 0; y < height; ++y) {
        if (!stream.Read({filtered.data(), filteredSize})) return false;
        if (!UnfilterBy(filtered[0], {&filtered[1], pixelSize, above.data(), current.data(), width})) return false;
        std::memcpy(static_cast<void*>(pixels + y * width), current.data(), width * sizeof(Color));
        std::swap(above, current);
    }
    return stream.Ends();
}

}  // namespace maquette::image_formats
