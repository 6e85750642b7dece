#include <array>

#include "formats/xnb/sample_skin.hpp"
#include "formats/xnb/xnb_file.hpp"
#include "harness/packed_files.hpp"
#include "harness/target.hpp"

namespace maquette::fuzz {
namespace {

using test::Shift;
using test::XnbFile;
using test::XnbModel;
using test::XnbWriter;

void WriteNumbers(XnbFile& file) {
    constexpr std::pair<const char*, std::size_t> sizes[] = {
        {"Boolean", 1},  {"Byte", 1},         {"SByte", 1},           {"Int16", 2},
        {"UInt16", 2},   {"Int32", 4},        {"UInt32", 4},          {"Int64", 8},
        {"UInt64", 8},   {"Single", 4},       {"Double", 8},          {"Char", 1},
        {"Decimal", 16}, {"TimeSpan", 8},     {"DateTime", 8},        {"Vector2", 8},
        {"Vector3", 12}, {"Vector4", 16},     {"Quaternion", 16},     {"Matrix", 64},
        {"Color", 4},    {"BoundingBox", 24}, {"BoundingSphere", 16}, {"BoundingFrustum", 64},
        {"Point", 8},    {"Rectangle", 16},   {"Plane", 16},          {"Ray", 24}};
    file.Begin("List", {"System.Object"}).Put(static_cast<int>(std::size(sizes)) + 1);
    for (const auto& [reader, size] : sizes) file.Begin(reader).Raw(std::string(size, '?'));
    file.Begin("Curve").Put(0, 1, 1, 1.0F, 2.0F, 3.0F, 4.0F, 0);
}

void WriteCollections(XnbFile& file) {
    const std::string vector3 = "Microsoft.Xna.Framework.Vector3";
    file.Begin("Dictionary", {"System.String", "System.Object"}).Put(10);
    file.String("side").Begin("Enum", {"Game.Side"}).Put(1);
    file.String("sides").Begin("Array", {"Game.Side"}).Put(2, 4, 5);
    file.String("arrays").Begin("List", {vector3 + "[]"}).Put(2).Null().Begin("Array", {vector3}).Put(1, Vector3::One);
    file.String("maybe").Begin("List", {"System.Nullable`1[[System.Int32, mscorlib]]"}).Put(2, false, true, 8);
    file.String("byNumber").Begin("Dictionary", {"System.Int32", "System.String"}).Put(1, -3).String("x");
    file.String("byPoint").Begin("Dictionary", {vector3, "System.Boolean"}).Put(1, Vector3::One, true);
    file.String("grid").Begin("MultiArray", {"System.Int32"}).Put(2, 1, 2, 6, 7);
    file.String("named").Begin("ExternalReference").Text("flat");
    file.String("itself").Begin("ExternalReference").Text("main");
    test::WriteTexel(file.String("inline"));
}

void WriteAetherSkin(XnbFile& file) {
    constexpr std::int64_t second = 10'000'000;
    const std::array axes{Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ};
    file.Begin("tainicom.Aether.Animation.Content.AnimationsReader").Put(1).Text("Walk");
    file.Begin("tainicom.Aether.Animation.Content.ClipReader").Put(3 * second, 2);
    file.Put(0, second, axes, Vector3::One).Put(1, 2 * second, axes, Vector3::Up);
    file.Put(2, Shift(1), Shift(0, 1)).Put(2, Shift(-1), Shift(-1, -1)).Put(2, -1, 0);
    file.Put(2).Text("Hip").Text("Knee");
}

std::vector<XnbWriter> ListEffects() {
    static constexpr Vector3 grey(0.5F);
    return {[](XnbFile& file) { file.Begin("SkinnedEffect").Text("flat").Put(2, grey, grey, grey, 3.0F, 0.25F); },
            [](XnbFile& file) { file.Begin("DualTextureEffect").Text("flat").Text("Flat").Put(grey, 0.25F, true); },
            [](XnbFile& file) { file.Begin("AlphaTestEffect").Text("flat").Put(3, 99, grey, 0.25F, false); },
            [](XnbFile& file) {
                file.Begin("EnvironmentMapEffect").Text("flat").Text("cube").Put(0.5F, grey, 2.0F, grey, grey, 1.0F);
            },
            [](XnbFile& file) { file.Begin("Effect").Put(4).Raw("code"); },
            [](XnbFile& file) {
                file.Begin("EffectMaterial").Text("Toon_0").Begin("Dictionary", {"System.String", "System.Object"});
                file.Put(3).String("DiffuseMap").Begin("ExternalReference").Text("flat");
                file.String("SpecularColor").Begin("Vector3").Put(grey).String("Alpha").Begin("Single").Put(0.5F);
            }};
}

/// Two meshes, one with a buffer for each of its parts' declarations and one whose parts share theirs.
XnbFile MakeXna3Model() {
    using Element = std::array<std::uint8_t, 8>;
    XnbFile file;
    file.Version = 4;
    file.SharedCount = 1;
    XnbModel().WriteBones(file);
    file.Put(2).Begin("VertexDeclaration").Put(1, Element{0, 0, 0, 0, 2, 0, 0, 0});
    file.Begin("VertexDeclaration").Put(3, Element{0, 0, 0, 0, 2, 0, 0, 0});
    file.Put(Element{0, 0, 12, 0, 4, 0, 10, 0}, Element{0, 0, 16, 0, 14, 0, 3, 0}).Put(2);
    for (const bool isShared : {false, true}) {
        file.Null().Put('\1', BoundingSphere()).Begin("VertexBuffer");
        file.Put(36 + 80, Vector3::Zero, Vector3::UnitX, Vector3::UnitY);
        for (const float z : {9.0F, 1.0F, 2.0F, 3.0F}) file.Put(Vector3(0, 0, z), 0xFFFF0000, 513 << 10);
        file.Begin("IndexBuffer").Put(true, 6, std::array<std::uint16_t, 3>{0, 1, 2}).Null().Put(2);
        file.Put(isShared ? 36 : 0, 0, 3, 0, 1, isShared ? 1 : 0).Null().Packed(1);
        file.Put(36, 1, 3, 0, 1, 1).Null().Packed(1);
    }
    file.Put('\1').Null().Begin("BasicEffect").Text("");
    return file.Put(Vector3::One, Vector3::Zero, Vector3::One, 16.0F, 1.0F, true);
}

/// Aether's buffers, with joints and weights in formats that must be converted.
XnbFile MakeAetherModel() {
    XnbFile file;
    file.SharedCount = 3;
    test::MakeSkinned(WriteAetherSkin).WriteModel(file);
    file.Begin("tainicom.Aether.Graphics.Content.DynamicVertexBufferReader").Put(32, 6, 0, 2, 0, 0);
    file.Put(12, 6, 6, 0).Put(16, 10, 7, 0).Put(20, 4, 1, 0).Put(24, 8, 2, 0).Put(28, 4, 3, 0).Put(3);
    for (const Vector3& corner : {Vector3::Zero, Vector3::UnitX, Vector3::UnitY}) {
        file.Put(corner, 1, 0x3A003400, -1, 0, 0xFF0000);
    }
    file.Put(false).Begin("tainicom.Aether.Graphics.Content.DynamicIndexBufferReader");
    ListEffects()[0](file.Put(true, 6, std::array<std::uint16_t, 3>{0, 1, 2}, false));
    return file;
}

/// A model inside the types that the target describes.
XnbFile MakeDoor() {
    const XnbModel inner{.Tag = [](XnbFile& file) {
        file.Begin("Game.PathReader, Game").Put(Vector2(1, 2)).Text("step").Text("flat").Packed(5);
    }};
    XnbFile file;
    inner.WriteModel(file.Begin("Reflective", {"Game.Door"}).Put(2.5F));
    file.Begin("List", {"Game.Door+Hinge"}).Put(1, Vector3::UnitY, true, 3).Packed(4);
    inner.WriteShared(file);
    file.SharedCount += 2;
    return file.Begin("Reflective", {"Game.Lock"}).String("brass").Packed(4).String("guard");
}

/// Four texels a side, in two levels, with bytes enough for any format.
XnbFile MakeTexture(std::string_view reader, int format, int version = 5) {
    XnbFile file;
    file.Version = version;
    const bool isCube = reader == "TextureCube";
    file.Begin(reader).Put(format, 4);
    if (!isCube) file.Put(4);
    if (reader == "Texture3D") file.Put(2);
    file.Put(2);
    const int size = isCube ? 16 : 256;
    for (int level = 0; level < (isCube ? 12 : 2); ++level) {
        file.Put(size).Raw(std::string(static_cast<std::size_t>(size), static_cast<char>('0' + level)));
    }
    return file;
}

/// Several LZX frames, with matches from near and far.
XnbFile MakeLargeTexture() {
    std::string texels(81'920, 'x');
    for (std::size_t at = 0; at < texels.size(); at += 1000) texels.replace(at, 14, "abcdefgabcdefg");
    for (const std::size_t at : {500U, 40'500U}) texels.replace(at, 8, "far away");
    return XnbFile().Begin("Texture2D").Put(0, 160, 128, 1, 81'920).Raw(texels);
}

/// Without the sizes that the target fills in.
std::string ClearSizes(std::string file) {
    const std::size_t count = file[5] == '\x80' ? 8 : 4;
    return file.replace(6, count, count, '\0');
}

}  // namespace

std::vector<std::string> MakeSeeds() {
    std::vector<XnbFile> models = {
        MakeXna3Model(),
        MakeAetherModel(),
        MakeDoor(),
        XnbModel{.Tag = WriteNumbers}.Write(),
        XnbModel{.Tag = WriteCollections}.Write(),
        XnbModel{.Bones = {{"Hand", 2, Shift(1)}, {"Root"}, {"Arm", 1, Shift(2)}}, .Root = 1}.Write(),
        test::MakeSkinned(test::SampleSkin{true}).Write(),
        test::MakeSkinned(test::SampleSkin{false}).Write()};
    for (const XnbWriter& effect : ListEffects())
        models.push_back(XnbModel{.HasWeights = true, .Effect = effect}.Write());

    std::vector<std::string> seeds;
    for (const XnbFile& model : models) {
        std::string& seed = seeds.emplace_back(ClearSizes(model.GetFile()));
        if (seed.find("flat") != std::string::npos) AppendFile(seed, "flat.xnb", MakeTexture("Texture2D", 4).GetFile());
        if (seed.find("cube") != std::string::npos)
            AppendFile(seed, "cube.xnb", MakeTexture("TextureCube", 4).GetFile());
    }
    for (const int format : {0, 1, 4, 5, 6, 9, 15, 18, 20})
        seeds.push_back(ClearSizes(MakeTexture("Texture2D", format).GetFile()));
    seeds.push_back(MakeTexture("Texture2D", 1, 4).GetFile());
    seeds.push_back(MakeTexture("Texture3D", 0).GetFile());
    seeds.push_back(MakeTexture("TextureCube", 12).GetFile());
    for (const XnbFile& file : {XnbModel().Write(), MakeTexture("Texture2D", 0)}) {
        seeds.push_back(ClearSizes(test::PackLz4(file)));
        for (const unsigned type : {1U, 2U, 3U}) seeds.push_back(ClearSizes(test::PackLzx(file, {type}, 100'000)));
        seeds.push_back(ClearSizes(test::PackLzx(file, {3, 1, 2}, 201)));
    }
    seeds.push_back(ClearSizes(test::PackLzx(MakeLargeTexture(), {1, 2}, 30'001)));
    return seeds;
}

}  // namespace maquette::fuzz
