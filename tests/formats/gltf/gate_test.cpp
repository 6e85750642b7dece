// Versions, references and spans.

#include <tuple>

#include "formats/gltf/gltf_file.hpp"

namespace maquette::test {
namespace {

TEST(GltfGate, AMinVersionThatIsMetIsAccepted) {
    GltfFile file = GltfFile::Triangle();
    file.Header = "'asset':{'version':'2.7','minVersion':'2.0'}";
    EXPECT_EQ(file.Load({.Strict = true}).Meshes.size(), 1U);
    file.Header = "'asset':{'version':'2.0','minVersion':'3.0'}";
    EXPECT_TRUE(IsRefused(file, "version-unsupported", "asset.minVersion"));
}

/// The triangle, with an unplaced node 1, key times in accessor 2, a material and a variant.
GltfFile MakeWithSpares() {
    GltfFile file = GltfFile::Triangle();
    file.AddFloats("SCALAR", {0, 1, 2});
    file.Add("nodes", "{}");
    file.Add("materials", "{}");
    file.Header += ",'extensions':{'KHR_materials_variants':{'variants':[{'name':'A'}]}}";
    return file;
}

TEST(GltfGate, EveryKindOfReferenceMustBeInRange) {
    const auto sparse = [](int indices, int values) {
        return fmt::format(
            "{{'componentType':5126,'count':3,'type':'VEC3','sparse':{{'count':1,"
            "'indices':{{'bufferView':{},'componentType':5121}},'values':{{'bufferView':{}}}}}}}",
            indices, values);
    };
    const auto clip = [](int input, int output, int sampler, int node) {
        return fmt::format(
            "{{'samplers':[{{'input':{},'output':{}}}],"
            "'channels':[{{'sampler':{},'target':{{'node':{},'path':'scale'}}}}]}}",
            input, output, sampler, node);
    };
    const auto mapping = [](int material, int variant) {
        return fmt::format(
            "{{'primitives':[{{'attributes':{{'POSITION':0}},"
            "'extensions':{{'KHR_materials_variants':{{'mappings':[{{'material':{},'variants':[{}]}}]}}}}}}]}}",
            material, variant);
    };
    const std::pair<std::string, std::string> cases[] = {
        {"bufferViews", "{'buffer':9,'byteLength':1}"},
        {"accessors", "{'bufferView':9,'componentType':5126,'count':1,'type':'VEC3'}"},
        {"accessors", sparse(9, 0)},
        {"accessors", sparse(0, 9)},
        {"images", "{'bufferView':9}"},
        {"textures", "{'source':9}"},
        {"textures", "{'sampler':9}"},
        {"materials", "{'emissiveTexture':{'index':9}}"},
        {"meshes", "{'primitives':[{'attributes':{'POSITION':9}}]}"},
        {"meshes", "{'primitives':[{'attributes':{'POSITION':0},'indices':9}]}"},
        {"meshes", "{'primitives':[{'attributes':{'POSITION':0},'material':9}]}"},
        {"meshes", "{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':9}]}]}"},
        {"meshes", "{'primitives':[{'attributes':{'POSITION':0,'_ID':9}}]}"},
        {"meshes", mapping(9, 0)},
        {"meshes", mapping(0, 9)},
        {"nodes", "{'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':9}}}}"},
        {"nodes", "{'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'_ID':9}}}}"},
        {"skins", "{'joints':[0],'skeleton':9}"},
        {"animations", clip(2, 9, 0, 1)},
        {"nodes", "{'mesh':9}"},
        {"nodes", "{'skin':9}"},
        {"nodes", "{'camera':9}"},
        {"nodes", "{'children':[9]}"},
        {"scenes", "{'nodes':[9]}"},
        {"skins", "{'joints':[9]}"},
        {"skins", "{'joints':[0],'inverseBindMatrices':9}"},
        {"animations", clip(9, 0, 0, 0)},
        {"animations", clip(2, 9, 0, 0)},
        {"animations", clip(2, 0, 9, 0)},
        {"animations", clip(2, 0, 0, 9)}};
    for (const auto& [array, element] : cases) {
        GltfFile file = MakeWithSpares();
        const int index = file.Add(array, element);
        EXPECT_TRUE(IsRefused(file, "index-out-of-range", fmt::format("{}[{}]", array, index))) << element;
    }
    GltfFile file = MakeWithSpares();
    file.Header += ",'scene':9";
    EXPECT_TRUE(IsRefused(file, "index-out-of-range", "scene 9"));
}

TEST(GltfGate, StridesAndSparseSpansAreCheckedWithoutOverflow) {
    const std::tuple<const char*, const char*, const char*> cases[] = {
        {"'byteStride':16", "'bufferView':3,'count':3", "accessors[3]"},
        {"'byteStride':2147483648", "'bufferView':3,'count':3", "accessors[3]"},
        {"'byteStride':4294967295", "'bufferView':3,'count':4294967295", "accessors[3]"},
        {"'byteOffset':18446744073709551615", "'count':1", "bufferViews[3]"},
        {"'byteOffset':0",
         "'count':3,'sparse':{'count':1073741824,'indices':{'bufferView':3,'componentType':5125},"
         "'values':{'bufferView':3}}",
         "sparse.indices"},
        {"'byteOffset':0",
         "'count':3,'sparse':{'count':1,'indices':{'bufferView':3,'componentType':5125},"
         "'values':{'bufferView':3,'byteOffset':18446744073709551612}}",
         "sparse.values"}};
    for (const auto& [view, accessor, place] : cases) {
        GltfFile file = MakeWithSpares();
        file.Add("bufferViews", fmt::format("{{'buffer':0,'byteLength':36,{}}}", view));
        file.Add("accessors", fmt::format("{{'componentType':5126,'type':'VEC3',{}}}", accessor));
        EXPECT_TRUE(IsRefused(file, "span-out-of-range", place)) << view << accessor;
    }
}

}  // namespace
}  // namespace maquette::test
