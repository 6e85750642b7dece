#include "scene/object_access.hpp"

#include <fmt/core.h>

namespace maquette::detail {

Object ObjectAccess::MakeObject(std::shared_ptr<ObjectStore> store, std::uint32_t slot) {
    Object object;
    object.slot_ = slot;
    object.generation_ = store->GetGeneration(slot);
    object.store_ = std::move(store);
    return object;
}

ObjectBone ObjectAccess::MakeBone(Object object, int index) {
    ObjectBone bone;
    bone.object_ = std::move(object);
    bone.index_ = index;
    return bone;
}

ObjectMesh ObjectAccess::MakeMesh(Object object, int index) {
    ObjectMesh mesh;
    mesh.object_ = std::move(object);
    mesh.index_ = index;
    return mesh;
}

void ObjectAccess::RefuseUse(const Object& object) {
    throw InvalidOperationException(object.store_ ? "The object was removed from its scene."
                                                  : "The object is null: Scene::Spawn makes one.");
}

void RefusePlace(const Matrix& matrix, std::string_view subject) {
    const char* fault = IsAffine(matrix) ? "is not finite" : "needs 0, 0, 0, 1 as its last column";
    throw ArgumentException(fmt::format("The transform of {} {}: {}", subject, fault, matrix.ToString()));
}

}  // namespace maquette::detail
