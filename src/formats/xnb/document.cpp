#include "formats/xnb/document.hpp"

#include <lz4.h>
#include <simdjson.h>

#include <algorithm>
#include <memory>

#include "formats/xnb/lzx.hpp"

namespace maquette::formats::xnb {
namespace {

constexpr std::size_t VersionOffset = 4;
constexpr std::size_t HeaderSize = 10;
constexpr std::uint8_t LzxFlag = 0x80;
constexpr std::uint8_t Lz4Flag = 0x40;
// Real names, with three assemblies spelled out, take a few hundred bytes.
constexpr std::size_t LongestReaderName = 4096;

/// If `isWhole`, the block must hold no more than fits.
void ExpandLz4(ByteReader& input, std::span<std::byte> output, bool isWhole) {
    if (std::max(input.Remaining(), output.size()) > LZ4_MAX_INPUT_SIZE) {
        input.Fail("compression-invalid", "the LZ4 data is larger than a block can be");
    }
    const std::string_view block = input.ReadText(input.Remaining());
    const auto size = static_cast<int>(output.size());
    const auto blockSize = static_cast<int>(block.size());
    char* const target = reinterpret_cast<char*>(output.data());
    if (size != (isWhole ? LZ4_decompress_safe(block.data(), target, blockSize, size)
                         : LZ4_decompress_safe_partial(block.data(), target, blockSize, size, size))) {
        input.Fail("compression-invalid", "the LZ4 data is damaged: it does not expand to the stated {} bytes", size);
    }
}

Bytes ExpandBody(LoadContext& context, ByteReader input, bool isLzx, Extent extent) {
    auto size = input.Read<std::uint32_t>();
    // A frame of LZX takes at least 3 bytes for 32 KiB, and a byte of LZ4 adds at most 255.
    const std::uint64_t bestRatio = isLzx ? LzxFrameSize / 3 + 1 : 255;
    if (size > input.Remaining() * bestRatio) {
        input.Fail("compression-invalid", "{} bytes cannot expand to the stated {}", input.Remaining(), size);
    }
    if (extent == Extent::Start) size = std::min(size, LzxFrameSize);
    context.Spend(size, 1, {});
    const std::shared_ptr<std::byte[]> storage = std::make_unique_for_overwrite<std::byte[]>(size);
    const std::span<std::byte> body(storage.get(), size);
    if (isLzx) {
        ExpandLzx(input, body);
    } else {
        ExpandLz4(input, body, extent == Extent::Whole);
    }
    return {storage, body};
}

ByteReader OpenBody(LoadContext& context, const Bytes& file, Extent extent) {
    ByteReader input(context, file);
    if (input.ReadText(3) != "XNB") context.Fail("xnb-invalid", {}, "the file does not start with \"XNB\"");
    const auto platform = input.Read<char>();
    const auto version = input.Read<std::uint8_t>();
    const auto flags = input.Read<std::uint8_t>();
    const auto size = input.Read<std::uint32_t>();
    if (platform == 'x') {
        context.Fail("platform-unsupported", {},
                     "it was built for the Xbox 360, whose data is big-endian; build it for Windows");
    }
    if (version < 3 || version > 5) {
        context.Fail("version-unsupported", {}, "its XNB version is {}; those of XNA 3, XNA 4 and MonoGame are 3 to 5",
                     version);
    }
    if (size > file.size()) {
        context.Fail("file-truncated", {}, "the file is cut short: it has {} of its {} bytes", file.size(), size);
    }
    if ((flags & (LzxFlag | Lz4Flag)) == 0) return input;

    ByteReader packed(context, file.Slice(0, size));
    packed.Skip(HeaderSize);
    return {context, ExpandBody(context, packed, (flags & LzxFlag) != 0, extent), "expanded body"};
}

}  // namespace

Document::Document(LoadContext& context, const Bytes& file, Extent extent)
    : ByteReader(OpenBody(context, file, extent)),
      loadContext_(&context),
      version_(std::to_integer<int>(file[VersionOffset])) {
    const std::uint32_t count = ReadPacked();
    CheckRoom(count, 1 + sizeof(std::int32_t));
    context.CheckCount(count, {"readers"});
    context.Spend(count, sizeof(TypeName), {"readers"});
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::string_view name = ReadString();
        if (name.size() > LongestReaderName) Fail("xnb-invalid", "a reader's name is {} bytes long", name.size());
        readers_.push_back(ParseTypeName(name));
        context.Spend(readers_.back().Arguments.size(), sizeof(std::string_view), {"readers"});
        Skip(sizeof(std::int32_t));  // The reader's version.
    }
    sharedCount_ = ReadPacked();
    CheckRoom(sharedCount_, 1);
    context.CheckCount(sharedCount_, {"shared resources"});
}

std::uint32_t Document::ReadPacked() {
    std::uint32_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const std::uint32_t group = Read<std::uint8_t>();
        if (shift == 28 && group > 0xF) Fail("xnb-invalid", "a number has more than 32 bits");
        value |= (group & 0x7F) << shift;
        if (group < 0x80) return value;
    }
}

std::string_view Document::ReadString() { return ReadUtf8(ReadPacked()); }

std::string_view Document::ReadUtf8(std::uint64_t size) {
    const std::string_view text = ReadText(size);
    if (!text.empty() && !simdjson::validate_utf8(text.data(), text.size()))
        Fail("xnb-invalid", "a string is not UTF-8");
    return text;
}

std::uint32_t Document::ReadCount(std::uint64_t sizeEach) {
    const auto count = Read<std::uint32_t>();
    CheckRoom(count, sizeEach);
    loadContext_->CheckCount(count, {});
    return count;
}

const TypeName* Document::ReadTypeId() {
    const std::uint32_t id = ReadPacked();
    if (id > readers_.size()) {
        Fail("xnb-invalid",
             "an object names reader {} of {}; the file is damaged, or a type before it has other fields", id,
             readers_.size());
    }
    return id == 0 ? nullptr : &readers_[id - 1];
}

const TypeName* Document::PeekTypeId() const {
    if (Remaining() == 0) return nullptr;
    const std::size_t id = Fork().Read<std::uint8_t>();
    return id == 0 || id >= 0x80 || id > readers_.size() ? nullptr : &readers_[id - 1];
}

Bytes WrapObject(int version, std::string_view reader, std::span<const std::byte> payload) {
    using namespace std::string_view_literals;
    // The header; one reader, of version 0; no shared resources; the type id.
    const std::string start = fmt::format("XNBw{}{}{}{}{}", static_cast<char>(version), "\0\0\0\0\0\1"sv,
                                          static_cast<char>(reader.size()), reader, "\0\0\0\0\0\1"sv);
    std::vector<std::byte> file(start.size() + payload.size());
    std::memcpy(file.data(), start.data(), start.size());
    std::ranges::copy(payload, file.data() + start.size());
    const auto size = static_cast<std::uint32_t>(file.size());
    std::memcpy(file.data() + HeaderSize - sizeof size, &size, sizeof size);
    return file;
}

}  // namespace maquette::formats::xnb
