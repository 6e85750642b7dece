#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "maquette/content/content_manager.hpp"
#include "maquette/core/executor.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/effects/environment.hpp"
#include "maquette/effects/tone_mapping.hpp"
#include "maquette/scene/object.hpp"
#include "maquette/scene/scene_light.hpp"

namespace maquette {

namespace detail {
struct SceneState;
}

struct SceneOptions {
    /// Poses the objects. Null means Executor::Parallel().
    std::shared_ptr<const maquette::Executor> Executor;
    /// A shadow map's side in texels, from 64 to 8192. With more than four, each gets two thirds of it.
    int ShadowMapSize = 2048;
    /// How far from the eye a directional light's shadows must reach. In a large world, less makes them sharper.
    float ShadowDistance = std::numeric_limits<float>::infinity();
};

/// What a Scene::Draw did.
struct SceneStatistics {
    std::size_t Objects = 0;
    std::size_t VisibleObjects = 0;  ///< Those with a mesh whose bounds are in view.
    /// These two count every pass: shadow maps, and the backdrop that refracting parts show.
    std::size_t DrawCalls = 0;
    std::uint64_t Triangles = 0;
};

/// Objects that are animated, culled, sorted and drawn together. It and its objects belong to one thread at a time,
/// which for Draw is the device's drawing thread.
class Scene : public Handle<detail::SceneState> {
public:
    /// Both throw ArgumentOutOfRangeException for a shadow option that is out of range.
    explicit Scene(const ContentManager& content, const SceneOptions& options = {});
    explicit Scene(const GraphicsDevice& device, const SceneOptions& options = {});

    /// Adds an instance, at rest, with the model's effects and visibility as they stand. After that neither affects the
    /// other. Throws ArgumentException for a model of another device, or a `world` that Object::SetWorld refuses.
    Object Spawn(const Model& model, const Matrix& world = Matrix::Identity);
    /// Throws ArgumentException for an object of another scene.
    void Remove(const Object& object);
    std::size_t GetObjectCount() const;

    // Light, for the parts that have a PbrEffect. Stock effects keep their own.

    /// A mesh is lit by up to 32 lights, added or carried by objects: if there are more, by the brightest at it. The
    /// first nine that cast shadows get them. Throws as SceneLight::Set does.
    SceneLight AddLight(const Light& light);
    /// Throws ArgumentException unless the light is in this scene.
    void Remove(const SceneLight& light);

    Environment GetEnvironment() const;
    /// Null leaves each effect its own, which is the studio unless it was given another. Throws ArgumentException for
    /// an environment of another device.
    void SetEnvironment(const Environment& environment);
    bool GetBackgroundVisible() const;
    /// Whether the environment, or the studio, is drawn behind everything. It starts off.
    void SetBackgroundVisible(bool visible);
    std::optional<ToneMapping> GetToneMapping() const;
    /// std::nullopt leaves each effect its own, and the background Neutral.
    void SetToneMapping(std::optional<ToneMapping> mode);
    float GetExposure() const;
    /// Multiplies each effect's own. Throws ArgumentOutOfRangeException unless it is finite and not negative.
    void SetExposure(float exposure);

    /// Advances every object's clips and poses it, in parallel. Throws ArgumentOutOfRangeException unless `seconds` is
    /// finite and not negative.
    void Update(float seconds);
    /// The seconds that Update has counted, which effects get as Time.
    double GetTime() const;
    /// Leaves the objects' clips as they are. Throws ArgumentOutOfRangeException unless `seconds` is finite.
    void SetTime(double seconds);

    /// Draws what is in view, with the device's target and states: shadow maps, opaque parts, the background,
    /// refracting parts, then blended ones from back to front. All the objects that share an opaque part are one
    /// instanced draw, or two if some are mirrored; the others share draws as far as their overlaps allow.
    ///
    /// A refracting part shows the rest of the scene over the colour that the target was last cleared to.
    void Draw(const Matrix& view, const Matrix& projection);
    /// Of the last Draw.
    SceneStatistics GetStatistics() const;
};

}  // namespace maquette
