#include "maquette/model/model_bone.hpp"

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"

namespace maquette {

std::string ModelBone::GetName() const { return GetState().Name; }

int ModelBone::GetIndex() const { return static_cast<int>(GetState().Index); }

ModelBone ModelBone::GetParent() const {
    return detail::Related<ModelBone>(detail::Access::Share(*this), GetState().Parent);
}

ModelBoneCollection ModelBone::GetChildren() const {
    static constexpr auto Source = detail::MembersOf<ModelBone, &detail::BoneNode::Children>("child bone");
    return detail::Collect(*this, Source);
}

Matrix ModelBone::GetTransform() const { return GetState().Transform; }

void ModelBone::SetTransform(const Matrix& transform) { GetState().Transform = transform; }

}  // namespace maquette
