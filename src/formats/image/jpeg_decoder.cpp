#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>  // jpeglib.h needs it first.
#include <new>

#include <jpeglib.h>
// jerror.h lists some of its codes only after jpeglib.h has said what the library supports.
#include <jerror.h>

#include "formats/image/image_decoder.hpp"

namespace maquette::image_formats {
namespace {

/// Each scan of a progressive file costs a pass over the whole image, however few its bytes. Real files have about ten.
constexpr std::uint64_t ScansOfAnyFile = 24;
constexpr std::uint64_t MostScans = 500;
/// Between those, the passes may cover this many pixels for each byte of the file.
constexpr std::uint64_t ScannedPixelsPerByte = 4096;

/// Owns libjpeg's state, keeps it quiet, and turns its failures into exceptions.
class JpegSession {
public:
    JpegSession() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = OnError;
        errors_.emit_message = OnMessage;
        progress_.progress_monitor = OnProgress;
        Run([](j_decompress_ptr state) { jpeg_create_decompress(state); });
        state_.progress = &progress_;
    }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;
    ~JpegSession() { jpeg_destroy_decompress(&state_); }

    const jpeg_decompress_struct& GetState() const { return state_; }

    void LimitScans(int count) { scanLimit_ = count; }

    /// Whether libjpeg has asked for bytes past the end, and made up an end marker in their place.
    bool HasRunOut() const { return ranOut_; }

    /// Runs calls to libjpeg, and throws DecodeError if one fails. The failure jumps out of `calls`, which must
    /// therefore hold nothing that has a destructor.
    template <class Calls>
    void Run(const Calls& calls) {
        if (setjmp(jump_) != 0) {
            if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
            throw DecodeError(ranOut_ ? CutShort : message_.data());
        }
        calls(&state_);
    }

private:
    static JpegSession& From(j_common_ptr state) { return *static_cast<JpegSession*>(state->client_data); }

    [[noreturn]] static void OnError(j_common_ptr state) {
        state->err->format_message(state, From(state).message_.data());
        std::longjmp(From(state).jump_, 1);
    }

    /// libjpeg only warns when it makes up pixels. Other warnings, such as of stray bytes, leave the picture whole.
    static void OnMessage(j_common_ptr state, int /*level*/) {
        switch (state->err->msg_code) {
            case JWRN_JPEG_EOF: From(state).ranOut_ = true; break;
            case JWRN_HIT_MARKER:
            case JWRN_HUFF_BAD_CODE:
            case JWRN_MUST_RESYNC: OnError(state);
            default: break;
        }
    }

    static void OnProgress(j_common_ptr state) {
        JpegSession& session = From(state);
        if (session.state_.input_scan_number <= session.scanLimit_) return;
        std::snprintf(session.message_.data(), session.message_.size(), "it has more than %d scans",
                      session.scanLimit_);
        std::longjmp(session.jump_, 1);
    }

    jpeg_decompress_struct state_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf jump_{};
    std::array<char, JMSG_LENGTH_MAX> message_{};
    int scanLimit_ = 1;
    bool ranOut_ = false;
};

/// Whether the scans read so far are known to give the whole picture, so that only the end marker can be missing.
bool HasEveryScan(const jpeg_decompress_struct& state) {
    if (state.arith_code != 0) return false;  // Its decoder reads on past the end without a warning.
    if (state.progressive_mode == 0) {
        // A component gets its table when its scan starts.
        return std::all_of(state.comp_info, state.comp_info + state.num_components,
                           [](const jpeg_component_info& component) { return component.quant_table != nullptr; });
    }
    return std::all_of(state.coef_bits, state.coef_bits + state.num_components, [](const auto& missingBits) {
        return std::all_of(missingBits, missingBits + DCTSIZE2, [](int bits) { return bits == 0; });
    });
}

/// `rest` follows the header of the first scan. It finds markers as libjpeg does, passing over their segments.
std::uint64_t CountScans(std::span<const std::byte> rest) {
    constexpr std::uint32_t firstSegment = 0xC0;
    constexpr std::uint32_t startOfScan = 0xDA;
    std::uint64_t scans = 1;
    for (std::size_t at = 0; at + 4 <= rest.size();) {
        const auto byte = [&](std::size_t offset) { return std::to_integer<std::uint32_t>(rest[at + offset]); };
        const bool isMarker = byte(0) == 0xFF && byte(1) >= firstSegment && byte(1) != 0xFF;
        if (isMarker && byte(1) == JPEG_EOI) break;
        const bool hasSegment = isMarker && (byte(1) < JPEG_RST0 || byte(1) > JPEG_EOI);
        if (hasSegment && byte(1) == startOfScan) ++scans;
        at += hasSegment ? 2 + (byte(2) << 8 | byte(3)) : 1;
    }
    return scans;
}

/// Adobe's programs store 255 for no ink, and others 0.
void ConvertInks(std::span<Color> pixels, bool isAdobe) {
    const auto light = [isAdobe](int stored) { return isAdobe ? stored : 255 - stored; };
    for (Color& pixel : pixels) {
        const int black = light(pixel.A);
        for (std::uint8_t* channel : {&pixel.R, &pixel.G, &pixel.B}) {
            *channel = static_cast<std::uint8_t>((light(*channel) * black + 127) / 255);
        }
        pixel.A = 255;
    }
}

class JpegDecoder final : public ImageDecoder {
public:
    explicit JpegDecoder(std::span<const std::byte> encoded) {
        session_.Run([encoded](j_decompress_ptr state) {
            jpeg_mem_src(state, reinterpret_cast<const unsigned char*>(encoded.data()), encoded.size());
            jpeg_read_header(state, TRUE);
        });
        const jpeg_decompress_struct& header = session_.GetState();
        const std::uint64_t pixels = std::uint64_t{header.image_width} * header.image_height;
        const std::uint64_t most =
            std::clamp(encoded.size() * ScannedPixelsPerByte / pixels, ScansOfAnyFile, MostScans);
        // Counting first refuses at once. The session counts too, since a damaged file may be read another way.
        session_.LimitScans(static_cast<int>(most));
        if (header.progressive_mode != 0 && !session_.HasRunOut() &&
            CountScans(encoded.last(header.src->bytes_in_buffer)) > most)
            throw DecodeError(fmt::format("it has more than {} scans", most));
    }

    std::uint32_t GetWidth() const override { return session_.GetState().image_width; }
    std::uint32_t GetHeight() const override { return session_.GetState().image_height; }

    std::uint64_t GetLeastFileSize() const override {
        const jpeg_decompress_struct& state = session_.GetState();
        if (state.arith_code != 0) return 0;
        // Huffman coding spends at least a bit on each block.
        return std::uint64_t{state.comp_info[0].width_in_blocks} * state.comp_info[0].height_in_blocks / 8;
    }

    void Decode(Color* pixels) override {
        const jpeg_decompress_struct& header = session_.GetState();
        const bool hasInks = header.jpeg_color_space == JCS_CMYK || header.jpeg_color_space == JCS_YCCK;
        const std::size_t width = GetWidth();
        session_.Run([=](j_decompress_ptr state) {
            state->out_color_space = hasInks ? JCS_CMYK : JCS_EXT_RGBA;
            jpeg_start_decompress(state);
            while (state->output_scanline < state->output_height) {
                auto* row = reinterpret_cast<JSAMPROW>(pixels + state->output_scanline * width);
                jpeg_read_scanlines(state, &row, 1);
            }
        });
        if (session_.HasRunOut() && !HasEveryScan(header)) throw DecodeError(CutShort);
        if (hasInks) ConvertInks({pixels, width * GetHeight()}, header.saw_Adobe_marker != 0);
    }

private:
    JpegSession session_;
};

}  // namespace

std::unique_ptr<ImageDecoder> OpenJpeg(std::span<const std::byte> encoded) {
    return std::make_unique<JpegDecoder>(encoded);
}

}  // namespace maquette::image_formats
