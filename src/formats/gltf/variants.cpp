#include "formats/gltf/variants.hpp"

#include <algorithm>

#include "formats/gltf/vertices.hpp"

namespace maquette::formats::gltf {
namespace {

// Computing tangents replaces any that there are, so earlier ones wait under a usage that glTF does not have.
constexpr VertexElementUsage WaitingTangents = VertexElementUsage::Sample;

// Their UV sets must fit a VertexAttribute's usage index.
constexpr std::size_t MostVertexViews = 128;

}  // namespace

std::map<int, int> ReadVariantMaterials(const Reading& reading, const Primitive& primitive, const Place& place) {
    const Document& document = reading.Document;
    std::map<int, int> materials;
    for (const VariantMapping& mapping : primitive.Mappings.Of(document.VariantMappings)) {
        for (const int variant : mapping.Variants.Of(document.VariantLists)) {
            if (materials.try_emplace(variant, mapping.Material).first->second == mapping.Material) continue;
            reading.Context.Warn("variant-repaired", place, "variant {} has two materials; the first is used", variant);
        }
    }
    return materials;
}

std::size_t VertexViews::Add(const LoadContext& context, const VertexView& view, const Place& place) {
    for (std::size_t index = 0; index < views_.size(); ++index) {
        VertexView& known = views_[index];
        if (known.UvSources != view.UvSources) continue;
        if (!known.TangentSet) known.TangentSet = view.TangentSet;
        if (!view.TangentSet || known.TangentSet == view.TangentSet) return index;
    }
    if (views_.size() == MostVertexViews) {
        context.Fail("limit-exceeded", place, "its variants combine UV sets in more than {} ways", MostVertexViews);
    }
    for (const int set : view.UvSources) {
        if (std::find(uvSets_.begin(), uvSets_.end(), set) == uvSets_.end()) uvSets_.push_back(set);
    }
    views_.push_back(view);
    return views_.size() - 1;
}

void VertexViews::GenerateTangents(LoadContext& context, Geometry& triangles, const Place& place) const {
    for (const VertexView& view : views_) {
        if (!view.TangentSet) continue;
        const int set = FindUvSet(view, *view.TangentSet);
        if (triangles.Vertices.Find(WaitingTangents, set) != nullptr) continue;
        AddTangents(context, triangles, set, place);
        for (VertexAttribute& attribute : triangles.Vertices.Attributes) {
            if (attribute.Usage != VertexElementUsage::Tangent) continue;
            attribute.Usage = WaitingTangents;
            attribute.UsageIndex = static_cast<std::uint8_t>(set);
        }
    }
}

VertexData VertexViews::Select(const VertexData& vertices, const VertexView& view) const {
    VertexData selected = vertices;
    std::erase_if(selected.Attributes, [](const VertexAttribute& attribute) {
        return attribute.Usage == VertexElementUsage::TextureCoordinate || attribute.Usage == WaitingTangents;
    });
    const auto take = [&](VertexElementUsage from, int set, VertexElementUsage usage, int usageIndex) {
        const VertexAttribute* found = vertices.Find(from, FindUvSet(view, set));
        if (found == nullptr) return;
        selected.Attributes.push_back(
            {usage, static_cast<std::uint8_t>(usageIndex), found->Format, found->Stride, found->Data});
    };
    for (const int set : {0, 1})
        take(VertexElementUsage::TextureCoordinate, set, VertexElementUsage::TextureCoordinate, set);
    if (view.TangentSet) take(WaitingTangents, *view.TangentSet, VertexElementUsage::Tangent, 0);
    return selected;
}

int VertexViews::FindUvSet(const VertexView& view, int set) const {
    return static_cast<int>(std::find(uvSets_.begin(), uvSets_.end(), gltf::Get(view.UvSources, set)) -
                            uvSets_.begin());
}

}  // namespace maquette::formats::gltf
