#include "animation/bind_clips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "animation/property_layout.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::detail {
namespace {

/// For each of `from`, its place in `to`, or -1. Those that share a name pair off in order.
std::vector<int> MatchNames(std::span<const std::string> from, std::span<const std::string> to) {
    std::multimap<std::string_view, int> free;
    for (std::size_t index = 0; index < to.size(); ++index) free.emplace(to[index], static_cast<int>(index));
    std::vector<int> places(from.size(), -1);
    for (std::size_t index = 0; index < from.size(); ++index) {
        const auto match = free.lower_bound(from[index]);
        if (match == free.end() || match->first != from[index]) continue;
        places[index] = match->second;
        free.erase(match);
    }
    return places;
}

std::string_view NameParent(const Skeleton& skeleton, int bone) {
    const int parent = skeleton.GetParents()[static_cast<std::size_t>(bone)];
    return parent < 0 ? std::string_view() : skeleton.GetBoneName(parent);
}

/// As MatchNames, but bones whose parents have the same name pair off first. A joint often shares its name with the
/// node of a mesh, which another export may put elsewhere or leave out.
std::vector<int> MatchBones(const Skeleton& from, const Skeleton& to) {
    std::vector<int> places(from.GetParents().size(), -1);
    std::vector<bool> taken(to.GetParents().size());
    for (const bool byParent : {true, false}) {
        const auto getKey = [byParent](const Skeleton& skeleton, int bone) {
            return std::pair(skeleton.GetBoneName(bone), byParent ? NameParent(skeleton, bone) : std::string_view());
        };
        std::multimap<std::pair<std::string_view, std::string_view>, int> free;
        for (int bone = 0; bone < to.GetBoneCount(); ++bone) {
            if (!taken[static_cast<std::size_t>(bone)]) free.emplace(getKey(to, bone), bone);
        }
        for (int bone = 0; bone < from.GetBoneCount(); ++bone) {
            int& place = places[static_cast<std::size_t>(bone)];
            const auto key = getKey(from, bone);
            const auto match = free.lower_bound(key);
            if (place >= 0 || match == free.end() || match->first != key) continue;
            place = match->second;
            taken[static_cast<std::size_t>(place)] = true;
            free.erase(match);
        }
    }
    return places;
}

std::span<const std::string> GetTargetNames(const Skeleton& skeleton, int mesh) {
    return skeleton.GetMorphTargetNames().subspan(static_cast<std::size_t>(skeleton.GetMorphWeightOffset(mesh)),
                                                  static_cast<std::size_t>(skeleton.GetMorphWeightCount(mesh)));
}

class ClipBinder {
public:
    ClipBinder(const ModelData& source, const Skeleton& skeleton, Report& report)
        : from_(source),
          to_(skeleton),
          bones_(MatchBones(from_, to_)),
          meshes_(MatchNames(from_.GetMeshNames(), to_.GetMeshNames())),
          report_(report) {}

    ClipData Bind(const ClipData& clip) {
        ClipData bound{clip.Name, clip.Duration};
        for (ChannelData channel : clip.Channels) {
            if (BindChannel(clip, channel)) bound.Channels.push_back(std::move(channel));
        }
        if (bound.Channels.empty() && !clip.Channels.empty()) {
            Warn("clip-unbound", clip.Name, "None of the clip's channels matches the model, so it moves nothing.");
        }
        return bound;
    }

    void ReportUnmatchedJoints(std::span<const Skin> skins) {
        std::set<int> joints;
        for (const Skin& skin : skins) joints.insert(skin.GetJoints().begin(), skin.GetJoints().end());
        for (const int bone : bones_) joints.erase(bone);
        for (const int joint : joints) {
            report_.Add(Severity::Info, "clip-joint-unmatched", std::string(to_.GetBoneName(joint)),
                        "The clips' file has no bone of this name, so the joint stays at rest.");
        }
    }

private:
    void Warn(const char* code, std::string_view subject, std::string message) {
        if (!reported_.emplace(code, subject).second) return;
        report_.Add(Severity::Warning, code, std::string(subject), std::move(message));
    }

    bool BindChannel(const ClipData& clip, ChannelData& channel) {
        if (channel.Kind == ChannelKind::MorphWeights) return BindMorphs(clip, channel);
        if (GetTarget(channel.Kind) == ChannelTarget::Bone) {
            if (!BindBone(channel)) return false;
            if (channel.Kind != ChannelKind::Visibility) return true;
            if (PropertyLayout::Find(to_.GetProperties(), channel) != nullptr) return true;
        }
        Warn("clip-property-unbound", clip.Name,
             "The clip's channels for materials, lights, cameras or visibility are left out.");
        return false;
    }

    bool BindBone(ChannelData& channel) {
        const std::string_view name = from_.GetBoneName(channel.Target);
        const int bone = bones_[static_cast<std::size_t>(channel.Target)];
        if (bone < 0 || name.empty()) {
            Warn("clip-bone-unmatched", name.empty() ? fmt::format("bones[{}]", channel.Target) : std::string(name),
                 "The model has no bone of this name, so its channels are left out.");
            return false;
        }
        if (NameParent(from_, channel.Target) != NameParent(to_, bone)) {
            Warn("clip-parent-differs", name,
                 fmt::format("Its keys are relative to \"{}\", but in the model its parent is \"{}\".",
                             NameParent(from_, channel.Target), NameParent(to_, bone)));
        }
        channel.Target = bone;
        return true;
    }

    bool BindMorphs(const ClipData& clip, ChannelData& channel) {
        const std::span<const std::string> names = GetTargetNames(from_, channel.Target);
        const std::string& meshName = from_.GetMeshNames()[static_cast<std::size_t>(channel.Target)];
        const int mesh = meshes_[static_cast<std::size_t>(channel.Target)];
        if (mesh < 0) {
            Warn("clip-mesh-unmatched", meshName, "The model has no mesh of this name, so its weights are left out.");
            return false;
        }
        const bool isSpline = channel.Interpolation == Interpolation::CubicSpline;
        const std::size_t rows = channel.Times.size() * (isSpline ? 3 : 1);
        if (channel.Values.size() != rows * names.size()) {
            throw ArgumentException(
                fmt::format("The clip \"{}\" has a channel whose values do not match its times.", clip.Name));
        }
        const std::size_t width = GetTargetNames(to_, mesh).size();
        const auto rest =
            to_.GetRestMorphWeights().subspan(static_cast<std::size_t>(to_.GetMorphWeightOffset(mesh)), width);
        std::vector<float> values(rows * width);
        for (std::size_t row = isSpline ? 1 : 0; row < rows; row += isSpline ? 3 : 1) {
            std::ranges::copy(rest, std::span(values).subspan(row * width).begin());
        }
        const std::vector<int> places = MatchNames(names, GetTargetNames(to_, mesh));
        for (std::size_t target = 0; target < names.size(); ++target) {
            if (places[target] < 0) {
                Warn("clip-morph-unmatched", fmt::format("{}.{}", meshName, names[target]),
                     "The model's mesh has no morph target of this name, so its weights are left out.");
                continue;
            }
            for (std::size_t row = 0; row < rows; ++row) {
                values[row * width + static_cast<std::size_t>(places[target])] =
                    channel.Values[row * names.size() + target];
            }
        }
        channel.Target = mesh;
        channel.Values = std::move(values);
        return std::ranges::any_of(places, [](int place) { return place >= 0; });
    }

    Skeleton from_;
    const Skeleton& to_;
    std::vector<int> bones_;
    std::vector<int> meshes_;
    Report& report_;
    std::set<std::pair<std::string_view, std::string>> reported_;
};

}  // namespace

std::vector<ClipData> BindClips(const ModelData& source, const AnimationSet& animations, Report& report) {
    ClipBinder binder(source, animations.GetSkeleton(), report);
    std::vector<ClipData> clips;
    clips.reserve(source.Clips.size());
    for (const ClipData& clip : source.Clips) clips.push_back(binder.Bind(clip));
    if (clips.empty()) {
        report.Add(Severity::Warning, "clips-absent", source.File, "The file has no clips to add.");
    } else {
        binder.ReportUnmatchedJoints(animations.GetSkins());
    }
    return clips;
}

}  // namespace maquette::detail
