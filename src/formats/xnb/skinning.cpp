#include "formats/xnb/skinning.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

#include "asset/array_scans.hpp"
#include "formats/xnb/influences.hpp"
#include "formats/xnb/skeleton.hpp"

namespace maquette::formats::xnb {
namespace {

float ToSeconds(std::int64_t ticks) { return static_cast<float>(static_cast<double>(ticks) / 1e7); }

void CheckSkeleton(const LoadContext& context, const StoredAnimations& animations) {
    const std::size_t count = animations.Parents.size();
    if (animations.BindPose.size() != count || animations.InverseBindPose.size() != count) {
        context.Fail("xnb-invalid", {"skeleton"}, "it has {} joints, but {} bind matrices and {} inverses", count,
                     animations.BindPose.size(), animations.InverseBindPose.size());
    }
    for (std::size_t joint = 0; joint < count; ++joint) {
        if (std::cmp_less(animations.Parents[joint], joint)) continue;
        context.Fail("xnb-invalid", At("joints", joint), "its parent, {}, is not an earlier joint",
                     animations.Parents[joint]);
    }
}

/// A value that never changes keeps one key, and then costs nothing to sample.
template <class Value>
ChannelData MakeSteps(ChannelKind kind, int bone, const SharedArray<float>& times, const std::vector<Value>& values) {
    using Floats = std::array<float, sizeof(Value) / sizeof(float)>;
    const auto isFirst = [&](const Value& value) {
        return std::ranges::equal(std::bit_cast<Floats>(value), std::bit_cast<Floats>(values[0]),
                                  [](float a, float b) { return std::abs(a - b) <= 1e-6F * std::abs(b); });
    };
    const std::size_t count = std::ranges::all_of(values, isFirst) ? 1 : values.size();
    std::vector<float> floats(count * std::tuple_size_v<Floats>);
    std::memcpy(floats.data(), values.data(), count * sizeof(Value));
    return {kind, Interpolation::Step, bone, times.Slice(0, count), std::move(floats)};
}

/// Builds a clip that plays as the sample's does: from the bind pose, each key taking over as its time comes.
class ClipBuilder {
public:
    ClipBuilder(LoadContext& context, const StoredAnimations& animations, std::span<const PlacedJoint> joints,
                const Place& place)
        : context_(context), animations_(animations), joints_(joints), place_(place) {}

    ClipData Build(const StoredClip& stored) {
        std::vector<const StoredKey*> keys;
        keys.reserve(stored.Keys.size());
        for (const StoredKey& key : stored.Keys) {
            if (key.Joint >= 0 && std::cmp_less(key.Joint, joints_.size())) keys.push_back(&key);
        }
        std::ranges::stable_sort(keys, {}, &StoredKey::Joint);
        ClipData clip{stored.Name, std::max(ToSeconds(stored.Ticks), 0.0F)};
        for (auto first = keys.begin(); first != keys.end();) {
            const auto last = std::ranges::upper_bound(first, keys.end(), (*first)->Joint, {}, &StoredKey::Joint);
            AddJoint({first, last}, clip);
            first = last;
        }

        if (keys.size() != stored.Keys.size()) {
            context_.Warn("channel-dropped", place_, "{} keys name no joint, and are left out",
                          stored.Keys.size() - keys.size());
        }
        if (unordered_ > 0) {
            context_.Warn("times-unordered", place_, "{} keys are earlier than the one before, and were moved up to it",
                          unordered_);
        }
        if (sheared_ > 0) {
            context_.Warn("channel-repaired", place_,
                          "{} keys shear; each is the nearest scale, rotation and translation", sheared_);
        }
        return clip;
    }

private:
    void AddJoint(std::span<const StoredKey* const> keys, ClipData& clip) {
        const auto index = static_cast<std::size_t>(keys[0]->Joint);
        const PlacedJoint& joint = joints_[index];
        context_.Spend(3, sizeof(ChannelData), place_);
        std::vector<float> times;
        std::vector<Vector3> translations;
        std::vector<Quaternion> rotations;
        std::vector<Vector3> scales;
        const auto add = [&](float time, const Matrix& stored) {
            const Matrix transform = joint.Correction ? stored * *joint.Correction : stored;
            if (!transform.Decompose(scales.emplace_back(), rotations.emplace_back(), translations.emplace_back())) {
                if (!scans::AreFinite(std::as_bytes(std::span(&transform, 1)))) {
                    context_.Fail("not-finite", place_, "a key of joint {} holds an infinity or a NaN", index);
                }
                ++sheared_;
            }
            times.push_back(time);
        };

        if (keys[0]->Ticks > 0) add(0, animations_.BindPose[index]);
        std::int64_t latest = 0;
        for (const StoredKey* key : keys) {
            unordered_ += key->Ticks < latest ? 1 : 0;
            latest = std::max(latest, key->Ticks);
            add(ToSeconds(latest), key->Transform);
        }
        const SharedArray<float> sharedTimes(std::move(times));
        clip.Channels.push_back(MakeSteps(ChannelKind::Translation, joint.Bone, sharedTimes, translations));
        clip.Channels.push_back(MakeSteps(ChannelKind::Rotation, joint.Bone, sharedTimes, rotations));
        clip.Channels.push_back(MakeSteps(ChannelKind::Scale, joint.Bone, sharedTimes, scales));
    }

    LoadContext& context_;
    const StoredAnimations& animations_;
    std::span<const PlacedJoint> joints_;
    Place place_;
    std::size_t unordered_ = 0;
    std::size_t sheared_ = 0;
};

void BindMeshes(LoadContext& context, ModelData& model) {
    const auto isWeighted = [&model](const PartData& part) {
        return HasInfluences(model.VertexSets[static_cast<std::size_t>(part.Vertices)]);
    };
    std::vector<bool> isRepaired(model.VertexSets.size());
    for (std::size_t index = 0; index < model.Meshes.size(); ++index) {
        MeshData& mesh = model.Meshes[index];
        const auto parts = std::span(model.Parts).subspan(mesh.FirstPart, mesh.PartCount);
        if (std::ranges::none_of(parts, isWeighted)) continue;
        if (!std::ranges::all_of(parts, isWeighted)) {
            context.Warn("skin-without-joints", At("meshes", index),
                         "only some of its parts have weights, so it follows its bone");
            continue;
        }
        for (const PartData& part : parts) {
            const auto set = static_cast<std::size_t>(part.Vertices);
            if (!isRepaired[set])
                RepairInfluences(context, model.VertexSets[set], model.Skins[0].Joints.size(), At("meshes", index));
            isRepaired[set] = true;
        }
        if (mesh.HasParentBone && mesh.Bone != model.Root) mesh.VisibilityBone = mesh.Bone;
        mesh.Skin = 0;
        mesh.Bone = model.Root;
        mesh.HasParentBone = true;
    }
}

}  // namespace

void AddSkinning(LoadContext& context, StoredAnimations animations, ModelData& model) {
    CheckSkeleton(context, animations);
    std::vector<PlacedJoint> joints;
    if (!animations.Parents.empty()) {
        joints = PlaceJoints(context, animations, model);
        SkinData& skin = model.Skins.emplace_back();
        for (const PlacedJoint& joint : joints) skin.Joints.push_back(joint.Bone);
        skin.InverseBindMatrices = std::move(animations.InverseBindPose);
        BindMeshes(context, model);
    }
    for (std::size_t clip = 0; clip < animations.Clips.size(); ++clip) {
        model.Clips.push_back(
            ClipBuilder(context, animations, joints, At("clips", clip)).Build(animations.Clips[clip]));
    }
}

}  // namespace maquette::formats::xnb
