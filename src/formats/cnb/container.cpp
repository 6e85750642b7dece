#include "formats/cnb/container.hpp"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

namespace maquette::formats::cnb {
namespace {

constexpr Place HeaderPlace{"header"};

std::string_view GetId(const TableEntry& entry) { return {entry.Id.data(), entry.Id.size()}; }

/// Checks the header, the table and where the chunks lie.
class LayoutChecker {
public:
    LayoutChecker(const LoadContext& context, const Bytes& file) : context_(context), file_(file) {}

    FileHeader ReadHeader() const {
        if (!Signature.starts_with(AsText(file_).substr(0, Signature.size()))) {
            context_.Fail("cnb-invalid", HeaderPlace, "it does not start as a CNB file does");
        }
        const auto header = ByteReader(context_, file_, "header").Read<FileHeader>();
        if (header.Major != 1) {
            context_.Fail("version-unsupported", HeaderPlace, "its container is version {}, and only 1 can be read",
                          header.Major);
        }
        if (ComputeHeaderChecksum(header) != header.Checksum) FailChecksum(HeaderPlace);
        if (header.Flags != 0 || header.Reserved[0] != 0 || header.Reserved[1] != 0) {
            context_.Fail("cnb-invalid", HeaderPlace, "a reserved field is not zero");
        }
        if (header.FileSize != file_.size()) {
            context_.Fail(header.FileSize > file_.size() ? "file-truncated" : "cnb-invalid", HeaderPlace,
                          "the file should have {} bytes, but has {}", header.FileSize, file_.size());
        }
        if (header.Type == AssetType::Unstated || header.Schema == 0) {
            context_.Fail("cnb-invalid", HeaderPlace, "its asset type or its schema is 0");
        }
        return header;
    }

    std::vector<TableEntry> ReadTable(const FileHeader& header) const {
        const Region region{header.TableOffset, std::uint64_t{header.ChunkCount} * sizeof(TableEntry)};
        if (region.Offset < sizeof(FileHeader) || !Holds(region)) {
            context_.Fail("cnb-invalid", HeaderPlace, "the table of chunks overlaps it or leaves the file");
        }
        context_.CheckCount(header.ChunkCount, {"chunks"});
        const Bytes bytes = file_.Slice(region.Offset, region.Size);
        if (ComputeChecksum(bytes) != header.TableChecksum) FailChecksum({"chunks"});

        std::vector<TableEntry> table = ByteReader(context_, bytes).ReadArray<TableEntry>(header.ChunkCount);
        std::vector<Region> regions;
        for (std::size_t index = 0; index < table.size(); ++index) {
            const TableEntry& entry = table[index];
            CheckEntry(entry, At("chunks", index));
            if (index > 0 && entry.Offset < table[index - 1].Offset) {
                context_.Fail("cnb-invalid", At("chunks", index),
                              "it starts before the chunk that is listed before it");
            }
            if (entry.StoredSize != 0) regions.push_back({entry.Offset, entry.StoredSize});
        }
        if (region.Size != 0) {
            regions.insert(std::ranges::lower_bound(regions, region.Offset, {}, &Region::Offset), region);
        }
        CheckGaps(regions);
        return table;
    }

    Bytes GetStoredBytes(const TableEntry& entry, const Place& place) const {
        Bytes stored = file_.Slice(entry.Offset, entry.StoredSize);
        if (ComputeChecksum(stored) != entry.Checksum) FailChecksum(place);
        return stored;
    }

private:
    struct Region {
        std::uint64_t Offset;
        std::uint64_t Size;
    };

    bool Holds(const Region& region) const {
        return region.Offset <= file_.size() && region.Size <= file_.size() - region.Offset;
    }

    [[noreturn]] void FailChecksum(const Place& place) const {
        context_.Fail("checksum-mismatch", place, "its checksum is wrong: the file was damaged after it was written");
    }

    void CheckEntry(const TableEntry& entry, const Place& place) const {
        const auto require = [&](bool condition, std::string_view fault) {
            if (!condition) context_.Fail("cnb-invalid", place, "{}", fault);
        };
        require(std::ranges::all_of(entry.Id, [](char c) { return c >= ' ' && c <= '~'; }), "its id is not printable");
        require(entry.Flags <= MandatoryChunk && entry.Reserved == 0, "a reserved field is not zero");
        require(std::has_single_bit(entry.Alignment) && entry.Alignment <= MaxChunkAlignment,
                "its alignment is not a power of two up to 4096");
        require(entry.Offset % entry.Alignment == 0, "its offset is not a multiple of its alignment");
        require(Holds({entry.Offset, entry.StoredSize}), "it leaves the file");
        if (entry.Codec == ChunkCodec::Stored) {
            require(entry.StoredSize == entry.ExpandedSize, "it is not compressed, but its two sizes differ");
        } else if (entry.Codec != ChunkCodec::Zstandard) {
            std::string name = fmt::format("codec {}", static_cast<std::uint32_t>(entry.Codec));
            if (entry.Codec == ChunkCodec::Lz4) name = "LZ4";
            if (entry.Codec == ChunkCodec::Deflate) name = "Deflate";
            context_.Fail("compression-unsupported", place, "it is compressed with {}; only Zstandard can be read",
                          name);
        }
    }

    /// `regions` ascend, and lie in the file.
    void CheckGaps(std::vector<Region> regions) const {
        regions.push_back({file_.size(), 0});
        std::uint64_t end = sizeof(FileHeader);
        for (const Region& region : regions) {
            if (region.Offset < end) {
                context_.Fail("cnb-invalid", {"chunks"}, "the header, the table or chunks overlap at byte {}",
                              region.Offset);
            }
            for (; end < region.Offset; ++end) {
                if (file_[end] == std::byte{0}) continue;
                context_.Fail("cnb-invalid", {"chunks"}, "byte {} is in no chunk, and is not zero", end);
            }
            end += region.Size;
        }
    }

    const LoadContext& context_;
    const Bytes& file_;
};

Bytes ExpandChunk(LoadContext& context, const Bytes& stored, std::uint64_t size, const Place& place) {
    // The densest block is a run: four bytes.
    if (size > stored.size() * (ZSTD_BLOCKSIZE_MAX / 4)) {
        context.Fail("compression-invalid", place, "{} bytes cannot expand to {}", stored.size(), size);
    }
    context.Spend(size, 1, place);
    const std::shared_ptr<std::byte[]> memory = std::make_unique_for_overwrite<std::byte[]>(size);
    const std::size_t result = ZSTD_decompress(memory.get(), size, stored.data(), stored.size());
    if (ZSTD_isError(result) != 0) {
        context.Fail("compression-invalid", place, "its Zstandard data is damaged: {}", ZSTD_getErrorName(result));
    }
    if (result != size) context.Fail("compression-invalid", place, "it expands to {} bytes, not {}", result, size);
    return {memory, std::span<const std::byte>(memory.get(), size)};
}

bool IsAssetName(std::string_view name) {
    const bool hasDrive = name.size() >= 2 && name[1] == ':';
    return !name.empty() && !hasDrive && !name.starts_with('/') && name.find('\\') == std::string_view::npos &&
           fmt::format("/{}/", name).find("/../") == std::string::npos;
}

/// The folder, with its last slash, that a tree was moved into after it was built. Empty if there is none.
std::string FindMovedPrefix(std::string_view loadedName, std::string_view contentName) {
    if (contentName.empty()) return {};
    const std::string loaded = ToLower(loadedName);
    for (const std::string_view extension : {".cnb", ""}) {
        const std::string ending = fmt::format("/{}{}", ToLower(contentName), extension);
        if (loaded.ends_with(ending)) return std::string(loadedName.substr(0, loaded.size() - ending.size() + 1));
    }
    return {};
}

}  // namespace

Container::Container(LoadContext& context, const Bytes& file) : context_(&context) {
    const LayoutChecker layout(context, file);
    const FileHeader header = layout.ReadHeader();
    type_ = header.Type;
    schema_ = header.Schema;
    const std::vector<TableEntry> table = layout.ReadTable(header);
    for (std::size_t index = 0; index < table.size(); ++index) {
        const TableEntry& entry = table[index];
        const Place place = At("chunks", index).With(GetId(entry));
        Bytes chunk = layout.GetStoredBytes(entry, place);
        if (entry.Codec == ChunkCodec::Zstandard) chunk = ExpandChunk(context, chunk, entry.ExpandedSize, place);
        Group& group = groups_[std::string(GetId(entry))];
        group.Chunks.push_back(std::move(chunk));
        group.Mandatory |= entry.Flags == MandatoryChunk;
    }
    ReadMetadata();
    ReadReferences();
}

void Container::ReadMetadata() {
    std::optional<ChunkReader> chunk = OpenOptional("CMET");
    if (!chunk) return;
    chunk->ReadZeros();
    typeName_ = chunk->ReadString();
    contentName_ = chunk->ReadString();
    chunk->Finish();
}

void Container::ReadReferences() {
    std::optional<ChunkReader> chunk = OpenOptional("XREF");
    if (!chunk) return;
    const auto count = chunk->Read<std::uint32_t>();
    context_->CheckCount(count, {"chunk XREF"});
    const std::string prefix = FindMovedPrefix(context_->GetName(), contentName_);
    for (std::uint32_t index = 0; index < count; ++index) {
        chunk->ReadZeros();
        const auto type = static_cast<AssetType>(chunk->Read<std::uint32_t>());
        const std::string name = chunk->ReadString();
        if (!IsAssetName(name)) {
            chunk->Fail("cnb-invalid", "the reference {} is not a name below the content root", Quote(name));
        }
        context_->Spend(1, sizeof(Reference) + prefix.size() + name.size(), {"chunk XREF"});
        references_.push_back({type, prefix + name});
    }
    chunk->Finish();
}

std::string Container::DescribeType() const {
    constexpr const char* builtIn[] = {"a Texture2D", "a Texture3D",      "a TextureCube", "a SpriteFont",
                                       "a Model",     "an AnimationClip", "a Curve",       "a SoundEffect",
                                       "a Song",      "a Video",          "an Effect"};
    const auto number = static_cast<std::uint32_t>(type_);
    if (number <= std::size(builtIn)) return builtIn[number - 1];
    if (!typeName_.empty()) return fmt::format("an asset of the type {}", Quote(typeName_));
    return fmt::format("an asset of the unnamed type {:#010x}", number);
}

void Container::RequireSchema(std::uint32_t newest) const {
    if (schema_ <= newest) return;
    context_->Fail("version-unsupported", HeaderPlace,
                   "it is {} of schema {}, and the newest that this Maquette reads is {}; upgrade Maquette, or compile "
                   "the file again from its source",
                   DescribeType(), schema_, newest);
}

void Container::RequireKnownChunks(const std::vector<std::string_view>& known) const {
    for (const auto& [id, group] : groups_) {
        if (!group.Mandatory || id == "CMET" || id == "XREF" || std::ranges::find(known, id) != known.end()) continue;
        context_->Fail("chunk-unsupported", {"chunks"},
                       "it needs the chunk {}, which this Maquette does not know; upgrade Maquette, or compile the "
                       "file again from its source",
                       Quote(id));
    }
}

std::span<const Bytes> Container::GetAll(std::string_view id) const {
    const auto found = groups_.find(id);
    if (found == groups_.end()) return {};
    return found->second.Chunks;
}

ChunkReader Container::Open(std::string_view id) const {
    std::optional<ChunkReader> chunk = OpenOptional(id);
    if (!chunk) context_->Fail("cnb-invalid", {"chunks"}, "there is no {} chunk", id);
    return std::move(*chunk);
}

std::optional<ChunkReader> Container::OpenOptional(std::string_view id) const {
    const std::span<const Bytes> chunks = GetAll(id);
    if (chunks.empty()) return std::nullopt;
    if (chunks.size() > 1)
        context_->Fail("cnb-invalid", {"chunks"}, "there are {} {} chunks, not one", chunks.size(), id);
    return ChunkReader(*context_, chunks[0], fmt::format("chunk {}", id));
}

ChunkReader Container::Open(std::string_view id, std::size_t ordinal) const {
    const std::span<const Bytes> chunks = GetAll(id);
    if (ordinal >= chunks.size()) {
        context_->Fail("cnb-invalid", {"chunks"}, "{} chunk {} is needed, but there are {}", id, ordinal,
                       chunks.size());
    }
    return {*context_, chunks[ordinal], fmt::format("chunk {}[{}]", id, ordinal)};
}

}  // namespace maquette::formats::cnb
