// An input is a model or a texture, and the files that it names. A size in a header that is 0 is filled in, so that
// a mutation which moves bytes still reaches the decoders.

#include "harness/target.hpp"

#include <algorithm>
#include <cstring>

#include "harness/exercise.hpp"
#include "harness/packed_files.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/xnb_readers.hpp"

namespace maquette::fuzz {
namespace {

constexpr std::size_t FlagsOffset = 5;
constexpr std::size_t FileSizeOffset = 6;
constexpr std::size_t BodySizeOffset = 10;
constexpr std::size_t FramesOffset = 14;

void FillSize(std::string& file, std::size_t offset, std::size_t size) {
    const auto stored = static_cast<std::uint32_t>(size);
    if (file.compare(offset, sizeof stored, "\0\0\0\0", sizeof stored) == 0) {
        std::memcpy(&file[offset], &stored, sizeof stored);
    }
}

/// Ends with the file an LZX frame that would pass it. Returns what the frames claim to expand to.
std::size_t FitFrames(std::string& file) {
    const auto sizeAt = [&file](std::size_t at) {
        return std::size_t{static_cast<std::uint8_t>(file[at])} << 8 | static_cast<std::uint8_t>(file[at + 1]);
    };
    std::size_t expanded = 0;
    for (std::size_t at = FramesOffset; at + 5 < file.size(); at += 2 + sizeAt(at)) {
        const bool isShort = file[at] == '\xFF';
        expanded += isShort ? sizeAt(at + 1) : 0x8000;
        if (isShort) at += 3;
        const std::size_t size = std::min(sizeAt(at), file.size() - at - 2);
        file[at] = static_cast<char>(size >> 8);
        file[at + 1] = static_cast<char>(size);
    }
    return expanded;
}

std::string FillSizes(std::string file) {
    if (!file.starts_with("XNB") || file.size() < FramesOffset) return file;
    FillSize(file, FileSizeOffset, file.size());
    if (static_cast<std::uint8_t>(file[FlagsOffset]) >= 0x80) FillSize(file, BodySizeOffset, FitFrames(file));
    return file;
}

TagValue ReadPath(XnbReader& input) {
    return TagValue::FromList({input.ReadVector2(), input.ReadExternalReference(), input.ReadTextureReference(),
                               input.ReadSharedResource([](const TagValue& owner) { owner.GetString(); })});
}

/// The types of the seeds' game.
std::shared_ptr<const XnbReaders> MakeReaders() {
    auto readers = std::make_shared<XnbReaders>();
    readers->Add(
        {.Name = "Game.Door",
         .Fields = {{"Width", "float"}, {"Model", "Model"}, {"Hinges", "List<Hinge>"}, {"Lock", "Lock", true}}});
    readers->Add({.Name = "Hinge", .IsValueType = true, .Fields = {{"Axis", "Vector3"}, {"Screws", "int?"}}});
    readers->Add({.Name = "Lock", .Fields = {{"Metal", "object"}, {"Next", "Lock", true}}});
    readers->Add({.Name = "Path", .Reader = "Game.PathReader", .Read = ReadPath});
    return readers;
}

}  // namespace

void RunTarget(std::string_view input) {
    static const std::shared_ptr<const XnbReaders> readers = MakeReaders();
    LoadOptions options = GetLoadOptions();
    options.XnbReaders = readers;

    const std::string name = "main.xnb";
    const std::shared_ptr<MemorySource> source = UnpackFiles(input, name);
    const Bytes stored = source->Read(name, {});
    source->Add(name, FillSizes({reinterpret_cast<const char*>(stored.begin()), stored.size()}));
    ContentManager content(GetDevice(), source, options, GetEffectOptions());
    try {
        PoseAndDraw(content.Load<Model>(name));
    } catch (const ContentLoadException& refusal) {
        if (refusal.GetCode() != "not-a-model") throw;
        content.Load<Texture>(name);
        DecodeImage(source->Read(name, {}), name, options.Limits);
    }
}

}  // namespace maquette::fuzz
