#pragma once

#include <optional>
#include <vector>

#include "maquette/animation/animation_set.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::command {

/// A model at rest, or held at one time of one clip.
struct PosedModel {
    /// `animations` was made from `model`. The time is clamped.
    PosedModel(const ModelData& model, const AnimationSet& animations, std::optional<int> clip, float time);

    bool Shows(int bone) const { return Shown[static_cast<std::size_t>(bone)]; }
    bool Shows(const MeshData& mesh) const { return Shows(mesh.VisibilityBone < 0 ? mesh.Bone : mesh.VisibilityBone); }

    float Time = 0;
    std::vector<AffineMatrix> Bones;  ///< To model space.
    std::vector<bool> Shown;          ///< For each bone, whether it and all its ancestors are visible.
    std::vector<float> MorphWeights;
    std::vector<CameraData> Cameras;
};

}  // namespace maquette::command
