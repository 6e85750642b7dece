// The part of ObjectReader that deals with other assets.

#include "formats/xnb/object_reader.hpp"
#include "formats/xnb/textures.hpp"

namespace maquette::formats::xnb {
namespace {

/// Only the file itself can tell.
bool HoldsTexture(const LoadContext& referrer, const std::string& file) {
    try {
        LoadContext context(referrer.GetSource(), file, referrer.GetOptions());
        const Document other(context, context.ReadFile(file), Extent::Start);
        return FindTextureShape(other.PeekTypeId()).has_value();
    } catch (const ContentLoadException&) {
        return false;  // The game hears why if it loads the asset by its name.
    }
}

}  // namespace

std::optional<std::string> ObjectReader::Resolve(std::string_view reference) const {
    try {
        return ResolveReference(context_.GetName(), reference);
    } catch (const ContentLoadException&) {
        return std::nullopt;
    }
}

std::string ObjectReader::ResolveOrDrop(std::string_view reference) {
    if (reference.empty()) return {};
    if (std::optional<std::string> name = Resolve(reference)) return std::move(*name);
    context_.Warn("tag-dropped", {input_.DescribeOffset()},
                  "the asset {} is outside the content root, so the reference is empty; choose a root that holds it",
                  Quote(reference));
    return {};
}

std::string ObjectReader::ReadExternalReference() { return ResolveOrDrop(input_.ReadString()); }

TagValue ObjectReader::ReadTextureReference() {
    const std::string_view reference = input_.ReadString();
    if (reference.empty()) return {};
    return TagValue::FromImage(textures_.Add(context_.GetName(), reference, {}));
}

TagValue ObjectReader::ReadAssetReference() {
    if (isInEffect_) return ReadTextureReference();
    std::string name = ReadExternalReference();
    if (name.empty()) return {};
    const std::optional<std::string> file = finder_.Find(name + ".xnb");
    if (!file) return name;
    const auto [entry, isNew] = isTexture_.try_emplace(*file);
    if (isNew) entry->second = HoldsTexture(context_, *file);
    return entry->second ? TagValue::FromImage(textures_.Add("", name, {})) : TagValue(std::move(name));
}

TagValue ObjectReader::ReadEffectParameters() {
    const bool wasInEffect = std::exchange(isInEffect_, true);
    TagValue parameters = ReadObject();
    isInEffect_ = wasInEffect;
    return parameters;
}

TagValue ObjectReader::AddImage(Bytes encoded) {
    const std::size_t index = model_.Images.size();
    context_.CheckCount(index + 1, {"images"});
    model_.Images.push_back({At("images", index).ToString(), std::move(encoded)});
    return TagValue::FromImage(static_cast<int>(index));
}

}  // namespace maquette::formats::xnb
