#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "maquette/animation/animator.hpp"
#include "maquette/asset/camera_data.hpp"
#include "maquette/math/bounding_box.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette {

namespace detail {
class ObjectStore;
}

/// One of an object's cameras, as its clips leave it.
struct PosedCamera {
    CameraData Data;
    Matrix World;  ///< Of its bone.

    Matrix GetView() const { return CameraData::GetView(World); }
};

/// One instance of a model in a Scene, with its own place and pose.
///
/// It is a small handle, and its copies are one object. Using one that is null or was removed throws
/// InvalidOperationException. A call that throws changes nothing.
class Object {
public:
    Object() = default;

    /// False if it is null or was removed.
    explicit operator bool() const noexcept;
    bool operator==(const Object&) const = default;

    /// From model space to the world. It may scale, shear and mirror.
    Matrix GetWorld() const;
    /// Throws ArgumentException unless the matrix is finite and has no projection.
    void SetWorld(const Matrix& world);
    Vector3 GetPosition() const;
    /// Keeps the rotation and scale.
    void SetPosition(const Vector3& position);

    /// Starts a clip, fading from whatever shows now. Throws KeyNotFoundException, which lists the clips.
    void Play(std::string_view clip, const PlayOptions& options = {});
    /// Throws ArgumentOutOfRangeException.
    void Play(int clip, const PlayOptions& options = {});
    /// Returns to the rest pose over `fadeOut` seconds.
    void Stop(float fadeOut = 0);
    /// The index of the clip last played, or -1 at rest.
    int GetClip() const;
    /// Seconds into that clip.
    float GetTime() const;

    /// A bone's posed transform to the world. Throws ArgumentOutOfRangeException.
    Matrix GetBoneWorld(int bone) const;
    /// By its index in Model::GetCameras. Throws ArgumentOutOfRangeException.
    PosedCamera GetCamera(int camera) const;
    /// Holds the posed meshes that are not hidden, in the world, though not tightly. Empty if there are none.
    std::optional<BoundingBox> GetBounds() const;

private:
    friend class Scene;
    Object(std::shared_ptr<detail::ObjectStore> store, std::uint32_t slot);

    detail::ObjectStore& GetStore() const;

    std::shared_ptr<detail::ObjectStore> store_;
    std::uint32_t slot_ = 0;
    std::uint32_t generation_ = 0;
};

}  // namespace maquette
