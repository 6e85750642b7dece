#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace maquette {

struct PlayOptions {
    /// Seconds over which the clip takes over from what shows now, whatever the speed.
    float FadeIn = 0;
    /// Seconds of the clip for each second advanced. It may be 0, or negative to play backwards.
    float Speed = 1;
    /// Seconds into the clip, wrapped if it loops and clamped if not. To play once backwards, start at the duration.
    float StartTime = 0;
    /// Without it the clip holds at its end.
    bool Loop = true;
    /// Starts at the phase of what the layer plays now, and not at StartTime, so that two gaits stay in step.
    bool KeepPhase = false;
    /// 0, or what Animator::AddLayer returned.
    int Layer = 0;
};

/// One clip of a blend.
struct WeightedClip {
    std::variant<int, std::string> Clip;  ///< Its index or its name.
    float Weight = 1;                     ///< 0 or more. Only its ratio to the others counts.
};

/// One entry of a layer's mask.
struct MaskedBone {
    std::variant<int, std::string> Bone;  ///< Its index or its name.
    float Weight = 1;                     ///< From 0 to 1.
    bool Descendants = true;              ///< Whether they get the same weight.
};

enum class LayerMode : std::uint8_t {
    Replace,           ///< What a clip animates replaces what the layers beneath give. The rest shows through.
    Additive,          ///< A clip's difference from its own first frame is added to them.
    AdditiveFromRest,  ///< A clip's difference from the rest pose is added to them.
};

struct LayerOptions {
    /// The bones that the layer may move; empty means all. Later entries win over earlier ones. It does not limit
    /// morph weights or animated properties.
    std::vector<MaskedBone> Mask;
    LayerMode Mode = LayerMode::Replace;
    float Weight = 1;  ///< From 0 to 1.
};

/// What is taken as root motion, besides movement across the model's XZ plane.
struct RootMotionOptions {
    bool Vertical = false;  ///< Movement along +Y, for climbing. Without it a jump or a bob stays in the pose.
    bool Turn = false;      ///< Rotation about +Y.
};

}  // namespace maquette
