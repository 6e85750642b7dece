#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graphics/instance_record.hpp"
#include "maquette/asset/tag_value.hpp"
#include "maquette/graphics/textures.hpp"

namespace maquette::detail {

inline constexpr std::string_view TintTag = "Tint";
inline constexpr std::string_view AlbedoTag = "tAlbedo";

/// The value as an object keeps it, which for any texture is a Texture. Throws ArgumentException, with the name, for
/// one that no tag may have.
TagValue CheckTag(std::string_view name, const TagValue& value);
/// Null unless a checked value is a texture.
const Texture* FindTexture(const TagValue& value);

struct StoredTag {
    std::string Name;
    TagValue Value;
    Texture Asset{};        ///< What its string names, once a texture parameter has asked.
    bool IsWanted = false;  ///< Whether a parameter has ever matched it. If not, its value changes no draw.
};

/// The tags of one object or mesh. Its tint is kept apart, so that changing that allocates nothing.
class TagSet {
public:
    /// Null if there is none.
    TagValue Get(std::string_view name) const;
    /// In the order of their names.
    std::vector<Tag> GetAll() const;

    /// NoTint if there is none.
    backend::PackedTint GetTint() const { return packedTint_; }
    /// Throws ArgumentException unless it is a tint.
    void SetTint(const TagValue& value);
    /// Returns whether there was one.
    bool RemoveTint();

    // These leave the tint out.

    /// In the order of their names.
    std::span<StoredTag> GetStored() { return tags_; }
    StoredTag* Find(std::string_view name);
    /// Its name must be new. Putting back a tag that was taken cannot throw.
    StoredTag& Put(StoredTag tag);
    std::optional<StoredTag> Take(std::string_view name);

private:
    std::vector<StoredTag> tags_;
    TagValue tint_;
    backend::PackedTint packedTint_ = backend::NoTint;
};

}  // namespace maquette::detail
