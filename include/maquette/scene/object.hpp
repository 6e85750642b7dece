#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "maquette/animation/animator.hpp"
#include "maquette/asset/camera_data.hpp"
#include "maquette/asset/tag_value.hpp"
#include "maquette/effects/effect.hpp"
#include "maquette/graphics/textures.hpp"
#include "maquette/math/bounding_box.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette {

class ObjectAnimator;
class ObjectBone;
class ObjectMesh;

namespace detail {
class ObjectStore;
struct ObjectAccess;
}  // namespace detail

/// One of an object's cameras, as its clips leave it.
struct PosedCamera {
    CameraData Data;
    Matrix World;  ///< Of its bone.

    Matrix GetView() const { return CameraData::GetView(World); }
};

/// One instance of a model in a Scene, with its own place, pose, tags and variant.
///
/// It is a small handle, and its copies are one object. Using one that is null or was removed throws
/// InvalidOperationException, and so does using its bones, meshes or animator. A name that the model lacks throws
/// KeyNotFoundException, which lists the names, and an index ArgumentOutOfRangeException. A call that throws changes
/// nothing. It belongs to its scene's thread, and may outlive the Scene.
class Object {
public:
    Object() = default;

    /// False if it is null or was removed.
    explicit operator bool() const noexcept;
    bool operator==(const Object&) const = default;

    /// For messages, and the program's own use. It starts as the name of its first mesh that has one.
    std::string GetName() const;
    void SetName(std::string name);

    // Transforms may scale, shear and mirror. Setting one throws ArgumentException unless it is finite and has no
    // projection.

    /// From model space to the world.
    Matrix GetWorld() const;
    /// Throws InvalidOperationException if its parent's transform cannot be inverted.
    void SetWorld(const Matrix& world);
    /// From model space to its parent's. With no parent it is the world transform.
    Matrix GetTransform() const;
    void SetTransform(const Matrix& transform);
    /// In the world.
    Vector3 GetPosition() const;
    /// Keeps the rotation and scale.
    void SetPosition(const Vector3& position);

    /// Null if it has none.
    Object GetParent() const;
    /// Null unless it hangs from a bone.
    ObjectBone GetParentBone() const;
    /// From now on it moves, hides and is removed with `parent`, to which its transform is relative. Both throw
    /// ArgumentException for a parent in another scene, or one that is this object or hangs from it.
    void SetParent(const Object& parent);
    void SetParent(const ObjectBone& parent);
    /// Leaves its parent, and stays where it is in the world. Throws InvalidOperationException if that place is not
    /// finite, because the transforms above it overflow.
    void Detach();
    /// Those that hang from it or its bones, in the order in which they came.
    std::vector<Object> GetChildren() const;

    /// Its own setting, whatever its parent's.
    bool GetVisible() const;
    /// What is hidden is not drawn, gives no light or shadow and is not found by queries. Its clips play on.
    void SetVisible(bool visible);

    // Bones and meshes have the indices and names of the model's.

    int GetBoneCount() const;
    ObjectBone GetBone(int index) const;
    ObjectBone GetBone(std::string_view name) const;
    int GetMeshCount() const;
    ObjectMesh GetMesh(int index) const;
    ObjectMesh GetMesh(std::string_view name) const;
    /// By its index in Model::GetCameras.
    PosedCamera GetCamera(int camera) const;
    /// Holds its posed meshes that are not hidden, in the world, though not tightly. Empty if there are none.
    std::optional<BoundingBox> GetBounds() const;

    /// Starts a clip, fading from whatever shows now.
    void Play(std::string_view clip, const PlayOptions& options = {});
    void Play(int clip, const PlayOptions& options = {});
    /// Returns to the rest pose over `fadeOut` seconds.
    void Stop(float fadeOut = 0);
    /// The index of the clip last played, or -1 at rest.
    int GetClip() const;
    /// Seconds into that clip.
    float GetTime() const;
    /// For blends, layers, morph weights and the rest: `fox.GetAnimator()->SetSpeed(2)`.
    ObjectAnimator GetAnimator() const;

    /// Null if it has no such tag.
    TagValue GetTag(std::string_view name) const;
    /// In the order of their names.
    std::vector<Tag> GetTags() const;
    /// Supplies each effect parameter of its meshes that has this name or semantic. A string for a texture is an asset
    /// name. "tAlbedo" replaces the base colour map, and "Tint" multiplies it by an sRGB colour whose alpha fades the
    /// parts that blend.
    ///
    /// Throws ArgumentException, with the name, unless the value is a bool, number, string, vector, colour, matrix or
    /// texture that has no NaN and suits those parameters; ContentLoadException if the asset cannot be loaded; and
    /// InvalidOperationException if the scene has no ContentManager to load it.
    void SetTag(std::string_view name, const TagValue& value);
    void SetTag(std::string_view name, const Texture& texture);
    /// Returns whether it had the tag.
    bool RemoveTag(std::string_view name);

    /// An index into Model::GetVariants, or -1 for the default materials.
    int GetVariant() const;
    /// Both throw as SetTag does for a tag that does not suit the variant's effects.
    void SetVariant(int variant);
    void SetVariant(std::string_view name);

    /// Draws every part with this effect, as it stands now. Null goes back to the model's. Throws ArgumentException for
    /// an effect of another device or one that needs vertex elements which a part lacks, and as SetTag does.
    void SetEffect(const Effect& effect);
    /// Empty while each effect draws with its current one.
    std::string GetTechnique() const;
    /// For each of its effects that has a technique of this name. At least one must, unless the name is empty.
    void SetTechnique(std::string_view name);

private:
    friend struct detail::ObjectAccess;

    std::shared_ptr<detail::ObjectStore> store_;
    std::uint32_t slot_ = 0;
    std::uint32_t generation_ = 0;
};

/// A bone of an Object. Reading its transforms poses the object, even if that is out of view.
class ObjectBone {
public:
    ObjectBone() = default;

    /// False if it is null or its object was removed.
    explicit operator bool() const noexcept { return static_cast<bool>(object_); }
    bool operator==(const ObjectBone&) const = default;

    Object GetObject() const { return object_; }
    int GetIndex() const { return index_; }
    std::string GetName() const;
    /// Null for a root.
    ObjectBone GetParent() const;

    /// To the world, as it is posed.
    Matrix GetWorld() const;
    /// To its parent bone, as it is posed.
    Matrix GetTransform() const;

    // These hold until ResetTransform. They throw ArgumentException, with the bone's name, unless the matrix is finite
    // and has no projection.

    /// Replaces what the clips give it: a turret.
    void SetTransform(const Matrix& transform);
    /// Is applied in the bone's own space, before its transform: a head that turns while the clips play.
    void SetOffset(const Matrix& offset);
    void ResetTransform();

private:
    friend struct detail::ObjectAccess;

    Object object_;
    int index_ = -1;
};

/// A mesh of an Object.
class ObjectMesh {
public:
    ObjectMesh() = default;

    /// False if it is null or its object was removed.
    explicit operator bool() const noexcept { return static_cast<bool>(object_); }
    bool operator==(const ObjectMesh&) const = default;

    Object GetObject() const { return object_; }
    int GetIndex() const { return index_; }
    std::string GetName() const;
    /// The bone that places it. Null if the model has none.
    ObjectBone GetBone() const;
    /// Holds it as it is posed, in the world, though not tightly. Empty if it is hidden or has no vertices.
    std::optional<BoundingBox> GetBounds() const;

    /// Its own setting, whatever its object's.
    bool GetVisible() const;
    void SetVisible(bool visible);

    // As an Object's, over which they win.

    /// Its own, else its object's.
    TagValue GetTag(std::string_view name) const;
    /// Its own.
    std::vector<Tag> GetTags() const;
    void SetTag(std::string_view name, const TagValue& value);
    void SetTag(std::string_view name, const Texture& texture);
    bool RemoveTag(std::string_view name);

private:
    friend struct detail::ObjectAccess;

    Object object_;
    int index_ = -1;
};

/// Reaches an Object's Animator, which its Scene advances. Use it through `->` each time, and keep no pointer.
class ObjectAnimator {
public:
    /// Lasts for one call, after which it has the object posed anew.
    class Call {
    public:
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

        Animator* operator->() const { return animator_.get(); }

    private:
        friend class ObjectAnimator;
        explicit Call(Object object);

        Object object_;
        std::shared_ptr<Animator> animator_;
    };

    Call operator->() const { return Call(object_); }

private:
    friend class Object;
    explicit ObjectAnimator(Object object) : object_(std::move(object)) {}

    Object object_;
};

}  // namespace maquette
