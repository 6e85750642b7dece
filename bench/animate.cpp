// Sampling a clip and composing the hierarchy for a crowd, on one thread.

#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <random>
#include <span>
#include <vector>

#include "animate_glm.hpp"
#include "harness.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::bench {
namespace {

constexpr std::size_t CharacterCount = 1000;
constexpr std::size_t JointCount = 64;
constexpr std::size_t ClipCount = 8;
constexpr int ClipSeconds = 4;
constexpr int KeysPerSecond = 30;
/// A run is this many frames, 1/60 s apart when playing forward.
constexpr std::size_t FrameCount = 10;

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

ModelData MakeModel(std::mt19937& random) {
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

enum class Playback { Forward, Random };

/// A time for each character in each frame. Every character starts at a phase of its own.
std::vector<float> MakeTimes(Playback playback, std::mt19937& random) {
    std::uniform_real_distribution<float> anyTime(0, ClipSeconds);
    std::vector<float> times(FrameCount * CharacterCount);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const bool follows = playback == Playback::Forward && i >= CharacterCount;
        times[i] = follows ? std::fmod(times[i - CharacterCount] + 1.0F / 60, float{ClipSeconds}) : anyTime(random);
    }
    return times;
}

class Crowd {
public:
    Crowd(const ModelData& model, std::vector<float> times)
        : times_(std::move(times)),
          animations_(model),
          absolute_(CharacterCount * JointCount),
          peer_(model, CharacterCount) {}

    void RunOurs() {
        ForEachCharacter([&](std::size_t character, std::size_t clip, float seconds) {
            animations_.GetClips()[clip].Sample(seconds, pose_);
            animations_.GetSkeleton().Compose(pose_, std::span(absolute_).subspan(character * JointCount, JointCount));
        });
    }

    void RunPeer() {
        ForEachCharacter(
            [&](std::size_t character, std::size_t clip, float seconds) { peer_.Animate(character, clip, seconds); });
    }

    void Check() const {
        for (std::size_t i = 0; i < absolute_.size(); ++i) {
            const AffineMatrix& ours = absolute_[i];
            const AffineMatrix theirs = AffineMatrix::FromMatrix(peer_.GetAbsolute(i / JointCount, i % JointCount));
            const float error =
                (ours.X - theirs.X).Length() + (ours.Y - theirs.Y).Length() + (ours.Z - theirs.Z).Length();
            Require(error < 2e-5F, fmt::format("joint {} of character {} differs from GLM's by {}", i % JointCount,
                                               i / JointCount, error));
        }
    }

private:
    template <class Animate>
    void ForEachCharacter(const Animate& animate) const {
        for (std::size_t frame = 0; frame < FrameCount; ++frame) {
            for (std::size_t character = 0; character < CharacterCount; ++character) {
                animate(character, character % ClipCount, times_[frame * CharacterCount + character]);
            }
        }
    }

    std::vector<float> times_;
    AnimationSet animations_;
    Pose pose_;
    std::vector<AffineMatrix> absolute_;
    GlmCrowd peer_;
};

Comparison Prepare(Playback playback) {
    std::mt19937 random(1);
    const ModelData model = MakeModel(random);
    const auto crowd = std::make_shared<Crowd>(model, MakeTimes(playback, random));
    return {.Ours = {.Run = [crowd] { crowd->RunOurs(); }},
            .Peers = {{"GLM", [crowd] { crowd->RunPeer(); }}},
            .Check = [crowd] { crowd->Check(); },
            .Runs = 25,
            .Frames = FrameCount};
}

}  // namespace

void AddAnimationBenchmarks(Suite& suite) {
    suite.Benchmarks.push_back({"animate_forward", [](const Setting&) { return Prepare(Playback::Forward); }, 6.5});
    suite.Benchmarks.push_back({"animate_random", [](const Setting&) { return Prepare(Playback::Random); }, 6.5});
}

}  // namespace maquette::bench
