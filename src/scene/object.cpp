#include "maquette/scene/object.hpp"

#include <fmt/core.h>

#include "scene/object_store.hpp"

namespace maquette {

Object::Object(std::shared_ptr<detail::ObjectStore> store, std::uint32_t slot)
    : store_(std::move(store)), slot_(slot), generation_(store_->GetGeneration(slot)) {}

Object::operator bool() const noexcept { return store_ && store_->GetGeneration(slot_) == generation_; }

detail::ObjectStore& Object::GetStore() const {
    if (!store_) throw InvalidOperationException("The object is null: Scene::Spawn makes one.");
    if (!*this) throw InvalidOperationException("The object was removed from its scene.");
    return *store_;
}

Matrix Object::GetWorld() const { return GetStore().GetWorld(slot_).ToMatrix(); }

void Object::SetWorld(const Matrix& world) { GetStore().SetWorld(slot_, detail::ObjectStore::CheckWorld(world)); }

Vector3 Object::GetPosition() const { return GetWorld().GetTranslation(); }

void Object::SetPosition(const Vector3& position) {
    Matrix world = GetWorld();
    world.SetTranslation(position);
    SetWorld(world);
}

void Object::Play(std::string_view clip, const PlayOptions& options) {
    Play(GetStore().GetPrototype(slot_).Blueprint->GetAnimations()->GetClipIndex(clip), options);
}

void Object::Play(int clip, const PlayOptions& options) { GetStore().ChangeAnimator(slot_).Play(clip, options); }

void Object::Stop(float fadeOut) { GetStore().ChangeAnimator(slot_).Stop(fadeOut); }

int Object::GetClip() const {
    const Animator* animator = GetStore().FindAnimator(slot_);
    return animator != nullptr ? animator->GetClip() : -1;
}

float Object::GetTime() const {
    const Animator* animator = GetStore().FindAnimator(slot_);
    return animator != nullptr ? animator->GetTime() : 0;
}

Matrix Object::GetBoneWorld(int bone) const {
    detail::ObjectStore& store = GetStore();
    store.Refresh(slot_);
    const std::vector<std::size_t>& indices = store.GetPrototype(slot_).Blueprint->GetSkeletonIndices();
    if (bone < 0 || static_cast<std::size_t>(bone) >= indices.size()) {
        throw ArgumentOutOfRangeException(fmt::format("There is no bone {}: there are {}.", bone, indices.size()));
    }
    return (store.GetPose(slot_).Bones[indices[static_cast<std::size_t>(bone)]] * store.GetWorld(slot_)).ToMatrix();
}

PosedCamera Object::GetCamera(int camera) const {
    detail::ObjectStore& store = GetStore();
    store.Refresh(slot_);
    const detail::Blueprint& blueprint = *store.GetPrototype(slot_).Blueprint;
    const std::vector<CameraData>& cameras = blueprint.GetCameras();
    if (camera < 0 || static_cast<std::size_t>(camera) >= cameras.size()) {
        throw ArgumentOutOfRangeException(fmt::format("There is no camera {}: there are {}.", camera, cameras.size()));
    }
    const CameraData& rest = cameras[static_cast<std::size_t>(camera)];
    PosedCamera posed{rest, GetBoneWorld(rest.Bone)};
    blueprint.GetProperties().Apply(store.GetPose(slot_).PropertyValues, camera, posed.Data);
    return posed;
}

std::optional<BoundingBox> Object::GetBounds() const {
    detail::ObjectStore& store = GetStore();
    store.Refresh(slot_);
    const BoundingBox& bounds = store.GetBounds()[slot_];
    if (detail::IsEmpty(bounds)) return std::nullopt;
    return bounds;
}

}  // namespace maquette
