#include "formats/cnj/write/clip_documents.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "formats/cnj/tracks.hpp"
#include "formats/cnj/write/resample.hpp"

namespace maquette::formats::cnj {
namespace {

/// About what a clip without tracks takes up. Many skins multiply many clips.
constexpr std::size_t BytesOfClipDocument = 4096;

JsonOutput WriteBoneTrack(int index, const std::vector<ResampledKey>& keys) {
    JsonLines lines;
    for (const ResampledKey& key : keys) {
        JsonOutput item = JsonOutput::Object().Set("time", key.Time).Set("translation", key.Translation);
        item.Set("rotation", key.Rotation);
        if (key.Scale != Vector3::One) item.Set("scale", key.Scale);
        lines.Add(item);
    }
    return JsonOutput::Object().Set("boneIndex", index).Set("keys", lines.ToArray());
}

/// Such a clip lives in its meshes' tracks. Its document would move nothing.
bool MovesOnlyWeights(const ClipData& clip) {
    const auto movesWeights = [](const ChannelData& channel) { return channel.Kind == ChannelKind::MorphWeights; };
    return !clip.Channels.empty() && std::ranges::all_of(clip.Channels, movesWeights);
}

void RequireTimesFit(const LoadContext& context, const ClipData& clip, const Place& place) {
    float last = clip.Duration;
    for (const ChannelData& channel : clip.Channels) last = std::max(last, channel.Times[channel.Times.size() - 1]);
    if (last > LongestTime) {
        context.Fail("invalid-clip", place, "{} runs to {} s, and CNJ holds {:.3g}", Quote(clip.Name), last,
                     LongestTime);
    }
}

std::map<int, BoneChannels> GroupChannelsByBone(const ClipData& clip) {
    std::map<int, BoneChannels> bones;
    for (const ChannelData& channel : clip.Channels) {
        if (MovesBone(channel.Kind)) bones[channel.Target][static_cast<std::size_t>(channel.Kind)] = &channel;
    }
    return bones;
}

}  // namespace

ClipWriter::ClipWriter(Export& output) : output_(&output), hasTracks_(output.Model.Bones.size()) {
    std::set<std::string> given;
    for (const ClipData& clip : output.Model.Clips) given.insert(clip.Name);
    std::set<std::string> taken;
    for (const ClipData& clip : output.Model.Clips) {
        RequireTimesFit(output.Context, clip, At("clips", names_.size()));
        std::string name = clip.Name;
        if (MovesOnlyWeights(clip)) {
            output.Context.Inform("cnj-clip-renamed", At("clips", names_.size()),
                                  "{} moves only morph weights, whose tracks in CNJ have no name", Quote(name));
        } else if (name.empty() || taken.contains(name)) {
            name = fmt::format("{}{}{}", clip.Name, clip.Name.empty() ? "Clip" : "_", names_.size());
            while (given.contains(name) || taken.contains(name)) name += '_';
            output.Context.Inform("cnj-clip-renamed", At("clips", names_.size()),
                                  "a CNJ clip needs a name of its own, so this one is {}", Quote(name));
        }
        taken.insert(name);
        names_.push_back(name);
        for (const ChannelData& channel : clip.Channels) {
            if (channel.Kind == ChannelKind::MorphWeights) weightTracks_.emplace(channel.Target, &channel);
        }
    }
}

JsonOutput ClipWriter::WriteDocuments(const std::string& stem, const JointPalette* palette) {
    const ModelData& model = output_->Model;
    output_->Context.Spend(model.Clips.size(), BytesOfClipDocument, {});
    JsonLines entries;
    for (std::size_t clip = 0; clip < model.Clips.size(); ++clip) {
        if (MovesOnlyWeights(model.Clips[clip])) continue;
        JsonLines tracks;
        for (const auto& [bone, channels] : GroupChannelsByBone(model.Clips[clip])) {
            const int index = palette != nullptr ? palette->FindSlot(bone) : output_->FirstBone + bone;
            if (index < 0) continue;
            hasTracks_[static_cast<std::size_t>(bone)] = true;
            tracks.Add(WriteBoneTrack(index, ResampleBone(ElementAt(model.Bones, bone), channels, output_->Context)));
        }
        JsonOutput document = StartDocument(1, "AnimationClip").Set("duration", model.Clips[clip].Duration);
        if (palette == nullptr) document.Set("targetSpace", "SceneNode");
        document.Set("tracks", tracks.ToArray());
        const std::string file =
            output_->AddFile(stem + "_" + MakeNameSafe(names_[clip]), ".cnj", FinishDocument(document));
        entries.Add(JsonOutput::Object().Set("clip", file).Set("name", names_[clip]));
    }
    return entries.ToArray();
}

JsonOutput ClipWriter::GetWeightTrack(int mesh) const {
    const auto found = weightTracks_.find(mesh);
    if (found == weightTracks_.end()) return {};
    const ChannelData& channel = *found->second;
    const bool isSpline = channel.Interpolation == Interpolation::CubicSpline;
    const std::size_t count = ElementAt(output_->Model.Meshes, mesh).MorphWeights.size();
    const auto getValue = [&](std::size_t index) {
        return JsonOutput::ArrayOf(std::span(channel.Values.data() + index * count, count));
    };
    JsonLines keys;
    for (std::size_t key = 0; key < channel.Times.size(); ++key) {
        JsonOutput item = JsonOutput::Object().Set("time", channel.Times[key]);
        item.Set("weights", getValue(isSpline ? key * 3 + 1 : key));
        if (isSpline) item.Set("inTangent", getValue(key * 3)).Set("outTangent", getValue(key * 3 + 2));
        keys.Add(item);
    }
    return JsonOutput::Object()
        .Set("stepInterpolation", channel.Interpolation == Interpolation::Step)
        .Set("cubicSpline", isSpline)
        .Set("keys", keys.ToArray());
}

void ClipWriter::ReportLosses() const {
    LoadContext& context = output_->Context;
    for (std::size_t clip = 0; clip < names_.size(); ++clip) {
        std::size_t resampled = 0;
        std::map<std::string_view, std::size_t> dropped;  // By what they animate.
        for (const ChannelData& channel : output_->Model.Clips[clip].Channels) {
            if (channel.Kind == ChannelKind::MorphWeights) {
                if (weightTracks_.at(channel.Target) != &channel)
                    ++dropped["morph weights, as a mesh has one track and an earlier clip took it"];
            } else if (!MovesBone(channel.Kind)) {
                ++dropped["visibility, materials, lights or cameras, which CNJ cannot animate"];
            } else if (!hasTracks_[static_cast<std::size_t>(channel.Target)]) {
                ++dropped["bones outside the skeleton, which a skinned CNJ model cannot animate"];
            } else if (HasJumpsOrCurves(channel)) {
                ++resampled;
            }
        }
        const Place place = At("clips", clip);
        for (const auto& [what, count] : dropped) {
            context.Warn("cnj-channel-dropped", place, "{} loses {} of its channels: those of {}", Quote(names_[clip]),
                         count, what);
        }
        if (resampled == 0) continue;
        context.Warn("cnj-clip-approximated", place,
                     "CNJ keys are linear, so {} of the channels of {} were resampled: a step takes {} s, and a spline "
                     "strays by at most {} of a radian or of its range",
                     resampled, Quote(names_[clip]), StepSeconds, SplineTolerance);
    }
}

}  // namespace maquette::formats::cnj
