#pragma once

#include <span>
#include <string>
#include <vector>

#include "maquette/math/bounding_sphere.hpp"
#include "maquette/model/model_bone.hpp"
#include "maquette/model/model_mesh_part.hpp"

namespace maquette {

namespace detail {
struct MeshNode;
}

using ModelEffectCollection = Collection<Effect>;

/// Some parts, placed by a bone. It keeps the whole model alive.
class ModelMesh : public Handle<detail::MeshNode> {
public:
    ModelMesh() = default;

    std::string GetName() const;
    /// The root, if the mesh is skinned: its palette places it.
    ModelBone GetParentBone() const;
    /// Holds the vertices, in mesh space, with the morph weights that the mesh was loaded with.
    BoundingSphere GetBoundingSphere() const;
    ModelMeshPartCollection GetMeshParts() const;
    /// The distinct effects of its parts, in the order of first use.
    ModelEffectCollection GetEffects() const;

    /// For direct draws: one for each morph target.
    std::vector<float> GetMorphWeights() const;
    /// Throws ArgumentException unless there is one finite weight for each target.
    void SetMorphWeights(std::span<const float> weights);

    /// Draws each part that has an effect and primitives, once for each pass, with the effect's values as they stand.
    void Draw() const;
};

using ModelMeshCollection = Collection<ModelMesh>;

}  // namespace maquette
