// One textured, animated model as people save it, and from each kind of source.

#include <algorithm>
#include <regex>
#include <tuple>

#include "formats/gltf/gltf_file.hpp"
#include "formats/image/image_files.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/files.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

using namespace std::string_literals;
using Files = std::map<std::string, std::string>;

std::string WriteGreyPixel() { return ToText(Write(PngFile{.Rows = {{90, 90, 90}}})); }

/// "models/ship.gltf" with its buffer and its image beside it, each of which a test may change.
struct Shipment {
    GltfFile MakeFile() const {
        GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2", "'indices':3,'material':0,'mode':4");
        file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
        file.AddAccessor<std::uint16_t>("SCALAR", {2, 0, 1});
        file.AddFloats("SCALAR", {0, 1, 2});
        file.Header += ",'scene':0";
        file.Set("nodes", {"{'name':'Bug','children':[1],'translation':[1,2,3]}", "{'name':'Tür','mesh':0}"});
        file.Add("images", fmt::format("{{'uri':'{}','mimeType':'{}'}}", ImageUri, MimeType));
        file.Add("samplers", "{'wrapS':33071,'magFilter':9728}");
        file.Add("textures", "{'source':0,'sampler':0}");
        file.Add("materials", "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':0}}}");
        file.Add("animations",
                 "{'samplers':[{'input':4,'output':0}],'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}");
        return file;
    }

    Files GetFiles() const {
        const GltfFile file = MakeFile();
        return {{Name, Resave(file.ToGltf(BufferUri))}, {BufferName, file.GetBinary()}, {ImageName, Picture}};
    }

    std::string Name = "models/ship.gltf";
    std::string BufferUri = "ship.bin";
    std::string BufferName = "models/ship.bin";
    std::string ImageUri = "hull.png";
    std::string ImageName = "models/hull.png";
    std::string MimeType = "image/png";
    std::string Picture = WriteGreyPixel();
    std::string (*Resave)(const std::string&) = [](const std::string& json) { return json; };
};

/// What a model would draw, as text. It decodes the images, and adds their faults to the report.
std::string Describe(ModelData& model) {
    std::string text;
    for (const BoneData& bone : model.Bones) {
        text += fmt::format("{} {} {}\n", bone.Name, bone.Parent, bone.GetTransform().ToString());
    }
    for (const MeshData& mesh : model.Meshes) text += fmt::format("{} {}\n", mesh.Name, mesh.Bone);
    for (const std::uint32_t index : GetIndices(model)) {
        using enum VertexElementUsage;
        for (const auto usage : {Position, Normal, TextureCoordinate}) text += GetValue(model, usage, index).ToString();
    }
    const ChannelData& channel = model.Clips.at(0).Channels.at(0);
    text += fmt::format("\n{} {}", channel.Target, model.Clips[0].Duration);
    for (const float value : channel.Values) text += fmt::format(" {}", value);

    const MapData& map = model.Materials.at(0).GetMap(PbrMap::BaseColor);
    text += fmt::format("\n{} {} {}\n", map.Image, static_cast<int>(map.Filter), static_cast<int>(map.AddressU));
    const std::optional<TextureData> image = DecodeImages(model, {}, model.Report).at(0);
    return text + (image ? image->ToImage().Pixels.back().ToString() : "no image");
}

MemorySource ToMemory(const Files& files) {
    MemorySource source;
    for (const auto& [name, contents] : files) source.Add(name, contents);
    return source;
}

/// The least that a program must write to load from an archive of its own.
class Archive final : public FileSource {
public:
    explicit Archive(Files files) : files_(std::move(files)) {}

    bool Exists(std::string_view name) const override { return files_.contains(std::string(name)); }
    Bytes Read(std::string_view name, const Limits& /*limits*/) const override {
        Requests.emplace_back(name);
        if (!Exists(name)) throw ContentLoadException("file-not-found", std::string(name), "", "not in the archive");
        const std::string& contents = files_.at(std::string(name));
        return ToBytes(std::vector<char>(contents.begin(), contents.end()));
    }

    mutable std::vector<std::string> Requests;

private:
    Files files_;
};

ModelData LoadFromMemory(const Shipment& ship) { return LoadModelData(ToMemory(ship.GetFiles()), ship.Name); }

void ExpectCleanModel(ModelData model, std::string_view codes) {
    ModelData clean = LoadFromMemory({});
    EXPECT_EQ(Describe(model), Describe(clean));
    EXPECT_EQ(GetCodes(model), codes);
}

/// From memory, from a folder and, unless it takes a listing, from an archive.
void ExpectCleanEverywhere(const Shipment& ship, std::string_view codes = "") {
    const Files files = ship.GetFiles();
    SCOPED_TRACE(files.at(ship.Name));
    ExpectCleanModel(LoadFromMemory(ship), codes);
    const TemporaryFolder folder;
    for (const auto& [name, contents] : files) folder.Write(name, contents);
    ExpectCleanModel(LoadModelData(FolderSource(folder.GetPath().string()), ship.Name), codes);
    if (codes.find("uri-case-differs") == std::string_view::npos) {
        ExpectCleanModel(LoadModelData(Archive(files), ship.Name), codes);
    }
}

/// Takes a value off JSON whose strings hold no brackets or commas, with the members of every object in reverse.
std::string TakeReversed(std::string_view& json) {
    const std::size_t mark = json.find_first_of("{[,]}");
    std::string text(json.substr(0, mark));
    json.remove_prefix(mark);
    const char open = json[0];
    if (open != '{' && open != '[') return text;

    std::vector<std::string> items;
    while (items.empty() || json[0] == ',') {
        json.remove_prefix(1);
        items.push_back(TakeReversed(json));
    }
    if (open == '{') std::reverse(items.begin(), items.end());
    for (const std::string& item : items) text.append(1, &item == items.data() ? open : ',').append(item);
    text += json[0];
    json.remove_prefix(1);
    return text;
}

TEST(GltfAsSaved, TheCleanFileIsTheSameFromEverySourceAndAsGlb) {
    ModelData clean = LoadFromMemory({});
    EXPECT_TRUE(Describe(clean).ends_with(Color(90, 90, 90).ToString()));
    ExpectCleanEverywhere({});
    const Shipment ship;
    ExpectCleanModel(LoadModelData(Archive({{"a.glb", ship.MakeFile().ToGlb()}, {"hull.png", ship.Picture}}), "a.glb"),
                     "");
}

TEST(GltfAsSaved, TheSpellingOfTheJsonDoesNotMatter) {
    ExpectCleanEverywhere({.Resave = [](const std::string& json) { return "\xEF\xBB\xBF" + json; }});
    ExpectCleanEverywhere(
        {.Resave = [](const std::string& json) { return std::regex_replace(json, std::regex("[,{}]"), "$&\r\n\t"); }});
    ExpectCleanEverywhere({.Resave = [](const std::string& json) {
        return std::regex_replace(json, std::regex(R"(\d(?=[,\]}]))"), "$&.0");
    }});
    ExpectCleanEverywhere({.Resave = [](const std::string& json) {
        std::string_view rest = json;
        return TakeReversed(rest);
    }});
}

TEST(GltfAsSaved, BuffersAndImagesAreFoundUnderAnyName) {
    ExpectCleanEverywhere({.Name = "models/MY SHÏP 100%.GLTF"});
    const std::tuple<std::string, std::string, std::string> cases[] = {
        {"my%20ship", "my ship", ""},
        {"船/Tür", "船/Tür", ""},
        {"%E8%88%B9%2fa%25", "船/a%", ""},
        {R"(T\u00fcr\/a+b)", "Tür/a+b", ""},
        {"my 100% ship", "my 100% ship", "uri-unescaped uri-unescaped"},
        {R"(.\\data\\ship)", "data/ship", "uri-backslash uri-backslash"},
        {"DATA/shipHULL", "dAta/ShipHull", "uri-case-differs uri-case-differs"},
        {R"(КОРАБЛЬ\\T%C3%9CR)", "корабль/tür", "uri-backslash uri-case-differs uri-backslash uri-case-differs"}};
    for (const auto& [uri, name, codes] : cases) {
        ExpectCleanEverywhere({.BufferUri = uri + ".BIN",
                               .BufferName = "models/" + name + ".BIN",
                               .ImageUri = uri + ".PNG",
                               .ImageName = "models/" + name + ".PNG"},
                              codes);
    }
    ExpectCleanEverywhere({.ImageName = "models/hull.PNG"}, "uri-case-differs");
}

TEST(GltfAsSaved, ASourceThatCannotListHasOnlyExactNames) {
    const Shipment ship{.ImageName = "models/Hull.png"};
    EXPECT_EQ(GetCodes(LoadModelData(Archive(ship.GetFiles()), ship.Name)), "image-missing");
    const Archive archive(Shipment{.BufferName = "models/Ship.bin"}.GetFiles());
    EXPECT_EQ(CatchLoadFailure([&] { LoadModelData(archive, ship.Name); }).GetCode(), "file-not-found");
}

TEST(GltfAsSaved, EveryKindOfPngGivesTheSameColour) {
    for (const PngFile& png : {PngFile{.Depth = 16, .Rows = {Samples(6, 90)}},
                               PngFile{.Kind = PngKind::Palette, .Chunks = {{"PLTE", {90, 90, 90}}}, .Rows = {{0}}},
                               PngFile{.Kind = PngKind::Grey, .Rows = {{90}}},
                               PngFile{.Chunks = {{"gAMA", {0, 1, 0x86, 0xA0}}}, .Rows = {{90, 90, 90}}}}) {
        ExpectCleanModel(LoadFromMemory({.Picture = ToText(Write(png))}), "");
    }
}

std::string WriteGreyJpeg(JpegScans scans = JpegScans::Single) {
    return ToText(WriteJpeg(JpegKind::YCbCr, scans, {90}));
}

ModelData LoadWithJpeg(std::string jpeg) {
    return LoadFromMemory({.MimeType = "image/jpeg", .Picture = std::move(jpeg)});
}

TEST(GltfAsSaved, EveryKindOfJpegGivesTheSameColour) {
    ExpectCleanModel(LoadWithJpeg(WriteGreyJpeg(JpegScans::Progressive)), "");
    ExpectCleanModel(LoadWithJpeg(ToText(WriteJpeg(JpegKind::AdobeRgb, JpegScans::Single, {90}))), "");
    ExpectCleanModel(LoadWithJpeg(ToText(WriteJpeg(JpegKind::AdobeCmyk, JpegScans::Single, {90, 90, 90, 255}))), "");

    std::string withoutJfif = WriteGreyJpeg();
    ASSERT_EQ(withoutJfif.substr(6, 4), "JFIF");
    ExpectCleanModel(LoadWithJpeg(withoutJfif.erase(2, 18)), "");
}

TEST(GltfAsSaved, TheBytesOfAnImageOutrankItsMimeTypeAndItsName) {
    ExpectCleanModel(LoadFromMemory({.Picture = WriteGreyJpeg()}), "image-type-differs");
    ExpectCleanModel(LoadWithJpeg(WriteGreyPixel()), "image-type-differs");
}

TEST(GltfAsSaved, AnExifRotationIsIgnored) {
    const std::string upright = ToText(WriteJpeg(JpegKind::Grey, JpegScans::Single, {0, 60, 120, 180, 240}));
    const std::string quarterTurn =
        "\xFF\xE1\0\x22"s + "Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
    Report report;
    const auto decode = [&](const std::string& jpeg) { return DecodeImages(LoadWithJpeg(jpeg), {}, report).at(0); };
    const Image turned = decode(std::string(upright).insert(2, quarterTurn)).value().ToImage();
    EXPECT_EQ(turned.Width, 24);
    EXPECT_EQ(turned.Pixels, decode(upright).value().ToImage().Pixels);
    EXPECT_TRUE(report.empty());
}

TEST(GltfAsSaved, AJpegThatCannotBeDecodedIsReported) {
    std::string lossless = WriteGreyJpeg();
    lossless[lossless.find("\xFF\xC0") + 1] = '\xC7';
    ModelData model = LoadWithJpeg(lossless);
    EXPECT_TRUE(Describe(model).ends_with("no image"));
    EXPECT_EQ(GetCodes(model), "image-undecodable");
}

TEST(GltfAsSaved, AFailedDownloadOfAnyOfItsFilesIsCalledWhatItIs) {
    const std::pair<std::string, std::string> impostors[] = {
        {"version https://git-lfs.github.com/spec/v1\r\nsize 1\r\n", "Git LFS pointer"},
        {"\xEF\xBB\xBF\r\n<HTML><title>404</title>" + std::string(500, ' '), "HTML page"}};
    for (const auto& [contents, kind] : impostors) {
        const Shipment ship{.Picture = contents};
        const ModelData model = LoadFromMemory(ship);
        ASSERT_EQ(GetCodes(model), "image-missing");
        EXPECT_NE(model.Report[0].Message.find(kind), std::string::npos);
        for (const std::string& name : {ship.Name, ship.BufferName}) {
            Files files = ship.GetFiles();
            files[name] = contents;
            const Archive archive(files);
            EXPECT_NE(CatchLoadFailure([&] { LoadModelData(archive, ship.Name); }).GetCause().find(kind),
                      std::string::npos);
        }
    }
}

/// A content root beside a folder that holds a sound buffer and image, so that an escape would load.
struct GltfEscape : testing::Test {
    GltfEscape() {
        Folder.Write("root2/a.bin", Shipment().MakeFile().GetBinary());
        Folder.Write("root2/a.png", WriteGreyPixel());
        std::filesystem::create_directories(Root / "models");
    }

    ModelData Load(const Shipment& ship) const {
        for (const auto& [name, contents] : ship.GetFiles()) Folder.Write("root/" + name, contents);
        return LoadModelData(FolderSource(Root.string()), ship.Name);
    }

    void ExpectRefused(const std::string& stem, std::string_view ofBuffer = "outside-root",
                       std::string_view ofImage = "image-outside-root") const {
        SCOPED_TRACE(stem);
        EXPECT_EQ(CatchLoadFailure([&] { Load({.BufferUri = stem + ".bin"}); }).GetCode(), ofBuffer);
        const ModelData model = Load({.ImageUri = stem + ".png"});
        EXPECT_TRUE(model.Images.at(0).Encoded.empty());
        EXPECT_TRUE(GetCodes(model).ends_with(ofImage)) << GetCodes(model);
    }

    TemporaryFolder Folder;
    std::filesystem::path Root = Folder.GetPath() / "root";
    std::string Outside = (Folder.GetPath() / "root2/a").string();
};

TEST_F(GltfEscape, NoSpellingOfAPathLeavesTheRoot) {
    for (const std::string& stem :
         {"../../root2/a"s, R"(..\\..\\root2\\a)"s, "%2e%2E%2F..%5Croot2/a"s, R"(\u002e\u002e/../root2/a)"s,
          "x/../../../root2/a"s, "../../root/models/ship"s, Outside, "/" + Outside, "%2F" + Outside.substr(1),
          R"(\\)" + Outside.substr(1), "file://" + Outside, "FILE%3A" + Outside, "C:" + Outside}) {
        ExpectRefused(stem);
    }
    EXPECT_EQ(CatchLoadFailure([&] { LoadModelData(FolderSource(Root.string()), "../root2/a.bin"); }).GetCode(),
              "outside-root");
}

TEST_F(GltfEscape, NoLinkLeavesTheRootInAnyCase) {
    for (const std::string extension : {".bin", ".png"}) {
        std::filesystem::create_symlink(Outside + extension, Root / ("models/link" + extension));
        std::filesystem::create_symlink("link" + extension, Root / ("models/chain" + extension));
    }
    std::filesystem::create_symlink("../../root2", Root / "models/folder");
    for (const char* stem : {"link", "LINK", "chain", "folder/a"}) ExpectRefused(stem);
    for (const char* stem : {"FOLDER/a", "folder/A", "link.bin%00"}) {
        ExpectRefused(stem, "file-not-found", "image-missing");
    }
}

TEST_F(GltfEscape, AUsersSourceIsNeverAskedForANameOutside) {
    const Shipment ship{.BufferUri = "./x/../ship.bin", .ImageUri = "%2E%2E/../hull.png"};
    const Archive archive(ship.GetFiles());
    EXPECT_EQ(GetCodes(LoadModelData(archive, ship.Name)), "image-outside-root");
    EXPECT_EQ(archive.Requests, (std::vector{ship.Name, ship.BufferName}));
}

}  // namespace
}  // namespace maquette::test
