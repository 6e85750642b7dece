#include "formats/gltf/parts.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/gltf/indices.hpp"

namespace maquette::formats::gltf {
namespace {

/// What one vertex may occupy once it has a normal and a tangent, and its morph targets have theirs.
std::uint64_t GetGeneratedVertexSize(const VertexData& vertices) {
    std::uint64_t size = sizeof(Vector3) + sizeof(Vector4) + vertices.MorphTargets.size() * 2 * sizeof(Vector3);
    for (const VertexAttribute& attribute : vertices.Attributes)
        size += static_cast<unsigned>(GetSize(attribute.Format));
    return size;
}

std::uint32_t CountElements(const Geometry& geometry) {
    return geometry.Indices ? geometry.Indices->GetCount() : geometry.Vertices.Count;
}

/// The map whose UV set gives the material its tangents, or null if it needs none. Anisotropy needs them even
/// without an image.
const MapData* FindTangentSpaceMap(const MaterialData& material) {
    for (const PbrMap map : {PbrMap::Normal, PbrMap::ClearcoatNormal, PbrMap::Anisotropy}) {
        if (material.GetMap(map).Image != None) return &material.GetMap(map);
    }
    return material.Pbr.AnisotropyStrength > 0 ? &material.GetMap(PbrMap::Anisotropy) : nullptr;
}

}  // namespace

PartReader::PartReader(const Reading& reading, const std::vector<UvSources>& uvSources)
    : reading_(reading),
      uvSources_(&uvSources),
      positionUses_(reading.Document.Accessors.size()),
      indexSets_(reading.Document.Accessors.size(), None) {
    const Document& document = reading.Document;
    for (const Primitive& primitive : document.Primitives) {
        const int position = FindAccessor(primitive.Attributes.Of(document.Attributes), Semantic::Position);
        if (static_cast<std::size_t>(position) < positionUses_.size()) ++Get(positionUses_, position);
    }
    reading.Model.Parts.reserve(document.Primitives.size());
    reading.Model.VertexSets.reserve(document.Primitives.size());
    reading.Model.IndexSets.reserve(document.Primitives.size());
}

void PartReader::Read(VertexRequest request) {
    const Primitive& primitive = *request.Primitive;
    const Place& place = request.Place;
    const int position = FindAccessor(primitive.Attributes.Of(reading_.Document.Attributes), Semantic::Position);
    if (position == None) {
        reading_.Context.Inform("primitive-without-positions", place, "it has no POSITION, so it is not drawn");
        return;
    }
    const std::uint32_t vertexCount = reading_.Accessors.Describe(position, place).Count;
    const std::uint32_t elementCount =
        primitive.Indices == None ? vertexCount : reading_.Accessors.Describe(primitive.Indices, place).Count;

    PartData part{.PrimitiveType = GetPrimitiveType(primitive.Mode),
                  .NumVertices = vertexCount,
                  .PrimitiveCount = CountPrimitives(primitive.Mode, elementCount)};
    if (part.PrimitiveCount == 0 || vertexCount == 0) {
        reading_.Context.Warn("primitive-empty", place, "it has too few vertices or indices to draw; it was left out");
        return;
    }
    if (const std::uint64_t used = GetElementCount(part.PrimitiveType, part.PrimitiveCount); used < elementCount) {
        reading_.Context.Warn("primitive-incomplete", place, "the last {} of its {} elements make no whole primitive",
                              elementCount - used, elementCount);
    }

    const int material = ReadMaterial(primitive, place);
    if (primitive.Material != None) request.UvSources = Get(*uvSources_, material);
    if (const Needs needs = FindNeeds(request, Get(reading_.Model.Materials, material));
        needs.Normals || needs.TangentSet) {
        Generate(request, needs, part);
    } else {
        part.Vertices = ShareVertices(request);
        part.Indices = ShareIndices(primitive, vertexCount, place);
    }
    part.Material = material;
    reading_.Model.Parts.push_back(part);
}

int PartReader::ReadMaterial(const Primitive& primitive, const Place& place) {
    if (primitive.Material != None) {
        reading_.Context.Lookup(*uvSources_, primitive.Material, "material", place);
        return primitive.Material;
    }
    if (defaultMaterial_ == None) defaultMaterial_ = Add(reading_.Model.Materials, {.Name = "Default"});
    return defaultMaterial_;
}

PartReader::Needs PartReader::FindNeeds(const VertexRequest& request, const MaterialData& material) const {
    const auto attributes = request.Primitive->Attributes.Of(reading_.Document.Attributes);
    const auto lacksUvs = [&](const MapData& map) {
        return FindAccessor(attributes, Semantic::TexCoord, Get(request.UvSources, map.TextureCoordinate)) == None;
    };
    for (const MapData& map : material.Maps) {
        if (map.Image == None || !lacksUvs(map)) continue;
        reading_.Context.Warn("uv-set-missing", request.Place,
                              "its material has a map that needs TEXCOORD_{}, which it lacks",
                              Get(request.UvSources, map.TextureCoordinate));
        break;
    }
    if (request.Primitive->Mode < Mode::Triangles || material.Pbr.Shading == ShadingModel::Unlit) return {};

    Needs needs{.Normals = FindAccessor(attributes, Semantic::Normal) == None};
    if (const MapData* map = FindTangentSpaceMap(material); map != nullptr && !lacksUvs(*map)) {
        const int tangents = needs.Normals ? None : FindAccessor(attributes, Semantic::Tangent);
        if (tangents == None || reading_.Accessors.Describe(tangents, request.Place).Shape != Shape::Vec4) {
            needs.TangentSet = map->TextureCoordinate;
        }
    }
    return needs;
}

/// Equal for requests that give the same vertices. Empty when no other primitive has these positions, as in most files.
std::optional<PartReader::Key> PartReader::MakeKey(const VertexRequest& request) const {
    const Document& document = reading_.Document;
    const Primitive& primitive = *request.Primitive;
    if (Get(positionUses_, FindAccessor(primitive.Attributes.Of(document.Attributes), Semantic::Position)) == 1) {
        return std::nullopt;
    }
    Key key{request.UvSources[0], request.UvSources[1], static_cast<int>(request.JointCount),
            static_cast<int>(request.TargetCount)};
    const auto append = [&](const Range& range) {
        std::vector<std::array<int, 3>> sorted;
        for (const Attribute& attribute : range.Of(document.Attributes)) {
            if (attribute.Semantic == Semantic::Other) continue;
            sorted.push_back({static_cast<int>(attribute.Semantic), attribute.Set, attribute.Accessor});
        }
        std::sort(sorted.begin(), sorted.end());
        for (const auto& entry : sorted) key.insert(key.end(), entry.begin(), entry.end());
        key.push_back(None);
    };
    append(primitive.Attributes);
    for (const Range& target : primitive.Targets.Of(document.Targets)) append(target);
    return key;
}

int PartReader::ShareVertices(const VertexRequest& request) {
    std::optional<Key> key = MakeKey(request);
    if (!key) return Add(reading_.Model.VertexSets, ReadVertices(reading_, request));
    int& set = vertexSets_.try_emplace(std::move(*key), None).first->second;
    if (set == None) set = Add(reading_.Model.VertexSets, ReadVertices(reading_, request));
    return set;
}

int PartReader::ShareIndices(const Primitive& primitive, std::uint32_t vertexCount, const Place& place) {
    const bool isAsStored =
        primitive.Indices != None && primitive.Mode != Mode::LineLoop && primitive.Mode != Mode::TriangleFan;
    if (isAsStored && Get(indexSets_, primitive.Indices) != None) return Get(indexSets_, primitive.Indices);
    std::optional<IndexData> indices = ReadIndices(reading_, primitive, vertexCount, place);
    const int set = indices ? Add(reading_.Model.IndexSets, std::move(*indices)) : None;
    if (isAsStored) Get(indexSets_, primitive.Indices) = set;
    return set;
}

void PartReader::Generate(const VertexRequest& request, const Needs& needs, PartData& part) {
    std::optional<Key> key = MakeKey(request);
    if (key) {
        key->insert(key->end(), {request.Primitive->Indices, static_cast<int>(request.Primitive->Mode),
                                 needs.TangentSet.value_or(None)});
        if (const auto found = generated_.find(*key); found != generated_.end()) {
            part = found->second;
            return;
        }
    }
    Geometry geometry = GenerateGeometry(request, needs);
    part.PrimitiveType = PrimitiveType::TriangleList;
    part.NumVertices = geometry.Vertices.Count;
    part.PrimitiveCount = CountElements(geometry) / 3;
    part.Vertices = Add(reading_.Model.VertexSets, std::move(geometry.Vertices));
    part.Indices = geometry.Indices ? Add(reading_.Model.IndexSets, std::move(*geometry.Indices)) : None;
    if (key) generated_.emplace(std::move(*key), part);
}

Geometry PartReader::GenerateGeometry(const VertexRequest& request, const Needs& needs) {
    const Place& place = request.Place;
    Geometry geometry{ReadVertices(reading_, request)};
    geometry.Indices = ReadTriangleList(reading_, *request.Primitive, geometry.Vertices.Count, place);
    const std::uint64_t vertexSize = GetGeneratedVertexSize(geometry.Vertices);
    if (needs.Normals) {
        reading_.Context.Spend(CountElements(geometry), vertexSize, place);
        geometry = GenerateFlatNormals(geometry);
        reading_.Context.Inform("normals-generated", place, "it has no NORMAL, so it is shaded flat");
    }
    if (needs.TangentSet) {
        reading_.Context.Spend(std::max(CountElements(geometry), geometry.Vertices.Count), vertexSize, place);
        geometry = GenerateTangents(geometry, *needs.TangentSet);
        reading_.Context.Inform("tangents-generated", place,
                                "its material needs a TANGENT, which it lacks, so they were computed");
    }
    return geometry;
}

}  // namespace maquette::formats::gltf
