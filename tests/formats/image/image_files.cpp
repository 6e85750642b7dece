#include "formats/image/image_files.hpp"

#include <array>
#include <cstdio>  // jpeglib.h needs it first.
#include <cstdlib>
#include <span>

#include <jpeglib.h>
#include <zlib.h>

namespace maquette::test {
namespace {

void AppendBigEndian(Samples& output, std::uint64_t value) {
    for (const int shift : {24, 16, 8, 0}) output.push_back(static_cast<std::uint8_t>(value >> shift));
}

void AppendChunk(Samples& output, const PngChunk& chunk) {
    AppendBigEndian(output, chunk.Data.size());
    const std::size_t start = output.size();
    output.insert(output.end(), chunk.Type.begin(), chunk.Type.end());
    output.insert(output.end(), chunk.Data.begin(), chunk.Data.end());
    AppendBigEndian(output, crc32_z(0, &output[start], output.size() - start));
}

std::vector<std::byte> CopyBytes(std::span<const std::uint8_t> samples) {
    return {std::as_bytes(samples).begin(), std::as_bytes(samples).end()};
}

}  // namespace

std::vector<std::byte> Write(const PngFile& file) {
    Samples header;
    AppendBigEndian(header, file.Width);
    AppendBigEndian(header, file.Height);
    header.insert(header.end(), {file.Depth, static_cast<std::uint8_t>(file.Kind), 0, 0, file.Interlaced});

    Samples filtered;
    for (const Samples& row : file.Rows) {
        filtered.push_back(0);
        filtered.insert(filtered.end(), row.begin(), row.end());
    }
    uLongf size = compressBound(filtered.size());
    Samples compressed(size);
    compress(compressed.data(), &size, filtered.data(), filtered.size());
    compressed.resize(size);

    Samples output{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    AppendChunk(output, {"IHDR", header});
    for (const PngChunk& chunk : file.Chunks) AppendChunk(output, chunk);
    AppendChunk(output, {"IDAT", compressed});
    AppendChunk(output, {"IEND"});
    return CopyBytes(output);
}

std::vector<std::byte> WriteJpeg(JpegKind kind, JpegScans scans, const Samples& pattern) {
    jpeg_compress_struct state{};
    jpeg_error_mgr errors{};
    state.err = jpeg_std_error(&errors);
    jpeg_create_compress(&state);
    unsigned char* buffer = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&state, &buffer, &size);

    const bool hasInks = kind >= JpegKind::AdobeCmyk;
    state.image_width = 24;
    state.image_height = 17;
    state.input_components = hasInks ? 4 : kind == JpegKind::Grey ? 1 : 3;
    state.in_color_space = hasInks ? JCS_CMYK : kind == JpegKind::Grey ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&state);
    if (kind == JpegKind::AdobeRgb) jpeg_set_colorspace(&state, JCS_RGB);
    if (kind == JpegKind::AdobeYcck) jpeg_set_colorspace(&state, JCS_YCCK);
    if (kind == JpegKind::PlainCmyk) state.write_Adobe_marker = FALSE;
    jpeg_set_quality(&state, 100, TRUE);

    std::array<jpeg_scan_info, 4> script{};
    if (scans == JpegScans::OneForEachComponent) {
        int component = 0;
        for (jpeg_scan_info& scan : script) scan = {1, {component++}, 0, DCTSIZE2 - 1, 0, 0};
        state.scan_info = script.data();
        state.num_scans = state.num_components;
    }
    if (scans == JpegScans::Restarts) state.restart_interval = 1;
    if (scans == JpegScans::Progressive) jpeg_simple_progression(&state);
    if (scans == JpegScans::Arithmetic) state.arith_code = TRUE;

    jpeg_start_compress(&state, TRUE);
    Samples row(state.image_width * static_cast<std::size_t>(state.input_components));
    for (std::size_t next = 0; state.next_scanline < state.image_height;) {
        for (std::uint8_t& sample : row) sample = pattern[next++ % pattern.size()];
        JSAMPROW rows = row.data();
        jpeg_write_scanlines(&state, &rows, 1);
    }
    jpeg_finish_compress(&state);
    jpeg_destroy_compress(&state);
    std::vector<std::byte> file = CopyBytes({buffer, size});
    std::free(buffer);
    return file;
}

}  // namespace maquette::test
