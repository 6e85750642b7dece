// A valid model may hold numbers that a format cannot. Its writer must refuse them, or write a file that loads.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "formats/cnj/tracks.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/load_failure.hpp"
#include "support/models.hpp"
#include "support/read_back.hpp"

namespace maquette::test {
namespace {

/// "loads", the writer's code, or the reader's message.
std::string TryCopy(const ModelData& model, std::string_view name) {
    EncodedModel encoded;
    const ContentLoadException refusal = CatchLoadFailure([&] { encoded = EncodeModelData(model, name); });
    if (encoded.Files.empty()) return refusal.GetCode();
    const ContentLoadException failure = CatchLoadFailure([&] { ReadBack(encoded); });
    return failure.GetCode() == "none" ? "loads" : failure.what();
}

TEST(ExtremeValues, OnlyCnjRefusesAClipThatOutlastsATimeSpan) {
    auto longest = static_cast<float>(formats::cnj::LongestTime);
    if (longest > formats::cnj::LongestTime) longest = std::nextafter(longest, 0.0F);
    for (const float time : {longest, std::nextafter(longest, INFINITY), std::numeric_limits<float>::max()}) {
        std::vector<ModelData> models(3, MakePuppet());
        models[0].Clips[0].Duration = time;
        models[1].Clips[0].Channels[0].Times = std::vector{0.0F, time};
        models[2].Clips[1].Channels[0].Times = std::vector{0.0F, time};
        for (const ModelData& model : models) {
            EXPECT_EQ(TryCopy(model, "m.cnj"), time == longest ? "loads" : "invalid-clip") << time;
            EXPECT_EQ(TryCopy(model, "m.cnb"), "loads") << time;
            EXPECT_EQ(TryCopy(model, "m.glb"), "loads") << time;
        }
    }
}

TEST(ExtremeValues, NoWriterStoresWhatItsReaderRefuses) {
    const std::vector<void (*)(ModelData&, float)> changes = {
        [](ModelData& model, float value) { model.Bones[0].Scale = model.Bones[1].Scale = Vector3(value); },
        [](ModelData& model, float value) { model.Bones[0].Translation = model.Bones[1].Translation = Vector3(value); },
        [](ModelData& model, float value) { model.Bones[1].ExactTransform = Matrix::Identity * value; },
        [](ModelData& model, float value) { model.Meshes[0].MorphWeights = {value}; },
        [](ModelData& model, float value) { model.Clips[0].Channels[0].Values = std::vector<float>(6, value); },
        [](ModelData& model, float value) {
            model.Clips[1].Channels[0].Values = std::vector{-value, value};
        },
        [](ModelData& model, float value) {
            model.Meshes[0].Skin = -1;
            model.Meshes[0].Instances = std::vector<InstanceData>(2, {.Scale = Vector3(value)});
        },
        [](ModelData& model, float value) {
            PbrMaterial& pbr = model.Materials[0].Pbr;
            pbr.Emissive = Vector3(std::abs(value));
            pbr.EmissiveStrength = std::abs(value);
        },
        [](ModelData& model, float value) {
            model.Lights = {{.Light = {.Color = Vector3(std::abs(value)), .Intensity = std::abs(value)}}};
        }};
    constexpr float largest = std::numeric_limits<float>::max();
    for (std::size_t change = 0; change < changes.size(); ++change) {
        for (const float value : {largest, -largest, 1e20F, 1e-20F, std::numeric_limits<float>::denorm_min(), 0.0F}) {
            ModelData model = MakePuppet();
            changes[change](model, value);
            for (const char* name : {"m.cnb", "m.cnj", "m.glb"}) {
                const std::string outcome = TryCopy(model, name);
                EXPECT_TRUE(outcome == "loads" || outcome == "not-finite")
                    << "change " << change << " to " << value << " as " << name << ": " << outcome;
            }
        }
    }
}

}  // namespace
}  // namespace maquette::test
