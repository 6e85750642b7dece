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

    /// Computes its palette from the bones as they stand, so that direct draws follow them. Each effect of its meshes
    /// that has a palette gets this one; an effect with none always draws with the skin's.
    void UpdatePalette();
};

using ModelSkinCollection = Collection<ModelSkin>;

}  // namespace maquette
