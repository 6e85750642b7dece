#include "maquette/model/model_mesh_part.hpp"

#include <fmt/core.h>

#include "graphics/state_checks.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "maquette/model/mesh_model.hpp"
#include "model/model_graph.hpp"
#include "model/part_checks.hpp"

namespace maquette {
namespace {

using detail::PartNode;

detail::PartSite GetSite(const PartNode& part) {
    const detail::ModelGraph* graph = part.Mesh != nullptr ? part.Mesh->Graph : nullptr;
    if (graph == nullptr) return {part.Mesh};
    return {part.Mesh, detail::Access::Get(graph->Device).Backend.get(), graph->Bones.empty()};
}

void NoteChange(const PartNode& part) {
    if (part.Mesh != nullptr && part.Mesh->Graph != nullptr) ++part.Mesh->Graph->Revision;
}

MeshPartGeometry Whole(const VertexBuffer& vertices, const IndexBuffer& indices) {
    if (!vertices) throw ArgumentNullException("The part's vertex buffer is null.");
    return {.VertexBuffer = vertices,
            .IndexBuffer = indices,
            .NumVertices = vertices.GetVertexCount(),
            .PrimitiveCount = (indices ? indices.GetIndexCount() : vertices.GetVertexCount()) / 3};
}

template <class T>
void SetField(ModelMeshPart& part, T MeshPartGeometry::*field, const T& value) {
    MeshPartGeometry geometry = part.GetGeometry();
    geometry.*field = value;
    part.SetGeometry(geometry);
}

/// Holds one instance of a mesh at rest. The mesh may be null.
BoundingBox GetMeshBox(const detail::MeshNode* mesh) {
    const BoundingBox all = detail::MeshExtent().GetMorphed({});
    if (mesh == nullptr) return all;
    if (mesh->Extent->IsEmpty()) return {};
    return mesh->Extent->GetMorphed(mesh->RestMorphWeights);
}

std::size_t CheckSlot(int slot) {
    if (slot < 0 || static_cast<std::size_t>(slot) >= PbrMapCount) {
        throw ArgumentOutOfRangeException(fmt::format("A mesh part has no sampler slot {}.", slot));
    }
    return static_cast<std::size_t>(slot);
}

}  // namespace

ModelMeshPart::ModelMeshPart(const MeshPartGeometry& geometry, const Effect& effect)
    : Handle(detail::NodeStore::Create<PartNode>()) {
    SetGeometry(geometry);
    SetEffect(effect);
}

ModelMeshPart::ModelMeshPart(const VertexBuffer& vertices, const IndexBuffer& indices, const Effect& effect)
    : ModelMeshPart(Whole(vertices, indices), effect) {}

MeshPartGeometry ModelMeshPart::GetGeometry() const {
    return static_cast<const MeshPartGeometry&>(GetState().ReadGeometry());
}

void ModelMeshPart::SetGeometry(const MeshPartGeometry& geometry) {
    PartNode& part = GetState();
    CheckPart(geometry, part.Effect, GetSite(part));
    static_cast<MeshPartGeometry&>(part.Geometry) = geometry;
    part.Kind = part.Geometry.Levels = nullptr;
    NoteChange(part);
}

std::shared_ptr<MeshModel> ModelMeshPart::GetMeshModel() const {
    const PartNode& part = GetState();
    if (part.Kind) return part.Kind->GetSource();
    const BoundingBox bounds = GetMeshBox(part.Mesh);
    if (!part.Geometry.Levels) return std::make_shared<StaticMeshModel>(part.Geometry, bounds);
    std::vector<MeshLevel> levels;
    levels.reserve(part.Geometry.Levels->Get().size());
    for (const detail::PartLevels::Level& level : part.Geometry.Levels->Get()) {
        levels.push_back({static_cast<const MeshPartGeometry&>(level.Geometry), level.Error});
    }
    return std::make_shared<MultiResolutionMeshModel>(std::move(levels), bounds);
}

void ModelMeshPart::SetMeshModel(std::shared_ptr<MeshModel> geometry) {
    PartNode& part = GetState();
    if (!geometry) throw ArgumentNullException("The part's MeshModel is null.");
    auto kind = std::make_shared<detail::PartLevels>(std::move(geometry), part.Geometry, part.GetLevelSite());
    SetGeometry(kind->Get().front().Geometry);
    if (kind->IsChanging() || kind->Get().size() > 1) part.Geometry.Levels = kind;
    part.Kind = std::move(kind);
}

VertexBuffer ModelMeshPart::GetVertexBuffer() const { return GetState().ReadGeometry().VertexBuffer; }
IndexBuffer ModelMeshPart::GetIndexBuffer() const { return GetState().ReadGeometry().IndexBuffer; }
int ModelMeshPart::GetVertexOffset() const { return GetState().ReadGeometry().VertexOffset; }
int ModelMeshPart::GetNumVertices() const { return GetState().ReadGeometry().NumVertices; }
int ModelMeshPart::GetStartIndex() const { return GetState().ReadGeometry().StartIndex; }
int ModelMeshPart::GetPrimitiveCount() const { return GetState().ReadGeometry().PrimitiveCount; }
PrimitiveType ModelMeshPart::GetPrimitiveType() const { return GetState().ReadGeometry().PrimitiveType; }
Winding ModelMeshPart::GetFrontFace() const { return GetState().ReadGeometry().FrontFace; }

void ModelMeshPart::SetVertexBuffer(const VertexBuffer& buffer) {
    SetField(*this, &MeshPartGeometry::VertexBuffer, buffer);
}
void ModelMeshPart::SetIndexBuffer(const IndexBuffer& buffer) {
    SetField(*this, &MeshPartGeometry::IndexBuffer, buffer);
}
void ModelMeshPart::SetVertexOffset(int offset) { SetField(*this, &MeshPartGeometry::VertexOffset, offset); }
void ModelMeshPart::SetNumVertices(int count) { SetField(*this, &MeshPartGeometry::NumVertices, count); }
void ModelMeshPart::SetStartIndex(int index) { SetField(*this, &MeshPartGeometry::StartIndex, index); }
void ModelMeshPart::SetPrimitiveCount(int count) { SetField(*this, &MeshPartGeometry::PrimitiveCount, count); }
void ModelMeshPart::SetPrimitiveType(PrimitiveType type) { SetField(*this, &MeshPartGeometry::PrimitiveType, type); }
void ModelMeshPart::SetFrontFace(Winding winding) { SetField(*this, &MeshPartGeometry::FrontFace, winding); }

Effect ModelMeshPart::GetEffect() const { return GetState().Effect; }

void ModelMeshPart::SetEffect(const Effect& effect) {
    PartNode& part = GetState();
    if (effect == part.Effect) return;
    CheckPart(part.ReadGeometry(), effect, GetSite(part));
    part.ReplaceEffect(effect);
    if (part.Mesh != nullptr) part.Mesh->RefreshEffects();
    NoteChange(part);
}

SamplerState ModelMeshPart::GetSamplerState(int slot) const {
    const PartNode& part = GetState();
    const std::size_t index = CheckSlot(slot);
    for (const auto& [ownSlot, sampler] : part.Geometry.Samplers) {
        if (ownSlot == index) return sampler;
    }
    const std::optional<PbrEffect> pbr = part.Effect.As<PbrEffect>();
    if (pbr && index < PbrMapCount) return pbr->GetMap(static_cast<PbrMap>(index)).Sampler;
    const bool onDevice = part.Effect && slot < GraphicsDevice::TextureSlotCount;
    return onDevice ? part.Effect.GetGraphicsDevice().GetSamplerState(slot) : SamplerState::LinearWrap;
}

void ModelMeshPart::SetSamplerState(int slot, const std::optional<SamplerState>& state) {
    PartNode& part = GetState();
    const std::size_t index = CheckSlot(slot);
    if (state) detail::Checked(*state);
    std::erase_if(part.Geometry.Samplers, [index](const auto& entry) { return entry.first == index; });
    if (state) part.Geometry.Samplers.emplace_back(index, *state);
    if (part.Kind) part.Kind = part.Kind->CopyFor(part.Geometry);
    if (part.Geometry.Levels)
        part.Geometry.Levels = part.Kind ? part.Kind : part.Geometry.Levels->CopyFor(part.Geometry);
    NoteChange(part);
}

TagValue ModelMeshPart::GetTags() const { return GetState().GetTags(); }

const std::any& ModelMeshPart::GetTag() const { return GetState().Tag; }

void ModelMeshPart::SetTag(std::any tag) { GetState().Tag = std::move(tag); }

}  // namespace maquette
