#include "formats/cnb/container_writer.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

#include "formats/cnb/chunk_io.hpp"

namespace maquette::formats::cnb {
namespace {

/// CMET and XREF, where the file has them.
std::vector<ChunkContents> MakeContainerChunks(const ContainerContents& contents) {
    std::vector<ChunkContents> chunks;
    ChunkWriter writer;
    if (!contents.TypeName.empty() || !contents.ContentName.empty()) {
        writer.Write(std::uint32_t{0});
        writer.WriteString(contents.TypeName);
        writer.WriteString(contents.ContentName);
        chunks.push_back({.Id = "CMET", .Data = writer.Take(), .Mandatory = false});
    }
    if (!contents.References.empty()) {
        writer.Write(static_cast<std::uint32_t>(contents.References.size()));
        for (const Reference& reference : contents.References) {
            writer.Write(std::uint32_t{0});
            writer.Write(reference.ExpectedType);
            writer.WriteString(reference.Name);
        }
        chunks.push_back({"XREF", writer.Take()});
    }
    return chunks;
}

Bytes CompressChunk(const Bytes& data) {
    constexpr int level = 9;  // A file is written once and read often, and the level hardly changes how fast.
    const std::size_t room = ZSTD_compressBound(data.size());
    const std::shared_ptr<std::byte[]> memory = std::make_unique_for_overwrite<std::byte[]>(room);
    const std::size_t size = ZSTD_compress(memory.get(), room, data.data(), data.size(), level);
    // With that much room, only a lack of memory makes it fail.
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    return {memory, std::span<const std::byte>(memory.get(), size)};
}

}  // namespace

Bytes WriteContainer(const ContainerContents& contents) {
    std::vector<ChunkContents> chunks = MakeContainerChunks(contents);
    const std::size_t firstOfSchema = chunks.size();
    chunks.insert(chunks.end(), contents.Chunks.begin(), contents.Chunks.end());

    std::vector<TableEntry> table(chunks.size());
    std::uint64_t end = sizeof(FileHeader) + table.size() * sizeof(TableEntry);
    for (std::size_t index = 0; index < chunks.size(); ++index) {
        ChunkContents& chunk = chunks[index];
        TableEntry& entry = table[index];
        entry.ExpandedSize = chunk.Data.size();
        if (contents.Compress && index >= firstOfSchema) {
            if (Bytes packed = CompressChunk(chunk.Data); packed.size() < chunk.Data.size()) {
                chunk.Data = std::move(packed);
                entry.Codec = ChunkCodec::Zstandard;
            }
        }
        chunk.Id.copy(entry.Id.data(), entry.Id.size());
        entry.Flags = chunk.Mandatory ? MandatoryChunk : 0;
        entry.Offset = AlignUp(end, chunk.Alignment);
        entry.StoredSize = chunk.Data.size();
        entry.Checksum = ComputeChecksum(chunk.Data);
        entry.Alignment = chunk.Alignment;
        end = entry.Offset + entry.StoredSize;
    }

    FileHeader header{.Type = contents.Type,
                      .Schema = contents.Schema,
                      .ChunkCount = static_cast<std::uint32_t>(table.size()),
                      .FileSize = end,
                      .TableOffset = sizeof(FileHeader),
                      .TableChecksum = ComputeChecksum(std::as_bytes(std::span(table)))};
    Signature.copy(header.Magic.data(), header.Magic.size());
    header.Checksum = ComputeHeaderChecksum(header);

    std::vector<std::byte> file(end);
    std::ranges::copy(std::as_bytes(std::span(&header, 1)), file.data());
    std::ranges::copy(std::as_bytes(std::span(table)), file.data() + header.TableOffset);
    for (std::size_t index = 0; index < chunks.size(); ++index) {
        std::copy(chunks[index].Data.begin(), chunks[index].Data.end(), file.data() + table[index].Offset);
    }
    return file;
}

}  // namespace maquette::formats::cnb
