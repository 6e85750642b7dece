#include "animate_workload.hpp"

#include <cmath>
#include <numbers>
#include <vector>

#include "harness.hpp"

namespace maquette::bench {
namespace {

constexpr int KeysPerSecond = 30;

/// A humanoid of 64 joints, depth first: spine, head and face, arms with five fingers of four joints, and legs.
std::vector<BoneData> MakeBones() {
    std::vector<BoneData> bones;
    const auto addChain = [&](int parent, int length) {
        for (int i = 0; i < length; ++i) {
            bones.push_back({.Parent = parent});
            parent = static_cast<int>(bones.size()) - 1;
        }
        return parent;
    };
    const int hips = addChain(-1, 1);
    const int chest = addChain(hips, 3);
    addChain(chest, 4);
    for (int side = 0; side < 2; ++side) {
        const int hand = addChain(chest, 4);
        for (int finger = 0; finger < 5; ++finger) addChain(hand, 4);
    }
    for (int side = 0; side < 2; ++side) addChain(hips, 4);
    return bones;
}

/// Each component swings about its rest value, at its own rate and phase.
ChannelData MakeChannel(ChannelKind kind, int joint, const SharedArray<float>& times, std::mt19937& random) {
    std::uniform_real_distribution<float> angles(0, 2 * std::numbers::pi_v<float>);
    const Vector3 phase{angles(random), angles(random), angles(random)};
    const Vector3 rate{2 + angles(random), 2 + angles(random), 2 + angles(random)};
    std::vector<float> values;
    for (const float time : times) {
        const Vector3 angle = phase + rate * time;
        const Vector3 swing{std::sin(angle.X), std::sin(angle.Y), std::sin(angle.Z)};
        if (kind == ChannelKind::Rotation) {
            const Vector3 axis = swing * 0.3F;
            values.insert(values.end(), {axis.X, axis.Y, axis.Z, std::sqrt(1 - axis.LengthSquared())});
        } else {
            const Vector3 value = swing * 0.05F + (kind == ChannelKind::Scale ? Vector3{1, 1, 1} : Vector3{0, 0.2F, 0});
            values.insert(values.end(), {value.X, value.Y, value.Z});
        }
    }
    return {.Kind = kind, .Target = joint, .Times = times, .Values = std::move(values)};
}

}  // namespace

ModelData MakeRig(std::mt19937& random) {
    ModelData model{.Bones = MakeBones()};
    Require(model.Bones.size() == JointCount, "the rig has the wrong number of joints");
    for (std::size_t index = 0; index < ClipCount; ++index) {
        std::vector<float> keyTimes;
        for (int key = 0; key <= ClipSeconds * KeysPerSecond; ++key) {
            keyTimes.push_back(static_cast<float>(key) / KeysPerSecond);
        }
        const SharedArray<float> times(std::move(keyTimes));
        ClipData clip{.Duration = ClipSeconds};
        for (int joint = 0; joint < static_cast<int>(JointCount); ++joint) {
            for (const ChannelKind kind : {ChannelKind::Translation, ChannelKind::Rotation, ChannelKind::Scale}) {
                clip.Channels.push_back(MakeChannel(kind, joint, times, random));
            }
        }
        model.Clips.push_back(std::move(clip));
    }
    return model;
}

}  // namespace maquette::bench
