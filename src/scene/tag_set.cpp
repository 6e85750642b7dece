#include "scene/tag_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "effects/parameter_values.hpp"
#include "effects/tint.hpp"
#include "maquette/graphics/render_targets.hpp"

namespace maquette::detail {
namespace {

template <class... Types>
std::optional<Texture> FindAnyTexture(const std::any& object) {
    std::optional<Texture> found;
    const auto take = [&found](const Texture* texture) {
        if (texture != nullptr) found = *texture;
    };
    (take(std::any_cast<Types>(&object)), ...);
    return found;
}

TagValue CheckTextureTag(std::string_view name, const TagValue& value) {
    const auto texture =
        FindAnyTexture<Texture, Texture2D, Texture3D, TextureCube, RenderTarget2D, RenderTargetCube>(value.GetObject());
    if (!texture) throw ArgumentException(fmt::format("The tag \"{}\" cannot be an object that is no texture.", name));
    if (!*texture) throw ArgumentNullException(fmt::format("The texture of the tag \"{}\" is null.", name));
    return FindTexture(value) != nullptr ? value : TagValue::FromObject(*texture);
}

/// None for a value that has no floats. Throws for a kind that no tag may have.
Components GetTagNumbers(std::string_view name, const TagValue& value) {
    switch (value.GetKind()) {
        case TagKind::Bool:
        case TagKind::Integer:
        case TagKind::String:
        case TagKind::Color: return {};
        case TagKind::Number: return {value.GetNumber()};
        case TagKind::Vector2: return TakeApart(value.GetVector2());
        case TagKind::Vector3: return TakeApart(value.GetVector3());
        case TagKind::Vector4: return TakeApart(value.GetVector4());
        case TagKind::Matrix: return TakeApart(value.GetMatrix());
        case TagKind::Quaternion: {
            const Quaternion turn = value.GetQuaternion();
            return {turn.X, turn.Y, turn.Z, turn.W};
        }
        default:
            throw ArgumentException(
                fmt::format("The tag \"{}\" cannot be {}. A tag is a bool, number, string, vector, colour, matrix or "
                            "texture.",
                            name, ToString(value.GetKind())));
    }
}

Vector4 GetTintColor(const TagValue& value) {
    switch (value.GetKind()) {
        case TagKind::Color: return value.GetColor().ToVector4();
        case TagKind::Vector3: return {value.GetVector3(), 1};
        case TagKind::Vector4: return value.GetVector4();
        default:
            throw ArgumentException(fmt::format("The tag \"{}\" cannot be {}. It is a Color, a Vector3 or a Vector4.",
                                                TintTag, ToString(value.GetKind())));
    }
}

template <class Tags>
auto FindTagPlace(Tags& tags, std::string_view name) {
    return std::ranges::lower_bound(tags, name, {}, [](const auto& tag) { return std::string_view(tag.Name); });
}

}  // namespace

TagValue CheckTag(std::string_view name, const TagValue& value) {
    if (name.empty()) throw ArgumentNullException("The name of a tag is empty.");
    if (value.GetKind() == TagKind::Object) return CheckTextureTag(name, value);
    if (std::ranges::any_of(GetTagNumbers(name, value), [](double number) { return std::isnan(number); })) {
        throw ArgumentException(fmt::format("The tag \"{}\" cannot hold NaN.", name));
    }
    return value;
}

const Texture* FindTexture(const TagValue& value) {
    return value.GetKind() == TagKind::Object ? std::any_cast<Texture>(&value.GetObject()) : nullptr;
}

TagValue TagSet::Get(std::string_view name) const {
    if (name == TintTag) return tint_;
    const auto place = FindTagPlace(tags_, name);
    return place != tags_.end() && place->Name == name ? place->Value : TagValue();
}

std::vector<Tag> TagSet::GetAll() const {
    std::vector<Tag> all;
    all.reserve(tags_.size() + 1);
    for (const StoredTag& tag : tags_) all.push_back({tag.Name, tag.Value});
    if (!tint_.IsNull()) all.insert(FindTagPlace(all, TintTag), {std::string(TintTag), tint_});
    return all;
}

void TagSet::SetTint(const TagValue& value) {
    const Vector4 color = GetTintColor(value);
    const auto fits = [](float channel, float most) { return channel >= 0 && channel <= most; };
    if (!fits(color.X, BrightestTint) || !fits(color.Y, BrightestTint) || !fits(color.Z, BrightestTint) ||
        !fits(color.W, 1)) {
        throw ArgumentOutOfRangeException(
            fmt::format("The tag \"{}\" cannot be ({}, {}, {}, {}). Its colours run from 0 to {}, and its alpha to 1.",
                        TintTag, color.X, color.Y, color.Z, color.W, BrightestTint));
    }
    tint_ = value;
    packedTint_ = PackTint(color);
}

bool TagSet::RemoveTint() {
    packedTint_ = backend::NoTint;
    return !std::exchange(tint_, {}).IsNull();
}

StoredTag* TagSet::Find(std::string_view name) {
    const auto place = FindTagPlace(tags_, name);
    return place != tags_.end() && place->Name == name ? &*place : nullptr;
}

StoredTag& TagSet::Put(StoredTag tag) {
    const auto place = FindTagPlace(tags_, tag.Name);
    return *tags_.insert(place, std::move(tag));
}

std::optional<StoredTag> TagSet::Take(std::string_view name) {
    const auto place = FindTagPlace(tags_, name);
    if (place == tags_.end() || place->Name != name) return std::nullopt;
    StoredTag taken = std::move(*place);
    tags_.erase(place);
    return taken;
}

}  // namespace maquette::detail
