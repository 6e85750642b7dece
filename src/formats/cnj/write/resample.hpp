#pragma once

#include <array>
#include <vector>

#include "formats/load_context.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::cnj {

/// A step becomes a ramp of this many seconds, or of one float's precision where that is coarser.
inline constexpr float StepSeconds = 1e-4F;
/// How far the keys may stray from a spline: in radians for a rotation, and else as a share of the channel's range.
inline constexpr float SplineTolerance = 1e-3F;

/// A bone's translation, rotation and scale channels. Each may be null.
using BoneChannels = std::array<const ChannelData*, 3>;

struct ResampledKey {
    float Time = 0;
    Vector3 Translation;
    Quaternion Rotation;
    Vector3 Scale;
};

/// Keys at rising times that, interpolated linearly, follow all three channels. What has no channel stays at rest.
/// Linear channels are kept exactly. The keys count against the context's limits.
std::vector<ResampledKey> ResampleBone(const BoneData& bone, const BoneChannels& channels, LoadContext& context);

/// Whether those keys can only approximate the channel.
bool HasJumpsOrCurves(const ChannelData& channel);

}  // namespace maquette::formats::cnj
