#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

/// Writes the kinds of image that Maquette reads but does not write.
namespace maquette::test {

using Samples = std::vector<std::uint8_t>;

struct PngChunk {
    std::string Type;
    Samples Data;
};

/// PNG's colour types.
enum class PngKind { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

struct PngFile {
    std::uint32_t Width = 1;
    std::uint32_t Height = 1;
    PngKind Kind = PngKind::Rgb;
    std::uint8_t Depth = 8;
    bool Interlaced = false;
    std::vector<PngChunk> Chunks;  ///< Written between the header and the pixels.
    std::vector<Samples> Rows;     ///< As stored, less the filter byte; pass by pass if interlaced.
};

std::vector<std::byte> Write(const PngFile& file);

enum class JpegKind { Grey, YCbCr, AdobeRgb, AdobeCmyk, AdobeYcck, PlainCmyk };
enum class JpegScans { Single, Restarts, OneForEachComponent, Progressive, Arithmetic };

/// A 24x17 picture whose pixels repeat `pattern`: one, three or four samples to a pixel, as `kind` needs.
std::vector<std::byte> WriteJpeg(JpegKind kind, JpegScans scans, const Samples& pattern);

}  // namespace maquette::test
