#include "clips.hpp"

#include "modeling/curves.hpp"

// Each pose is a function of the phase, which goes from 0 to 1 over the clip. What hangs loose repeats the motion of
// what carries it a little later, and that lag is its follow-through.
namespace maquette::modeling::character {
namespace {

constexpr std::array<Side, 2> Sides{Side::Left, Side::Right};

/// Sends a wave along a chain of joints. `base` holds the first joint's angles.
void Ripple(Pose& pose, Joint first, Joint last, const Angles& base, const Angles& reach, float turns) {
    for (int link = 0; link <= last - first; ++link) {
        const float wave = Sin(turns - 0.13F * static_cast<float>(link));
        const Angles rest = link == 0 ? base : Angles{};
        pose.Turn(static_cast<Joint>(first + link),
                  {rest.Pitch + reach.Pitch * wave, rest.Yaw + reach.Yaw * wave, rest.Roll + reach.Roll * wave});
    }
}

/// Makes the head taller by `amount`, keeping its volume.
void StretchHead(Pose& pose, float amount) {
    const float girth = 1 / std::sqrt(1 + amount);
    pose.Scales[Head] = {girth, 1 + amount, girth};
}

/// Where an ankle is when the foot stands flat, `spread` further out than at rest.
Vector3 GetStance(Side side, float spread) {
    return GetJoint(OnSide(side, LeftFoot)).Position + Vector3(side == Side::Left ? spread : -spread, 0, 0);
}

/// Breathes, shifts its weight, looks to each side, blinks and flicks an ear.
Pose GetIdlePose(float phase) {
    Pose pose;
    const auto look = [](float at) { return Hold(0.17F, 0.36F, 0.1F, at) - Hold(0.58F, 0.78F, 0.12F, at); };
    const float breath = Sin(2 * phase);
    pose.Moves[Hips] = {0.014F * Sin(phase), -0.012F + 0.004F * breath, 0};
    pose.Turn(Hips, {.Yaw = 4 * look(phase - 0.04F), .Roll = 2.5F * Sin(phase)});
    pose.Turn(Chest, {-2 * breath, 6 * look(phase - 0.02F), -4 * Sin(phase - 0.04F)});
    pose.Turn(Head, {-3 + 2 * Sin(2 * phase - 0.15F), 16 * look(phase), -7 * look(phase - 0.03F)});
    for (const Side side : Sides) {
        const float flick = side == Side::Left ? Hold(0.3F, 0.34F, 0.03F, phase) * Sin(14 * phase) : 0;
        pose.Turn(LeftEar, {.Pitch = 3 * Sin(2 * phase - 0.3F), .Roll = 16 * flick}, side);
        pose.Turn(LeftArm, {.Pitch = -6, .Roll = -17 + 3 * Sin(2 * phase - 0.1F)}, side);
        pose.Turn(LeftForearm, {-14, -20, -8 + 3 * Sin(2 * phase - 0.2F)}, side);
        pose.PlaceFoot(side, GetStance(side, 0.012F), 0);
    }
    Ripple(pose, Tail1, Tail4, {.Pitch = -8, .Yaw = 30}, {.Yaw = 14, .Roll = 4}, phase);
    Ripple(pose, Scarf1, Scarf3, {}, {.Pitch = 4, .Roll = 3}, 2 * phase);
    pose.Face[Squint] = Hold(0.47F, 0.485F, 0.02F, phase) + Hold(0.9F, 0.915F, 0.02F, phase);
    return pose;
}

/// One leg and the arm beside it. The foot lands at stride 0.
void PoseRunningSide(Pose& pose, Side side, float stride) {
    constexpr float contact = 0.32F;
    constexpr float front = 0.085F;
    constexpr float back = -0.11F;
    stride -= std::floor(stride);
    const float air = std::max(0.0F, (stride - contact) / (1 - contact));
    // On the ground the foot moves at a steady speed. In the air it kicks up behind, then reaches ahead.
    const float z = air > 0 ? Mix(back, front, Ease(0, 1, air)) - 0.11F * Sin(air) : Mix(front, back, stride / contact);
    const float push = Ease(0.15F, 0.5F, stride) * Ease(0.8F, 0.5F, stride);
    const float lift = 0.035F * std::sin(Pi * air) + 0.065F * (push + Hold(0.8F, 0.82F, 0.18F, stride));
    pose.PlaceFoot(side, GetStance(side, 0.01F) + Vector3(0, lift, z),
                   95 * push - 35 * Hold(0.87F, 0.9F, 0.1F, stride));

    const float swing = Cos(stride + 0.1F);
    pose.Turn(LeftArm, {.Pitch = 32 * swing, .Yaw = 10 + 34 * swing, .Roll = 12}, side);
    pose.Turn(LeftForearm, {.Pitch = -30 + 15 * Cos(stride), .Yaw = -40 + 10 * Cos(stride)}, side);
    pose.Turn(LeftEar, {.Pitch = -14 + 15 * Sin(2 * stride - 0.75F), .Roll = 8 * Sin(2 * stride - 0.8F)}, side);
}

/// Four strides, over which it glances to its left and laughs.
Pose GetRunPose(float phase) {
    Pose pose;
    const float stride = 4 * phase;
    const float bounce = -Cos(2 * stride - 0.3F);
    pose.Moves[Hips] = {0.01F * Sin(stride + 0.1F), 0.012F + 0.034F * bounce, 0};
    pose.Turn(Hips, {13, -9 * Cos(stride + 0.1F), 4 * Sin(stride + 0.1F)});
    pose.Turn(Chest, {3 - 3 * bounce, 18 * Cos(stride + 0.1F), -6 * Sin(stride + 0.05F)});
    pose.Turn(Head, {-17 + 4 * Cos(2 * stride - 0.55F), -7 * Cos(stride + 0.1F) + 20 * Hold(0.25F, 0.75F, 0.2F, phase),
                     4 * Sin(stride - 0.1F) + 5 * Cos(phase)});
    StretchHead(pose, 0.03F * Sin(2 * stride - 0.35F));
    PoseRunningSide(pose, Side::Left, stride);
    PoseRunningSide(pose, Side::Right, stride + 0.5F);
    Ripple(pose, Tail1, Tail4, {.Pitch = -12}, {.Yaw = 13}, stride);
    Pose bob;
    Ripple(bob, Tail1, Tail4, {}, {.Pitch = 8}, 2 * stride + 0.1F);
    for (const Joint joint : {Tail1, Tail2, Tail3, Tail4})
        pose.Rotations[joint] = pose.Rotations[joint] * bob.Rotations[joint];
    Ripple(pose, Scarf1, Scarf3, {.Pitch = 38, .Roll = 12}, {.Pitch = 16, .Roll = 8}, 2 * stride);
    pose.Face[Squint] = Hold(0.58F, 0.82F, 0.02F, phase);
    pose.Face[Grin] = Hold(0.22F, 0.88F, 0.06F, phase);
    return pose;
}

/// Waves its right paw, bobbing at the knees and leaning away from it.
Pose GetWavePose(float phase) {
    Pose pose;
    const float wave = 4 * phase;
    pose.Moves[Hips] = {0.012F + 0.012F * Sin(2 * phase), -0.018F + 0.013F * Cos(wave), 0};
    pose.Turn(Hips, {.Yaw = 5, .Roll = -3 + 2 * Sin(2 * phase)});
    pose.Turn(Chest, {-3, 6, -7 - 3 * Sin(2 * phase - 0.1F)});
    pose.Turn(Head, {-4 + 3 * Cos(wave - 0.65F), -9, -7 - 5 * Sin(2 * phase - 0.2F)});
    StretchHead(pose, 0.02F * Cos(wave + 0.1F));
    pose.Turn(LeftArm, {.Yaw = -22, .Roll = 52 + 7 * Sin(wave)}, Side::Right);
    pose.Moves[RightArm] = {-0.03F, -0.008F, 0.015F};
    pose.Turn(LeftForearm, {.Roll = 24 + 22 * Sin(wave - 0.12F)}, Side::Right);
    pose.Turn(LeftArm, {.Pitch = 8, .Roll = 3 + 5 * Cos(wave - 0.2F)});
    pose.Turn(LeftForearm, {.Yaw = -25, .Roll = -18 + 6 * Cos(wave - 0.35F)});
    for (const Side side : Sides) {
        pose.Turn(LeftEar, {.Pitch = 5 * Cos(wave - 0.8F), .Roll = 8 * Cos(wave - 0.3F)}, side);
        pose.PlaceFoot(side, GetStance(side, 0.02F), 0);
    }
    Ripple(pose, Tail1, Tail4, {.Pitch = -22, .Yaw = -62}, {.Yaw = 15, .Roll = 4}, 2 * phase);
    Ripple(pose, Scarf1, Scarf3, {.Roll = 12}, {.Pitch = 5, .Roll = 7}, wave);
    pose.Face[Squint] = Hold(0.55F, 0.85F, 0.03F, phase);
    pose.Face[Grin] = 1;
    return pose;
}

Clip Sample(std::string_view name, float duration, int frames, Pose (*getPose)(float)) {
    Clip clip{.Name = name, .Duration = duration};
    for (int frame = 0; frame <= frames; ++frame) {
        clip.Frames.push_back(getPose(static_cast<float>(frame % frames) / static_cast<float>(frames)));
    }
    return clip;
}

}  // namespace

std::vector<Clip> MakeClips() {
    return {Sample("Idle", 4, 120, GetIdlePose), Sample("Run", 2.2F, 96, GetRunPose),
            Sample("Wave", 2.4F, 72, GetWavePose)};
}

}  // namespace maquette::modeling::character
