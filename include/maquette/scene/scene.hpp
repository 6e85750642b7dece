#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "maquette/content/content_manager.hpp"
#include "maquette/core/executor.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/scene/object.hpp"

namespace maquette {

namespace detail {
struct SceneState;
}

struct SceneOptions {
    /// Poses the objects. Null means Executor::Parallel().
    std::shared_ptr<const maquette::Executor> Executor;
};

/// What a Scene::Draw did.
struct SceneStatistics {
    std::size_t Objects = 0;
    std::size_t VisibleObjects = 0;  ///< Those with a mesh whose bounds are in view.
    std::size_t DrawCalls = 0;
    std::uint64_t Triangles = 0;
};

/// Objects that are animated, culled, sorted and drawn together. It and its objects belong to one thread at a time,
/// which for Draw is the device's drawing thread.
class Scene : public Handle<detail::SceneState> {
public:
    explicit Scene(const ContentManager& content, const SceneOptions& options = {});
    explicit Scene(const GraphicsDevice& device, const SceneOptions& options = {});

    /// Adds an instance, at rest, with the model's effects as they stand. After that neither affects the other.
    /// Throws ArgumentException for a model of another device, or a `world` that Object::SetWorld refuses.
    Object Spawn(const Model& model, const Matrix& world = Matrix::Identity);
    /// Throws ArgumentException for an object of another scene.
    void Remove(const Object& object);
    std::size_t GetObjectCount() const;

    /// Advances every object's clips and poses it, in parallel. Throws ArgumentOutOfRangeException unless `seconds` is
    /// finite and not negative.
    void Update(float seconds);

    /// Draws what is in view, with the device's target and states. All the objects that share an opaque part are one
    /// instanced draw, or two if some are mirrored. Blended parts follow, from back to front, and share draws as far as
    /// their overlaps allow.
    void Draw(const Matrix& view, const Matrix& projection);
    /// Of the last Draw.
    SceneStatistics GetStatistics() const;
};

}  // namespace maquette
