#include "maquette/model/model_mesh_part.hpp"

#include "model/model_graph.hpp"

namespace maquette {

VertexBuffer ModelMeshPart::GetVertexBuffer() const { return GetState().Geometry.Vertices; }
IndexBuffer ModelMeshPart::GetIndexBuffer() const { return GetState().Geometry.Indices; }
int ModelMeshPart::GetVertexOffset() const { return GetState().Geometry.VertexOffset; }
int ModelMeshPart::GetNumVertices() const { return GetState().Geometry.NumVertices; }
int ModelMeshPart::GetStartIndex() const { return GetState().Geometry.StartIndex; }
int ModelMeshPart::GetPrimitiveCount() const { return GetState().Geometry.PrimitiveCount; }
PrimitiveType ModelMeshPart::GetPrimitiveType() const { return GetState().Geometry.Type; }
Winding ModelMeshPart::GetFrontFace() const { return GetState().Geometry.FrontFace; }
Effect ModelMeshPart::GetEffect() const { return GetState().Effect; }

void ModelMeshPart::SetEffect(const Effect& effect) {
    detail::PartNode& part = GetState();
    detail::ModelGraph& graph = *part.Mesh->Graph;
    if (effect && effect.GetGraphicsDevice() != graph.Device) {
        throw ArgumentException("The effect belongs to another GraphicsDevice.");
    }
    if (effect == part.Effect) return;
    part.Effect = effect;
    part.Mesh->RefreshEffects();
    ++graph.Revision;
}

}  // namespace maquette
