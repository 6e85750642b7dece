#include "inspection.hpp"

#include <utility>

#include "maquette/formats/image_codec.hpp"

namespace maquette::command {

Inspection Examine(const std::string& file, const ModelFlags& flags) {
    InputFiles inputs;
    ModelData model = LoadModel(file, flags, inputs);
    const std::optional<int> clip = ResolveChoice(model, "clip", model.Clips, flags.Clip);
    const std::optional<int> variant = ResolveChoice(model, "variant", model.Variants, flags.Variant);

    // A damaged image shows only when it is decoded, and the report must match that of a render.
    const std::vector<std::optional<TextureData>> textures = DecodeImages(model, GetLoadOptions(flags), model.Report);
    std::vector<std::optional<Point>> imageSizes;
    imageSizes.reserve(textures.size());
    for (const std::optional<TextureData>& image : textures) {
        imageSizes.push_back(image ? std::optional(Point(image->Width, image->Height)) : std::nullopt);
    }
    const MemoryUse memory = MeasureMemory(model, textures);

    const AnimationSet animations(model);
    PosedModel pose(model, animations, clip, flags.Time);
    const GeometryMeasure measure = MeasureGeometry(model, animations, pose.Bones, pose.MorphWeights);
    if (variant) {
        for (const VariantPart& part : model.Variants[static_cast<std::size_t>(*variant)].Parts) {
            model.Parts[static_cast<std::size_t>(part.Part)].Material = part.Material;
        }
    }
    return {std::move(model), clip, variant, std::move(pose), measure, std::move(imageSizes), memory};
}

}  // namespace maquette::command
