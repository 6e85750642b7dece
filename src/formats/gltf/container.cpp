#include "formats/gltf/container.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

#include "formats/text.hpp"

namespace maquette::formats::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's little-endian data is used in place");

constexpr std::size_t HeaderSize = 12;
constexpr std::size_t ChunkHeaderSize = 8;

std::uint32_t ReadWord(const Bytes& file, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, file.data() + offset, sizeof word);
    return word;
}

/// Returns the length of the GLB, which the file may exceed.
std::size_t ReadHeader(const LoadContext& context, const Bytes& file) {
    const Place place{"GLB header"};
    if (file.size() < HeaderSize) {
        context.Fail("file-truncated", place, "the file is cut short after {} bytes", file.size());
    }
    if (const std::uint32_t version = ReadWord(file, 4); version != 2) {
        context.Fail("version-unsupported", place, "this is binary glTF {}.0; export or convert it to glTF 2.0",
                     version);
    }
    const std::size_t length = ReadWord(file, 8);
    if (length > file.size()) {
        context.Fail("file-truncated", place, "the file is cut short: it has {} of its {} bytes", file.size(), length);
    }
    if (length < HeaderSize + ChunkHeaderSize) {
        context.Fail("glb-invalid", place, "a length of {} bytes leaves no room for the JSON chunk", length);
    }
    return length;
}

}  // namespace

Container OpenContainer(const LoadContext& context, const Bytes& file) {
    if (!AsText(file).starts_with("glTF")) return {AsText(file)};

    const std::size_t length = ReadHeader(context, file);
    Container container;
    std::size_t offset = HeaderSize;
    for (int chunk = 0; !container.Binary && length - offset >= ChunkHeaderSize; ++chunk) {
        const Place place = At("GLB chunks", chunk);
        const std::size_t size = ReadWord(file, offset);
        const std::uint32_t type = ReadWord(file, offset + 4);
        offset += ChunkHeaderSize;
        if (size > length - offset) {
            context.Fail("glb-invalid", place, "the chunk claims {} bytes, but only {} follow", size, length - offset);
        }
        if (chunk == 0) {
            if (type != JsonChunkType) context.Fail("glb-invalid", place, "the first chunk is not JSON");
            container.Json = AsText(file).substr(offset, size);
        } else if (type == BinaryChunkType) {
            container.Binary = file.Slice(offset, size);
        }
        offset += size;
    }
    return container;
}

}  // namespace maquette::formats::gltf
