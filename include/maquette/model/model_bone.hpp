#pragma once

#include <string>

#include "maquette/asset/tag_value.hpp"
#include "maquette/core/collection.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette {

namespace detail {
struct BoneNode;
}

class ModelBone;
using ModelBoneCollection = Collection<ModelBone>;

/// A node of a model's hierarchy. It keeps alive all that it is linked to, and so the whole of its model.
class ModelBone : public Handle<detail::BoneNode> {
public:
    ModelBone() = default;
    /// A bone for a model that is built by hand.
    explicit ModelBone(std::string name, const Matrix& transform = Matrix::Identity);

    /// It may be empty, or repeat.
    std::string GetName() const;
    /// Its place in the model's bones, or -1 until it is in a model.
    int GetIndex() const;
    /// Null for a bone without one.
    ModelBone GetParent() const;
    ModelBoneCollection GetChildren() const;
    /// Throws ArgumentException, with the bone's name, if the child has a parent or is an ancestor, or if one of the
    /// two is in a model that the other is not in.
    void AddChild(const ModelBone& child);

    /// Relative to the parent. It moves the model's direct draws, and no Object.
    Matrix GetTransform() const;
    void SetTransform(const Matrix& transform);
    /// Hiding a bone hides the meshes and lights on it and on all its descendants, in the model's direct draws.
    bool GetVisible() const;
    void SetVisible(bool visible);

    /// What the file attached to it. The root of a glTF model has its scene's.
    TagValue GetTags() const;
};

}  // namespace maquette
