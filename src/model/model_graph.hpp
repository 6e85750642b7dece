#pragma once

// The mutable half of a Model. The graph owns every node, and a handle to any node shares the ownership of the whole
// graph, so the nodes can point to each other plainly.

#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "effects/effect_state.hpp"
#include "maquette/model/model.hpp"
#include "model/blueprint.hpp"
#include "model/part_geometry.hpp"

namespace maquette::detail {

struct Prototype;

struct BoneNode {
    std::string Name;
    std::size_t Index = 0;
    Matrix Transform = Matrix::Identity;
    BoneNode* Parent = nullptr;
    std::vector<BoneNode*> Children;
};

struct PartNode {
    PartGeometry Geometry;
    maquette::Effect Effect;
    MeshNode* Mesh = nullptr;

    bool IsDrawn() const { return Effect && Geometry.PrimitiveCount > 0; }
};

struct MeshNode {
    std::string Name;
    BoneNode* ParentBone = nullptr;
    BoundingSphere Sphere;
    std::vector<PartNode*> Parts;
    std::vector<Effect> Effects;  ///< The distinct effects of the parts.
    std::vector<float> MorphWeights;
    std::size_t LeadingJoint = 0;
    ModelGraph* Graph = nullptr;

    void RefreshEffects();
    /// Draws one of its parts, once a pass. `mirrored` says whether its bone does.
    void Draw(const PartNode& part, bool mirrored) const;
};

struct ModelGraph {
    explicit ModelGraph(const GraphicsDevice& device) : Device(DeviceState::Borrow(device)) {}

    const GraphicsDevice Device;
    std::deque<BoneNode> Bones;
    std::deque<MeshNode> Meshes;
    std::deque<PartNode> Parts;
    BoneNode* Root = nullptr;
    std::vector<CameraData> Cameras;
    maquette::Report Report;
    std::shared_ptr<const detail::Blueprint> Blueprint;

    /// Counts the changes to the parts.
    std::uint64_t Revision = 0;
    std::mutex PrototypeMutex;
    std::shared_ptr<const Prototype> LastPrototype;

    // Working memory for Model::Draw.
    struct BlendedPart {
        float Depth;
        std::size_t Order;
        const PartNode* Part;
    };
    std::vector<Matrix> AbsoluteTransforms;
    std::vector<BlendedPart> BlendedParts;
};

/// The one way from ModelData to the GPU.
std::shared_ptr<ModelGraph> BuildModel(const GraphicsDevice& device, const ModelData& data, const LoadOptions& options);

}  // namespace maquette::detail
