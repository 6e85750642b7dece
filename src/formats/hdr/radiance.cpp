#include "formats/hdr/radiance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include "asset/expansion.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::hdr {
namespace {

/// Three mantissas and their exponent.
using Rgbe = std::array<std::uint8_t, 4>;

/// The rest of a file, and where in it a failure is.
struct Cursor {
    std::string_view Rest;
    const std::string& Name;
    std::optional<std::size_t> Scanline;

    [[noreturn]] void Fail(const char* code, std::string cause) const {
        throw ContentLoadException(code, Name, Scanline ? fmt::format("scanline {}", *Scanline) : "header",
                                   std::move(cause));
    }

    std::string_view Take(std::size_t count) {
        if (count > Rest.size()) Fail("file-truncated", "the Radiance picture is cut short");
        const std::string_view taken = Rest.substr(0, count);
        Rest.remove_prefix(count);
        return taken;
    }

    std::uint8_t TakeByte() { return static_cast<std::uint8_t>(Take(1)[0]); }
    Rgbe TakePixel() { return {TakeByte(), TakeByte(), TakeByte(), TakeByte()}; }

    std::string_view TakeLine() {
        const std::string_view line = Take(Rest.find('\n'));
        Take(1);
        return line;
    }
};

/// Empty if only white space is left.
std::string_view TakeWord(std::string_view& text) {
    constexpr std::string_view space = " \t\r";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(space));
    text.remove_prefix(word.size());
    return word;
}

/// Zero if the next word is no number.
template <class Number>
Number TakeNumber(std::string_view& text) {
    std::string_view word = TakeWord(text);
    if (word.starts_with('+')) word.remove_prefix(1);
    Number number = 0;
    const std::from_chars_result parsed = std::from_chars(word.data(), word.data() + word.size(), number);
    return parsed.ptr == word.data() + word.size() ? number : 0;
}

/// One half of the resolution line, such as "-Y 512".
struct Axis {
    bool IsVertical = false;
    bool IsReversed = false;  ///< From the bottom, or from the right.
    std::uint64_t Count = 0;
};

struct Header {
    bool IsXyz = false;
    Vector3 Gain{1, 1, 1};  ///< What the pixels have been multiplied by since they were radiance.
    Axis Scanlines;
    Axis Pixels;

    std::uint64_t GetWidth() const { return Pixels.IsVertical ? Scanlines.Count : Pixels.Count; }
    std::uint64_t GetHeight() const { return Pixels.IsVertical ? Pixels.Count : Scanlines.Count; }
};

void CheckSignature(const Cursor& cursor) {
    const auto refuse = [&cursor](const char* code, const char* cause) {
        throw ContentLoadException(code, cursor.Name, "", cause);
    };
    if (cursor.Rest.empty()) refuse("file-empty", "the file is empty");
    if (cursor.Rest.starts_with("#?") || cursor.Rest == "#") return;
    if (cursor.Rest.starts_with("v/1\x01")) {
        refuse("not-an-environment", "it is an OpenEXR image; save it as a Radiance .hdr");
    }
    if (cursor.Rest.starts_with("version https://git-lfs")) {
        refuse("not-an-environment", "it is a Git LFS pointer; run `git lfs pull`");
    }
    refuse("not-an-environment", "it is not a Radiance .hdr picture, which starts with \"#?\"");
}

/// Some programs write an exposure of 0 to mean none.
float TakeGain(std::string_view& text) {
    const auto gain = TakeNumber<float>(text);
    return gain > 0 && std::isfinite(gain) ? gain : 1;
}

void ReadVariable(const Cursor& cursor, std::string_view line, Header& header) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) return;
    const std::string_view name = line.substr(0, equals);
    std::string_view value = line.substr(equals + 1);
    if (name == "EXPOSURE") header.Gain *= TakeGain(value);
    if (name == "COLORCORR") header.Gain *= Vector3{TakeGain(value), TakeGain(value), TakeGain(value)};
    if (name == "FORMAT") {
        const std::string_view format = TakeWord(value);
        header.IsXyz = format == "32-bit_rle_xyze";
        if (!header.IsXyz && format != "32-bit_rle_rgbe") {
            cursor.Fail("hdr-invalid", "its FORMAT is neither 32-bit_rle_rgbe nor 32-bit_rle_xyze");
        }
    }
}

/// Its count is 0 if the text is no axis.
Axis TakeAxis(std::string_view& text) {
    const std::string_view word = TakeWord(text);
    if (word != "-Y" && word != "+Y" && word != "-X" && word != "+X") return {};
    return {word[1] == 'Y', word == "+Y" || word == "-X", TakeNumber<std::uint64_t>(text)};
}

bool IsBlank(std::string_view line) { return TakeWord(line).empty(); }

Header ReadHeader(Cursor& cursor) {
    CheckSignature(cursor);
    Header header;
    std::string_view line = cursor.TakeLine();
    for (; !IsBlank(line); line = cursor.TakeLine()) ReadVariable(cursor, line, header);
    while (IsBlank(line)) line = cursor.TakeLine();
    header.Scanlines = TakeAxis(line);
    header.Pixels = TakeAxis(line);
    if (header.Scanlines.Count == 0 || header.Pixels.Count == 0 ||
        header.Scanlines.IsVertical == header.Pixels.IsVertical) {
        cursor.Fail("hdr-invalid", "it does not end with a size such as \"-Y 512 +X 1024\"");
    }
    return header;
}

void CheckLimits(const Cursor& cursor, const Header& header, const Limits& limits, std::size_t fileSize) {
    constexpr std::uint64_t bytesPerPixel = sizeof(Vector3) + 4 * sizeof(std::uint16_t);  // Decoded, then as halves.
    const std::uint64_t width = header.GetWidth();
    const std::uint64_t height = header.GetHeight();
    const std::uint32_t maxSide = std::min(limits.MaxImageSide, 1U << 24);
    if (std::max(width, height) > maxSide) {
        cursor.Fail("limit-exceeded",
                    fmt::format("the picture is {} x {}, and Limits::MaxImageSide allows {}", width, height, maxSide));
    }
    const ExpansionLimit limit(limits, Expansion::Images, fileSize);
    if (width * height * bytesPerPixel > limit.GetBytes()) {
        cursor.Fail("limit-exceeded", fmt::format("a picture of {} x {} takes {} bytes, more than {}", width, height,
                                                  width * height * bytesPerPixel, limit.Describe()));
    }
}

void CheckRun(const Cursor& cursor, std::uint64_t count, std::size_t room) {
    if (count > room) cursor.Fail("hdr-invalid", "a run of pixels passes the end of the scanline");
}

/// One component of every pixel, as runs and literal stretches.
void ReadComponent(Cursor& cursor, std::size_t component, std::span<Rgbe> pixels) {
    while (!pixels.empty()) {
        const std::size_t code = cursor.TakeByte();
        const bool isRun = code > 128;
        const std::size_t count = isRun ? code - 128 : code;
        CheckRun(cursor, count, pixels.size());
        const std::string_view values = cursor.Take(isRun ? 1 : count);
        for (std::size_t index = 0; index < count; ++index) {
            pixels[index][component] = static_cast<std::uint8_t>(values[isRun ? 0 : index]);
        }
        pixels = pixels.subspan(count);
    }
}

/// Whole pixels, among which (1, 1, 1, n) repeats the last. Several of those in a row are the bytes of one count.
void ReadFlat(Cursor& cursor, std::span<Rgbe> pixels) {
    int shift = 0;
    for (std::size_t done = 0; done < pixels.size();) {
        const Rgbe pixel = cursor.TakePixel();
        if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
            pixels[done++] = pixel;
            shift = 0;
            continue;
        }
        if (done == 0) cursor.Fail("hdr-invalid", "a run has no pixel to repeat");
        const std::uint64_t count = std::uint64_t{pixel[3]} << shift;
        CheckRun(cursor, count, pixels.size() - done);
        for (const std::size_t end = done + count; done < end; ++done) pixels[done] = pixels[done - 1];
        shift = std::min(shift + 8, 32);
    }
}

void ReadScanline(Cursor& cursor, std::span<Rgbe> pixels) {
    Cursor ahead = cursor;
    const Rgbe first = ahead.TakePixel();
    if (pixels.size() > 0x7FFF || first[0] != 2 || first[1] != 2 || first[2] >= 128) return ReadFlat(cursor, pixels);
    const std::size_t length = std::size_t{first[2]} * 256 + first[3];
    if (length != pixels.size()) {
        // Radiance itself writes scanlines this short flat, so the marker is a pixel.
        if (pixels.size() < 8) return ReadFlat(cursor, pixels);
        cursor.Fail("hdr-invalid", fmt::format("it has {} pixels, where the header says {}", length, pixels.size()));
    }
    cursor.Rest = ahead.Rest;
    for (std::size_t component = 0; component < first.size(); ++component) ReadComponent(cursor, component, pixels);
}

template <class Visit>
void ReadScanlines(Cursor cursor, const Header& header, const Visit& visit) {
    std::vector<Rgbe> pixels(header.Pixels.Count);
    for (std::size_t scanline = 0; scanline < header.Scanlines.Count; ++scanline) {
        cursor.Scanline = scanline;
        ReadScanline(cursor, pixels);
        visit(scanline, pixels);
    }
}

/// To the primaries and white point of sRGB.
Vector3 FromXyz(const Vector3& xyz) {
    return {Vector3::Dot(xyz, {3.2406F, -1.5372F, -0.4986F}), Vector3::Dot(xyz, {-0.9689F, 1.8758F, 0.0415F}),
            Vector3::Dot(xyz, {0.0557F, -0.2040F, 1.0570F})};
}

/// What an index along an axis adds to a pixel's index in the picture.
std::size_t GetOffset(const Axis& axis, std::size_t index, std::size_t width) {
    return (axis.IsReversed ? axis.Count - 1 - index : index) * (axis.IsVertical ? width : 1);
}

}  // namespace

Picture DecodeRadiance(std::string_view contents, const std::string& name, const Limits& limits) {
    Cursor cursor{contents, name};
    const Header header = ReadHeader(cursor);
    CheckLimits(cursor, header, limits, contents.size());
    // Runs let a few bytes stand for any number of pixels, so only reading them all shows that they are there.
    ReadScanlines(cursor, header, [](std::size_t, std::span<const Rgbe>) {});

    std::array<Vector3, 256> steps{};  // By exponent, of which 0 is black.
    for (std::size_t exponent = 1; exponent < steps.size(); ++exponent) {
        steps[exponent] = Vector3(std::ldexp(1.0F, static_cast<int>(exponent) - 136)) / header.Gain;
    }
    const std::size_t width = header.GetWidth();
    Picture picture{static_cast<int>(width), static_cast<int>(header.GetHeight()),
                    std::vector<Vector3>(width * header.GetHeight())};
    ReadScanlines(cursor, header, [&](std::size_t scanline, std::span<const Rgbe> pixels) {
        const std::size_t start = GetOffset(header.Scanlines, scanline, width);
        for (std::size_t index = 0; index < pixels.size(); ++index) {
            const Rgbe& pixel = pixels[index];
            const Vector3 color = Vector3(pixel[0], pixel[1], pixel[2]) * steps[pixel[3]];
            picture.Pixels[start + GetOffset(header.Pixels, index, width)] = header.IsXyz ? FromXyz(color) : color;
        }
    });
    return picture;
}

}  // namespace maquette::hdr
