#pragma once

#include "maquette/asset/geometry_data.hpp"
#include "maquette/core/collection.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/effects/effect.hpp"
#include "maquette/graphics/buffers.hpp"

namespace maquette {

namespace detail {
struct PartNode;
}

/// One draw of a mesh: a window on a vertex buffer and an index buffer, with an effect. It keeps the whole model alive.
class ModelMeshPart : public Handle<detail::PartNode> {
public:
    ModelMeshPart() = default;

    VertexBuffer GetVertexBuffer() const;
    /// Null if the vertices are taken in order.
    IndexBuffer GetIndexBuffer() const;
    /// Added to each index.
    int GetVertexOffset() const;
    int GetNumVertices() const;
    int GetStartIndex() const;
    int GetPrimitiveCount() const;
    PrimitiveType GetPrimitiveType() const;
    Winding GetFrontFace() const;

    /// Parts may share one.
    Effect GetEffect() const;
    /// A part with a null effect is not drawn. Throws ArgumentException for an effect of another device.
    void SetEffect(const Effect& effect);
};

using ModelMeshPartCollection = Collection<ModelMeshPart>;

}  // namespace maquette
