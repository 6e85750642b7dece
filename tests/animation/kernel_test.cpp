// Holds each kernel to the plain reference, on random rigs and on each instruction set that this machine runs.

#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "animation/clip_facts.hpp"
#include "animation/kernels.hpp"
#include "animation/reference.hpp"
#include "maquette/animation/animation_set.hpp"

namespace maquette::test {
namespace {

constexpr float ClipSeconds = 2;
/// A few roundings of a float, at the size of the values below.
constexpr double PoseTolerance = 2e-6;
constexpr double MatrixTolerance = 2e-5;

/// Random models with every kind of channel, timeline and bone.
class RigMaker {
public:
    explicit RigMaker(std::uint32_t seed) : random_(seed) {}

    float Between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random_); }
    int Below(int end) { return std::uniform_int_distribution<int>(0, end - 1)(random_); }
    bool OneIn(int count) { return Below(count) == 0; }

    Matrix MakeShear() {
        const std::vector<float> v = MakeValues(12, 0.7F);
        return {v[0], v[1], v[2], 0, v[3], v[4], v[5], 0, v[6], v[7], v[8], 0, v[9], v[10], v[11], 1};
    }

    ModelData MakeModel(int boneCount, int clipCount) {
        ModelData model;
        for (int index = 0; index < boneCount; ++index) {
            const std::vector<float> v = MakeValues(10, 1);
            model.Bones.push_back({.Parent = OneIn(2) ? index - 1 : Below(index + 1) - 1,
                                   .Translation = {v[0], v[1], v[2]},
                                   .Rotation = {v[3], v[4], v[5], v[6]},
                                   .Scale = {v[7], v[8], v[9]}});
            if (OneIn(8)) model.Bones.back().ExactTransform = MakeShear();
        }
        for (int count = Below(4); count > 0; --count) {
            model.Meshes.push_back({.MorphWeights = MakeValues(static_cast<std::size_t>(OneIn(2) ? 3 : Below(40)), 1)});
        }
        for (int count = clipCount; count > 0; --count) model.Clips.push_back(MakeClip(model));
        return model;
    }

    /// Often exactly on a key, and sometimes outside the clip.
    float PickTime(const ClipData& clip) {
        if (clip.Channels.empty() || OneIn(2)) return Between(-0.2F, ClipSeconds + 0.2F);
        const SharedArray<float>& times = Pick(clip.Channels).Times;
        return Pick(times);
    }

private:
    template <class Items>
    auto Pick(const Items& items) -> decltype(items[0]) {
        return items[static_cast<std::size_t>(Below(static_cast<int>(items.size())))];
    }

    std::vector<float> MakeValues(std::size_t count, float size) {
        std::vector<float> values(count);
        for (float& value : values) value = Between(-size, size);
        return values;
    }

    /// Evenly spaced, or uneven with jumps.
    std::vector<float> MakeTimes() {
        const int keys = 1 + Below(OneIn(4) ? 24 : 12);
        const bool isEven = OneIn(2);
        std::vector<float> times;
        for (int key = 0; key < keys; ++key) {
            const float uneven = key > 0 && OneIn(5) ? times.back() : Between(0, ClipSeconds);
            times.push_back(isEven ? ClipSeconds * static_cast<float>(key) / static_cast<float>(keys) : uneven);
        }
        std::sort(times.begin(), times.end());
        return times;
    }

    /// Keys scatter by `spread` about one value. A spline's rotations stay away from zero, where nothing is precise.
    std::vector<float> MakeKeys(const ChannelData& channel, std::size_t components, float spread) {
        const bool isCubic = channel.Interpolation == Interpolation::CubicSpline;
        const bool isRotation = channel.Kind == ChannelKind::Rotation;
        std::vector<float> centre = MakeValues(components, 0.5F);
        if (isRotation && isCubic) centre[3] = 2;
        std::vector<float> values;
        for (std::size_t row = 0; row < channel.Times.size() * (isCubic ? 3 : 1); ++row) {
            const bool isTangent = isCubic && row % 3 != 1;
            const float sign = isRotation && !isCubic && spread > 0 && OneIn(3) ? -1.0F : 1.0F;
            for (const float value : centre)
                values.push_back(sign * ((isTangent ? 0 : value) + Between(-spread, spread)));
        }
        return values;
    }

    /// As a file's normalised integers are read. With an odd number of bits they are signed.
    static std::vector<float> Quantise(std::span<const float> values, int bits) {
        const auto divisor = static_cast<float>((1 << bits) - 1);
        std::vector<float> rounded;
        rounded.reserve(values.size());
        for (const float value : values) {
            rounded.push_back(std::round((bits % 2 == 1 ? value : std::abs(value)) / 3 * divisor) / divisor);
        }
        return rounded;
    }

    /// A dense clip fills whole vectors with neighbouring bones, and a sparse one scatters them over many timelines.
    ClipData MakeClip(const ModelData& model) {
        const bool isDense = OneIn(2);
        std::vector<SharedArray<float>> timelines;
        for (int count = isDense ? 1 : 1 + Below(20); count > 0; --count) timelines.emplace_back(MakeTimes());
        const auto usualInterpolation = static_cast<Interpolation>(Below(3));
        const float usualSpread = Pick(std::vector{0.01F, 0.1F, 0.9F});
        const int bits = OneIn(2) ? 0 : Pick(std::vector{7, 8, 15, 16});
        const bool isWhole = isDense && OneIn(2);

        ClipData clip{.Duration = ClipSeconds};
        const auto add = [&](ChannelKind kind, std::size_t target, std::size_t components) {
            if (!isWhole && OneIn(isDense ? 60 : 3)) return;
            ChannelData channel{kind, isDense ? usualInterpolation : static_cast<Interpolation>(Below(3)),
                                static_cast<int>(target), Pick(timelines)};
            channel.Values = MakeKeys(channel, components, !isDense && OneIn(6) ? 0 : usualSpread);
            if (bits > 0 && (kind == ChannelKind::Rotation || kind == ChannelKind::MorphWeights)) {
                channel.Values = Quantise(channel.Values, bits);
            }
            if (!isDense && !clip.Channels.empty()) {
                const ChannelData& other = OneIn(2) ? clip.Channels.back() : Pick(clip.Channels);
                const std::size_t rows =
                    other.Times.size() * (other.Interpolation == Interpolation::CubicSpline ? 3 : 1);
                if (other.Kind == kind && other.Values.size() == rows * components) {
                    channel = {kind, other.Interpolation, channel.Target, other.Times, other.Values};
                }
            }
            clip.Channels.push_back(channel);
        };
        for (std::size_t bone = 0; bone < model.Bones.size(); ++bone) {
            add(ChannelKind::Translation, bone, 3);
            add(ChannelKind::Rotation, bone, 4);
            add(ChannelKind::Scale, bone, 3);
        }
        for (std::size_t mesh = 0; mesh < model.Meshes.size(); ++mesh) {
            add(ChannelKind::MorphWeights, mesh, model.Meshes[mesh].MorphWeights.size());
        }
        std::shuffle(clip.Channels.begin(), clip.Channels.end(), random_);
        return clip;
    }

    std::mt19937 random_;
};

/// Runs a check with the kernels of each instruction set in turn.
template <class Check>
void OnEachInstructionSet(const Check& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

/// Calls `property(maker, model)` on random models of up to 80 bones. It fails by gtest's assertions.
template <class Property>
void ForRandomModels(int clipCount, const Property& property) {
    EXPECT_TRUE(rc::check([&] {
        RigMaker maker(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())));
        property(maker, maker.MakeModel(1 + maker.Below(80), clipCount));
        RC_ASSERT(!testing::Test::HasFailure());
    }));
}

void ExpectComposesAs(const Skeleton& skeleton, const Pose& pose, const std::vector<Matrix>& expected) {
    std::vector<AffineMatrix> absolute(expected.size());
    skeleton.Compose(pose, absolute);
    for (std::size_t bone = 0; bone < expected.size(); ++bone) {
        ASSERT_LT(GetDistance(absolute[bone], expected[bone]), MatrixTolerance) << "bone " << bone;
    }
}

void ExpectSamplesAndComposesRight(const ModelData& model, const AnimationSet& animations, float seconds, Pose& pose) {
    ReferencePose expected(model);
    expected.Apply(model.Clips[0], seconds);
    const std::vector<Matrix> absolute = expected.Compose(model);
    OnEachInstructionSet([&] {
        animations.GetClips()[0].Sample(seconds, pose);
        EXPECT_LT(expected.GetDistance(pose), PoseTolerance) << "at " << seconds;
        ExpectComposesAs(animations.GetSkeleton(), pose, absolute);
    });
}

TEST(AnimationKernels, SamplingAndComposingMatchTheReferenceAtTimesInAnyOrder) {
    Pose pose;
    ForRandomModels(1, [&](RigMaker& maker, const ModelData& model) {
        const AnimationSet animations(model);
        for (int i = 0; i < 4; ++i)
            ExpectSamplesAndComposesRight(model, animations, maker.PickTime(model.Clips[0]), pose);
    });
}

TEST(AnimationKernels, BlendingMatchesTheReference) {
    ForRandomModels(2, [](RigMaker& maker, const ModelData& model) {
        const AnimationSet animations(model);
        const float seconds = maker.Between(0, ClipSeconds);
        const float amount = std::clamp(maker.Between(-0.1F, 1.1F), 0.0F, 1.0F);
        ReferencePose expected(model);
        ReferencePose expectedOther(model);
        expected.Apply(model.Clips[0], seconds);
        expectedOther.Apply(model.Clips[1], seconds);
        expected.Blend(expectedOther, amount);
        const std::vector<Matrix> absolute = expected.Compose(model);
        OnEachInstructionSet([&] {
            Pose pose;
            Pose other;
            animations.GetClips()[0].Sample(seconds, pose);
            animations.GetClips()[1].Sample(seconds, other);
            pose.Blend(other, amount);
            EXPECT_LT(expected.GetDistance(pose), PoseTolerance);
            ExpectComposesAs(animations.GetSkeleton(), pose, absolute);
        });
    });
}

TEST(AnimationKernels, MaskedBlendingMovesEachBoneByItsOwnAmount) {
    ForRandomModels(2, [](RigMaker& maker, const ModelData& model) {
        const AnimationSet animations(model);
        const float seconds = maker.Between(0, ClipSeconds);
        const float amount = maker.Between(0, 1);
        ReferencePose from(model);
        ReferencePose to(model);
        from.Apply(model.Clips[0], seconds);
        to.Apply(model.Clips[1], seconds);
        ReferencePose expected = from;
        expected.Blend(to, amount);
        std::vector<float> mask(PoseLayout::GetStride(animations.GetSkeleton().GetRestPose()));
        for (std::size_t bone = 0; bone < model.Bones.size(); ++bone) {
            mask[bone] = std::clamp(maker.Between(-0.5F, 1.5F), 0.0F, 1.0F);
            ReferencePose one = from;
            one.Blend(to, amount * mask[bone]);
            expected.Bones[bone] = one.Bones[bone];
        }
        OnEachInstructionSet([&] {
            Pose pose;
            Pose other;
            animations.GetClips()[0].Sample(seconds, pose);
            animations.GetClips()[1].Sample(seconds, other);
            animation_kernels::BlendMasked(pose, other, amount, mask.data());
            EXPECT_LT(expected.GetDistance(pose), PoseTolerance);
        });
    });
}

TEST(AnimationKernels, AddingADifferenceMatchesVectorAndQuaternionArithmetic) {
    ForRandomModels(3, [](RigMaker& maker, const ModelData& model) {
        const AnimationSet animations(model);
        std::array<Pose, 3> poses;
        for (std::size_t i = 0; i < 3; ++i) animations.GetClips()[i].Sample(maker.Between(0, ClipSeconds), poses[i]);
        const Pose &base = poses[0], &plus = poses[1], &minus = poses[2];
        OnEachInstructionSet([&] {
            Pose sum = base;
            animation_kernels::AddDifference(sum, plus, minus);
            for (int bone = 0; bone < base.GetBoneCount(); ++bone) {
                ASSERT_EQ(sum.GetTranslation(bone),
                          base.GetTranslation(bone) + (plus.GetTranslation(bone) - minus.GetTranslation(bone)));
                ASSERT_EQ(sum.GetScale(bone), base.GetScale(bone) + (plus.GetScale(bone) - minus.GetScale(bone)));
                const Quaternion turned =
                    base.GetRotation(bone) * Quaternion::Conjugate(minus.GetRotation(bone)) * plus.GetRotation(bone);
                ASSERT_LT((sum.GetRotation(bone) - turned).Length(), PoseTolerance);
            }
            for (std::size_t i = 0; i < base.GetMorphWeights().size(); ++i) {
                ASSERT_EQ(sum.GetMorphWeights()[i],
                          base.GetMorphWeights()[i] + (plus.GetMorphWeights()[i] - minus.GetMorphWeights()[i]));
            }
        });
    });
}

TEST(AnimationKernels, SkinnedBoundsMatchTheMovedCorners) {
    ForRandomModels(0, [](RigMaker& maker, const ModelData& model) {
        const auto makeBox = [&] {
            const Matrix m = maker.MakeShear();
            const Vector3 one{m.M11, m.M12, m.M13}, other{m.M21, m.M22, m.M23};
            return BoundingBox{Vector3::Min(one, other), Vector3::Max(one, other)};
        };
        std::vector<AffineMatrix> palette(model.Bones.size());
        for (AffineMatrix& matrix : palette) matrix = AffineMatrix::FromMatrix(maker.MakeShear());
        const BoundingBox reach = makeBox();
        std::vector<animation_kernels::JointBox> boxes(static_cast<std::size_t>(1 + maker.Below(20)));
        std::vector<Vector3> corners;
        for (auto& [box, joint] : boxes) {
            box = makeBox();
            joint = static_cast<std::size_t>(maker.Below(static_cast<int>(palette.size())));
            for (const Vector3& corner : BoundingBox{box.Min + reach.Min, box.Max + reach.Max}.GetCorners()) {
                corners.push_back(palette[joint].Transform(corner));
            }
        }
        const BoundingBox expected = BoundingBox::CreateFromPoints(corners);
        OnEachInstructionSet([&] {
            const BoundingBox bounds = animation_kernels::BoundJoints(boxes, reach, palette.data());
            EXPECT_LT(Vector3::Distance(bounds.Min, expected.Min), PoseTolerance);
            EXPECT_LT(Vector3::Distance(bounds.Max, expected.Max), PoseTolerance);
        });
    });
}

TEST(ClipFacts, AgreeWithSampledPoses) {
    ForRandomModels(1, [](RigMaker& maker, const ModelData& model) {
        const Skeleton skeleton(model);
        const PackedClip clip = PackClip(model.Clips[0], skeleton, {});
        const detail::ClipFacts facts(clip, skeleton.GetRestPose());
        const float seconds = maker.Between(0, ClipSeconds);
        Pose pose;
        animation_kernels::Sample(clip, seconds, skeleton.GetRestPose(), pose);
        const auto expectSlot = [&](std::size_t slot, float value) {
            EXPECT_NEAR(facts.Sample(slot, seconds), value, PoseTolerance);
            EXPECT_GE(value, facts.GetRange(slot).Low - PoseTolerance);
            EXPECT_LE(value, facts.GetRange(slot).High + PoseTolerance);
        };
        for (int bone = 0; bone < skeleton.GetBoneCount(); ++bone) {
            EXPECT_LT(Vector3::Distance(facts.SampleTranslation(bone, seconds), pose.GetTranslation(bone)), 1e-5);
            EXPECT_GT(std::abs(Quaternion::Dot(facts.SampleRotation(bone, seconds), pose.GetRotation(bone))), 0.9999);
            expectSlot(facts.GetSlot(PoseLayout::Translation, bone), pose.GetTranslation(bone).X);
            expectSlot(facts.GetSlot(PoseLayout::Scale + 2, bone), pose.GetScale(bone).Z);
        }
        for (std::size_t i = 0; i < pose.GetMorphWeights().size(); ++i) {
            expectSlot(facts.GetScalarSlot(i), pose.GetMorphWeights()[i]);
        }
    });
}

TEST(AnimationKernels, PalettesMatchMatrixProducts) {
    ForRandomModels(0, [](RigMaker& maker, const ModelData& model) {
        const Skeleton skeleton(model);
        const std::vector<Matrix> absolute = ReferencePose(model).Compose(model);
        std::vector<int> joints;
        std::vector<Matrix> inverseBinds;
        for (int count = maker.Below(40); count > 0; --count) {
            joints.push_back(maker.Below(skeleton.GetBoneCount()));
            inverseBinds.push_back(maker.MakeShear());
        }
        const Skin skin({.Joints = joints, .InverseBindMatrices = inverseBinds});
        OnEachInstructionSet([&] {
            std::vector<AffineMatrix> palette(joints.size());
            skin.ComputePalette(skeleton.GetRestTransforms(), palette);
            for (std::size_t i = 0; i < joints.size(); ++i) {
                const Matrix expected = inverseBinds[i] * absolute[static_cast<std::size_t>(joints[i])];
                ASSERT_LT(GetDistance(palette[i], expected), MatrixTolerance);
            }
        });
    });
}

TEST(AnimationKernels, RotationsKeepAnEvenPaceOverEveryAngleUpToAHalfTurn) {
    for (int degrees = 1; degrees <= 180; ++degrees) {
        const double half = (degrees - 0.001) * std::numbers::pi / 360;
        const ModelData model{.Bones = {{}},
                              .Clips = {{"",
                                         1,
                                         {MakeChannel(ChannelKind::Rotation, 0, {0, 1},
                                                      {0, 0, 0, 1, 0, 0, static_cast<float>(std::sin(half)),
                                                       static_cast<float>(std::cos(half))})}}}};
        const AnimationSet animations(model);
        OnEachInstructionSet([&] {
            Pose pose;
            for (const float seconds : {0.1F, 0.3F, 0.5F, 0.8F}) {
                animations.GetClips()[0].Sample(seconds, pose);
                EXPECT_NEAR(pose.GetRotation(0).Z, std::sin(half * seconds), 5e-7) << degrees;
                EXPECT_NEAR(pose.GetRotation(0).W, std::cos(half * seconds), 5e-7) << degrees;
            }
        });
    }
}

TEST(AnimationKernels, RotationsOfNoLengthBecomeTheIdentity) {
    const std::vector<float> throughZero{0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0};
    const AnimationSet animations(
        ModelData{.Bones = {{}, {}, {.Rotation = {0, 0, 0, 0}}},
                  .Clips = {{"",
                             1,
                             {MakeChannel(ChannelKind::Rotation, 0, {0, 1}, throughZero, Interpolation::CubicSpline),
                              MakeChannel(ChannelKind::Rotation, 1, {0, 1}, {0, 0, 0, 0, 0, 0, 0, 2})}}}});
    OnEachInstructionSet([&] {
        Pose pose;
        animations.GetClips()[0].Sample(0.5F, pose);
        for (int bone = 0; bone < 3; ++bone) EXPECT_EQ(pose.GetRotation(bone), Quaternion::Identity) << bone;
    });
}

TEST(AnimationKernels, RigsOfOneBoneAndOfNineHundredMatchTheReference) {
    Pose pose;
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        RigMaker maker(seed);
        const ModelData model = maker.MakeModel(seed % 2 == 0 ? 900 : 1, 1);
        ExpectSamplesAndComposesRight(model, AnimationSet(model), 0.7F, pose);
    }
}

TEST(AnimationKernels, AChainOfAHundredThousandBonesReachesItsTip) {
    constexpr int length = 100'000;
    const ChannelData rise = MakeChannel(ChannelKind::Translation, 0, {0, 1}, {0, 0, 0, 0, 4, 0});
    ModelData model{.Clips = {{"", 1}}};
    for (int bone = 0; bone < length; ++bone) {
        model.Bones.push_back({.Parent = bone - 1, .Translation = {1, 0, 0}});
        if (bone % 2 == 0)
            model.Clips[0].Channels.push_back({rise.Kind, rise.Interpolation, bone, rise.Times, rise.Values});
    }
    const AnimationSet animations(model);
    EXPECT_EQ(animations.GetSkeleton().GetRestTransforms().back().Transform(Vector3::Zero), Vector3(length, 0, 0));
    OnEachInstructionSet([&] {
        Pose pose;
        std::vector<AffineMatrix> absolute(length);
        animations.GetClips()[0].Sample(0.25F, pose);
        animations.GetSkeleton().Compose(pose, absolute);
        EXPECT_EQ(absolute.back().Transform(Vector3::Zero), Vector3(50'000, 50'000, 0));
    });
}

}  // namespace
}  // namespace maquette::test
