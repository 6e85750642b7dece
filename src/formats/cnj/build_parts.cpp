#include "formats/cnj/build_parts.hpp"

#include <utility>

#include "asset/array_scans.hpp"
#include "asset/mesh_tools.hpp"
#include "formats/cnj/build_model.hpp"
#include "formats/cnj/tracks.hpp"
#include "formats/gltf/indices.hpp"
#include "formats/gltf/influences.hpp"

namespace maquette::formats::cnj {
namespace {

std::uint32_t CountPartVertices(const PartDescription& part) {
    return static_cast<std::uint32_t>(part.Vertices.size() / part.Stride);
}

std::size_t CountPartTargets(const PartDescription& part) {
    return part.Morph.Targets ? part.Morph.Targets->size() : 0;
}

}  // namespace

std::optional<BuiltPart> PartBuilder::Build(const PartDescription& part) {
    const VertexLayout& layout = RequireVertexLayout(context_, part.Stride, part.Place);
    BuiltPart built;
    PartData& data = built.Data;
    data.PrimitiveCount = gltf::CountDrawnPrimitives(context_, part.Topology, part.Indices.GetCount(), part.Place);
    if (data.PrimitiveCount == 0) return std::nullopt;
    CheckIndices(part);

    const bool hasJoints = Has(layout, VertexElementUsage::BlendIndices);
    const bool isSkinnable = hasJoints && !description_.Skeleton.Parents.empty();
    data.Material = materials_.Add(part, isSkinnable);
    const MaterialData& material = model_.Materials[static_cast<std::size_t>(data.Material)];
    const bool isSkinnedStock = hasJoints && material.Stock && material.Stock->Kind == StockEffectKind::Skinned;
    built.IsSkinned = isSkinnable && (isSkinnedStock || part.Material.Effect == EffectKind::SkinnedPbr);

    const bool lacksNormals = !material.Stock && !part.Material.Unlit && !Has(layout, VertexElementUsage::Normal);
    const bool morphsFlat = part.Morph.FlatNormals && CountPartTargets(part) > 0;
    const Shape shape{&part, built.IsSkinned || isSkinnedStock,
                      part.Topology >= gltf::Mode::Triangles && (lacksNormals || morphsFlat)};
    if (shape.IsFlat) {
        context_.Inform("normals-generated", part.Place, "its triangles were given flat normals");
    } else {
        data.PrimitiveType = gltf::GetPrimitiveType(part.Topology);
        data.Indices = ShareIndices(part);
    }
    data.Vertices = ShareVertices(part, shape, data.Material);
    data.NumVertices = model_.VertexSets[static_cast<std::size_t>(data.Vertices)].Count;
    BuildMorph(part, built);
    BuildVariants(shape, built);
    return built;
}

void PartBuilder::BuildMorph(const PartDescription& part, BuiltPart& built) {
    const std::size_t count = CountPartTargets(part);
    if (count == 0) return;
    built.Weights = part.Morph.Weights;
    if (!built.Weights.empty() && built.Weights.size() != count) {
        context_.Fail("invalid-morph-target", part.Place, "it has {} weights for {} morph targets",
                      built.Weights.size(), count);
    }
    context_.Spend(count, sizeof(float), part.Place);
    built.Weights.resize(count);
    built.WeightChannel = BuildWeightChannel(context_, part.Morph.Track, count, part.Place);
}

void PartBuilder::BuildVariants(const Shape& shape, BuiltPart& built) {
    const PartDescription& owner = *shape.Owner;
    for (const auto& [number, index] : owner.Variants) {
        const PartDescription& state = description_.Parts[index];
        const VertexLayout& layout = RequireVertexLayout(context_, state.Stride, state.Place);
        const bool morphsAlike = CountPartTargets(state) == 0 || CountPartTargets(state) == CountPartTargets(owner);
        if (CountPartVertices(state) != CountPartVertices(owner) || !morphsAlike ||
            (shape.HasJoints && !Has(layout, VertexElementUsage::BlendIndices))) {
            context_.Fail("invalid-variant", state.Place,
                          "its vertices differ from those of {} in number, joints or morph targets",
                          owner.Place.ToString());
        }
        const int material = materials_.Add(state, built.IsSkinned);
        const int vertices = ShareVertices(state, shape, material);
        built.Variants.emplace_back(number, VariantPart{0, material, vertices == built.Data.Vertices ? -1 : vertices});
    }
}

void PartBuilder::CheckIndices(const PartDescription& part) {
    const IndexData& indices = part.Indices;
    const auto [entry, isNew] = largestIndices_.try_emplace({indices.Data.data(), indices.ElementSize});
    if (isNew) entry->second = scans::FindMaximum(indices.Data, GetSize(indices.ElementSize));
    if (entry->second >= CountPartVertices(part))
        gltf::CheckRange(context_, indices, CountPartVertices(part), part.Place);
}

int PartBuilder::ShareIndices(const PartDescription& part) {
    const IndexData& stored = part.Indices;
    const auto [entry, isNew] =
        indexSets_.try_emplace({stored.Data.data(), stored.Data.size(), stored.ElementSize, part.Topology});
    if (isNew) {
        entry->second = gltf::Add(
            model_.IndexSets, gltf::ConvertIndices(context_, part.Topology, stored, CountPartVertices(part), part.Place)
                                  .value_or(stored));
    }
    return entry->second;
}

int PartBuilder::ShareVertices(const PartDescription& state, const Shape& shape, int material) {
    // PbrEffect has no switch for vertex colours, and a layout with a second UV set has room for them, used or not.
    const bool hasColors =
        state.Material.VertexColorEnabled || model_.Materials[static_cast<std::size_t>(material)].Stock;
    const auto [entry, isNew] = vertexSets_.try_emplace(
        {state.Vertices.data(), state.Vertices.size(), state.Stride, state.Morph.Targets.get(),
         CountPartTargets(*shape.Owner), shape.IsFlat ? shape.Owner : nullptr, shape.HasJoints, hasColors});
    if (isNew) {
        // Each set is scanned and uploaded, so bytes that are put to another use count as a copy.
        if (!usedVertices_.insert(state.Vertices.data()).second) context_.Spend(state.Vertices.size(), 1, state.Place);
        VertexData vertices = BuildVertices(state, shape, hasColors);
        entry->second =
            gltf::Add(model_.VertexSets, shape.IsFlat ? Flatten(vertices, *shape.Owner) : std::move(vertices));
    }
    return entry->second;
}

VertexData PartBuilder::BuildVertices(const PartDescription& state, const Shape& shape, bool hasColors) {
    const VertexLayout& layout = RequireVertexLayout(context_, state.Stride, state.Place);
    VertexData vertices{CountPartVertices(state)};
    gltf::Elements joints{{}, vertices.Count, state.Stride, gltf::Component::Byte, gltf::Shape::Vec4};
    gltf::Elements weights{{}, vertices.Count, state.Stride, gltf::Component::Float, gltf::Shape::Vec4};
    for (std::size_t index = 0; index < LayoutElements.size(); ++index) {
        const LayoutElement& element = LayoutElements[index];
        if (layout.Offsets[index] < 0) continue;
        const Bytes data = state.Vertices.Slice(
            static_cast<std::size_t>(layout.Offsets[index]),
            state.Vertices.size() - state.Stride + static_cast<std::size_t>(GetSize(element.Format)));
        if (element.Usage == VertexElementUsage::BlendIndices) {
            joints.Data = data;
        } else if (element.Usage == VertexElementUsage::BlendWeight) {
            weights.Data = data;
        } else if (element.Usage != VertexElementUsage::Color || hasColors) {
            vertices.Attributes.push_back({element.Usage, element.UsageIndex, element.Format, state.Stride, data});
        }
    }
    if (shape.HasJoints) {
        // Without a skeleton, the game supplies the palette, and any byte may name a joint of it.
        const auto jointCount = static_cast<std::uint32_t>(description_.Skeleton.Parents.size());
        gltf::AddInfluences(context_, joints, weights, jointCount == 0 ? 256 : jointCount, state.Place, vertices);
    }
    vertices.Bounds = ComputeBounds(vertices.Attributes.front(), vertices.Count);

    context_.Spend(CountPartTargets(*shape.Owner), sizeof(MorphTargetData), state.Place);
    if (state.Morph.Targets) vertices.MorphTargets = *state.Morph.Targets;
    vertices.MorphTargets.resize(CountPartTargets(*shape.Owner));
    return vertices;
}

VertexData PartBuilder::Flatten(const VertexData& vertices, const PartDescription& owner) {
    const Geometry triangles{
        vertices, gltf::ConvertToTriangleList(context_, owner.Topology, owner.Indices, vertices.Count, owner.Place)};
    const std::vector<std::uint32_t> corners = mesh_tools::ListCorners(triangles);
    context_.Spend(corners.size(),
                   VertexLayouts.back().Stride + sizeof(Vector3) * (1 + 3 * vertices.MorphTargets.size()), owner.Place);
    const VertexData gathered = mesh_tools::GatherVertices(vertices, corners);
    VertexData flat = GenerateFlatNormals({gathered, std::nullopt}).Vertices;

    // The file's tangents were made for these same flat normals.
    if (const VertexAttribute* tangents = gathered.Find(VertexElementUsage::Tangent)) {
        flat.Attributes.push_back(*tangents);
        for (std::size_t target = 0; target < flat.MorphTargets.size(); ++target) {
            flat.MorphTargets[target].Tangents = gathered.MorphTargets[target].Tangents;
        }
    }
    return flat;
}

}  // namespace maquette::formats::cnj
