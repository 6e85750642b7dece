#pragma once

#include <string>

#include "maquette/core/collection.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette {

namespace detail {
struct BoneNode;
}

class ModelBone;
using ModelBoneCollection = Collection<ModelBone>;

/// A node of a model's hierarchy. It keeps the whole model alive.
class ModelBone : public Handle<detail::BoneNode> {
public:
    ModelBone() = default;

    /// It may be empty, or repeat.
    std::string GetName() const;
    /// Its place in the model's bones.
    int GetIndex() const;
    /// Null for a bone without one.
    ModelBone GetParent() const;
    ModelBoneCollection GetChildren() const;

    /// Relative to the parent. It moves the model's direct draws, and no Object.
    Matrix GetTransform() const;
    void SetTransform(const Matrix& transform);
};

}  // namespace maquette
