#include "maquette/model/model_camera.hpp"

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"

namespace maquette {

std::string ModelCamera::GetName() const { return GetState().Data.Name; }

ModelBone ModelCamera::GetBone() const {
    return detail::Related<ModelBone>(detail::Access::Share(*this), GetState().Bone);
}

CameraData ModelCamera::GetData() const { return GetState().Data; }

Matrix ModelCamera::GetView(const Matrix& world) const {
    return CameraData::GetView(GetState().Bone->GetAbsoluteTransform() * world);
}

Matrix ModelCamera::GetProjection(float aspectRatio) const { return GetState().Data.GetProjection(aspectRatio); }

}  // namespace maquette
