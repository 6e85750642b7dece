#pragma once

#include <memory>
#include <span>
#include <vector>

#include "maquette/animation/animation_set.hpp"
#include "maquette/asset/camera_data.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/model/model_bone.hpp"
#include "maquette/model/model_mesh.hpp"

namespace maquette {

namespace detail {
struct ModelGraph;
}

/// A model on the GPU: XNA's graph of bones, meshes and parts, and the blueprint that a Scene spawns Objects from.
///
/// Copies share the graph, so a change to a bone or an effect shows in all of them. It owns all that it uses, and may
/// outlive its ContentManager and its device. Change and draw it on the device's drawing thread.
class Model : public Handle<detail::ModelGraph> {
public:
    Model() = default;
    /// Checks the data, decodes its images and queues the uploads. It keeps nothing of `data` alive, and is safe on any
    /// thread. Throws ContentLoadException.
    Model(const GraphicsDevice& device, const ModelData& data, const LoadOptions& options = {});

    /// Parents come first.
    ModelBoneCollection GetBones() const;
    ModelBone GetRoot() const;
    ModelMeshCollection GetMeshes() const;
    /// The skeleton at rest, the skins and the clips, with this model's bone and mesh indices.
    std::shared_ptr<const AnimationSet> GetAnimations() const;
    std::vector<CameraData> GetCameras() const;
    /// What the load repaired, approximated or left out.
    Report GetReport() const;

    // These take a matrix for each bone. They throw ArgumentOutOfRangeException if the span is shorter, and leave the
    // rest of a longer one.

    /// Each bone's transform to model space.
    void CopyAbsoluteBoneTransformsTo(std::span<Matrix> destination) const;
    void CopyBoneTransformsTo(std::span<Matrix> destination) const;
    void CopyBoneTransformsFrom(std::span<const Matrix> source);

    /// Draws every mesh at its bone, with the device's states: opaque parts first, then blended ones from back to
    /// front. It sets each effect's World, View and Projection, and throws InvalidOperationException if one has none.
    /// It does not animate; skins start in their rest pose. If `world` mirrors, set RasterizerState::CullClockwise.
    void Draw(const Matrix& world, const Matrix& view, const Matrix& projection) const;
};

}  // namespace maquette
