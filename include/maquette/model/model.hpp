#pragma once

#include <any>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "maquette/animation/animation_set.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/model/model_bone.hpp"
#include "maquette/model/model_camera.hpp"
#include "maquette/model/model_mesh.hpp"
#include "maquette/model/model_skin.hpp"

namespace maquette {

class MeshModel;
class RenderParameters;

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
    /// Takes over bones, in any order, and meshes that were built by hand. The bones' transforms now are its rest pose.
    /// `meshParentBones` is empty, or sets each mesh's bone. With no bones there is no root, whatever the index.
    ///
    /// Throws ArgumentException, with the name of what is wrong, and changes nothing: for a bone or mesh that is null,
    /// repeated or in another model, a link to a bone that is not listed, a part of another device, a mesh that would
    /// be drawn when there are no bones, or a root index out of range.
    Model(const GraphicsDevice& device, const std::vector<ModelBone>& bones, const std::vector<ModelMesh>& meshes,
          const std::vector<ModelBone>& meshParentBones = {}, int rootBoneIndex = 0);
    /// One bone and one mesh, whose one part is `geometry`. A null `effect` means a plain PbrEffect. Throws
    /// ArgumentException if `geometry` is null, or if either is another device's.
    Model(const GraphicsDevice& device, std::shared_ptr<MeshModel> geometry, const Effect& effect = {});

    /// Whether both share one graph, whatever their tags.
    bool operator==(const Model& other) const { return Handle::operator==(other); }

    /// A model with its own bones, meshes and effects, over the same buffers and textures. Tags are copied.
    Model Clone() const;

    /// A loaded model's parents come first.
    ModelBoneCollection GetBones() const;
    /// Null if there are no bones.
    ModelBone GetRoot() const;
    ModelMeshCollection GetMeshes() const;
    ModelSkinCollection GetSkins() const;
    ModelCameraCollection GetCameras() const;
    /// The lights that its bones carry. They light its own direct draws, the first 32 of them, and in a Scene every
    /// object.
    std::vector<LightData> GetLights() const;
    /// Clips animate lights by their index. Throws ArgumentException, with the light's name, for one that is faulty or
    /// has no bone.
    void SetLights(std::span<const LightData> lights);
    /// The skeleton at rest, the skins and the clips. They have this model's bone and mesh indices, except that the
    /// bones of a hand-built model are put with their parents first.
    std::shared_ptr<const AnimationSet> GetAnimations() const;

    // These do what AnimationSet's do, to a new set that GetAnimations then gives and later objects are spawned with.
    // Objects that were spawned before keep what they had.

    int AddClip(const ClipData& clip);
    Report AddClips(const ModelData& source, const AddClipsOptions& options = {});
    void SetEvents(NameOrIndex clip, std::vector<ClipEvent> events);

    /// The names of its material variants.
    std::vector<std::string> GetVariants() const;
    /// An index into those, or -1 for the default materials.
    int GetVariant() const;
    /// Gives each part that any variant lists its effect under this one, or else its default. -1 is the default.
    /// Throws ArgumentOutOfRangeException.
    void SetVariant(int variant);
    /// Throws KeyNotFoundException, which lists the variants.
    void SetVariant(std::string_view name);

    /// What the file attached to the model as a whole.
    TagValue GetTags() const;
    /// What the load repaired, approximated or left out.
    Report GetReport() const;

    /// Belongs to this copy of the model alone, and lasts as long. A loaded model starts with its tags, as a ModelMesh
    /// does, else with its first ModelSkin, else with what GetAnimations gives if it has clips, else with nothing.
    const std::any& GetTag() const { return tag_; }
    void SetTag(std::any tag) { tag_ = std::move(tag); }

    /// Holds every mesh's sphere where the bones, palettes and morph weights now put it, before `world`, even if they
    /// shear. Empty if there are no meshes. A hand-built mesh has only the sphere that it was given.
    std::optional<BoundingSphere> GetBoundingSphere() const;

    // These take a matrix for each bone. They throw ArgumentOutOfRangeException if the span is shorter, and leave the
    // rest of a longer one.

    /// Each bone's transform to model space.
    void CopyAbsoluteBoneTransformsTo(std::span<Matrix> destination) const;
    void CopyBoneTransformsTo(std::span<Matrix> destination) const;
    void CopyBoneTransformsFrom(std::span<const Matrix> source);

    /// Draws every mesh that is not hidden at its bone, with the device's states: opaque parts first, then blended ones
    /// from back to front. It sets each effect's World, View and Projection; if one has none, it throws
    /// InvalidOperationException and draws nothing. It does not animate, and skins start in their rest pose. If `world`
    /// mirrors, set RasterizerState::CullClockwise.
    void Draw(const Matrix& world, const Matrix& view, const Matrix& projection) const;

    /// Draws the model at each of `worlds`, in as few draws as each part's effect allows, and changes no effect. A
    /// world that mirrors needs no other rasterizer state. `parameters` win over the effects' values and the
    /// renderer's, except a built-in effect's World, View and Projection.
    ///
    /// An empty `technique` is each effect's current one, and so is a name that only other effects of the model have.
    /// If none has it, this throws KeyNotFoundException, which lists the names, and draws nothing.
    void DrawInstanced(std::string_view technique, std::span<const Matrix> worlds, const Matrix& view,
                       const Matrix& projection, const RenderParameters& parameters) const;
    void DrawInstanced(std::string_view technique, std::span<const Matrix> worlds, const Matrix& view,
                       const Matrix& projection) const;

private:
    std::any tag_;
};

}  // namespace maquette
