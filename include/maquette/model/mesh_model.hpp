#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "maquette/graphics/graphics_device.hpp"
#include "maquette/graphics/vertex_types.hpp"
#include "maquette/math/bounding_box.hpp"
#include "maquette/model/model_mesh_part.hpp"

namespace maquette {

/// One level of detail.
struct MeshLevel {
    MeshPartGeometry Geometry;  ///< It may have no primitives, and then needs no buffers.
    float Error = 0;            ///< About how far it strays from the true shape, as a length in mesh space.
};

/// A kind of geometry. Every part, model and object that is given one shares it. Derive from it to add a kind.
///
/// Its answers are read and checked when a part is given it and, if it changes, at each Scene::Update and direct draw,
/// on the drawing thread. Those calls throw ArgumentException, with the mesh's name, for an answer that breaks the
/// rules below, and the part keeps the last good one.
class MeshModel {
public:
    virtual ~MeshModel();

    /// From 1 to 32 levels, finest first, whose errors are finite, not negative and never fall. Each lies inside its
    /// buffers, which are the model's device's. All are triangles or none is, and all have blend weights or none has,
    /// for as long as it lives. The span need last only until the next call.
    virtual std::span<const MeshLevel> GetLevels() const = 0;
    /// Holds every level, in mesh space. No coordinate is beyond 1e18, and Min is nowhere above Max.
    virtual BoundingBox GetBounds() const = 0;
    /// Whether those two may ever give other answers. This one never may.
    virtual bool IsChanging() const { return false; }

    /// Brings it to `time`, in seconds, unless it is there already. Scene::Update calls this with the scene's clock;
    /// for direct draws, call it yourself. Throws ArgumentException unless `time` is finite.
    void Update(double time);

protected:
    MeshModel() = default;
    MeshModel(const MeshModel&) = default;
    MeshModel& operator=(const MeshModel&) = default;

    /// Changes the geometry. GraphicsBuffer::SetData never disturbs a draw that came before it.
    virtual void OnUpdate(double /*time*/) {}

private:
    std::optional<double> time_;
};

/// Buffers that never change.
class StaticMeshModel final : public MeshModel {
public:
    /// `bounds` are in mesh space. Both are checked when a part is given it.
    StaticMeshModel(const MeshPartGeometry& geometry, const BoundingBox& bounds);

    std::span<const MeshLevel> GetLevels() const override { return {&level_, 1}; }
    BoundingBox GetBounds() const override { return bounds_; }

private:
    MeshLevel level_;
    BoundingBox bounds_;
};

/// One vertex buffer, and a range of indices for each level.
class MultiResolutionMeshModel final : public MeshModel {
public:
    /// Throws ArgumentException if the levels that have primitives differ in their vertex buffer.
    MultiResolutionMeshModel(std::vector<MeshLevel> levels, const BoundingBox& bounds);

    std::span<const MeshLevel> GetLevels() const override { return levels_; }
    BoundingBox GetBounds() const override { return bounds_; }

private:
    std::vector<MeshLevel> levels_;
    BoundingBox bounds_;
};

/// Triangles from the program's own code. It keeps the buffers and measures the bounds.
class ProceduralMeshModel final : public MeshModel {
public:
    struct Triangles {
        std::vector<VertexPositionNormalTangentTexture> Vertices;
        /// Three for each triangle, clockwise from its front, as in XNA. With none, nothing is drawn.
        std::vector<std::uint32_t> Indices;
    };
    /// Edits the triangles, which are as its last call left them, for a time in seconds.
    using Generator = std::function<void(double time, Triangles& triangles)>;

    // These and Update throw ArgumentException for a position that is not finite, an index with no vertex, or indices
    // that are not whole triangles. What is drawn then stays as it was.

    /// Geometry that never changes.
    ProceduralMeshModel(const GraphicsDevice& device, const Triangles& triangles);
    /// Runs `generator` now, for time 0, and at each Update. The counts may change: the buffers grow and never shrink.
    ProceduralMeshModel(const GraphicsDevice& device, Generator generator);
    ProceduralMeshModel(const ProceduralMeshModel&) = delete;
    ProceduralMeshModel& operator=(const ProceduralMeshModel&) = delete;

    // These are centred on the origin. They throw ArgumentOutOfRangeException unless sizes are finite and above 0, and
    // counts in range.

    /// Each face shows the whole texture, upright on the four sides.
    static std::shared_ptr<ProceduralMeshModel> CreateBox(const GraphicsDevice& device,
                                                          const Vector3& size = Vector3(1));
    /// With from 3 to 4096 segments around Y. U runs eastwards from -Z, and V from the pole at +Y.
    static std::shared_ptr<ProceduralMeshModel> CreateSphere(const GraphicsDevice& device, float radius = 0.5F,
                                                             int segments = 48);
    /// It faces +Y, with U along X and V along Z, in from 1 to 4096 divisions each way.
    static std::shared_ptr<ProceduralMeshModel> CreatePlane(const GraphicsDevice& device,
                                                            const Vector2& size = Vector2(1), int divisions = 1);

    std::span<const MeshLevel> GetLevels() const override { return {&level_, 1}; }
    BoundingBox GetBounds() const override { return bounds_; }
    bool IsChanging() const override { return static_cast<bool>(generator_); }

private:
    void OnUpdate(double time) override;
    void Upload(const Triangles& triangles);

    GraphicsDevice device_;
    Generator generator_;
    Triangles triangles_;
    MeshLevel level_;
    BoundingBox bounds_;
};

}  // namespace maquette
