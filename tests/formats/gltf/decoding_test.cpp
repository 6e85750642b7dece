#include <draco/compression/encode.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include <fstream>
#include <set>

#include "formats/gltf/extensions.hpp"
#include "formats/gltf/gltf_file.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

using enum VertexElementUsage;
using Floats = std::vector<float>;
using Indices = std::vector<std::uint32_t>;

void Require(GltfFile& file, std::string_view extension) {
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) file.Add(list, fmt::format("'{}'", extension));
}

void SetPrimitive(GltfFile& file, const std::string& members) {
    file.Set("meshes", {"{'primitives':[{" + members + "}]}"});
}

void AddSkin(GltfFile& file) {
    file.Set("nodes", {"{'mesh':0,'skin':0}", "{}", "{}"});
    file.Set("scenes", {"{'nodes':[0,1,2]}"});
    file.Add("skins", "{'joints':[1,2]}");
}

void ExpectNear(const Vector4& actual, const Vector4& expected) {
    EXPECT_LT((actual - expected).Length(), 0.01F) << actual.X << ' ' << actual.Y << ' ' << actual.Z << ' ' << actual.W;
}

TEST(GltfQuantization, IntegersStayCompactThroughGenerationMorphingAndSkinning) {
    GltfFile file = GltfFile::Triangle();
    Require(file, "KHR_mesh_quantization");
    file.AddAccessor<std::int16_t>("VEC3", {-100, 0, 7, 300, 0, 7, -100, 200, 7}, "'min':[-100,0,7],'max':[300,200,7]");
    file.AddAccessor<std::uint8_t>("VEC2", {0, 9, 9, 9, 0, 0});
    file.AddAccessor<std::int8_t>("VEC3", {0, 0, -5, 0, 0, -5, 0, 0, -5});
    file.AddAccessor<std::uint8_t>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    file.AddAccessor<std::uint8_t>("VEC4", {51, 204, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}, "'normalized':true");
    file.Add("materials", "{'extensions':{'KHR_materials_anisotropy':{'anisotropyStrength':1}}}");
    SetPrimitive(file,
                 "'attributes':{'POSITION':2,'TEXCOORD_0':3,'JOINTS_0':5,'WEIGHTS_0':6},'material':0,"
                 "'targets':[{'POSITION':4}]");
    AddSkin(file);
    const ModelData model = file.Load();
    const VertexData& vertices = GetVertices(model);
    EXPECT_EQ(GetCodes(model), "normals-generated tangents-generated");
    EXPECT_EQ(vertices.Find(Position)->Format, MakeVertexElementFormat(ComponentType::Short, 3));
    EXPECT_EQ(vertices.Bounds.Min, Vector3(-100, 0, 7));
    EXPECT_EQ(vertices.Bounds.Max, Vector3(300, 200, 7));
    EXPECT_EQ(vertices.MorphTargets.at(0).Positions[0], Vector3(0, 0, -5));
    ExpectNear(GetValue(model, Normal, 0), {0, 0, 1, 1});
    ExpectNear(GetValue(model, Tangent, 0), {1, 0, 0, 1});
    ExpectNear(GetValue(model, BlendWeight, 0), {0.2F, 0.8F, 0, 0});
}

template <class T>
ModelData LoadPositions(const std::vector<T>& positions, std::string_view members) {
    GltfFile file = GltfFile::Triangle();
    file.AddAccessor("VEC3", positions, members);
    SetPrimitive(file, "'attributes':{'POSITION':2,'NORMAL':1}");
    return file.Load();
}

TEST(GltfBounds, WrongOnesAreReportedAndRoundedOrUnreadableOnesAreNot) {
    const Floats positions{0, 0, 0, 1.23456F, 0, 0, 0, 1, 0};
    for (const char* fine : {"'min':[0,0,-1e-4],'max':[1.235,1,0]", "'min':[null,'a',[0]],'max':[9,9,9]",
                             "'min':[-0.0,0e0,0 ],'max':[1.23456,0.999999940395355224609375,0]", "'min':{},'max':3",
                             "'min':[5,5,5,5],'max':[6,6,6,6]"}) {
        EXPECT_EQ(GetCodes(LoadPositions(positions, fine)), "") << fine;
    }
    for (const char* wrong : {"'min':[0,0,0],'max':[1,1,0]", "'min':[0,0,-1e300],'max':[1.23456,1,0]"}) {
        const ModelData model = LoadPositions(positions, wrong);
        EXPECT_EQ(GetCodes(model), "bounds-recomputed") << wrong;
        EXPECT_EQ(GetVertices(model).Bounds.Max, Vector3(1.23456F, 1, 0));
    }
}

TEST(GltfBounds, ThoseOfNormalisedPositionsAreStoredValues) {
    const std::vector<std::int8_t> positions{-128, 0, 0, 127, 0, 0, 0, 127, 0};
    const ModelData model = LoadPositions(positions, "'normalized':true,'min':[-128,0,0],'max':[127,127,0]");
    EXPECT_EQ(GetCodes(model), "");
    EXPECT_EQ(GetVertices(model).Bounds.Min, Vector3(-1, 0, 0));
    EXPECT_EQ(GetCodes(LoadPositions(positions, "'normalized':true,'min':[-1,0,0],'max':[1,1,0]")),
              "bounds-recomputed");
}

/// A triangle whose accessors from 2 on are compressed, with buffer 1 as their fallback.
struct GltfMeshopt : testing::Test {
    GltfFile File = GltfFile::Triangle();

    void Add(const std::string& bytes, std::uint32_t count, std::uint32_t stride, std::string_view coding,
             std::string_view accessor) {
        const std::size_t offset = File.GetBinary().size();
        File.AddView(bytes);
        const int view = File.Add(
            "bufferViews",
            fmt::format("{{'buffer':1,'byteLength':{},'byteStride':{},'extensions':{{'EXT_meshopt_compression':"
                        "{{'buffer':0,'byteOffset':{},'byteLength':{},'count':{},'byteStride':{},{}}}}}}}",
                        std::uint64_t{count} * stride, stride, offset, bytes.size(), count, stride, coding));
        File.Add("accessors", fmt::format("{{'bufferView':{},'count':3,{}}}", view, accessor));
    }

    static std::string Encode(const void* vertices, std::size_t stride) {
        std::vector<unsigned char> bytes(1024);
        bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), vertices, 3, stride));
        return ToText(bytes);
    }

    std::string Write(std::string_view fallback = R"({"byteLength":1000})") {
        Require(File, "EXT_meshopt_compression");
        std::string text = File.ToGltf();
        return text.insert(text.size() - 2, fmt::format(",{}", fallback));
    }

    std::string WritePositions(const std::string& bytes, std::uint32_t count, std::uint32_t stride,
                               std::string_view coding = "'mode':'ATTRIBUTES'") {
        File = GltfFile::Triangle();
        Add(bytes, count, stride, coding, "'type':'VEC3','componentType':5126");
        SetPrimitive(File, "'attributes':{'POSITION':2,'NORMAL':1}");
        return Write();
    }

    const Floats Positions{0, 0, 0, 2, 0, 0, 0, -3.5F, 0};
};

TEST_F(GltfMeshopt, AttributesAreDecodedWithEachFilter) {
    const Floats directions{0, 0.6F, -0.8F, 1, 1, 0, 0, 1, 0, 0, 1, 1};
    const Floats rotations{0.6F, 0, 0, 0.8F, 0, 0, 0, 1, 0, 0, 0, 1};
    std::vector<std::uint32_t> filtered(9);
    meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, Positions.data());
    Add(Encode(filtered.data(), 12), 3, 12, "'mode':'ATTRIBUTES','filter':'EXPONENTIAL'",
        "'type':'VEC3','componentType':5126");
    meshopt_encodeFilterOct(filtered.data(), 3, 8, 12, directions.data());
    Add(Encode(filtered.data(), 8), 3, 8, "'mode':'ATTRIBUTES','filter':'OCTAHEDRAL'",
        "'type':'VEC3','componentType':5122,'normalized':true");
    meshopt_encodeFilterQuat(filtered.data(), 3, 8, 12, rotations.data());
    Add(Encode(filtered.data(), 8), 3, 8, "'mode':'ATTRIBUTES','filter':'QUATERNION'",
        "'type':'VEC4','componentType':5122,'normalized':true");
    SetPrimitive(File, "'attributes':{'POSITION':2,'NORMAL':3,'COLOR_0':4}");
    const ModelData model = LoadText(Write(R"({"byteLength":1000,"uri":"never-opened.bin"})"));
    EXPECT_EQ(GetCodes(model), "");
    ExpectNear(GetValue(model, Position, 2), {0, -3.5F, 0, 1});
    ExpectNear(GetValue(model, Normal, 0), {0, 0.6F, -0.8F, 1});
    ExpectNear(GetValue(model, VertexElementUsage::Color, 0), {0.6F, 0, 0, 0.8F});
}

TEST_F(GltfMeshopt, IndicesAreDecodedInBothModesAndWidths) {
    const Indices indices{0, 2, 1};
    for (const std::uint32_t width : {2U, 4U}) {
        for (const bool isTriangles : {true, false}) {
            std::vector<unsigned char> bytes(256);
            bytes.resize(isTriangles ? meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), 3)
                                     : meshopt_encodeIndexSequence(bytes.data(), bytes.size(), indices.data(), 3));
            File = GltfFile::Triangle("", "'indices':2");
            Add(ToText(bytes), 3, width, isTriangles ? "'mode':'TRIANGLES'" : "'mode':'INDICES'",
                width == 2 ? "'type':'SCALAR','componentType':5123" : "'type':'SCALAR','componentType':5125");
            EXPECT_EQ(GetIndices(LoadText(Write())), indices);
        }
    }
}

TEST_F(GltfMeshopt, DamageAndImpossibleSizesAreRefused) {
    const std::string bytes = Encode(Positions.data(), 12);
    EXPECT_EQ(GetValue(LoadText(WritePositions(bytes, 3, 12)), Position, 1).X, 2);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_TRUE(IsRefused(WritePositions(bytes.substr(0, size), 3, 12), "compression-invalid", "EXT_meshopt"));
    }
    EXPECT_TRUE(IsRefused(WritePositions(bytes, 100'000'000, 12), "compression-invalid"));
    EXPECT_TRUE(IsRefused(WritePositions(bytes, 4'000'000'000, 12), "compression-invalid"));
    const std::string file = WritePositions(bytes, 30, 12);
    const std::uint64_t forBase64 = File.GetBinary().size() + 3;
    EXPECT_TRUE(IsRefused(file, "limit-exceeded", "EXT_meshopt", {.Limits = {.MaxExpandedBytes = forBase64}}));
    EXPECT_TRUE(IsRefused(WritePositions(bytes, 3, 260), "property-invalid", "260"));
    EXPECT_TRUE(IsRefused(WritePositions(bytes, 4, 4, "'mode':'TRIANGLES'"), "property-invalid", "TRIANGLES"));
    EXPECT_TRUE(
        IsRefused(WritePositions(bytes, 3, 12, "'mode':'ATTRIBUTES','filter':'QUATERNION'"), "property-invalid"));
}

TEST_F(GltfMeshopt, ABufferWithoutDataIsRefusedOnlyIfItIsRead) {
    const int view = File.Add("bufferViews", "{'buffer':1,'byteLength':36}");
    EXPECT_EQ(GetCodes(LoadText(Write())), "");
    File.Add("accessors", fmt::format("{{'bufferView':{},'count':3,'type':'VEC3','componentType':5126}}", view));
    EXPECT_TRUE(IsRefused(Write(), "property-missing", "buffers[1]"));
}

/// A square of side 2 with positions, joints that are all (1, 0, 0, 0), and weights, as attributes 0 to 2.
std::string EncodeSquare(int method) {
    draco::Mesh mesh;
    mesh.set_num_points(4);
    mesh.AddFace({draco::PointIndex(0), draco::PointIndex(1), draco::PointIndex(2)});
    mesh.AddFace({draco::PointIndex(2), draco::PointIndex(1), draco::PointIndex(3)});
    const auto add = [&](draco::GeometryAttribute::Type type, draco::DataType data, const auto& values) {
        const auto components = static_cast<std::uint8_t>(values.size() / 4);
        draco::GeometryAttribute layout;
        layout.Init(type, nullptr, components, data, false, std::int64_t{components} * draco::DataTypeLength(data), 0);
        const std::string bytes = ToText(values);
        mesh.attribute(mesh.AddAttribute(layout, true, 4))->buffer()->Write(0, bytes.data(), bytes.size());
    };
    add(draco::GeometryAttribute::POSITION, draco::DT_FLOAT32, Floats{0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 2, 0});
    add(draco::GeometryAttribute::GENERIC, draco::DT_UINT8,
        std::vector<std::uint8_t>{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    add(draco::GeometryAttribute::GENERIC, draco::DT_FLOAT32, Floats{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(mesh, &buffer).ok());
    return {buffer.data(), buffer.size()};
}

/// Two primitives share the stream. The accessors' integer types are not the stream's.
GltfFile MakeDracoFile(const std::string& bytes, int vertexCount = 4, int positionId = 0) {
    GltfFile file;
    Require(file, "KHR_draco_mesh_compression");
    file.AddView(bytes);
    for (const char* type : {"'VEC3','componentType':5126", "'VEC4','componentType':5123",
                             "'VEC4','componentType':5121,'normalized':true"}) {
        file.Add("accessors", fmt::format("{{'count':{},'type':{}}}", vertexCount, type));
    }
    file.Add("accessors", "{'count':6,'type':'SCALAR','componentType':5123}");
    file.AddFloats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    const std::string primitive = fmt::format(
        "{{'attributes':{{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'NORMAL':4}},'indices':3,"
        "'targets':[{{'POSITION':4}}],'extensions':{{'KHR_draco_mesh_compression':"
        "{{'bufferView':0,'attributes':{{'POSITION':{},'JOINTS_0':1,'WEIGHTS_0':2}}}}}}}}",
        positionId);
    file.Add("meshes", fmt::format("{{'primitives':[{0},{0}]}}", primitive));
    AddSkin(file);
    return file;
}

TEST(GltfDraco, ASkinnedAndMorphedMeshIsDecodedOnceBesideItsPlainAttributes) {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const ModelData model = MakeDracoFile(EncodeSquare(method)).Load();
        EXPECT_EQ(GetCodes(model), "");
        EXPECT_EQ(model.VertexSets.size(), 1U);
        EXPECT_EQ(GetVertices(model).MorphTargets.at(0).Positions[3], Vector3(0, 0, 1));
        EXPECT_EQ(GetValue(model, BlendIndices, 3), Vector4(1, 0, 0, 0));
        EXPECT_EQ(GetValue(model, BlendWeight, 3), Vector4(1, 0, 0, 0));
        const Indices indices = GetIndices(model);
        ASSERT_EQ(indices.size(), 6U);
        for (const std::size_t first : {0U, 3U}) {
            const Vector4 a = GetValue(model, Position, indices[first + 1]) - GetValue(model, Position, indices[first]);
            const Vector4 b = GetValue(model, Position, indices[first + 2]) - GetValue(model, Position, indices[first]);
            EXPECT_EQ(a.X * b.Y - a.Y * b.X, 4);
        }
    }
}

TEST(GltfDraco, TheDecodedCountReplacesTheAccessors) {
    for (const int count : {3, 9}) {
        const ModelData model = MakeDracoFile(EncodeSquare(draco::MESH_EDGEBREAKER_ENCODING), count).Load();
        EXPECT_EQ(GetVertices(model).Count, 4U);
        EXPECT_EQ(GetCodes(model), "draco-count-differs draco-count-differs");
    }
}

TEST(GltfDraco, AReferencePastTheFilesAccessorsDoesNotReachDecodedOnes) {
    GltfFile file = MakeDracoFile(EncodeSquare(draco::MESH_EDGEBREAKER_ENCODING));
    file.Add("meshes", "{'primitives':[{'attributes':{'POSITION':0},'indices':5}]}");
    EXPECT_TRUE(IsRefused(file, "index-out-of-range", "accessor 5"));
}

TEST(GltfDraco, DamageAndImpossibleSizesAreRefused) {
    const std::string bytes = EncodeSquare(draco::MESH_EDGEBREAKER_ENCODING);
    for (std::size_t size = 0; size < bytes.size(); size += 5) {
        EXPECT_TRUE(IsRefused(MakeDracoFile(bytes.substr(0, size)), "compression-invalid", "KHR_draco")) << size;
    }
    EXPECT_TRUE(IsRefused(MakeDracoFile(bytes, 4, 7), "compression-invalid", "no attribute 7"));
    const std::size_t faceCountOffset = 13;
    const std::string huge = std::string(bytes).replace(faceCountOffset, 1, "\xFF\xFF\xFF\x7F");
    EXPECT_TRUE(IsRefused(MakeDracoFile(huge), "limit-exceeded", "MaxExpandedBytes"));
}

TEST(GltfDraco, MetadataIsPassedOverHoweverDeepAndWhateverItClaims) {
    using namespace std::string_literals;
    const auto add = [](const std::string& metadata) {
        return MakeDracoFile(EncodeSquare(draco::MESH_EDGEBREAKER_ENCODING).replace(10, 1, "\x80" + metadata));
    };
    std::string deep = "\1\0\1\1n\2xy\0\0\1"s;  // A value for attribute 0, then the mesh's chain of children.
    for (int level = 0; level < 50'000; ++level) deep += "\1n\0\1"s;
    EXPECT_EQ(GetVertices(add(deep + "\1n\0\0"s).Load()).Count, 4U);
    EXPECT_TRUE(IsRefused(add("\0\1\1n\xFF\xFF\xFF\xFF\x0F"s), "compression-invalid", "metadata"));
}

TEST(GltfDraco, AttributesAreChargedBeforeTheLibraryMakesRoomForThem) {
    using namespace std::string_literals;
    const std::string header = "DRACO\2\2\1\0\0\0"s;
    const std::string triangles = "\xA0\x9C\1\xE0\xD4\3\1" + std::string(120'000, '\0');  // 20,000, of 60,000 points.
    const std::string twoOf255Floats = "\1\2\0\x09\xFF\0\0\4\x09\xFF\0\1\0\0"s;
    EXPECT_TRUE(IsRefused(MakeDracoFile(header + triangles + twoOf255Floats), "limit-exceeded", "MaxExpandedBytes"));
}

std::string EncodeWebp(const std::vector<maquette::Color>& row, bool isLossy = false) {
    const auto* pixels = reinterpret_cast<const std::uint8_t*>(row.data());
    const int width = static_cast<int>(row.size());
    std::uint8_t* data = nullptr;
    const std::size_t size = isLossy ? WebPEncodeRGBA(pixels, width, 1, width * 4, 100, &data)
                                     : WebPEncodeLosslessRGBA(pixels, width, 1, width * 4, &data);
    std::string bytes(reinterpret_cast<const char*>(data), size);
    WebPFree(data);
    return bytes;
}

Image Decode(std::string_view bytes, const Limits& limits = {}) {
    return DecodeImage(std::as_bytes(std::span(bytes)), "a.webp", limits);
}

TEST(Webp, LosslessAndLossyImagesKeepStraightAlpha) {
    const std::vector<maquette::Color> row{{255, 0, 9, 255}, {1, 200, 3, 128}};
    EXPECT_EQ(Decode(EncodeWebp(row)).Pixels, row);
    const maquette::Color pixel = Decode(EncodeWebp({{200, 100, 50, 128}}, true)).Pixels.at(0);
    EXPECT_NEAR(pixel.R, 200, 4);
    EXPECT_EQ(pixel.A, 128);
}

TEST(Webp, ACutOrOversizedImageIsRefused) {
    const std::string bytes = EncodeWebp({{255, 0, 9, 255}, {1, 200, 3, 128}});
    for (std::size_t size = 12; size < bytes.size(); ++size) {
        const std::string message = CatchLoadFailure([&] { Decode(bytes.substr(0, size)); }).what();
        EXPECT_NE(message.find("WebP image: it is cut short"), std::string::npos) << size << message;
    }
    EXPECT_EQ(CatchLoadFailure([&] { Decode(bytes, {.MaxImageSide = 1}); }).GetCode(), "limit-exceeded");
}

/// Image 0 is a WebP, image 1 a PNG and image 2 a KTX2.
GltfFile MakeTextured(std::string texture) {
    GltfFile file = GltfFile::Triangle();
    for (const std::string& bytes : {EncodeWebp({{1, 2, 3, 255}}), ToText(EncodePng({1, 1, {{4, 5, 6, 255}}})),
                                     std::string("\xABKTX 20\xBB\r\n\x1A\n")}) {
        file.Add("images", fmt::format("{{'bufferView':{}}}", file.AddView(bytes)));
    }
    file.Add("textures", std::move(texture));
    file.Add("materials", "{'emissiveTexture':{'index':0}}");
    return file;
}

int GetImage(const ModelData& model) { return model.Materials.at(0).GetMap(PbrMap::Emissive).Image; }

TEST(GltfTextureExtensions, AWebpImageIsPreferredUnlessItIsMissing) {
    for (const std::string fallback : {"", "'source':1,"}) {
        GltfFile file = MakeTextured("{" + fallback + "'extensions':{'EXT_texture_webp':{'source':0}}}");
        Require(file, "EXT_texture_webp");
        ModelData model = file.Load({.Strict = true});
        EXPECT_EQ(GetImage(model), 0);
        model.Parts.at(0).Material = 0;
        Report report;
        EXPECT_EQ(DecodeImages(model, {}, report).at(0).value().ToImage().Pixels.at(0).B, 3);
    }
    GltfFile file = MakeTextured("{'source':1,'extensions':{'EXT_texture_webp':{'source':3}}}");
    EXPECT_TRUE(IsRefused(file, "index-out-of-range", "image 3"));
    file.Add("images", "{'uri':'absent.webp'}");
    EXPECT_EQ(GetImage(file.Load()), 1);
}

TEST(GltfTextureExtensions, BasisUsesTheFallbackElseAStandInAndIsRefusedWhenRequired) {
    GltfFile file = MakeTextured("{'source':1,'extensions':{'KHR_texture_basisu':{'source':2}}}");
    file.Add("extensionsUsed", "'KHR_texture_basisu'");
    EXPECT_EQ(GetImage(file.Load()), 1);
    file.Set("textures", {"{'extensions':{'KHR_texture_basisu':{'source':2}}}"});
    const ModelData model = file.Load();
    EXPECT_EQ(GetCodes(model), "extension-unsupported image-missing");
    EXPECT_TRUE(model.Images.at(static_cast<std::size_t>(GetImage(model))).Encoded.empty());
    Require(file, "KHR_texture_basisu");
    EXPECT_TRUE(IsRefused(file, "extension-required", "KHR_texture_basisu"));
}

TEST(GltfManual, ItsTableOfExtensionsAgreesWithTheRegistry) {
    std::set<std::string> registered;
    for (const formats::gltf::Extension& extension : formats::gltf::GetExtensions()) {
        constexpr const char* words[] = {"Drawn", "Approximated", "Unsupported"};
        registered.insert(fmt::format("| `{}` | {} ", extension.Name, words[static_cast<int>(extension.Support)]));
    }
    std::set<std::string> documented;
    std::ifstream manual(MAQUETTE_GLTF_MANUAL);
    bool isInSection = false;
    for (std::string line; std::getline(manual, line);) {
        if (line.starts_with("## ")) isInSection = line == "## Extensions";
        if (isInSection && line.starts_with("| `"))
            documented.insert(line.substr(0, line.find('|', line.find('|', 1) + 1)));
    }
    EXPECT_EQ(documented, registered);
}

}  // namespace
}  // namespace maquette::test
