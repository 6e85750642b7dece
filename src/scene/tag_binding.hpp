#pragma once

#include <array>
#include <vector>

#include "maquette/content/content_manager.hpp"
#include "model/prototype.hpp"
#include "scene/effect_versions.hpp"
#include "scene/tag_set.hpp"

namespace maquette::detail {

/// The tags that a change is refused for, if one of them does not suit a parameter. Any other is left out there.
struct CheckedTags {
    bool All = false;
    const StoredTag* One = nullptr;
};

/// The tags of one mesh.
struct TagSupply {
    std::array<TagSet*, 2> Sets;  ///< The object's, then the mesh's, which may be null.
    CheckedTags Checked;
    ContentManager* Content;  ///< May be null.
};

/// What tags change in a part's effect and in its kept material. However the tags spell it, and in whichever order they
/// were set, the same change gives the same settings.
struct TagSettings {
    std::vector<ParameterSetting> Effect;
    std::vector<ParameterSetting> KeptMaterial;
};

/// Marks the tags that are wanted, and loads the textures that they name. It throws with the tag's name.
TagSettings BindTags(const TagSupply& tags, const Prototype::DrawKind& part);

/// Throws ArgumentException if the part's vertices lack an element without which its effect cannot draw.
void CheckVertexInputs(const Prototype::DrawKind& part);

}  // namespace maquette::detail
