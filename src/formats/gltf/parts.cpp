#include "formats/gltf/parts.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/huge_pages.hpp"
#include "formats/gltf/broken_vertices.hpp"
#include "formats/gltf/indices.hpp"
#include "formats/gltf/pointers.hpp"

namespace maquette::formats::gltf {
namespace {

/// The map whose UV set gives the material its tangents, or null if it needs none. Anisotropy needs them even
/// without an image, and even if only a clip turns it on.
const MapData* FindTangentSpaceMap(const MaterialData& material, bool animatesAnisotropy) {
    for (const PbrMap map : {PbrMap::Normal, PbrMap::ClearcoatNormal, PbrMap::Anisotropy}) {
        if (material.GetMap(map).Image != None) return &material.GetMap(map);
    }
    return material.Pbr.AnisotropyStrength > 0 || animatesAnisotropy ? &material.GetMap(PbrMap::Anisotropy) : nullptr;
}

std::set<int> FindAnimatedAnisotropy(const Document& document) {
    std::set<int> materials;
    for (const std::string& text : document.Pointers) {
        const std::optional<Pointer> pointer = ParsePointer(text);
        if (pointer && pointer->Kind == ChannelKind::AnisotropyStrength) materials.insert(pointer->Index);
    }
    return materials;
}

}  // namespace

PartReader::PartReader(const Reading& reading, const std::vector<UvSources>& uvSources)
    : reading_(reading),
      uvSources_(&uvSources),
      animatedAnisotropy_(FindAnimatedAnisotropy(reading.Document)),
      positionUses_(reading.Document.Accessors.size()),
      indexSets_(reading.Document.Accessors.size(), None) {
    const Document& document = reading.Document;
    for (const Primitive& primitive : document.Primitives) {
        const int position = FindAccessor(primitive.Attributes.Of(document.Attributes), Semantic::Position);
        if (static_cast<std::size_t>(position) < positionUses_.size()) ++Get(positionUses_, position);
    }
    for (const std::string& name : document.VariantNames) reading.Model.Variants.push_back({name});
    ReserveBulk(reading.Model.Parts, document.Primitives.size());
    ReserveBulk(reading.Model.VertexSets, document.Primitives.size());
    ReserveBulk(reading.Model.IndexSets, document.Primitives.size());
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
                  .PrimitiveCount = CountDrawnPrimitives(reading_.Context, primitive.Mode,
                                                         vertexCount == 0 ? 0 : elementCount, place)};
    if (part.PrimitiveCount == 0) return;

    const int material = ReadMaterial(primitive, place);
    if (primitive.Mappings.Count == 0) {
        request.UvSets = GetUvSources(material);
        ReadGeometry(request, FindNeeds(request, material), part);
    } else {
        ReadWithVariants(request, material, part);
    }
    part.Material = material;
    part.Tags = GetExtras(reading_.Document, primitive.Extras);
    reading_.Model.Parts.push_back(std::move(part));
}

void PartReader::ReadGeometry(const VertexRequest& request, const Needs& needs, PartData& part) {
    if (needs.Normals || needs.TangentSet) return Generate(request, needs, part);
    part.Vertices = ShareVertices(request);
    part.Indices = ShareIndices(*request.Primitive, part.NumVertices, request.Place);
}

void PartReader::ReadWithVariants(VertexRequest request, int material, PartData& part) {
    const std::map<int, int> materials = ReadVariantMaterials(reading_, *request.Primitive, request.Place);
    VertexViews views;
    std::map<int, int> viewOfMaterial;
    bool needsNormals = false;
    const auto serve = [&](int each) {
        if (viewOfMaterial.contains(each)) return;
        const Needs needs = FindNeeds(request, each);
        needsNormals |= needs.Normals;
        viewOfMaterial[each] =
            static_cast<int>(views.Add(reading_.Context, {GetUvSources(each), needs.TangentSet}, request.Place));
    };
    serve(material);
    for (const auto& mapping : materials) serve(mapping.second);

    request.UvSets = views.GetUvSets();
    if (views.Get().size() == 1) {
        ReadGeometry(request, {needsNormals, views.Get()[0].TangentSet}, part);
    } else {
        ReadViews(request, views, needsNormals, part);
    }
    const auto index = static_cast<int>(reading_.Model.Parts.size());
    for (const auto& [variant, each] : materials) {
        const int view = viewOfMaterial[each];
        Get(reading_.Model.Variants, variant).Parts.push_back({index, each, view == 0 ? None : part.Vertices + view});
    }
}

/// Adds a vertex set for each view, in their order. The first is the part's own.
void PartReader::ReadViews(const VertexRequest& request, const VertexViews& views, bool needsNormals, PartData& part) {
    const auto needsTangents = [](const VertexView& view) { return view.TangentSet.has_value(); };
    Geometry geometry;
    if (needsNormals || std::any_of(views.Get().begin(), views.Get().end(), needsTangents)) {
        geometry = ReadTriangles(request, needsNormals);
        views.GenerateTangents(reading_.Context, geometry, request.Place);
        UseTriangles(geometry, part);
    } else {
        geometry.Vertices = ReadSoundVertices(request);
        part.Indices = ShareIndices(*request.Primitive, part.NumVertices, request.Place);
    }
    part.Vertices = static_cast<int>(reading_.Model.VertexSets.size());
    for (const VertexView& view : views.Get()) {
        reading_.Context.Spend(geometry.Vertices.MorphTargets.size(), sizeof(MorphTargetData), request.Place);
        reading_.Context.Borrow(geometry.Vertices.Count, GetGeneratedVertexSize(geometry.Vertices), request.Place);
        reading_.Model.VertexSets.push_back(views.Select(geometry.Vertices, view));
    }
}

const UvSources& PartReader::GetUvSources(int material) const {
    return material == defaultMaterial_ ? DefaultUvSources : Get(*uvSources_, material);
}

int PartReader::ReadMaterial(const Primitive& primitive, const Place& place) {
    if (primitive.Material != None) {
        reading_.Context.Lookup(*uvSources_, primitive.Material, "material", place);
        return primitive.Material;
    }
    if (defaultMaterial_ == None) defaultMaterial_ = Add(reading_.Model.Materials, {.Name = "Default"});
    return defaultMaterial_;
}

PartReader::Needs PartReader::FindNeeds(const VertexRequest& request, int materialIndex) const {
    const MaterialData& material = Get(reading_.Model.Materials, materialIndex);
    const UvSources& sources = GetUvSources(materialIndex);
    const auto attributes = request.Primitive->Attributes.Of(reading_.Document.Attributes);
    const auto lacksUvs = [&](const MapData& map) {
        return FindAccessor(attributes, Semantic::TexCoord, Get(sources, map.TextureCoordinate)) == None;
    };
    for (const MapData& map : material.Maps) {
        if (map.Image == None || !lacksUvs(map)) continue;
        reading_.Context.Warn("uv-set-missing", request.Place,
                              "its material has a map that needs TEXCOORD_{}, which it lacks",
                              Get(sources, map.TextureCoordinate));
        break;
    }
    if (request.Primitive->Mode < Mode::Triangles || material.Pbr.Shading == ShadingModel::Unlit) return {};

    Needs needs{.Normals = FindAccessor(attributes, Semantic::Normal) == None};
    const MapData* map = FindTangentSpaceMap(material, animatedAnisotropy_.contains(materialIndex));
    if (map != nullptr && !lacksUvs(*map)) {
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
    Key key{request.UvSets[0], request.UvSets[1], static_cast<int>(request.JointCount),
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

/// Reads them for the first primitive that asks. Null if no other could.
PartReader::SharedVertices* PartReader::FindSharedVertices(const VertexRequest& request) {
    std::optional<Key> key = MakeKey(request);
    if (!key) return nullptr;
    const auto [entry, isNew] = vertexSets_.try_emplace(std::move(*key));
    SharedVertices& shared = entry->second;
    if (isNew) {
        shared.Vertices = ReadVertices(reading_, request);
        shared.IsBroken = RepairBrokenVertices(reading_.Context, shared.Vertices, request.Place);
    }
    RefuseBrokenVertices(reading_, *request.Primitive, shared.IsBroken, request.Place);
    return &shared;
}

int PartReader::ShareVertices(const VertexRequest& request) {
    SharedVertices* shared = FindSharedVertices(request);
    if (shared == nullptr) return Add(reading_.Model.VertexSets, ReadOwnVertices(request));
    if (shared->Set == None) shared->Set = Add(reading_.Model.VertexSets, shared->Vertices);
    return shared->Set;
}

VertexData PartReader::ReadSoundVertices(const VertexRequest& request) {
    const SharedVertices* shared = FindSharedVertices(request);
    if (shared == nullptr) return ReadOwnVertices(request);
    reading_.Context.Spend(shared->Vertices.MorphTargets.size(), sizeof(MorphTargetData), request.Place);
    return shared->Vertices;
}

VertexData PartReader::ReadOwnVertices(const VertexRequest& request) const {
    VertexData vertices = ReadVertices(reading_, request);
    const std::vector<bool> isBroken = RepairBrokenVertices(reading_.Context, vertices, request.Place);
    RefuseBrokenVertices(reading_, *request.Primitive, isBroken, request.Place);
    return vertices;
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
    Geometry triangles = ReadTriangles(request, needs.Normals);
    if (needs.TangentSet) AddTangents(reading_.Context, triangles, *needs.TangentSet, request.Place);
    UseTriangles(triangles, part);
    part.Vertices = Add(reading_.Model.VertexSets, std::move(triangles.Vertices));
    if (key) generated_.emplace(std::move(*key), part);
}

Geometry PartReader::ReadTriangles(const VertexRequest& request, bool needsNormals) {
    Geometry triangles{ReadSoundVertices(request)};
    triangles.Indices = ReadTriangleList(reading_, *request.Primitive, triangles.Vertices.Count, request.Place);
    if (needsNormals) AddFlatNormals(reading_.Context, triangles, request.Place);
    return triangles;
}

/// Makes the part draw all of them, and takes their indices.
void PartReader::UseTriangles(Geometry& triangles, PartData& part) {
    part.PrimitiveType = PrimitiveType::TriangleList;
    part.NumVertices = triangles.Vertices.Count;
    part.PrimitiveCount = CountElements(triangles) / 3;
    part.Indices = triangles.Indices ? Add(reading_.Model.IndexSets, std::move(*triangles.Indices)) : None;
}

}  // namespace maquette::formats::gltf
