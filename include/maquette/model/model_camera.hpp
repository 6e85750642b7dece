#pragma once

#include <string>

#include "maquette/asset/camera_data.hpp"
#include "maquette/model/model_bone.hpp"

namespace maquette {

namespace detail {
struct CameraNode;
}

/// A camera that came with a model, and moves with its bone. It keeps the whole of its model alive.
class ModelCamera : public Handle<detail::CameraNode> {
public:
    ModelCamera() = default;

    std::string GetName() const;
    ModelBone GetBone() const;
    /// Its lens, as the file gives it.
    CameraData GetData() const;

    /// From where the bones now put it, in a model that is drawn at `world`.
    Matrix GetView(const Matrix& world = Matrix::Identity) const;
    /// For a picture of this width over height, as CameraData::GetProjection.
    Matrix GetProjection(float aspectRatio) const;
};

using ModelCameraCollection = Collection<ModelCamera>;

}  // namespace maquette
