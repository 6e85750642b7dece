#include "formats/xnb/read_xnb.hpp"

#include <utility>

#include "formats/xnb/assemble_model.hpp"
#include "formats/xnb/influences.hpp"
#include "formats/xnb/skinning.hpp"
#include "formats/xnb/textures.hpp"

namespace maquette::formats::xnb {
namespace {

std::string DescribeMainObject(const TypeName* reader) {
    return reader != nullptr ? fmt::format("what {} reads", Quote(reader->Describe())) : "nothing";
}

/// Fonts, sounds and the like are refused for what they are, and not as a reader that the user should supply.
bool CanHoldModel(const TypeName& reader) {
    return !reader.Name.starts_with("Microsoft.Xna.Framework.") || !reader.Arguments.empty() ||
           reader.IsFramework("ModelReader");
}

/// A stand-in is skinned if all the vertices that it draws have weights.
void SkinStandIns(ModelData& model) {
    std::vector<bool> isRigid(model.Materials.size());
    for (const PartData& part : model.Parts) {
        if (HasInfluences(model.VertexSets[static_cast<std::size_t>(part.Vertices)])) continue;
        isRigid[static_cast<std::size_t>(part.Material)] = true;
    }
    for (std::size_t index = 0; index < model.Materials.size(); ++index) {
        MaterialData& material = model.Materials[index];
        if (material.Stock && !material.CustomEffect.empty() && !isRigid[index])
            material.Stock->Kind = StockEffectKind::Skinned;
    }
}

}  // namespace

ModelData ReadXnb(LoadContext& context, const Bytes& file) {
    ModelData model{.Format = "xnb"};
    ObjectReader reader(context, file, model);
    Contents& contents = reader.GetContents();
    const TypeName* main = reader.GetInput().PeekTypeId();
    if (main == nullptr || CanHoldModel(*main)) reader.ReadAll();
    if (contents.ModelCount == 0) {
        context.Fail("not-a-model", {}, "this XNB file holds no Model, but {}", DescribeMainObject(main));
    }
    if (contents.ModelCount > 1) {
        context.Warn("tag-dropped", {}, "the file holds {} models; only the first is loaded", contents.ModelCount);
    }

    TagBinder binder(context, contents.Shared);
    AssembleModel(reader, binder, model);
    if (contents.Animations) AddSkinning(context, std::move(*contents.Animations), model);
    SkinStandIns(model);
    model.Tags = binder.Bind(contents.Main, {"tag"});
    for (const auto& binding : contents.Bindings) {
        const TagValue resource = binder.Bind(TagValue::FromObject(SharedReference{binding.first}), {"tag"});
        if (!resource.IsNull()) reader.CallGame("a shared resource", [&] { binding.second(resource); });
    }
    return model;
}

TextureData ReadXnbTexture(LoadContext& context, const Bytes& file) {
    Document input(context, file);
    const TypeName* main = input.ReadTypeId();
    const std::optional<TextureShape> shape = FindTextureShape(main);
    if (!shape)
        context.Fail("image-undecodable", {}, "this XNB file holds no texture, but {}", DescribeMainObject(main));
    return ReadTexture(context, input, *shape);
}

}  // namespace maquette::formats::xnb
