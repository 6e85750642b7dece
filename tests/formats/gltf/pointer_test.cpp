// KHR_animation_pointer.

#include <array>
#include <set>

#include "asset/channel_properties.hpp"
#include "formats/gltf/gltf_file.hpp"
#include "formats/gltf/pointers.hpp"

namespace maquette::test {
namespace {

using Floats = std::vector<float>;

struct PointerKeys {
    std::string Pointer;
    Floats Values{1};
    Floats Times{0};
    std::string Interpolation = "LINEAR";
    std::string Type = "SCALAR";
};

/// Adds one clip with these channels.
void AddPointers(GltfFile& file, const std::vector<PointerKeys>& list) {
    std::string samplers;
    std::string channels;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const int input = file.AddFloats("SCALAR", list[i].Times);
        const int output = file.AddFloats(list[i].Type, list[i].Values);
        const char* comma = i == 0 ? "" : ",";
        samplers += fmt::format("{}{{'input':{},'output':{},'interpolation':'{}'}}", comma, input, output,
                                list[i].Interpolation);
        channels += fmt::format(
            "{}{{'sampler':{},'target':{{'path':'pointer',"
            "'extensions':{{'KHR_animation_pointer':{{'pointer':'{}'}}}}}}}}",
            comma, i, list[i].Pointer);
    }
    file.Add("animations", fmt::format("{{'samplers':[{}],'channels':[{}]}}", samplers, channels));
}

/// Nodes 0 and 1 each have the mesh, of three morph targets, an orthographic camera and a point light. Node 1 has
/// weights of its own. Node 2 has a perspective camera and a spot light. Materials are plain, glossy and unlit.
GltfFile MakePointerStage() {
    GltfFile file = GltfFile::Triangle("", "'targets':[{'POSITION':1},{'POSITION':1},{'POSITION':1}]");
    file.Header +=
        ",'extensionsRequired':['KHR_animation_pointer'],'extensions':{'KHR_lights_punctual':{'lights':["
        "{'type':'point'},{'type':'spot'}]}}";
    file.Set("cameras", {"{'type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':0,'zfar':9}}",
                         "{'type':'perspective','perspective':{'yfov':1,'znear':1}}"});
    file.Set("nodes", {"{'mesh':0,'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}",
                       "{'mesh':0,'weights':[0,0,0.5],'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}",
                       "{'camera':1,'extensions':{'KHR_lights_punctual':{'light':1}}}"});
    file.Set("scenes", {"{'nodes':[0,1,2]}"});
    file.Add("images", fmt::format("{{'bufferView':{}}}", file.AddView("\x89PNG\r\n\x1A\n")));
    file.Add("textures", "{'source':0}");
    file.Set("materials", {"{'emissiveTexture':{'index':0},"
                           "'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':0}}}}",
                           "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0}}}}",
                           "{'extensions':{'KHR_materials_unlit':{}}}"});
    return file;
}

ModelData LoadPointers(const std::vector<PointerKeys>& list) {
    GltfFile file = MakePointerStage();
    AddPointers(file, list);
    return file.Load();
}

Floats GetKeyValues(const ModelData& model, std::size_t channel = 0) {
    const SharedArray<float>& values = model.Clips.at(0).Channels.at(channel).Values;
    return {values.begin(), values.end()};
}

Floats GetKeyTimes(const ModelData& model) {
    const SharedArray<float>& times = model.Clips.at(0).Channels.at(0).Times;
    return {times.begin(), times.end()};
}

std::vector<int> GetChannelTargets(const ModelData& model) {
    std::vector<int> targets;
    for (const ChannelData& channel : model.Clips.at(0).Channels) targets.push_back(channel.Target);
    return targets;
}

TEST(GltfPointer, EveryKindHasAPointerThatParsesBackToIt) {
    using namespace formats::gltf;
    std::set<ChannelKind> named;
    for (std::size_t kind = 0; kind < ChannelKindCount; ++kind) {
        for (int owner = 0; owner <= static_cast<int>(PointerOwner::Camera); ++owner) {
            for (const PointerForm form : {PointerForm::Plain, PointerForm::Glossy, PointerForm::Orthographic}) {
                const Pointer pointer{static_cast<PointerOwner>(owner), 12, static_cast<ChannelKind>(kind), form};
                const std::string text = FormatPointer(pointer);
                if (text.empty() || (MovesMap(pointer.Kind) && form == PointerForm::Orthographic)) continue;
                EXPECT_EQ(ParsePointer(text), pointer) << text;
                named.insert(pointer.Kind);
            }
        }
    }
    EXPECT_EQ(named.size(), ChannelKindCount);
    const Pointer weight{PointerOwner::Node, 3, ChannelKind::MorphWeights, {}, {}, 7};
    EXPECT_EQ(FormatPointer(weight), "/nodes/3/weights/7");
}

/// A material with `value` at the end of a path of keys.
std::string NestInJson(std::string_view path, const std::string& value) {
    const std::size_t slash = path.find('/');
    if (slash == std::string_view::npos) return fmt::format("{{'{}':{}}}", path, value);
    return fmt::format("{{'{}':{}}}", path.substr(0, slash), NestInJson(path.substr(slash + 1), value));
}

TEST(GltfPointer, EachMaterialFactorAnimatesTheFieldThatItsJsonFills) {
    using namespace formats::gltf;
    for (auto index = static_cast<int>(ChannelKind::BaseColor); index <= static_cast<int>(ChannelKind::Dispersion);
         ++index) {
        const auto kind = static_cast<ChannelKind>(index);
        const std::string text =
            FormatPointer({PointerOwner::Material, 0, kind,
                           kind == ChannelKind::Glossiness ? PointerForm::Glossy : PointerForm::Plain});
        SCOPED_TRACE(text);
        const auto count = static_cast<std::size_t>(GetComponentCount(kind));
        const float number = kind == ChannelKind::Ior || kind == ChannelKind::IridescenceIor ? 1.75F : 0.75F;
        const Floats value(count, number);
        GltfFile file = GltfFile::Triangle();
        file.Add("materials", NestInJson(std::string_view(text).substr(std::string_view("/materials/0/").size()),
                                         count == 1 ? fmt::format("{}", number)
                                                    : fmt::format("[0.75,0.75,0.75{}]", count == 4 ? ",0.75" : "")));
        AddPointers(file, {{text, value, {0}, "STEP", count == 1 ? "SCALAR" : fmt::format("VEC{}", count)}});
        const ModelData model = file.Load({.Strict = true});
        EXPECT_EQ(model.Clips.at(0).Channels.at(0).Kind, kind);
        EXPECT_EQ(GetKeyValues(model), value);
        Floats stored(count);
        ReadProperty(model.Materials.at(0).Pbr, kind, stored);
        EXPECT_EQ(stored, value);
    }
}

TEST(GltfPointer, AnisotropyThatOnlyAClipTurnsOnGetsTangents) {
    const auto hasTangents = [](int animatedMaterial) {
        GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2", "'material':0");
        file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
        file.Set("materials", {"{'extensions':{'KHR_materials_anisotropy':{}}}", "{}"});
        AddPointers(
            file,
            {{fmt::format("/materials/{}/extensions/KHR_materials_anisotropy/anisotropyStrength", animatedMaterial)}});
        return file.Load().VertexSets.at(0).Find(VertexElementUsage::Tangent) != nullptr;
    };
    EXPECT_TRUE(hasTangents(0));
    EXPECT_FALSE(hasTangents(1));
}

TEST(GltfPointer, NodeTransformsAndMapsFindTheirTargets) {
    const std::string transform = "/extensions/KHR_texture_transform/";
    const ModelData model = LoadPointers({
        {"/nodes/2/translation", {1, 2, 3}, {0}, "LINEAR", "VEC3"},
        {"/materials/0/emissiveTexture" + transform + "rotation"},
        {"/materials/0/extensions/KHR_materials_sheen/sheenColorTexture" + transform + "rotation"},
        {"/materials/1/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture" + transform + "offset",
         {1, 2},
         {0},
         "STEP",
         "VEC2"},
    });
    EXPECT_EQ(GetCodes(model), "");
    EXPECT_EQ(GetChannelTargets(model), (std::vector{3, 0, 0, 1}));
    const std::vector<ChannelData>& channels = model.Clips.at(0).Channels;
    EXPECT_EQ(channels.at(0).Kind, ChannelKind::Translation);
    EXPECT_EQ(channels.at(1).Map, PbrMap::Emissive);
    EXPECT_EQ(channels.at(2).Map, PbrMap::SheenColor);
    EXPECT_EQ(channels.at(3).Kind, ChannelKind::MapOffset);
    EXPECT_EQ(channels.at(3).Map, PbrMap::BaseColor);
}

TEST(GltfPointer, EachPlacementOfALightOrCameraGetsAChannel) {
    const ModelData model = LoadPointers({{"/extensions/KHR_lights_punctual/lights/0/intensity", {7}},
                                          {"/extensions/KHR_lights_punctual/lights/1/spot/outerConeAngle"},
                                          {"/cameras/0/orthographic/xmag", {1, 3, 5}, {0}, "CUBICSPLINE"},
                                          {"/cameras/1/perspective/yfov"}});
    EXPECT_EQ(GetCodes(model), "");
    EXPECT_EQ(GetChannelTargets(model), (std::vector{0, 1, 2, 0, 1, 2}));
    EXPECT_EQ(GetKeyValues(model, 1), Floats{7});
    EXPECT_EQ(model.Clips[0].Channels.at(4).Kind, ChannelKind::CameraWidth);
    EXPECT_EQ(GetKeyValues(model, 4), (Floats{2, 6, 10}));
}

TEST(GltfPointer, VisibilityBecomesStepsOfZeroAndOne) {
    const std::string pointer = "/nodes/1/extensions/KHR_node_visibility/visible";
    GltfFile file = MakePointerStage();
    const int bytes = file.AddAccessor<std::uint8_t>("SCALAR", {0, 255, 1});
    const int times = file.AddFloats("SCALAR", {0, 1, 2});
    file.Add("animations", fmt::format("{{'samplers':[{{'input':{},'output':{},'interpolation':'STEP'}}],'channels':["
                                       "{{'sampler':0,'target':{{'path':'pointer','extensions':"
                                       "{{'KHR_animation_pointer':{{'pointer':'{}'}}}}}}}}]}}",
                                       times, bytes, pointer));
    EXPECT_EQ(GetKeyValues(file.Load({.Strict = true})), (Floats{0, 1, 1}));

    const ModelData spline = LoadPointers({{pointer, {9, 0, 9, 0, 2, 0}, {0, 1}, "CUBICSPLINE"}});
    EXPECT_EQ(GetKeyValues(spline), (Floats{0, 1}));
    EXPECT_EQ(GetChannelTargets(spline), std::vector{2});
    EXPECT_EQ(GetCodes(spline), "channel-repaired");
}

TEST(GltfPointer, AMeshsWeightsMoveThePlacementsThatHaveNoneOfTheirOwn) {
    EXPECT_EQ(GetChannelTargets(LoadPointers({{"/meshes/0/weights", {1, 2, 3}}})), std::vector{0});
    EXPECT_EQ(GetChannelTargets(LoadPointers({{"/nodes/1/weights", {1, 2, 3}}})), std::vector{1});
}

TEST(GltfPointer, SingleWeightsMergeIntoOneChannelWithTheOthersAtRest) {
    const ModelData model =
        LoadPointers({{"/nodes/1/weights/0", {0, 1}, {0, 4}}, {"/nodes/1/weights/1", {2, 3}, {0, 1}, "STEP"}});
    EXPECT_EQ(GetCodes(model), "");
    EXPECT_EQ(GetChannelTargets(model), std::vector{1});
    EXPECT_EQ(GetKeyTimes(model), (Floats{0, 1, 1, 4}));
    EXPECT_EQ(GetKeyValues(model), (Floats{0, 2, 0.5F, 0.25F, 2, 0.5F, 0.25F, 3, 0.5F, 1, 3, 0.5F}));

    const ModelData steps = LoadPointers({{"/nodes/0/weights/2", {2, 3}, {0, 1}, "STEP"}});
    EXPECT_EQ(steps.Clips[0].Channels.at(0).Interpolation, Interpolation::Step);
    EXPECT_EQ(GetKeyValues(steps), (Floats{0, 0, 2, 0, 0, 3}));
}

TEST(GltfPointer, ASplineOfOneWeightKeepsItsShapeWhenAnotherWeightSplitsIt) {
    // The first is t^3 + t, from 0 to 2.
    const ModelData model = LoadPointers(
        {{"/nodes/0/weights/0", {0, 0, 1, 13, 10, 0}, {0, 2}, "CUBICSPLINE"}, {"/nodes/0/weights/1", {0, 4}, {0, 1}}});
    EXPECT_EQ(GetKeyTimes(model), (Floats{0, 1, 2}));
    const Floats values = GetKeyValues(model);
    ASSERT_EQ(values.size(), 27U);
    EXPECT_EQ(Floats(values.begin() + 6, values.begin() + 21), (Floats{1, 4, 0, 4, 4, 0, 2, 4, 0, 4, 0, 0, 13, 0, 0}));
}

TEST(GltfPointer, OnlyTheFirstChannelOfAPropertyIsKept) {
    const PointerKeys all{"/nodes/0/weights", {1, 2, 3}};
    const PointerKeys one{"/nodes/0/weights/1", {5}};
    for (const auto& [first, second] : {std::pair(all, one), std::pair(one, all), std::pair(one, one)}) {
        const ModelData model = LoadPointers({first, second});
        EXPECT_EQ(model.Clips.at(0).Channels.size(), 1U);
        EXPECT_EQ(GetKeyValues(model), first.Values.size() == 3 ? all.Values : (Floats{0, 5, 0}));
        EXPECT_EQ(GetCodes(model), "channel-dropped");
    }
}

TEST(GltfPointer, AKeyOutOfRangeIsClampedAndATangentIsNot) {
    const ModelData model =
        LoadPointers({{"/materials/0/pbrMetallicRoughness/metallicFactor", {-3, 2, 3}, {0}, "CUBICSPLINE"}});
    EXPECT_EQ(GetKeyValues(model), (Floats{-3, 1, 3}));
    EXPECT_EQ(GetCodes(model), "channel-repaired");
}

void ExpectLeftOut(const std::string& pointer, std::string_view code) {
    const ModelData model = LoadPointers({{pointer, {1}, {3}}});
    EXPECT_TRUE(model.Clips.at(0).Channels.empty()) << pointer;
    EXPECT_EQ(model.Clips.at(0).Duration, 3);
    ASSERT_EQ(GetCodes(model), code) << pointer;
    EXPECT_EQ(model.Report[0].Subject, "animations[0].channels[0]");
}

TEST(GltfPointer, OneThatIsUnknownOrUndrawnIsReportedAndStillCountsInTheDuration) {
    for (const char* pointer : {"", "/nodes/0", "/nodes/-1/scale", "/nodes/99999999999/scale", "/nodes/0/translation/1",
                                "/nodes/0/extras/speed", "/nodes/0/weights/3", "/nodes/2/weights",
                                "/materials/3/alphaCutoff", "/materials/0/weights/0", "/materials/0/emissiveFactor"}) {
        ExpectLeftOut(pointer, "channel-dropped");
    }
    for (const char* pointer :
         {"/materials/1/pbrMetallicRoughness/roughnessFactor", "/materials/2/normalTexture/scale",
          "/materials/0/normalTexture/extensions/KHR_texture_transform/rotation",
          "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor",
          "/extensions/KHR_lights_punctual/lights/0/spot/innerConeAngle", "/cameras/0/perspective/znear"}) {
        ExpectLeftOut(pointer, "channel-undrawn");
    }
}

}  // namespace
}  // namespace maquette::test
