#pragma once

#include <span>
#include <string_view>

#include "maquette/animation/animation_clip.hpp"
#include "maquette/model/model.hpp"

namespace maquette {

namespace detail {
struct SkinnedModelState;
}

/// What a `.skinnedmodel.json` holds: named parts and named clips on one skeleton. It is a view of a Model, which a
/// Scene can spawn like any other. Pose and draw it on the device's drawing thread.
class SkinnedModel : public Handle<detail::SkinnedModelState> {
public:
    SkinnedModel() = default;
    /// Throws ArgumentNullException.
    explicit SkinnedModel(const Model& model);

    Model GetModel() const;
    /// A mesh for each part, by its name or its index.
    ModelMeshCollection GetParts() const;

    // What these two refer to lasts as long as the model.

    std::span<const AnimationClip> GetClips() const;
    /// Throws KeyNotFoundException, which lists the clips.
    const AnimationClip& GetClip(std::string_view name) const;

    /// Moves the model's bones and skins to where a clip has them. The time wraps if it loops, and is clamped if not.
    /// Throws ArgumentException for a time that is not finite, or a clip of a skeleton with another number of bones.
    void SetPose(const AnimationClip& clip, float seconds, bool loop = true);

    /// Model::Draw, in the last pose.
    void Draw(const Matrix& world, const Matrix& view, const Matrix& projection) const;
};

}  // namespace maquette
