#include <gtest/gtest.h>

#include "maquette/formats/load_model_data.hpp"

namespace maquette {
namespace {

ModelData LoadExhibit(const std::string& name) {
    return LoadModelData(FolderSource(MAQUETTE_GALLERY_FOLDER), name + ".glb", {.Strict = true});
}

// A reader ignores a misspelt extension, which would leave the materials alike.
TEST(Gallery, EachModelLoadsStrictlyWithThreeMaterialsThatDiffer) {
    for (const char* name : {"metal", "roughness", "unlit", "emissive-strength", "ior", "specular", "clearcoat",
                             "sheen", "iridescence", "anisotropy", "transmission", "rough-transmission", "volume",
                             "dispersion", "texture-transform", "specular-glossiness"}) {
        const ModelData model = LoadExhibit(name);
        EXPECT_EQ(model.Cameras.size(), 1U) << name;
        // Material 0 is the plinth's.
        for (std::size_t i = 0; i < 3; ++i) {
            const MaterialData& one = model.Materials.at(1 + i);
            const MaterialData& next = model.Materials.at(1 + (i + 1) % 3);
            EXPECT_FALSE(one.Pbr == next.Pbr && one.Maps[0].Transform == next.Maps[0].Transform) << name << " " << i;
        }
    }
}

TEST(Gallery, TheLightsAreOneOfEachKind) {
    std::vector<LightKind> kinds;
    for (const LightData& light : LoadExhibit("lights").Lights) kinds.push_back(light.Light.Kind);
    EXPECT_EQ(kinds, (std::vector{LightKind::Point, LightKind::Spot, LightKind::Directional}));
}

}  // namespace
}  // namespace maquette
