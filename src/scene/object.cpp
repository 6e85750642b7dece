#include "maquette/scene/object.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/name_lookup.hpp"
#include "scene/object_access.hpp"

namespace maquette {

using detail::ObjectAccess;
using detail::ObjectStore;

namespace {

AffineMatrix CheckPlace(const Matrix& matrix, const ObjectStore& store, std::uint32_t slot) {
    if (!detail::CanPlace(matrix)) detail::RefusePlace(matrix, store.Describe(slot));
    return AffineMatrix::FromMatrix(matrix);
}

void CheckIndex(int index, std::size_t count, std::string_view noun) {
    if (index >= 0 && static_cast<std::size_t>(index) < count) return;
    throw ArgumentOutOfRangeException(fmt::format("There is no {} {}: there are {}.", noun, index, count));
}

/// Kept apart, so that the usual case needs no stack frame.
[[gnu::noinline]] void SetAnyWorld(ObjectStore& store, std::uint32_t slot, const Matrix& world) {
    const AffineMatrix checked = CheckPlace(world, store, slot);
    const std::uint32_t parent = store.GetParent(slot);
    if (parent == detail::NoIndex) return store.SetTransform(slot, checked);

    store.Settle(parent);
    const Matrix local = world * Matrix::Invert(store.GetParentWorld(slot).ToMatrix());
    if (!detail::CanPlace(local)) {
        throw InvalidOperationException(fmt::format("The world of {} cannot be set, since {} flattens it.",
                                                    store.Describe(slot), store.Describe(parent)));
    }
    store.SetTransform(slot, AffineMatrix::FromMatrix(local));
}

#ifdef __x86_64__
/// The same arithmetic takes a quarter fewer instructions.
[[gnu::target("avx2")]] void SetWorldWithAvx2(ObjectStore& store, std::uint32_t slot, const Matrix& world) {
    if (!store.TryMove(slot, world)) SetAnyWorld(store, slot, world);
}
#endif

[[gnu::noinline]] void SetWorldPortably(ObjectStore& store, std::uint32_t slot, const Matrix& world) {
    if (!store.TryMove(slot, world)) SetAnyWorld(store, slot, world);
}

void Hang(const Object& child, const Object& parent, int bone) {
    ObjectStore& store = ObjectAccess::GetStore(child);
    const std::uint32_t slot = ObjectAccess::GetSlot(child);
    if (&ObjectAccess::GetStore(parent) != &store) {
        throw ArgumentException(fmt::format("The parent for {} is in another scene.", store.Describe(slot)));
    }
    store.Attach(slot, ObjectAccess::GetSlot(parent), bone);
}

}  // namespace

Object::operator bool() const noexcept { return ObjectAccess::IsLive(*this); }

std::string Object::GetName() const { return ObjectAccess::GetStore(*this).GetName(slot_); }

void Object::SetName(std::string name) { ObjectAccess::GetStore(*this).SetName(slot_, std::move(name)); }

Matrix Object::GetWorld() const {
    ObjectStore& store = ObjectAccess::GetStore(*this);
    store.Settle(slot_);
    return store.GetWorld(slot_).ToMatrix();
}

void Object::SetWorld(const Matrix& world) {
    ObjectStore& store = ObjectAccess::GetStore(*this);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return SetWorldWithAvx2(store, slot_, world);
#endif
    SetWorldPortably(store, slot_, world);
}

Matrix Object::GetTransform() const { return ObjectAccess::GetStore(*this).GetTransform(slot_).ToMatrix(); }

void Object::SetTransform(const Matrix& transform) {
    ObjectStore& store = ObjectAccess::GetStore(*this);
    if (!store.TryMove(slot_, transform)) store.SetTransform(slot_, CheckPlace(transform, store, slot_));
}

Vector3 Object::GetPosition() const { return GetWorld().GetTranslation(); }

void Object::SetPosition(const Vector3& position) {
    Matrix world = GetWorld();
    world.SetTranslation(position);
    SetWorld(world);
}

Object Object::GetParent() const {
    const std::uint32_t parent = ObjectAccess::GetStore(*this).GetParent(slot_);
    return parent != detail::NoIndex ? ObjectAccess::MakeObject(store_, parent) : Object();
}

ObjectBone Object::GetParentBone() const {
    const int bone = ObjectAccess::GetStore(*this).GetParentBone(slot_);
    return bone >= 0 ? ObjectAccess::MakeBone(GetParent(), bone) : ObjectBone();
}

void Object::SetParent(const Object& parent) { Hang(*this, parent, -1); }

void Object::SetParent(const ObjectBone& parent) { Hang(*this, parent.GetObject(), parent.GetIndex()); }

void Object::Detach() { ObjectAccess::GetStore(*this).Detach(slot_); }

std::vector<Object> Object::GetChildren() const {
    const std::vector<std::uint32_t> slots = ObjectAccess::GetStore(*this).GetChildren(slot_);
    std::vector<Object> children;
    children.reserve(slots.size());
    for (const std::uint32_t slot : slots) children.push_back(ObjectAccess::MakeObject(store_, slot));
    return children;
}

bool Object::GetVisible() const { return !ObjectAccess::GetStore(*this).IsHidden(slot_); }

void Object::SetVisible(bool visible) { ObjectAccess::GetStore(*this).SetHidden(slot_, !visible); }

int Object::GetBoneCount() const {
    return static_cast<int>(ObjectAccess::GetStore(*this).GetBlueprint(slot_).GetSkeletonIndices().size());
}

ObjectBone Object::GetBone(int index) const {
    CheckIndex(index, static_cast<std::size_t>(GetBoneCount()), "bone");
    return ObjectAccess::MakeBone(*this, index);
}

ObjectBone Object::GetBone(std::string_view name) const {
    const detail::Blueprint& blueprint = ObjectAccess::GetStore(*this).GetBlueprint(slot_);
    const std::span<const std::string> names = blueprint.GetAnimations()->GetSkeleton().GetBoneNames();
    const auto getName = [names](std::size_t index) { return std::string_view(names[index]); };
    return ObjectAccess::MakeBone(*this, detail::FindByName(blueprint.GetSkeletonIndices(), name, "bone", getName));
}

int Object::GetMeshCount() const {
    return static_cast<int>(ObjectAccess::GetStore(*this).GetBlueprint(slot_).GetMeshes().size());
}

ObjectMesh Object::GetMesh(int index) const {
    CheckIndex(index, static_cast<std::size_t>(GetMeshCount()), "mesh");
    return ObjectAccess::MakeMesh(*this, index);
}

ObjectMesh Object::GetMesh(std::string_view name) const {
    const std::vector<detail::Blueprint::Mesh>& meshes = ObjectAccess::GetStore(*this).GetBlueprint(slot_).GetMeshes();
    return ObjectAccess::MakeMesh(*this, detail::FindByName(meshes, name, "mesh", &detail::Blueprint::Mesh::Name));
}

PosedCamera Object::GetCamera(int camera) const {
    ObjectStore& store = ObjectAccess::GetStore(*this);
    const detail::Blueprint& blueprint = store.GetBlueprint(slot_);
    CheckIndex(camera, blueprint.GetCameras().size(), "camera");
    const CameraData& rest = blueprint.GetCameras()[static_cast<std::size_t>(camera)];
    PosedCamera posed{rest, GetBone(rest.Bone).GetWorld()};
    blueprint.GetProperties().Apply(store.Pose(slot_).PropertyValues, camera, posed.Data);
    return posed;
}

std::optional<BoundingBox> Object::GetBounds() const {
    BoundingBox bounds = detail::EmptyBox;
    const auto meshCount = static_cast<std::uint32_t>(GetMeshCount());
    for (std::uint32_t mesh = 0; mesh < meshCount; ++mesh) {
        bounds = detail::Merge(bounds, store_->FindMeshBounds(slot_, mesh));
    }
    if (detail::IsEmpty(bounds)) return std::nullopt;
    return bounds;
}

void Object::Play(std::string_view clip, const PlayOptions& options) {
    const Animator* animator = ObjectAccess::GetStore(*this).FindAnimator(slot_);
    const AnimationSet& clips =
        animator != nullptr ? animator->GetAnimations() : *store_->GetBlueprint(slot_).GetAnimations();
    Play(clips.GetClipIndex(clip), options);
}

void Object::Play(int clip, const PlayOptions& options) { GetAnimator()->Play(clip, options); }

void Object::Stop(float fadeOut) { GetAnimator()->Stop(fadeOut); }

int Object::GetClip() const {
    const Animator* animator = ObjectAccess::GetStore(*this).FindAnimator(slot_);
    return animator != nullptr ? animator->GetClip() : -1;
}

float Object::GetTime() const {
    const Animator* animator = ObjectAccess::GetStore(*this).FindAnimator(slot_);
    return animator != nullptr ? animator->GetTime() : 0;
}

ObjectAnimator Object::GetAnimator() const {
    ObjectAccess::GetStore(*this);
    return ObjectAnimator(*this);
}

ObjectAnimator::Call::Call(Object object)
    : object_(std::move(object)),
      animator_(ObjectAccess::GetStore(object_).ShareAnimator(ObjectAccess::GetSlot(object_))) {}

// Not in the constructor: the call's arguments are evaluated after that, and may read the pose.
ObjectAnimator::Call::~Call() {
    if (object_) ObjectAccess::GetLiveStore(object_).NoteAnimatorChange(ObjectAccess::GetSlot(object_));
}

}  // namespace maquette
