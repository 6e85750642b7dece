#include "formats/gltf/write/animations.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "asset/channel_properties.hpp"
#include "formats/gltf/pointers.hpp"
#include "formats/gltf/write/keys.hpp"

namespace maquette::formats::gltf::write {
namespace {

/// A sampler, and the `target` of each channel that uses it.
struct KeyTrack {
    write::Keys Keys;
    std::vector<JsonOutput> Targets;
};

/// For the first four kinds, which glTF animates without a pointer.
JsonOutput DescribeNodeTarget(int node, ChannelKind kind) {
    constexpr const char* paths[] = {"translation", "rotation", "scale", "weights"};
    JsonOutput target = ObjectWith("path", paths[static_cast<int>(kind)]);
    return node == None ? target : target.Set("node", node);
}

/// Holds one part of a node's transform.
KeyTrack MakeStillTrack(int node, ChannelKind kind, const InstanceData& transform) {
    const Quaternion& q = transform.Rotation;
    const Vector3& v = kind == ChannelKind::Scale ? transform.Scale : transform.Translation;
    const std::vector<float> value =
        kind == ChannelKind::Rotation ? std::vector{q.X, q.Y, q.Z, q.W} : std::vector{v.X, v.Y, v.Z};
    return {Keys({kind, Interpolation::Step, 0, std::vector{0.0F}, value}), {DescribeNodeTarget(node, kind)}};
}

std::string FormatLightPointer(const Light& light, const ChannelData& channel) {
    const bool isOfCone = channel.Kind >= ChannelKind::LightInnerConeAngle;
    if (isOfCone && light.Kind != LightKind::Spot) return {};
    if (channel.Kind == ChannelKind::LightRange && light.Kind == LightKind::Directional) return {};
    return FormatPointer({PointerOwner::Light, channel.Target, channel.Kind});
}

class AnimationWriter {
public:
    AnimationWriter(Writing& writing, const NodeTree& nodes, const MaterialWriter& materials,
                    std::span<const int> meshNodes)
        : writing_(&writing), nodes_(&nodes), materials_(&materials), meshNodes_(meshNodes) {}

    JsonOutput Write(const ClipData& clip, const Place& place) {
        std::vector<KeyTrack> tracks = ListTracks(clip, place);
        AddShearTracks(clip, tracks);
        // An animation needs a channel. Readers ignore one that has no node.
        if (tracks.empty()) tracks.push_back(MakeStillTrack(None, ChannelKind::Translation, {}));
        FitTracks(tracks, clip.Duration, place);

        JsonOutput channels = JsonOutput::Array();
        JsonOutput samplers = JsonOutput::Array();
        for (KeyTrack& track : tracks) {
            for (const JsonOutput& target : track.Targets) {
                channels.Add(ObjectWith("sampler", samplers.GetCount()).Set("target", target));
            }
            samplers.Add(WriteSampler(std::move(track.Keys)));
        }
        return ObjectNamed(clip.Name).Set("channels", channels).Set("samplers", samplers);
    }

private:
    std::vector<KeyTrack> ListTracks(const ClipData& clip, const Place& place) const {
        std::vector<KeyTrack> tracks;
        for (std::size_t index = 0; index < clip.Channels.size(); ++index) {
            const ChannelData& channel = clip.Channels[index];
            const Place channelPlace = place.With("channels", static_cast<std::int64_t>(index));
            std::vector<JsonOutput> targets = ListTargets(channel);
            if (targets.empty()) {
                writing_->Context.Inform("channel-undrawn", channelPlace,
                                         "it has no effect on the picture, so it was left out");
                continue;
            }
            writing_->Context.Spend(channel.Times.size() + channel.Values.size(), sizeof(float), channelPlace);
            tracks.push_back({Keys(channel), std::move(targets)});
        }
        return tracks;
    }

    std::vector<JsonOutput> ListTargets(const ChannelData& channel) const {
        if (channel.Kind <= ChannelKind::Scale) {
            return {DescribeNodeTarget(nodes_->GetNode(channel.Target), channel.Kind)};
        }
        std::vector<JsonOutput> targets;
        if (channel.Kind == ChannelKind::MorphWeights) {
            const int node = Get(meshNodes_, channel.Target);
            if (node != None && !channel.Values.empty()) targets.push_back(DescribeNodeTarget(node, channel.Kind));
            return targets;
        }
        for (const std::string& pointer : ListPointers(channel)) {
            if (pointer.empty()) continue;
            const JsonOutput extensions =
                ObjectWith(writing_->Use("KHR_animation_pointer"), ObjectWith("pointer", pointer));
            targets.push_back(ObjectWith("path", "pointer").Set("extensions", extensions));
        }
        return targets;
    }

    /// An empty one stands for a property that the target lacks.
    std::vector<std::string> ListPointers(const ChannelData& channel) const {
        const ModelData& model = writing_->Model;
        switch (GetTarget(channel.Kind)) {
            case ChannelTarget::Material: return materials_->ListPointers(channel);
            case ChannelTarget::Light: return {FormatLightPointer(Get(model.Lights, channel.Target).Light, channel)};
            case ChannelTarget::Camera: {
                const bool isFlat = Get(model.Cameras, channel.Target).Kind == ProjectionKind::Orthographic;
                return {FormatPointer({PointerOwner::Camera, channel.Target, channel.Kind,
                                       isFlat ? PointerForm::Orthographic : PointerForm::Plain})};
            }
            default: return {FormatPointer({PointerOwner::Node, nodes_->GetNode(channel.Target), channel.Kind})};
        }
    }

    /// A bone that a clip moves gives up its matrix for its decomposition. So its added parent is held at no transform,
    /// and its own node at the parts that the clip leaves alone.
    void AddShearTracks(const ClipData& clip, std::vector<KeyTrack>& tracks) const {
        std::map<int, std::array<bool, 3>> moved;
        for (const ChannelData& channel : clip.Channels) {
            if (channel.Kind > ChannelKind::Scale || !nodes_->GetShearNodes().contains(channel.Target)) continue;
            moved[channel.Target][static_cast<std::size_t>(channel.Kind)] = true;
        }
        for (const auto& [index, hasChannel] : moved) {
            const BoneData& bone = Get(writing_->Model.Bones, index);
            for (const ChannelKind kind : {ChannelKind::Translation, ChannelKind::Rotation, ChannelKind::Scale}) {
                tracks.push_back(MakeStillTrack(nodes_->GetShearNodes().at(index), kind, {}));
                if (hasChannel[static_cast<std::size_t>(kind)]) continue;
                tracks.push_back(
                    MakeStillTrack(nodes_->GetNode(index), kind, {bone.Translation, bone.Rotation, bone.Scale}));
            }
        }
    }

    /// In glTF an animation lasts until its last key, and times always increase.
    void FitTracks(std::vector<KeyTrack>& tracks, float duration, const Place& place) const {
        LoadContext& context = writing_->Context;
        bool isCut = false, hasJump = false, isReshaped = false;
        float end = 0;
        for (KeyTrack& track : tracks) {
            isCut |= track.Keys.CutAt(duration);
            hasJump |= track.Keys.Separate();
            isReshaped |= track.Keys.IsReshaped;
            end = std::max(end, track.Keys.Times.back());
        }
        if (end < duration) tracks[0].Keys.HoldUntil(duration);
        if (isCut) context.Inform("keys-adjusted", place, "keys after its end, at {} s, were left out", duration);
        if (hasJump) context.Inform("keys-adjusted", place, "keys at equal times were moved just apart");
        if (isReshaped) context.Warn("value-repaired", place, "the keys of a spline of rotations were normalised");
    }

    JsonOutput WriteSampler(Keys keys) {
        BinaryChunk& binary = writing_->Binary;
        const auto [times, isNew] = timeAccessors_.try_emplace(keys.Times);
        if (isNew) times->second = binary.AddTimes(std::move(keys.Times));
        if (keys.Kind == ChannelKind::CameraWidth || keys.Kind == ChannelKind::CameraHeight) {
            for (float& value : keys.Values) value /= 2;
        }
        const int output = keys.Kind == ChannelKind::Visibility
                               ? binary.AddFlags(keys.Values)
                               : binary.AddFloats(std::move(keys.Values), std::max(GetComponentCount(keys.Kind), 1));
        constexpr const char* names[] = {"STEP", "LINEAR", "CUBICSPLINE"};
        return ObjectWith("input", times->second)
            .Set("output", output)
            .Set("interpolation", names[static_cast<int>(keys.Interpolation)]);
    }

    Writing* writing_;
    const NodeTree* nodes_;
    const MaterialWriter* materials_;
    std::span<const int> meshNodes_;
    std::map<std::vector<float>, int> timeAccessors_;
};

}  // namespace

JsonOutput WriteAnimations(Writing& writing, const NodeTree& nodes, const MaterialWriter& materials,
                           std::span<const int> meshNodes) {
    AnimationWriter writer(writing, nodes, materials, meshNodes);
    JsonOutput animations = JsonOutput::Array();
    for (const ClipData& clip : writing.Model.Clips) {
        animations.Add(writer.Write(clip, At("clips", animations.GetCount())));
    }
    return animations;
}

}  // namespace maquette::formats::gltf::write
