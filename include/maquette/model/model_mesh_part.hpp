#pragma once

#include <any>
#include <memory>
#include <optional>

#include "maquette/asset/geometry_data.hpp"
#include "maquette/core/collection.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/effects/effect.hpp"
#include "maquette/graphics/buffers.hpp"

namespace maquette {

class MeshModel;

namespace detail {
struct PartNode;
}

/// A window on a vertex buffer and an index buffer.
struct MeshPartGeometry {
    maquette::VertexBuffer VertexBuffer;
    maquette::IndexBuffer IndexBuffer;  ///< Null to take the vertices in order.
    maquette::PrimitiveType PrimitiveType = maquette::PrimitiveType::TriangleList;
    Winding FrontFace = Winding::Clockwise;
    int VertexOffset = 0;  ///< Added to each index.
    int NumVertices = 0;   ///< From that offset on.
    int StartIndex = 0;    ///< In indices, not bytes.
    int PrimitiveCount = 0;

    bool operator==(const MeshPartGeometry&) const = default;
};

/// One draw of a mesh: some geometry and an effect. It keeps the whole of its model alive.
///
/// A part that is not yet in a mesh may be filled in in any order. From then on, a change that would leave its
/// primitives outside its buffers throws ArgumentException, with the mesh's name, and changes nothing; SetGeometry
/// makes several changes at once. Buffers and effects of different devices are refused likewise.
class ModelMeshPart : public Handle<detail::PartNode> {
public:
    ModelMeshPart() = default;
    explicit ModelMeshPart(const MeshPartGeometry& geometry, const Effect& effect = {});
    /// All of the buffers, as a list of clockwise triangles. `indices` may be null.
    ModelMeshPart(const VertexBuffer& vertices, const IndexBuffer& indices, const Effect& effect = {});

    MeshPartGeometry GetGeometry() const;
    /// After changing the vertices, give the mesh a bounding sphere that holds them. Morph targets apply only while the
    /// part has the vertex buffer that it was loaded with.
    void SetGeometry(const MeshPartGeometry& geometry);
    /// The kind of geometry that it draws. GetGeometry gives that one's finest level.
    std::shared_ptr<MeshModel> GetMeshModel() const;
    /// The mesh's bounds follow it. Setting the geometry in any other way makes the part static again. Throws
    /// ArgumentNullException, or as MeshModel says.
    void SetMeshModel(std::shared_ptr<MeshModel> geometry);

    // Each is the field of MeshPartGeometry with that name.

    VertexBuffer GetVertexBuffer() const;
    void SetVertexBuffer(const VertexBuffer& buffer);
    IndexBuffer GetIndexBuffer() const;
    void SetIndexBuffer(const IndexBuffer& buffer);
    int GetVertexOffset() const;
    void SetVertexOffset(int offset);
    int GetNumVertices() const;
    void SetNumVertices(int count);
    int GetStartIndex() const;
    void SetStartIndex(int index);
    int GetPrimitiveCount() const;
    void SetPrimitiveCount(int count);
    PrimitiveType GetPrimitiveType() const;
    void SetPrimitiveType(PrimitiveType type);
    Winding GetFrontFace() const;
    void SetFrontFace(Winding winding);

    /// Parts may share one.
    Effect GetEffect() const;
    /// A part with a null effect is not drawn.
    void SetEffect(const Effect& effect);

    /// How the part reads a texture slot: as it was set here, else as its PbrEffect's map says, else as the device
    /// does. A PbrEffect's slots are in the order of PbrMap. Both throw ArgumentOutOfRangeException.
    SamplerState GetSamplerState(int slot) const;
    /// std::nullopt goes back to the effect's or the device's.
    void SetSamplerState(int slot, const std::optional<SamplerState>& state);

    /// What the file attached to it, over what it attached to its material, such as a custom effect's parameters.
    TagValue GetTags() const;
    /// The program's own value, which starts as a ModelMesh's does. One that holds a handle into this model keeps the
    /// model alive until it is replaced. The reference lasts as long as the model.
    const std::any& GetTag() const;
    void SetTag(std::any tag);
};

using ModelMeshPartCollection = Collection<ModelMeshPart>;

}  // namespace maquette
