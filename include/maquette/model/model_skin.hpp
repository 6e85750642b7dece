#pragma once

#include <string>

#include "maquette/model/model_mesh.hpp"

namespace maquette {

namespace detail {
struct SkinNode;
}

/// The bones that deform some of a model's meshes. It keeps the whole of its model alive.
class ModelSkin : public Handle<detail::SkinNode> {
public:
    ModelSkin() = default;

    std::string GetName() const;
    /// In the order of the palette.
    ModelBoneCollection GetJoints() const;
    ModelMeshCollection GetMeshes() const;

    /// Gives the effects of its meshes the palette for the bones as they stand, so that direct draws follow them.
    void UpdatePalette();
};

using ModelSkinCollection = Collection<ModelSkin>;

}  // namespace maquette
