#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "formats/text.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"

namespace maquette::test {

/// A model, written as a .glb and read back.
struct GlbCopy {
    explicit GlbCopy(const ModelData& source) {
        const EncodedModel encoded = EncodeModelData(source, "copy.glb");
        File = encoded.Files.at(0).Contents;
        Losses = encoded.Report;
        std::uint32_t length = 0;
        std::memcpy(&length, File.data() + 12, sizeof length);
        Json = formats::AsText(File.Slice(20, length));

        MemorySource files;
        files.Add("copy.glb", File);
        // The reader must find nothing to repair.
        Model = LoadModelData(files, "copy.glb", {.Strict = true});
    }

    bool Says(std::string_view text) const { return Json.find(text) != std::string::npos; }
    bool Reports(std::string_view code) const { return Losses.Find(code) != nullptr; }

    Bytes File;
    std::string Json;
    Report Losses;
    ModelData Model;
};

/// A model at rest, or at a time in a clip.
struct PosedModel {
    explicit PosedModel(const ModelData& model, int clip = -1, float time = 0)
        : Animations(model), Pose(Animations.GetSkeleton()), Bones(model.Bones.size()) {
        if (clip != -1) Animations.GetClips()[static_cast<std::size_t>(clip)].Sample(time, Pose);
        Animations.GetSkeleton().Compose(Pose, Bones);
    }

    AnimationSet Animations;
    maquette::Pose Pose;
    std::vector<AffineMatrix> Bones;
};

inline void ExpectNearPoint(const Vector3& actual, const Vector3& expected, float tolerance = 1e-4F) {
    EXPECT_LE(Vector3::Distance(actual, expected), tolerance * (1 + expected.Length()))
        << actual.ToString() << " is not " << expected.ToString();
}

}  // namespace maquette::test
