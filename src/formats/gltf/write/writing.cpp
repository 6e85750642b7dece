#include "formats/gltf/write/writing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/out_of_memory.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::formats::gltf::write {
namespace {

/// Without its folder, which may be a private one, or its extension, which may no longer be true.
std::string_view GetImageStem(std::string_view name) {
    name.remove_prefix(name.find_last_of("/\\") + 1);
    return name.substr(0, name.rfind('.'));
}

}  // namespace

Writing::Writing(LoadContext& context, const ModelData& model)
    : Context(context), Model(model), Binary(context), exporter_(model, context.GetLimits(), /*keepsWebp=*/true) {
    for (const BoneData& bone : model.Bones) usesVisibility_ |= !bone.Visible;
    for (const ClipData& clip : model.Clips) {
        for (const ChannelData& channel : clip.Channels) {
            animated_.emplace(channel.Kind, channel.Target, channel.Map);
            usesVisibility_ |= channel.Kind == ChannelKind::Visibility;
        }
    }
}

bool Writing::IsMoved(int bone) const {
    return IsAnimated(ChannelKind::Translation, bone) || IsAnimated(ChannelKind::Rotation, bone) ||
           IsAnimated(ChannelKind::Scale, bone);
}

std::string_view Writing::Use(std::string_view extension) { return *used_.emplace(extension).first; }

std::string_view Writing::Require(std::string_view extension) { return *required_.emplace(Use(extension)).first; }

EmbeddedImage Writing::Embed(int image) {
    const auto [entry, isNew] = embedded_.try_emplace(image);
    if (!isNew) return entry->second;

    const ImageData& source = Get(Model.Images, image);
    const Place place = At("images", image);
    ExportedImage exported;
    try {
        exported = exporter_.Export(image);
    } catch (const ContentLoadException& failure) {
        if (IsExhaustion(failure)) throw;
        Context.Warn("image-dropped", place, "{} and the maps that use it were left out: {}", Quote(source.Name),
                     source.Encoded.empty() ? std::string("it was not read") : failure.GetCause());
        return {};
    }
    if (exported.IsTranscoded) {
        Context.Inform("image-transcoded", place, "{} became a PNG of its largest level", Quote(source.Name));
    }
    entry->second = {images_.GetCount(), exported.MediaType == "image/webp"};
    // Even an image that only a tag names needs the extension for its media type.
    if (entry->second.IsWebp) Use("EXT_texture_webp");
    images_.Add(ObjectNamed(GetImageStem(source.Name))
                    .Set("mimeType", exported.MediaType)
                    .Set("bufferView", Binary.AddImageView(std::move(exported.Encoded))));
    return entry->second;
}

Bytes Writing::Pack(JsonOutput document) const {
    document.SetUnlessEmpty("images", images_)
        .SetUnlessEmpty("extensionsUsed", JsonOutput::ArrayOf(used_))
        .SetUnlessEmpty("extensionsRequired", JsonOutput::ArrayOf(required_));
    return Binary.Pack(std::move(document));
}

void MoveExcessToStrength(Vector3& color, float& strength) {
    const float peak = std::max({color.X, color.Y, color.Z});
    if (peak <= 1 || !std::isfinite(strength * peak)) return;
    color = {color.X / peak, color.Y / peak, color.Z / peak};
    strength *= peak;
}

}  // namespace maquette::formats::gltf::write
