#include <array>
#include <bit>

#include "gltf/encoded_seeds.hpp"
#include "harness/packed_files.hpp"
#include "harness/target.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/model_generator.hpp"

namespace maquette::fuzz {
namespace {

using test::GltfFile;

std::string EncodeTinyPng() { return test::ToText(EncodePng({2, 1, {{200, 9, 9, 255}, {9, 9, 200, 99}}})); }

/// Accessors 2 and 3 are UV sets, and texture 0 is a PNG.
GltfFile MakeTextured(std::string_view members) {
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2,'TEXCOORD_1':3,'TEXCOORD_2':2", members);
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
    file.AddAccessor<std::uint16_t>("VEC2", {0, 9, 900, 9, 0, 0}, "'normalized':true");
    file.Add("images", fmt::format("{{'bufferView':{},'mimeType':'image/png'}}", file.AddView(EncodeTinyPng())));
    file.Add("samplers", "{'magFilter':9728,'minFilter':9985,'wrapS':33071,'wrapT':33648}");
    file.Add("textures", "{'source':0,'sampler':0,'extensions':{'EXT_texture_webp':{'source':0}}}");
    return file;
}

struct SeedChannel {
    std::string Target;  ///< A path of node 0, or a pointer.
    std::string_view Type;
    std::size_t Numbers;  ///< In one value.
};

/// The channels take turns at the three interpolations.
void AddClip(GltfFile& file, const std::vector<SeedChannel>& seeds) {
    const int times = file.AddFloats("SCALAR", {0.1F, 1});
    std::string channels;
    std::string samplers;
    for (std::size_t index = 0; index < seeds.size(); ++index) {
        const SeedChannel& seed = seeds[index];
        constexpr const char* interpolations[] = {"LINEAR", "CUBICSPLINE", "STEP"};
        std::vector<float> values(seed.Numbers * (index % 3 == 1 ? 6 : 2), 0.5F);
        values[0] = 0.25F;
        samplers += fmt::format(",{{'input':{},'output':{},'interpolation':'{}'}}", times,
                                file.AddFloats(seed.Type, values), interpolations[index % 3]);
        const std::string target =
            seed.Target.starts_with('/')
                ? fmt::format("'path':'pointer','extensions':{{'KHR_animation_pointer':{{'pointer':'{}'}}}}",
                              seed.Target)
                : fmt::format("'node':0,'path':'{}'", seed.Target);
        channels += fmt::format(",{{'sampler':{},'target':{{{}}}}}", index, target);
    }
    file.Add("animations",
             fmt::format("{{'name':'a','channels':[{}],'samplers':[{}]}}", channels.substr(1), samplers.substr(1)));
}

GltfFile MakeSparseMorphs() {
    GltfFile file = GltfFile::Triangle("'TANGENT':4",
                                       "'targets':[{'POSITION':2,'NORMAL':3,'TANGENT':1},{'POSITION':5}],"
                                       "'extras':{'targetNames':['a','b']}");
    const std::string sparse = fmt::format(
        "'sparse':{{'count':1,'indices':{{'bufferView':{},'componentType':5121}},'values':{{'bufferView':0,'byteOffset'"
        ":12}}}}",
        file.AddView("\2\1\1\1"));
    file.Add("accessors", "{'count':3,'type':'VEC3','componentType':5126," + sparse + "}");
    file.Add("accessors", "{'bufferView':1,'count':3,'type':'VEC3','componentType':5126," + sparse + "}");
    file.AddFloats("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, -1});
    file.Add("accessors", "{'count':3,'type':'VEC3','componentType':5126}");
    file.Set("nodes", {"{'mesh':0,'weights':[0.5,1],'children':[1]}", "{'mesh':0,'scale':[1,-2,1]}"});
    AddClip(file,
            {{"weights", "SCALAR", 2}, {"/meshes/0/weights/0", "SCALAR", 1}, {"/meshes/0/weights/1", "SCALAR", 1}});
    return file;
}

GltfFile MakeSkinned() {
    GltfFile file =
        GltfFile::Triangle("'JOINTS_0':2,'WEIGHTS_0':3,'JOINTS_1':4,'WEIGHTS_1':5", "'targets':[{'POSITION':1}]");
    file.AddAccessor<std::uint8_t>("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    file.AddFloats("VEC4", {0.5F, 0.5F, 0, 0, 1, 0, 0, 0, 0.8F, 0, 0, 0});
    file.AddAccessor<std::uint16_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0});
    file.AddAccessor<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 51, 0, 0, 0}, "'normalized':true");
    const auto identity = std::bit_cast<std::array<float, 16>>(Matrix::Identity);
    std::vector<float> matrices(identity.begin(), identity.end());
    matrices.insert(matrices.end(), identity.begin(), identity.end());
    file.Add("skins",
             fmt::format("{{'joints':[0,1],'skeleton':0,'inverseBindMatrices':{}}}", file.AddFloats("MAT4", matrices)));
    file.Add("skins", "{'joints':[1,4,0]}");
    file.Set("nodes", {"{'children':[1],'rotation':[0,0.6,0,0.8]}", "{'matrix':[1,0,0,0,0.5,1,0,0,0,0,1,0,1,2,3,1]}",
                       "{'mesh':0,'skin':0}", "{'mesh':0,'skin':1}", "{'translation':[1,0,0]}"});
    file.Set("scenes", {"{'nodes':[0,2,3]}", "{'name':'other','nodes':[4]}"});
    AddClip(file, {{"translation", "VEC3", 3}, {"rotation", "VEC4", 4}, {"scale", "VEC3", 3}});
    return file;
}

GltfFile MakeLightsAndCameras() {
    GltfFile file = GltfFile::Triangle();
    file.Header +=
        ",'scene':0,'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','color':[1,1,0]},"
        "{'type':'point','range':9,'intensity':3},"
        "{'type':'spot','name':'s','spot':{'innerConeAngle':0.1,'outerConeAngle':0.6}}]}}";
    file.Add("cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':0.1,'zfar':9,'aspectRatio':2}}");
    file.Add("cameras", "{'type':'orthographic','orthographic':{'xmag':1,'ymag':2,'znear':0,'zfar':9}}");
    for (const int light : {0, 1, 2}) {
        file.Add("nodes",
                 fmt::format("{{'camera':{},'translation':[0,0,2],'extensions':{{'KHR_lights_punctual':{{'light':{}}},"
                             "'KHR_node_visibility':{{'visible':true}}}}}}",
                             light % 2, light));
    }
    file.Set("scenes", {"{'nodes':[0,1,2,3],'extras':{'a':[1,2.5,'x',null,{'b':true}],'c':1e999}}"});
    const std::string lights = "/extensions/KHR_lights_punctual/lights/";
    AddClip(file, {{lights + "0/color", "VEC3", 3},
                   {lights + "1/range", "SCALAR", 1},
                   {"/nodes/1/extensions/KHR_node_visibility/visible", "SCALAR", 1},
                   {lights + "2/spot/outerConeAngle", "SCALAR", 1},
                   {"/cameras/0/perspective/yfov", "SCALAR", 1},
                   {"/cameras/1/orthographic/xmag", "SCALAR", 1}});
    return file;
}

GltfFile MakeMaterial(std::string_view members) {
    GltfFile file = MakeTextured("'material':0");
    file.Add("materials", fmt::format("{{{}}}", members));
    AddClip(file, {{"/materials/0/pbrMetallicRoughness/baseColorFactor", "VEC4", 4},
                   {"/materials/0/normalTexture/extensions/KHR_texture_transform/scale", "VEC2", 2},
                   {"/materials/0/extensions/KHR_materials_ior/ior", "SCALAR", 1},
                   {"/materials/0/extensions/KHR_materials_anisotropy/anisotropyStrength", "SCALAR", 1}});
    return file;
}

constexpr std::string_view CoreMaterial =
    "'alphaMode':'MASK','alphaCutoff':0.3,'doubleSided':true,'emissiveFactor':[1,0,0],'pbrMetallicRoughness':{"
    "'baseColorFactor':[1,1,1,0.5],'metallicFactor':0.5,'roughnessFactor':0.5,'baseColorTexture':{'index':0},"
    "'metallicRoughnessTexture':{'index':0}},'occlusionTexture':{'index':0,'strength':0.5,'texCoord':2},"
    "'normalTexture':{'index':0,'scale':2,'extensions':{'KHR_texture_transform':{'offset':[0,1],'rotation':1,"
    "'scale':[2,2],'texCoord':0}}}";
constexpr std::string_view GlassMaterial =
    "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1,'transmissionTexture':{'index':0}},"
    "'KHR_materials_volume':{'thicknessFactor':1,'attenuationDistance':2,'attenuationColor':[1,0,1],"
    "'thicknessTexture':{'index':0}},'KHR_materials_ior':{'ior':1.4},'KHR_materials_dispersion':{'dispersion':1},"
    "'KHR_materials_specular':{'specularFactor':0.5,'specularColorFactor':[1,2,1],'specularTexture':{'index':0},"
    "'specularColorTexture':{'index':0}},'KHR_materials_emissive_strength':{'emissiveStrength':5}}";
constexpr std::string_view LayeredMaterial =
    "'extensions':{'KHR_materials_clearcoat':{'clearcoatFactor':1,'clearcoatRoughnessFactor':0.2,"
    "'clearcoatNormalTexture':{'index':0,'scale':1}},'KHR_materials_sheen':{'sheenColorFactor':[1,1,0],"
    "'sheenRoughnessFactor':0.5,'sheenColorTexture':{'index':0}},'KHR_materials_iridescence':{'iridescenceFactor':1,"
    "'iridescenceIor':1.3,'iridescenceThicknessMinimum':90,'iridescenceThicknessMaximum':500,"
    "'iridescenceTexture':{'index':0}},'KHR_materials_anisotropy':{'anisotropyStrength':0.5,'anisotropyRotation':1,"
    "'anisotropyTexture':{'index':0,'texCoord':1}}}";
constexpr std::string_view GlossyMaterial =
    "'alphaMode':'BLEND','extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,1,1,0.5],"
    "'specularFactor':[0,1,0],'glossinessFactor':0.5,'diffuseTexture':{'index':0},"
    "'specularGlossinessTexture':{'index':0}}}";
constexpr std::string_view UnlitMaterial =
    "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}";

GltfFile MakeVariants() {
    GltfFile file = MakeTextured(
        "'material':0,'targets':[{'POSITION':1}],'extensions':{'KHR_materials_variants':{"
        "'mappings':[{'material':1,'variants':[0]},{'material':2,'variants':[1,2]}]}}");
    file.Header += ",'extensions':{'KHR_materials_variants':{'variants':[{'name':'a'},{'name':'b'},{}]}}";
    for (const int set : {0, 1, 2})
        file.Add("materials", fmt::format("{{'normalTexture':{{'index':0,'texCoord':{}}}}}", set));
    return file;
}

GltfFile MakeInstanced() {
    GltfFile file = GltfFile::Triangle("", "'targets':[{'POSITION':1}]");
    file.AddAccessor<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 32767, 0, 0, 0, 0, 0, -32767}, "'normalized':true");
    file.AddFloats("VEC3", {1, 1, 1, -1, 2, 1, 0, 0, 0});
    file.Set("nodes", {"{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':2,"
                       "'SCALE':3,'_ID':1}}}}"});
    AddClip(file, {{"weights", "SCALAR", 1}, {"scale", "VEC3", 3}});
    return file;
}

/// Quantised and interleaved, without normals, in each mode.
GltfFile MakeModes() {
    GltfFile file;
    file.AddView(test::ToText<std::int16_t>({0, 0, 0, 9, 9, 0, 0, 99, 0, 9, 0, 999, 9, 9, 1, 9}), "'byteStride':8");
    file.Add("accessors", "{'bufferView':0,'count':4,'type':'VEC3','componentType':5122,'min':[0,0,0],'max':[9,9,1]}");
    file.Add("accessors",
             "{'bufferView':0,'byteOffset':4,'count':4,'type':'VEC4','componentType':5121,'normalized':true}");
    file.AddAccessor<std::uint8_t>("SCALAR", {0, 1, 2, 3});
    file.AddAccessor<std::uint32_t>("SCALAR", {2, 1, 3});
    std::string primitives = "{'attributes':{'POSITION':0},'mode':6}";
    for (int mode = 0; mode <= 6; ++mode) {
        primitives += fmt::format(",{{'attributes':{{'POSITION':0,'COLOR_0':1}},'mode':{},'indices':{}}}", mode,
                                  mode == 4 ? 3 : 2);
    }
    file.Add("meshes", "{'name':'m','primitives':[" + primitives + "]}");
    file.Add("extensionsUsed", "'KHR_mesh_quantization'");
    return file;
}

/// As real exporters get them wrong.
std::string MakeOddUris() {
    GltfFile file = MakeTextured("'material':0");
    file.Add("materials", "{'name':'caf\xE9 \\u00e9','emissiveTexture':{'index':1},'normalTexture':{'index':0}}");
    file.Add("textures", "{'source':1}");
    for (const char* uri : {"Maps\\\\A%20b.png", "maps/a b.png?v=1", "../x.png", "data:,a%41"})
        file.Add("images", fmt::format("{{'uri':'{}'}}", uri));
    file.Add("images", "{'uri':'data:image/png;base64," + test::ToBase64(EncodeTinyPng()) + "'}");
    std::string input = "\xEF\xBB\xBF" + file.ToGltf();
    AppendFile(input, "maps/a b.png", EncodeTinyPng());
    return input;
}

}  // namespace

std::vector<std::string> MakeSeeds() {
    std::vector<std::string> seeds = MakeEncodedSeeds();
    for (const GltfFile& file :
         {MakeSparseMorphs(), MakeSkinned(), MakeLightsAndCameras(), MakeVariants(), MakeInstanced(), MakeModes()}) {
        seeds.insert(seeds.end(), {PackGltf(file), file.ToGlb()});
    }
    for (const std::string_view material :
         {CoreMaterial, GlassMaterial, LayeredMaterial, GlossyMaterial, UnlitMaterial})
        seeds.push_back(PackGltf(MakeMaterial(material)));
    seeds.push_back(MakeOddUris());
    for (std::uint32_t index = 0; index < 6; ++index)
        seeds.push_back(PackFiles(EncodeModelData(test::GenerateModel(index, test::ModelFeatures::Gltf), "model.glb")));
    return seeds;
}

}  // namespace maquette::fuzz
