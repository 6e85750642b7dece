#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "formats/cnb/cnb_file.hpp"
#include "formats/cnb/compiled_layout.hpp"
#include "formats/cnb/every_feature.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/files.hpp"
#include "support/load_failure.hpp"
#include "support/model_difference.hpp"
#include "support/model_generator.hpp"

namespace maquette::test {
namespace {

using namespace formats::cnb;

Bytes Compile(const ModelData& model, const SaveOptions& options = {}, std::string_view name = "model.cnb") {
    return EncodeModelData(model, name, options).Files.at(0).Contents;
}

Bytes ReadFixture() {
    const std::string text = ReadWholeFile(MAQUETTE_CNB_FIXTURE);
    return ToBytes(std::vector(text.begin(), text.end()));
}

/// A model of one bone, to which a test adds chunks. `tags` is the model's own.
ContainerContents MakeBareCompiledModel(const Bytes& tags = PackChunk(TagKind::Null)) {
    return {.Type = GetGameType("Maquette.Model"),
            .TypeName = "Maquette.Model",
            .Chunks = {{"head", PackChunk(0, -1, 0U, tags)},
                       {"bone", PackChunk(1U, "Root", -1, -1, Vector3::Zero, Quaternion::Identity, Vector3::One, false,
                                          true, TagKind::Null)}}};
}

template <class... Enums>
constexpr bool CountFromZero(Enums... values) {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
}

// Files store these numbers. If an enum must change its order, the reader and the writer have to map it.
TEST(CompiledModel, StoredEnumeratorsKeepTheirNumbers) {
    {
        using enum PrimitiveType;
        EXPECT_TRUE(CountFromZero(TriangleList, TriangleStrip, LineList, LineStrip, PointList));
    }
    {
        using enum VertexElementUsage;
        EXPECT_TRUE(CountFromZero(Position, Color, TextureCoordinate, Normal, Binormal, Tangent, BlendIndices,
                                  BlendWeight, Depth, Fog, PointSize, Sample, TessellateFactor));
    }
    {
        using enum ComponentType;
        EXPECT_TRUE(CountFromZero(Single, Half, Byte, SByte, UShort, Short, NormalizedByte, NormalizedSByte,
                                  NormalizedUShort, NormalizedShort));
        EXPECT_EQ(static_cast<int>(MakeVertexElementFormat(Short, 3)), 0x53);
    }
    {
        using enum TextureFilter;
        EXPECT_TRUE(CountFromZero(Linear, Point, Anisotropic, LinearMipPoint, PointMipLinear,
                                  MinLinearMagPointMipLinear, MinLinearMagPointMipPoint, MinPointMagLinearMipLinear,
                                  MinPointMagLinearMipPoint));
    }
    {
        using enum PbrMap;
        EXPECT_TRUE(CountFromZero(BaseColor, MetallicRoughness, Normal, Occlusion, Emissive, Specular, SpecularColor,
                                  Clearcoat, ClearcoatRoughness, ClearcoatNormal, SheenColor, SheenRoughness,
                                  Iridescence, IridescenceThickness, Anisotropy, Transmission, Thickness,
                                  SpecularGlossiness));
    }
    {
        using enum StockEffectKind;
        EXPECT_TRUE(CountFromZero(Basic, Skinned, DualTexture, AlphaTest, EnvironmentMap));
    }
    {
        using enum CompareFunction;
        EXPECT_TRUE(CountFromZero(Always, Never, Less, LessEqual, Equal, GreaterEqual, Greater, NotEqual));
    }
    {
        using enum TagKind;
        EXPECT_TRUE(CountFromZero(Null, Bool, Integer, Number, String, Vector2, Vector3, Vector4, Quaternion, Matrix,
                                  Color, BoundingBox, BoundingSphere, List, Dictionary, Image));
    }
    {
        using enum ChannelKind;
        EXPECT_TRUE(CountFromZero(
            Translation, Rotation, Scale, MorphWeights, Visibility, BaseColor, Metallic, Roughness, NormalScale,
            OcclusionStrength, Emissive, AlphaCutoff, EmissiveStrength, Ior, Specular, SpecularColor, Glossiness,
            Clearcoat, ClearcoatRoughness, ClearcoatNormalScale, SheenColor, SheenRoughness, Iridescence,
            IridescenceIor, IridescenceThicknessMinimum, IridescenceThicknessMaximum, AnisotropyStrength,
            AnisotropyRotation, Transmission, Thickness, AttenuationColor, AttenuationDistance, Dispersion, MapOffset,
            MapRotation, MapScale, LightColor, LightIntensity, LightRange, LightInnerConeAngle, LightOuterConeAngle,
            CameraFieldOfView, CameraAspectRatio, CameraWidth, CameraHeight, CameraNearPlane, CameraFarPlane));
    }
    EXPECT_TRUE(CountFromZero(Winding::CounterClockwise, Winding::Clockwise));
    EXPECT_TRUE(CountFromZero(IndexElementSize::SixteenBits, IndexElementSize::ThirtyTwoBits));
    EXPECT_TRUE(CountFromZero(TextureAddressMode::Wrap, TextureAddressMode::Clamp, TextureAddressMode::Mirror));
    EXPECT_TRUE(CountFromZero(ShadingModel::MetallicRoughness, ShadingModel::SpecularGlossiness, ShadingModel::Unlit));
    EXPECT_TRUE(CountFromZero(AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend));
    EXPECT_TRUE(
        CountFromZero(StockLighting::Unstated, StockLighting::Default, StockLighting::Stored, StockLighting::Unlit));
    EXPECT_TRUE(CountFromZero(Interpolation::Step, Interpolation::Linear, Interpolation::CubicSpline));
    EXPECT_TRUE(CountFromZero(ProjectionKind::Perspective, ProjectionKind::Orthographic));
    EXPECT_TRUE(CountFromZero(LightKind::Directional, LightKind::Point, LightKind::Spot));
    EXPECT_TRUE(CountFromZero(Severity::Info, Severity::Warning));
}

TEST(CompiledModel, TheKeptFileIsStillWhatIsWritten) {
    const ModelData model = LoadCnb(ReadFixture());
    EXPECT_EQ(model.Format, "cnb");
    EXPECT_EQ(model.Report.Counts.GpuInstances, 2U);
    EXPECT_TRUE(std::ranges::equal(Compile(MakeEveryFeature()), ReadFixture()));
}

TEST(CompiledModel, AGeneratedModelComesBackEqualAndCompilesToTheSameBytesAgain) {
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        const ModelData model = GenerateModel(seed);
        const SaveOptions options{.Strict = true, .Compress = seed % 2 == 1};
        const Bytes file = Compile(model, options);
        const ModelData loaded = LoadCnb(file);
        ASSERT_EQ(FindDifference(loaded, model), "") << seed;
        ASSERT_TRUE(std::ranges::equal(Compile(GenerateModel(seed), options), file)) << seed;
        ASSERT_TRUE(std::ranges::equal(Compile(loaded, options, "other/name.CNB"), file)) << seed;
    }
}

TEST(CompiledModel, TheComparisonOfTheseTestsSeesOneChangedValue) {
    ModelData changed = MakeEveryFeature();
    changed.VertexSets[1].Attributes[4].Data = changed.VertexSets[0].Attributes[4].Data;
    EXPECT_EQ(FindDifference(changed, MakeEveryFeature()), "vertexSets[1].attributes[4].data");
}

TEST(CompiledModel, ArraysAreAlignedSlicesOfTheFileAndStayShared) {
    const Bytes file = Compile(MakeEveryFeature());
    const ModelData model = LoadCnb(file);
    const std::vector<VertexData>& sets = model.VertexSets;
    const std::vector<ChannelData>& channels = model.Clips[0].Channels;
    for (const Bytes& array :
         {sets[0].Attributes[0].Data, sets[0].MorphTargets[0].Positions.AsBytes(), model.IndexSets[1].Data,
          channels[1].Values.AsBytes(), model.Skins[0].InverseBindMatrices.AsBytes(),
          model.Meshes[1].Instances.AsBytes(), model.Images[1].Encoded}) {
        ASSERT_TRUE(array.begin() > file.begin() && array.end() <= file.end());
        EXPECT_EQ((array.begin() - file.begin()) % 16, 0);
    }
    EXPECT_EQ(sets[0].Attributes[0].Data.data(), sets[1].Attributes[0].Data.data());
    EXPECT_EQ(sets[0].MorphTargets[0].Positions.data(), sets[1].MorphTargets[1].Normals.data());
    EXPECT_EQ(channels[0].Times.data(), channels[2].Times.data());
    EXPECT_EQ(model.Tags["first"].GetList().data(), model.Tags["second"].GetList().data());
}

TEST(CompiledModel, StoresOnlyTheValuesOfAttributesAndEachOnce) {
    constexpr std::uint32_t count = 1000;
    std::vector<float> floats(count * 16, -1234.5F);
    for (std::size_t vertex = 0; vertex < count; ++vertex) std::fill_n(&floats[vertex * 16 + 2], 6, 1.0F);
    const Bytes buffer = ToBytes(floats);
    const VertexData vertices{
        count,
        {{VertexElementUsage::Position, 0, VertexElementFormat::Vector3, 64, buffer.Slice(8, buffer.size() - 8)},
         {VertexElementUsage::Normal, 0, VertexElementFormat::Vector3, 64, buffer.Slice(20, buffer.size() - 20)}}};
    const Bytes file = Compile({.Bones = {{}}, .VertexSets = {vertices, vertices}});
    EXPECT_LT(file.size(), count * 24 + 1000);
    const auto marker = PackChunk(-1234.5F);
    EXPECT_EQ(std::search(file.begin(), file.end(), marker.begin(), marker.end()), file.end());

    const std::vector<VertexAttribute> loaded = LoadCnb(file).VertexSets.at(1).Attributes;
    EXPECT_EQ(loaded.at(1).Stride, 24U);
    EXPECT_EQ(loaded[1].Data.data(), loaded[0].Data.data() + 12);
    EXPECT_EQ(loaded[0].Data.size(), count * 24 - 12);
    EXPECT_LT(Compile({.Bones = {{}}, .VertexSets = {vertices}}, {.Compress = true}).size(), 1000U);
    EXPECT_EQ(CatchLoadFailure([&] {
                  Compile({.Bones = {{}}, .VertexSets = {vertices}}, {.Limits = {.MaxFileBytes = 9999}});
              }).GetCode(),
              "limit-exceeded");
}

TEST(CompiledModel, APositionThatItsStoredBoundsHideIsNotCopiedIntoCnj) {
    ModelData model = MakeEveryFeature();
    model.VertexSets[0].Attributes[0].Data = ToBytes(std::vector(12, std::numeric_limits<float>::infinity()));
    EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(LoadCnb(Compile(model)), "m.cnj"); }).GetCode(), "not-finite");
}

TEST(CompiledModel, LoadsFromAnyAddress) {
    const Bytes shifted = PackChunk('x', ReadFixture());
    const ModelData model = LoadCnb(shifted.Slice(1, shifted.size() - 1));
    EXPECT_EQ(FindDifference(model, MakeEveryFeature()), "");
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(model.Clips[0].Channels[0].Times.data()) % alignof(float), 0U);
}

TEST(CompiledModel, KeepsAnyBytesOfANameButNoPathOfTheMachine) {
    const ModelData model{.File = "/home/model.xnb",
                          .Bones = {{std::string("\xFF\0z", 3)}},
                          .Images = {{"/home/art/skin.png", PackChunk(1), "art/skin.png"}}};
    const Bytes file = Compile(model);
    EXPECT_EQ(formats::AsText(file).find("/home"), std::string_view::npos);
    const ModelData loaded = LoadCnb(file);
    EXPECT_EQ(loaded.Bones[0].Name, model.Bones[0].Name);
    EXPECT_EQ(loaded.Images.at(0).Name, "art/skin.png");
    EXPECT_EQ(loaded.Images[0].Source, "");
}

TEST(CompiledModel, AnObjectInATagBecomesNullAndIsReported) {
    const ModelData model{.Bones = {{}}, .Tags = TagValue::FromList({1, TagValue::FromObject(2)})};
    const EncodedModel encoded = EncodeModelData(model, "model.cnb");
    ASSERT_EQ(encoded.Report.size(), 1U);
    EXPECT_EQ(encoded.Report[0].Code, "tag-object-dropped");
    EXPECT_EQ(LoadCnb(encoded.Files.at(0).Contents).Tags, TagValue::FromList({1, TagValue()}));
    EXPECT_EQ(CatchLoadFailure([&] { Compile(model, {.Strict = true}); }).GetCode(), "tag-object-dropped");
}

TEST(CompiledModel, AStrictLoadRefusesAStoredWarning) {
    EXPECT_EQ(FindCnbFault(ReadFixture(), {.Strict = true}), "image-missing");
}

TEST(CompiledModel, TagsThatDoubleAtEachLevelStaySmallAndTooDeepOnesAreRefused) {
    ModelData model{.Bones = {{}}, .Tags = "leaf"};
    for (int depth = 0; depth < 512; ++depth) model.Tags = TagValue::FromList({model.Tags, model.Tags});
    const Bytes file = Compile(model);
    EXPECT_LT(file.size(), 10'000U);
    EXPECT_TRUE(std::ranges::equal(Compile(LoadCnb(file)), file));

    constexpr std::uint32_t depth = 100'000;
    ChunkWriter rows;
    rows.WriteBytes(PackChunk(depth, TagKind::List, 0U));
    for (std::uint32_t row = 0; row + 1 < depth; ++row)
        rows.WriteBytes(PackChunk(TagKind::List, 1U, TagKind::List, row));
    ContainerContents contents = MakeBareCompiledModel(PackChunk(TagKind::List, depth - 1));
    contents.Chunks.push_back({"tags", rows.Take()});
    EXPECT_EQ(FindCnbFault(WriteContainer(contents)), "invalid-tag");
}

TEST(CompiledModel, SkipsALaterOptionalChunkAndRefusesAMandatoryOneOrANewerSchema) {
    ContainerContents contents = MakeBareCompiledModel();
    contents.Chunks.push_back({"next", PackChunk(1U), 4, false});
    EXPECT_EQ(LoadCnb(WriteContainer(contents)).Bones.at(0).Name, "Root");
    contents.Chunks.back().Mandatory = true;
    EXPECT_EQ(FindCnbFault(WriteContainer(contents)), "chunk-unsupported");
    contents.Schema = 2;
    const ContentLoadException failure = CatchLoadFailure([&] { LoadCnb(WriteContainer(contents)); });
    EXPECT_EQ(failure.GetCode(), "version-unsupported");
    EXPECT_NE(failure.GetCause().find("upgrade Maquette"), std::string::npos);
}

TEST(CompiledModel, RefusesEachBrokenRule) {
    const ChunkContents data{"data", std::vector(32, std::byte{0}), 16};
    const auto arrays = [](const std::vector<ArrayRow>& rows) {
        return ChunkContents{"arrs", PackChunk(static_cast<std::uint32_t>(rows.size()), rows)};
    };
    const std::vector<ChunkContents> faults[] = {
        {data, arrays({{4, 4}})},
        {data, arrays({{16, 17}})},
        {data, arrays({{48, ~std::uint64_t{0}}})},
        {data, arrays({{0, 17}, {16, 4}})},
        {data, arrays({{0, 32}}), {"skin", PackChunk(1U, "", 0U, 0U)}},
        {data,
         arrays({{0, 4}}),
         {"vert", PackChunk(1U, 1U, BoundingBox(), 1U, '\0', '\0', '\1', AttributePlace{0, 5, 4}, 0U)}},
        {{"imag", PackChunk(1U, "", 0U)}},
        {{"imag", PackChunk(0U, 0U)}},
        {{"bone", PackChunk(0U)}},
        {{"rprt", PackChunk(1U, '\2', "", "", "")}},
        {{"tags", PackChunk(1U, TagKind::Null)}},
        {{"tags", PackChunk(1U, TagKind::List, 1U, TagKind::List, 0U)}},
        {{"tags", PackChunk(2U, TagKind::String, "", TagKind::List, 1U, TagKind::List, 0U)}},
        {{"tags", PackChunk(1U, TagKind::List, 1U, TagKind::Object)}},
        {{"tags", PackChunk(1U, TagKind::List, 1U, TagKind::Bool, '\2')}},
    };
    for (const std::vector<ChunkContents>& added : faults) {
        ContainerContents contents = MakeBareCompiledModel();
        contents.Chunks.insert(contents.Chunks.end(), added.begin(), added.end());
        EXPECT_EQ(FindCnbFault(WriteContainer(contents)), "cnb-invalid") << &added - faults;
    }
    EXPECT_EQ(FindCnbFault(ReadFixture(), {.Limits = {.MaxExpandedBytes = 1000}}), "limit-exceeded");
}

TEST(CompiledModel, RefusesDamageAnywhere) {
    // The writer reads every byte that a loaded model refers to.
    ExpectDamageIsRefused(ReadFixture(), [](const Bytes& file) { Compile(LoadCnb(file)); });
}

TEST(CompiledModel, RefusesDamageAnywhereInACompressedFile) {
    ExpectDamageIsRefused(Compile(MakeEveryFeature(), {.Compress = true}), [](const Bytes& file) { LoadCnb(file); });
}

}  // namespace
}  // namespace maquette::test
