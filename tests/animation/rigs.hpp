#pragma once

// Skeletons and clips for the tests of an Animator.

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "animation/reference.hpp"
#include "maquette/animation/animator.hpp"
#include "maquette/core/exception.hpp"
#include "support/dice.hpp"

namespace maquette::test {

/// What Evaluate gives.
struct Posed {
    explicit Posed(const Animator& animator)
        : Bones(animator.GetAnimations().GetSkeleton().GetParents().size()),
          Weights(animator.GetAnimations().GetSkeleton().GetRestMorphWeights().size()) {
        PoseScratch scratch;
        animator.Evaluate(scratch, Bones, Weights);
    }

    Vector3 GetPlace(std::size_t bone) const { return Bones[bone].Transform(Vector3()); }

    std::vector<AffineMatrix> Bones;
    std::vector<float> Weights;
};

inline Animator MakeAnimator(const ModelData& model) { return Animator(std::make_shared<const AnimationSet>(model)); }

/// Moves a bone evenly from the origin.
inline ChannelData MakeSlide(int bone, float seconds, const Vector3& to) {
    return MakeChannel(ChannelKind::Translation, bone, {0, seconds}, {0, 0, 0, to.X, to.Y, to.Z});
}

/// Whether `call` throws an `Error` whose message has `name` in it.
template <class Error, class Call>
testing::AssertionResult ThrowsNaming(const std::string& name, const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        if (std::string(error.what()).find(name) != std::string::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << error.what();
    }
    return testing::AssertionFailure() << "it did not throw";
}

/// With any interpolation. A spline's tangents are steep enough to overshoot.
inline ChannelData MakeRandomChannel(Dice& dice, ChannelKind kind, int target, float duration,
                                     std::size_t weights = 0) {
    const Interpolation interpolation = dice.UpTo(Interpolation::CubicSpline);
    const bool isSpline = interpolation == Interpolation::CubicSpline;
    const int keys = 1 + dice.Below(4);
    std::vector<float> times;
    std::vector<float> values;
    for (int row = 0; row < keys * (isSpline ? 3 : 1); ++row) {
        if (row < keys)
            times.push_back(duration * (static_cast<float>(row) + dice.Between(0, 0.8F)) / static_cast<float>(keys));
        if (kind == ChannelKind::Rotation) {
            const Quaternion turn = dice.Turn();
            values.insert(values.end(), {turn.X, turn.Y, turn.Z, turn.W});
            continue;
        }
        for (std::size_t left = kind == ChannelKind::MorphWeights ? weights : 3; left > 0; --left) {
            const bool isTangent = isSpline && row % 3 != 1;
            values.push_back(isTangent ? dice.Between(-6, 6)
                                       : dice.Between(kind == ChannelKind::Scale ? 0.5F : -1, 1.5F));
        }
    }
    return MakeChannel(kind, target, std::move(times), std::move(values), interpolation);
}

/// Each property of the bones and meshes has a channel one time in `rarity`.
inline ClipData MakeRandomClip(Dice& dice, const ModelData& model, std::size_t rarity) {
    ClipData clip{"Clip" + std::to_string(model.Clips.size()), dice.Between(0.3F, 2)};
    for (std::size_t bone = 0; bone < model.Bones.size(); ++bone) {
        for (const ChannelKind kind : {ChannelKind::Translation, ChannelKind::Rotation, ChannelKind::Scale}) {
            if (!dice.OneIn(rarity)) continue;
            clip.Channels.push_back(MakeRandomChannel(dice, kind, static_cast<int>(bone), clip.Duration));
        }
    }
    for (std::size_t mesh = 0; mesh < model.Meshes.size(); ++mesh) {
        const std::size_t weights = model.Meshes[mesh].MorphWeights.size();
        if (weights == 0 || !dice.OneIn(2)) continue;
        clip.Channels.push_back(
            MakeRandomChannel(dice, ChannelKind::MorphWeights, static_cast<int>(mesh), clip.Duration, weights));
    }
    return clip;
}

}  // namespace maquette::test
