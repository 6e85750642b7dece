#include "formats/detect_format.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "formats/cnb/container_layout.hpp"
#include "formats/detect_json_format.hpp"
#include "formats/text.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::formats {
namespace {

using namespace std::string_view_literals;

/// How much of a text file is searched for signs of its kind.
constexpr std::size_t SampleSize = 4096;

constexpr std::string_view Export = "export it as glTF 2.0";
constexpr std::string_view NameAModel = "name a .gltf, .glb, .xnb, .cnb, .cnj or .skinnedmodel.json file";
constexpr std::string_view Recode = "save it as UTF-8, which glTF and CNJ require";
constexpr std::string_view Unpack = "unpack it first";

struct ForeignFile {
    std::string_view Signature;
    std::string_view Kind;
    std::string_view Advice;
};

constexpr ForeignFile ForeignFiles[] = {
    {"Kaydara FBX", "an FBX file", Export},    {"; FBX", "an FBX file", Export},
    {"BLENDER", "a Blender file", Export},     {"ply\n", "a PLY file", Export},
    {"ply\r", "a PLY file", Export},           {"solid ", "an STL file", Export},
    {"PXR-USDC", "a USD file", Export},        {"#usda", "a USD file", Export},
    {"xof ", "a DirectX .x file", Export},     {"PK\x03\x04", "a ZIP archive", Unpack},
    {"\x1F\x8B", "a gzip archive", Unpack},    {"\x28\xB5\x2F\xFD", "a zstd archive", Unpack},
    {"7z\xBC\xAF", "a 7-Zip archive", Unpack}, {"Rar!", "a RAR archive", Unpack},
    {"%PDF", "a PDF document", NameAModel},    {"\xFF\xFE", "UTF-16 text", Recode},
    {"\xFE\xFF", "UTF-16 text", Recode},       {"{\0"sv, "UTF-16 text", Recode},
    {"\0{"sv, "UTF-16 text", Recode},
};

bool HasLineStarting(std::string_view text, std::string_view start) {
    return text.starts_with(start) || text.find(fmt::format("\n{}", start)) != std::string_view::npos;
}

/// `start` is the first few thousand bytes, in lower case and without leading white space.
ForeignFile GuessTextFile(std::string_view start) {
    const auto contains = [&](std::string_view word) { return start.find(word) != std::string_view::npos; };
    if (start.starts_with('<')) {
        if (contains("<collada")) return {"", "a COLLADA file", Export};
        return {"", "an XML document", NameAModel};
    }
    if (contains("fbxheaderextension")) return {"", "an FBX file", Export};
    if (HasLineStarting(start, "v ") || HasLineStarting(start, "v\t") || HasLineStarting(start, "mtllib ")) {
        return {"", "a Wavefront OBJ file", Export};
    }
    if (contains("{") && (start.starts_with("//") || start.starts_with("/*") || start.starts_with("```"))) {
        return {"", "text that starts with a comment or a Markdown fence", "if it is glTF or CNJ, keep only its JSON"};
    }
    return {};
}

}  // namespace

bool IsGitLfsPointer(std::span<const std::byte> file) {
    return SkipByteOrderMark(AsText(file)).starts_with("version https://git-lfs");
}

bool IsHtmlPage(std::span<const std::byte> file) {
    const std::string_view text = TrimStart(SkipByteOrderMark(AsText(file).substr(0, SampleSize)));
    if (!text.starts_with('<')) return false;
    const std::string start = ToLower(text);
    const auto contains = [&](std::string_view word) { return start.find(word) != std::string::npos; };
    return contains("<!doctype html") || contains("<html") || contains("<body");
}

void RefuseFailedDownload(const LoadContext& context, std::span<const std::byte> file, std::string_view name,
                          const Place& place) {
    if (IsGitLfsPointer(file)) {
        context.Fail("file-unreadable", place, "{} is a Git LFS pointer; run `git lfs pull` to fetch the real file",
                     Quote(name));
    }
    if (IsHtmlPage(file)) {
        context.Fail("file-unreadable", place,
                     "{} is an HTML page; a download probably saved a web page in its place, so fetch the raw file",
                     Quote(name));
    }
}

ModelFormat DetectFormat(const LoadContext& context, std::span<const std::byte> file) {
    const std::string_view whole = AsText(file);
    if (!whole.empty() && cnb::Signature.starts_with(whole.substr(0, 4))) return ModelFormat::Cnb;
    if (whole.starts_with("glTF")) return ModelFormat::Gltf;
    if (!whole.empty() && "XNB"sv.starts_with(whole.substr(0, 3))) return ModelFormat::Xnb;

    const auto refuse = [&](const ForeignFile& foreign) {
        context.Fail("not-a-model", {}, "this is {}, not a model that Maquette reads; {}", foreign.Kind,
                     foreign.Advice);
    };
    for (const ForeignFile& foreign : ForeignFiles) {
        if (whole.starts_with(foreign.Signature)) refuse(foreign);
    }

    const std::string_view text = TrimStart(SkipByteOrderMark(whole));
    if (text.starts_with('{')) return DetectJsonFormat(text);
    if (text.empty()) context.Fail("file-empty", {}, "the file is empty");
    if ("glTF"sv.starts_with(whole)) context.Fail("file-truncated", {}, "the file is cut short in its GLB header");
    if (IsGitLfsPointer(file)) refuse({"", "a Git LFS pointer", "run `git lfs pull` to fetch the real file"});
    if (IsHtmlPage(file)) {
        refuse({"", "an HTML page", "a download probably saved a web page in its place, so fetch the raw file"});
    }
    if (const std::string_view type = DetectImageType(file); !type.empty()) {
        refuse({"", fmt::format("an image ({})", type), "name the model that uses it"});
    }
    if (const ForeignFile guess = GuessTextFile(ToLower(text.substr(0, SampleSize))); !guess.Kind.empty())
        refuse(guess);
    context.Fail("not-a-model", {}, "this is not a model that Maquette reads; {}", NameAModel);
}

}  // namespace maquette::formats
