#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "maquette/content/content_manager.hpp"
#include "maquette/core/executor.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/effects/environment.hpp"
#include "maquette/effects/tone_mapping.hpp"
#include "maquette/math/bounding_frustum.hpp"
#include "maquette/math/color.hpp"
#include "maquette/math/ray.hpp"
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

/// An input of the shading, for Scene::SetDebugChannel.
enum class DebugChannel : std::uint8_t {
    None,
    Normals,    ///< In the world, after normal mapping, with -1 to 1 as 0 to 255. Mid grey where there are none.
    BaseColor,  ///< As sRGB, with vertex colours and tints.
    Roughness,  ///< This and the next two are greys, with 0 to 1 as 0 to 255.
    Metallic,
    Occlusion,
    Emissive,            ///< As sRGB.
    TextureCoordinates,  ///< The first set, repeating, with U as red and V as green.
};

/// What a Scene::Draw did.
struct SceneStatistics {
    std::size_t Objects = 0;
    std::size_t VisibleObjects = 0;  ///< Those with a mesh whose bounds are in view.
    std::size_t VisibleMeshes = 0;   ///< Each GPU instance of a mesh counts.
    std::size_t ShadowCasters = 0;   ///< The meshes in all shadow maps together.
    std::size_t PosedObjects = 0;    ///< How many poses were computed since the Draw before it.
    /// These two count every pass: shadow maps, the backdrop that refracting parts show, and the wireframe.
    std::size_t DrawCalls = 0;
    std::uint64_t Triangles = 0;
};

/// An event that one of an object's clips passed.
struct ObjectEvent {
    maquette::Object Object;
    AnimationEvent Event;
};

/// Where a ray met a mesh, in the world.
struct RayHit {
    maquette::Object Object;
    ObjectMesh Mesh;
    int Part = 0;        ///< An index into the model mesh's parts.
    int Triangle = 0;    ///< Of that part, at its finest level.
    int Instance = 0;    ///< Which of the mesh's GPU instances, or 0 if it has none.
    float Distance = 0;  ///< From the ray's position.
    Vector3 Position;
    Vector3 Normal;  ///< The triangle's, of unit length, on the side that the ray came from.
};

/// Objects that are animated, culled, sorted and drawn together. It and its objects belong to one thread at a time,
/// which for Draw is the device's drawing thread.
class Scene : public Handle<detail::SceneState> {
public:
    /// Both throw ArgumentOutOfRangeException for a shadow option that is out of range. `content` loads the textures
    /// that tags name.
    explicit Scene(const ContentManager& content, const SceneOptions& options = {});
    explicit Scene(const GraphicsDevice& device, const SceneOptions& options = {});

    /// Adds an instance, at rest, with the model's effects and visibility as they stand. After that neither affects the
    /// other. Throws ArgumentException for a model of another device, or a `world` that Object::SetWorld refuses.
    Object Spawn(const Model& model, const Matrix& world = Matrix::Identity);
    /// Removes all that hangs from it too. Throws ArgumentException for an object of another scene, and
    /// InvalidOperationException for one that is null or was removed.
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

    // Levels of detail.

    float GetPixelError() const;
    /// A part is drawn at its coarsest level that strays by less than this many pixels. It starts at 1, and 0 always
    /// gives the finest. Throws ArgumentOutOfRangeException unless it is finite and not negative.
    void SetPixelError(float pixels);
    std::optional<int> GetForcedLevel() const;
    /// For inspecting levels: every part is drawn at this one, where 0 is the finest, or at its last. std::nullopt goes
    /// back to choosing. Throws ArgumentOutOfRangeException if it is negative.
    void SetForcedLevel(std::optional<int> level);

    // Inspection. Both take the posed triangles, without what a custom effect's own shaders do to them, and both leave
    // out shadow catchers.

    std::optional<Color> GetWireframe() const;
    /// Draws the edges of the triangles over the picture, in a colour whose alpha is opacity. std::nullopt turns them
    /// off. Throws GraphicsException, and changes nothing, on a GPU that has no FillMode::WireFrame.
    void SetWireframe(std::optional<Color> color);
    DebugChannel GetDebugChannel() const;
    /// Shows one input of each part's material, with no light, exposure or tone mapping. Parts that blend or refract
    /// are solid, except where they are clear. Throws ArgumentOutOfRangeException for an unknown channel.
    void SetDebugChannel(DebugChannel channel);

    /// Advances every object's clips, moves objects by their root motion and updates procedural meshes. An object is
    /// posed only once it is in view or its bones are read. Throws ArgumentOutOfRangeException unless `seconds` is
    /// finite and not negative.
    void Update(float seconds);
    /// What the last Update passed, each object's in order. The span lasts until the next, or the end of the scene.
    std::span<const ObjectEvent> GetEvents() const;
    /// The seconds that Update has counted, which effects get as Time.
    double GetTime() const;
    /// Leaves the objects' clips as they are. Throws ArgumentOutOfRangeException unless `seconds` is finite.
    void SetTime(double seconds);

    /// Draws what is in view, with the device's target and states: shadow maps, opaque parts, the background,
    /// refracting parts, then blended ones from back to front. All the objects that share an opaque part are one
    /// instanced draw, or two if some are mirrored; the others share draws as far as their overlaps allow.
    ///
    /// A refracting part shows the rest of the scene over the colour that the target was last cleared to. Throws
    /// ArgumentException unless both matrices are finite.
    void Draw(const Matrix& view, const Matrix& projection);
    /// Of the last Draw.
    SceneStatistics GetStatistics() const;

    // Queries find the meshes that are not hidden, as they are posed now.

    /// The nearest triangle that the ray meets, from either side, among the meshes that `accept` takes. A null one
    /// takes all. Distances are in world units, whatever the length of the ray's direction. The first ray to reach a
    /// part reads it back from the device, so this belongs to the drawing thread. Throws ArgumentException unless the
    /// ray is finite and has a direction, and ArgumentOutOfRangeException for a NaN or negative `maxDistance`.
    std::optional<RayHit> Raycast(const Ray& ray, float maxDistance = std::numeric_limits<float>::infinity(),
                                  const std::function<bool(const ObjectMesh&)>& accept = {}) const;
    /// The meshes whose ObjectMesh::GetBounds meet the shape. These throw ArgumentException for a NaN, a negative
    /// radius, or a box whose Min is above its Max.
    std::vector<ObjectMesh> FindMeshes(const BoundingSphere& sphere) const;
    std::vector<ObjectMesh> FindMeshes(const BoundingBox& box) const;
    std::vector<ObjectMesh> FindMeshes(const BoundingFrustum& frustum) const;
};

}  // namespace maquette
