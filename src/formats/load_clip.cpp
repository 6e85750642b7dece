#include "maquette/formats/load_clip.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>
#include <vector>

#include "formats/cnb/clip.hpp"
#include "formats/cnj/read_clip.hpp"
#include "formats/load_context.hpp"
#include "formats/out_of_memory.hpp"
#include "formats/text.hpp"

namespace maquette {
namespace {

/// Without its folder and its extensions: "clips/Wave.clip.bin" is "Wave".
std::string NameClipAfterFile(std::string_view file) {
    file.remove_prefix(file.rfind('/') + 1);
    if (const std::size_t dot = file.rfind('.'); dot != 0) file = file.substr(0, dot);
    constexpr std::string_view inner = ".clip";
    if (formats::ToLower(file).ends_with(inner)) file.remove_suffix(inner.size());
    return std::string(file);
}

void ScaleClipLengths(formats::LoadContext& context, ClipData& clip) {
    const float factor = context.GetOptions().UnitScale;
    if (factor == 1) return;
    bool isUsable = std::isfinite(factor) && factor > 0;
    for (ChannelData& channel : clip.Channels) {
        if (channel.Kind != ChannelKind::Translation) continue;
        std::vector<float> values(channel.Values.begin(), channel.Values.end());
        for (float& value : values) {
            value *= factor;
            isUsable = isUsable && std::isfinite(value);
        }
        channel.Values = std::move(values);
    }
    if (!isUsable) {
        context.Fail("unit-scale-invalid", {},
                     "the unit scale, {}, is not above 0, or takes a length out of a float's range", factor);
    }
}

}  // namespace

ClipData ClipAsset::Bind(const ModelData& model, int skin) const {
    if (Space == ClipSpace::Bones) {
        ClipData bound = Clip;
        std::erase_if(bound.Channels, [&](const ChannelData& channel) {
            return static_cast<std::size_t>(channel.Target) >= model.Bones.size();
        });
        return bound;
    }
    if (static_cast<std::size_t>(skin) >= model.Skins.size()) {
        throw ArgumentOutOfRangeException(
            fmt::format("The clip \"{}\" moves the joints of skin {}, but the model has {} skins.", Clip.Name, skin,
                        model.Skins.size()));
    }
    return Bind(model.Skins[static_cast<std::size_t>(skin)].Joints);
}

ClipData ClipAsset::Bind(std::span<const int> joints) const {
    if (Space == ClipSpace::Bones) return Clip;
    ClipData bound{Clip.Name, Clip.Duration};
    for (const ChannelData& channel : Clip.Channels) {
        const auto joint = static_cast<std::size_t>(channel.Target);
        if (joint < joints.size()) bound.Channels.emplace_back(channel).Target = joints[joint];
    }
    return bound;
}

ClipAsset LoadClip(const FileSource& source, std::string_view name, const LoadOptions& options) {
    formats::LoadContext context(source, ResolveReference("", name), options);
    return formats::RefuseIfOutOfMemory(context.GetFile(), "", "load the clip", [&] {
        const Bytes file = context.ReadFile(context.GetName());
        ClipAsset clip = formats::AsText(file).starts_with(formats::cnb::Signature)
                             ? formats::cnb::ReadAnimationClip(context, formats::cnb::Container(context, file))
                             : formats::cnj::ReadClip(context, file);
        clip.Clip.Name = NameClipAfterFile(context.GetName());
        ScaleClipLengths(context, clip.Clip);
        clip.Report = context.TakeReport();
        if (options.Strict) clip.Report.RefuseWarnings(context.GetFile());
        return clip;
    });
}

}  // namespace maquette
