#include <fmt/core.h>

#include <algorithm>

#include "formats/cnj/cnj_files.hpp"
#include "harness/packed_files.hpp"
#include "harness/target.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/model_generator.hpp"

namespace maquette::fuzz {
namespace {

using test::CnjFiles;

constexpr std::string_view IdentityJson = "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]";

constexpr std::string_view ClipJson =
    "{'cnjVersion':1,'type':'AnimationClip','duration':2,'targetSpace':'SceneNode','tracks':[{'boneIndex':1,'keys':["
    "{'time':0,'translation':[0,1,0]},{'time':1.5,'rotation':[0,0.6,0,0.8],'scale':[1,2,1]}]}]}";

constexpr std::string_view EffectJson =
    "{'cnjVersion':1,'type':'AlphaTestEffect','texture':'t.png','texture2':'t','environmentMap':'t','alpha':0.5,"
    "'diffuseColor':[1,0,0],'emissiveColor':[0,1,0],'specularColor':[0,0,1],'specularPower':8,'weightsPerVertex':2,"
    "'vertexColorEnabled':true,'alphaFunction':'Less','referenceAlpha':9,'environmentMapAmount':1,'fresnelFactor':2,"
    "'environmentMapSpecular':[1,1,1]}";

CnjFiles MakeSidecars() {
    CnjFiles files;
    const std::vector<Vector3> lift(3, {0, 0, 1});
    files.Add("t.png", EncodePng({1, 1, {Color::Red}}));
    files.Add("morph.bin",
              test::PackChunk(2, 3, lift, 1, lift, 0, 0, std::array{'M', 'T', 'A', 'N'}, 1, 2, 1, lift, 0));
    files.Add("prefixed.bin", test::PackChunk(test::PackSkeleton(), Matrix::CreateScale(2), Matrix::Identity));
    files.AddJson("moves.cnj", std::string(ClipJson));
    files.AddJson("wraps.cnj", "{'cnjVersion':1,'type':'AnimationClip','clipFile':'clip.bin'}");
    files.AddJson("stock.cnj", std::string(EffectJson));
    return files;
}

/// The document, which has single quotes, and each sidecar that it names, in `folder`.
std::string Pack(std::string_view document, const std::string& folder = "") {
    static const CnjFiles files = MakeSidecars();
    std::string input(document);
    std::ranges::replace(input, '\'', '"');
    for (const std::string& name : files.List("")) {
        if (input.find('"' + name + '"') != std::string::npos)
            AppendFile(input, folder + name, formats::AsText(files.Read(name, {})));
    }
    return input;
}

std::string PackModel(std::string_view entries, std::string_view members = "", int version = 2) {
    return Pack(fmt::format("{{'cnjVersion':{},'type':'Model','meshes':[{}]{}}}", version, entries, members),
                version == 1 ? "models/" : "");
}

std::string PackRig() {
    return PackModel(
        CnjFiles::Entry("'effect':'SkinnedPbrEffect','parentBone':1,'partOfMesh':0", 80) + "," +
            CnjFiles::Entry("'effect':'SkinnedEffect','partOfMesh':0", 52),
        fmt::format(
            ",'skeleton':'prefixed.bin','bones':[{{'name':'Top'}},{{'parent':0,'transform':{0}}}],'animations':["
            "{{'name':'a','clip':'clip.bin'}},{{'name':'b','clip':'moves.cnj'}},{{'name':'c','clip':'wraps.cnj'}}],"
            "'lights':[{{'direction':[0,-1,0],'diffuseColor':[1,1,1]}}],'cameras':[{{'sceneNode':1,'yfov':1,"
            "'znear':1,'worldTransform':{0}}},{{'perspective':false,'xmag':1,'ymag':1,'zfar':9,"
            "'worldTransform':{0}}}]",
            IdentityJson));
}

}  // namespace

std::vector<std::string> MakeSeeds() {
    std::vector<std::string> seeds = {
        PackRig(),
        Pack(ClipJson),
        Pack(EffectJson),
        Pack("{'parts':[{'name':'Body','vertices':'v52.bin','indices':'i.bin','texture':'t.png','diffuseColor':[1,1,0,"
             "1]}],"
             "'skeleton':'skeleton.bin','animations':[{'name':'Walk','clip':'clip.bin'}]}",
             "models/"),
        PackModel(CnjFiles::Entry("'effect':'DualTextureEffect','texture':'t.png','texture2':'T'", 28), "", 1),
        PackModel(CnjFiles::Entry("'effect':'stock.cnj','sampler0Filter':1") + "," +
                  CnjFiles::Entry("'effect':'toon'")),
        PackModel(
            CnjFiles::Entry("'effect':'PbrEffect','normalMap':'t.png','alphaMode':'MASK','sampler1AddressU':2,"
                            "'textureCoordinateSets':[0,1,0,0,0],'specularTextureTransforms':[0,0,1,1,0,1,2,3,4,5]",
                            60) +
                "," + CnjFiles::Entry("'variantOf':0,'materialVariant':0,'unlit':true", 24),
            ",'materialVariantNames':['Worn']"),
        PackModel(CnjFiles::Entry(
            "'morphTargets':'morph.bin','morphWeights':[0.5,1],'morphFlatNormals':true,"
            "'morphWeightTrack':{'cubicSpline':true,'keys':[{'time':0,'weights':[0,1],'inTangent':"
            "[0,0],'outTangent':[1,1]},{'time':1,'weights':[1,0],'inTangent':[1,0],'outTangent':[0,0]}]}",
            48))};
    for (const char* topology : {"POINTS", "LINE_LOOP", "LINE_STRIP", "TRIANGLE_STRIP", "TRIANGLE_FAN"}) {
        seeds.push_back(
            PackModel(CnjFiles::Entry(fmt::format("'effect':'PbrEffect','primitiveTopology':'{}'", topology), 16)));
    }
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        EncodedModel encoded = EncodeModelData(test::GenerateModel(seed), "m.cnj");
        // The first model is the one with a skin, if any has.
        encoded.Files.resize(encoded.Files.size() - encoded.ModelCount + 1);
        seeds.push_back(PackFiles(encoded));
    }
    return seeds;
}

}  // namespace maquette::fuzz
