#pragma once

// The SkinningData of Microsoft's Skinned Model sample.

#include "formats/xnb/xnb_file.hpp"

namespace maquette::test {

inline Matrix Shift(float x, float y = 0) { return Matrix::CreateTranslation(x, y, 0); }

/// Two joints, at (1, 0) and one above that. At 1 s the first moves to (5, 0), and at 2 s the second to 3 above it.
struct SampleSkin {
    bool IsReflective = true;
    int LastJoint = 1;
    Matrix LastKey = Shift(0, 3);
    int SecondParent = 0;

    void operator()(XnbFile& file) const {
        const auto begin = [&](const std::string& type) -> XnbFile& {
            return IsReflective ? file.Begin("Reflective", {"Game." + type})
                                : file.Begin("Game." + type + "Reader, Game");
        };
        const auto put = [&](const char* reader, const auto& value) {
            (IsReflective ? file : file.Begin(reader)).Put(value);
        };
        begin("SkinningData").Begin("Dictionary", {"System.String", "Game.AnimationClip"}).Put(1).String("Walk");
        begin("AnimationClip");
        put("TimeSpan", std::int64_t{30'000'000});
        file.Begin("List", {"Game.Keyframe"}).Put(2);
        for (const int key : {1, 2}) {
            begin("Keyframe");
            put("Int32", key == 1 ? 0 : LastJoint);
            put("TimeSpan", std::int64_t{key} * 10'000'000);
            put("Matrix", key == 1 ? Shift(5) : LastKey);
        }
        file.Begin("List", {"Microsoft.Xna.Framework.Matrix"}).Put(2, Shift(1), Shift(0, 1));
        file.Begin("List", {"Microsoft.Xna.Framework.Matrix"}).Put(2, Shift(-1), Shift(-1, -1));
        file.Begin("List", {"System.Int32"}).Put(2, -1, SecondParent);
    }
};

inline XnbModel MakeSkinned(const XnbWriter& tag) {
    return {.Bones = {{"Scene"}, {"Skin", 0, Shift(50)}, {"Hip", 0, Shift(1)}, {"Knee", 2, Shift(0, 1)}},
            .MeshBone = 1,
            .HasWeights = true,
            .Joints = 1,
            .Tag = tag};
}

}  // namespace maquette::test
