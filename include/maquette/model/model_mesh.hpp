#pragma once

#include <any>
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

/// Some parts, placed by a bone. It keeps the whole of its model alive.
class ModelMesh : public Handle<detail::MeshNode> {
public:
    ModelMesh() = default;
    /// A mesh for a model that is built by hand. Throws ArgumentException, with `name`, for a part that is null, is
    /// already in a mesh, or lies outside its buffers.
    ModelMesh(std::string name, const std::vector<ModelMeshPart>& parts);

    std::string GetName() const;
    void SetName(std::string name);

    /// Null stands for bone 0. A skinned mesh hangs on the root, and its palette places it.
    ModelBone GetParentBone() const;
    /// Throws ArgumentException if one of the two is in a model that the other is not in.
    void SetParentBone(const ModelBone& bone);

    /// In mesh space. A loaded mesh's is the file's, or else holds its vertices with the morph weights that it was
    /// loaded with. With GPU instances it is relative to the bone, and holds them all.
    BoundingSphere GetBoundingSphere() const;
    /// Scenes cull by it from the next Spawn on. A hand-built mesh that was never given one is never culled.
    /// Throws ArgumentException unless it is finite.
    void SetBoundingSphere(const BoundingSphere& sphere);

    ModelMeshPartCollection GetMeshParts() const;
    /// The distinct effects of its parts, in the order of first use. It follows ModelMeshPart::SetEffect.
    ModelEffectCollection GetEffects() const;

    /// For direct draws: one for each morph target.
    std::vector<float> GetMorphWeights() const;
    /// Throws ArgumentException unless there is one finite weight for each target.
    void SetMorphWeights(std::span<const float> weights);
    /// Empty, or one for each morph target.
    std::vector<std::string> GetMorphTargetNames() const;

    /// Where its GPU instances are, relative to its bone. Empty if it is drawn once.
    std::vector<Matrix> GetInstanceTransforms() const;

    /// What the file attached to it.
    TagValue GetTags() const;
    /// The program's own value. It starts as the file's tags, if there are any: the game's own object if they are one,
    /// else a TagValue. One that holds a handle into this model keeps the model alive until it is replaced.
    /// The reference lasts as long as the model.
    const std::any& GetTag() const;
    void SetTag(std::any tag);

    /// Draws each part that has an effect and primitives, once for each pass, with the effect's values as they stand.
    /// GPU instances are placed before the effect's World. A hidden mesh draws nothing.
    void Draw() const;
};

using ModelMeshCollection = Collection<ModelMesh>;

}  // namespace maquette
