#include "formats/gltf/parse_document.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "formats/gltf/extensions.hpp"
#include "formats/gltf/json_fields.hpp"
#include "formats/gltf/parse_material.hpp"
#include "formats/gltf/parse_nodes.hpp"
#include "formats/text.hpp"

namespace maquette::formats::gltf {
namespace {

Uri GetUri(JsonValue& json, const JsonText& text) {
    SplitText uri = text.RestoreUri(json.GetString());
    return {std::move(uri.Text), uri.Payload};
}

void ParseBuffer(JsonValue& json, Buffer& buffer, const JsonText& text) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "uri") return Set(buffer.Uri, GetUri(value, text));
        if (key == "byteLength") return Set(buffer.ByteLength, value.GetUnsigned());
        value.Skip();
    });
}

void ReadMeshoptView(JsonValue& json, MeshoptView& view) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "buffer") return Set(view.Buffer, value.GetIndex());
        if (key == "byteOffset") return Set(view.ByteOffset, value.GetUnsigned());
        if (key == "byteLength") return Set(view.ByteLength, value.GetUnsigned());
        if (key == "byteStride") return Set(view.ByteStride, value.GetUInt32());
        if (key == "count") return Set(view.Count, value.GetUInt32());
        if (key == "mode") return Set(view.Mode, value.GetString());
        if (key == "filter") return Set(view.Filter, value.GetString());
        value.Skip();
    });
}

void ReadViewExtensions(JsonValue& json, BufferView& view, Document& document) {
    VisitMember(json, "EXT_meshopt_compression", [&](JsonValue& extension) {
        view.Meshopt = static_cast<int>(document.MeshoptViews.size());
        ReadMeshoptView(extension, document.MeshoptViews.emplace_back());
    });
}

void ReadBufferView(JsonValue& json, BufferView& view, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "buffer") return Set(view.Buffer, value.GetIndex());
        if (key == "byteOffset") return Set(view.ByteOffset, value.GetUnsigned());
        if (key == "byteLength") return Set(view.ByteLength, value.GetUnsigned());
        if (key == "byteStride") return Set(view.ByteStride, value.GetUInt32());
        if (key == "extensions") return ReadViewExtensions(value, view, document);
        value.Skip();
    });
}

Component GetComponent(JsonValue& json) { return static_cast<Component>(json.GetUnsigned(0xFFFF)); }

Shape GetShape(JsonValue& json) {
    const auto* name = std::find(ShapeNames.begin(), ShapeNames.end(), json.GetString());
    return name == ShapeNames.end() ? Shape::Unknown : static_cast<Shape>(name - ShapeNames.begin());
}

void ReadSparseIndices(JsonValue& json, Sparse& sparse) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "bufferView") return Set(sparse.IndexView, value.GetIndex());
        if (key == "byteOffset") return Set(sparse.IndexOffset, value.GetUnsigned());
        if (key == "componentType") return Set(sparse.IndexComponent, GetComponent(value));
        value.Skip();
    });
}

void ReadSparseValues(JsonValue& json, Sparse& sparse) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "bufferView") return Set(sparse.ValueView, value.GetIndex());
        if (key == "byteOffset") return Set(sparse.ValueOffset, value.GetUnsigned());
        value.Skip();
    });
}

void ReadSparse(JsonValue& json, Accessor& accessor, Document& document) {
    accessor.Sparse = static_cast<int>(document.Sparses.size());
    Sparse& sparse = document.Sparses.emplace_back();
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "count") return Set(sparse.Count, value.GetUInt32());
        if (key == "indices") return ReadSparseIndices(value, sparse);
        if (key == "values") return ReadSparseValues(value, sparse);
        value.Skip();
    });
}

void ReadAccessor(JsonValue& json, Accessor& accessor, Document& document) {
    AuthoredBounds bounds;
    bool hasMin = false;
    bool hasMax = false;
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "bufferView") return Set(accessor.BufferView, value.GetIndex());
        if (key == "byteOffset") return Set(accessor.ByteOffset, value.GetUnsigned());
        if (key == "componentType") return Set(accessor.Component, GetComponent(value));
        if (key == "count") return Set(accessor.Count, value.GetUInt32());
        if (key == "type") return Set(accessor.Shape, GetShape(value));
        if (key == "normalized") return Set(accessor.Normalized, value.GetBool());
        if (key == "sparse") return ReadSparse(value, accessor, document);
        if (key == "min") return Set(hasMin, value.TryGetFloats(bounds.Min));
        if (key == "max") return Set(hasMax, value.TryGetFloats(bounds.Max));
        value.Skip();
    });
    if (!hasMin || !hasMax) return;
    accessor.Bounds = static_cast<int>(document.Bounds.size());
    document.Bounds.push_back(bounds);
}

Attribute NameAttribute(std::string_view name, Document& document) {
    for (std::size_t i = 0; i < SemanticNames.size(); ++i) {
        if (!name.starts_with(SemanticNames[i])) continue;
        Attribute attribute{static_cast<Semantic>(i)};
        const std::string_view suffix = name.substr(SemanticNames[i].size());
        if (suffix.empty()) return attribute;
        if (attribute.Semantic < Semantic::TexCoord || suffix[0] != '_') break;
        const char* end = suffix.data() + suffix.size();
        const auto parsed = std::from_chars(suffix.data() + 1, end, attribute.Set);
        if (parsed.ec == std::errc() && parsed.ptr == end && attribute.Set >= 0) return attribute;
    }
    document.OtherAttributeNames.emplace_back(name);
    return {Semantic::Other, static_cast<int>(document.OtherAttributeNames.size() - 1)};
}

void ReadAttributes(JsonValue& json, Range& range, Document& document) {
    range = {static_cast<std::uint32_t>(document.Attributes.size()), 0};
    json.ForEachMember([&](Key key, JsonValue& value) {
        // They are searched one by one.
        if (constexpr std::uint32_t most = 256; range.Count == most)
            json.GetContext().Fail("limit-exceeded", {json.GetPath()}, "there are more than {} attributes", most);
        Attribute attribute = NameAttribute(key, document);
        attribute.Accessor = value.GetIndex();
        document.Attributes.push_back(attribute);
        ++range.Count;
    });
}

Mode GetMode(JsonValue& json) { return static_cast<Mode>(json.GetUnsigned(static_cast<unsigned>(Mode::TriangleFan))); }

void ReadDracoMesh(JsonValue& json, Primitive& primitive, Document& document) {
    primitive.Draco = static_cast<int>(document.DracoMeshes.size());
    DracoMesh& mesh = document.DracoMeshes.emplace_back();
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "bufferView") return Set(mesh.BufferView, value.GetIndex());
        if (key == "attributes") return ReadAttributes(value, mesh.Attributes, document);
        value.Skip();
    });
}

void ReadVariantMapping(JsonValue& json, VariantMapping& mapping, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "material") return Set(mapping.Material, value.GetIndex());
        if (key == "variants") return Set(mapping.Variants, Append<ReadIndex>(value, document.VariantLists));
        value.Skip();
    });
}

void ReadPrimitiveExtensions(JsonValue& json, Primitive& primitive, Document& document) {
    const auto readMappings = [&](JsonValue& value) {
        primitive.Mappings = Append<ReadVariantMapping>(value, document.VariantMappings, document);
    };
    VisitMembers(json, [&](Key key, JsonValue& value) {
        if (key == "KHR_draco_mesh_compression") return ReadDracoMesh(value, primitive, document);
        if (key == "KHR_materials_variants") return VisitMember(value, "mappings", readMappings);
        value.Skip();
    });
}

void ReadPrimitive(JsonValue& json, Primitive& primitive, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "attributes") return ReadAttributes(value, primitive.Attributes, document);
        if (key == "indices") return Set(primitive.Indices, value.GetIndex());
        if (key == "material") return Set(primitive.Material, value.GetIndexOrNone());
        if (key == "mode") return Set(primitive.Mode, GetMode(value));
        if (key == "targets") return Set(primitive.Targets, Append<ReadAttributes>(value, document.Targets, document));
        if (key == "extensions") return ReadPrimitiveExtensions(value, primitive, document);
        if (key == "extras") return ReadExtras(value, primitive.Extras, document);
        value.Skip();
    });
}

void ReadMesh(JsonValue& json, Mesh& mesh, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(mesh.Name, value.GetText());
        if (key == "primitives")
            return Set(mesh.Primitives, Append<ReadPrimitive>(value, document.Primitives, document));
        if (key == "weights") return Set(mesh.Weights, ReadNumbers(value, document));
        if (key == "extras") return ReadExtras(value, mesh.Extras, document);
        value.Skip();
    });
}

void ReadImage(JsonValue& json, Image& image, const JsonText& text) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "uri") return Set(image.Uri, GetUri(value, text));
        if (key == "mimeType") return Set(image.MimeType, value.GetString());
        if (key == "bufferView") return Set(image.BufferView, value.GetIndex());
        value.Skip();
    });
}

void ReadSampler(JsonValue& json, Sampler& sampler) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "magFilter") return Set(sampler.MagFilter, value.GetUInt32());
        if (key == "minFilter") return Set(sampler.MinFilter, value.GetUInt32());
        if (key == "wrapS") return Set(sampler.WrapS, value.GetUInt32());
        if (key == "wrapT") return Set(sampler.WrapT, value.GetUInt32());
        value.Skip();
    });
}

void ReadTextureExtensions(JsonValue& json, Texture& texture) {
    VisitMember(json, "EXT_texture_webp", [&](JsonValue& extension) {
        VisitMember(extension, "source", [&](JsonValue& value) { texture.WebpSource = value.GetIndexOrNone(); });
    });
}

void ReadTexture(JsonValue& json, Texture& texture) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "source") return Set(texture.Source, value.GetIndexOrNone());
        if (key == "sampler") return Set(texture.Sampler, value.GetIndexOrNone());
        if (key == "extensions") return ReadTextureExtensions(value, texture);
        value.Skip();
    });
}

void ReadProjection(JsonValue& json, Projection& projection) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "yfov") return Set(projection.YFov, value.GetFloat());
        if (key == "xmag") return Set(projection.XMag, value.GetFloat());
        if (key == "ymag") return Set(projection.YMag, value.GetFloat());
        if (key == "znear") return Set(projection.ZNear, value.GetFloat());
        if (key == "zfar") return Set(projection.ZFar, value.GetFloat());
        if (key == "aspectRatio") return Set(projection.AspectRatio, value.GetFloat());
        value.Skip();
    });
}

Projection GetProjection(JsonValue& json) {
    Projection projection;
    ReadProjection(json, projection);
    return projection;
}

void ReadCamera(JsonValue& json, Camera& camera) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(camera.Name, value.GetText());
        if (key == "type") return Set(camera.Type, value.GetString());
        if (key == "perspective") return Set(camera.Perspective, GetProjection(value));
        if (key == "orthographic") return Set(camera.Orthographic, GetProjection(value));
        value.Skip();
    });
}

void ReadSpot(JsonValue& json, Light& light) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "innerConeAngle") return Set(light.InnerConeAngle, value.GetFloat());
        if (key == "outerConeAngle") return Set(light.OuterConeAngle, value.GetFloat());
        value.Skip();
    });
}

void ParseLight(JsonValue& json, PunctualLight& light) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(light.Name, value.GetText());
        if (key == "type") return Set(light.Type, value.GetString());
        if (key == "color") return ReadVector(value, light.Light.Color);
        if (key == "intensity") return Set(light.Light.Intensity, value.GetFloat());
        if (key == "range") return Set(light.Light.Range, value.GetFloat());
        if (key == "spot") return ReadSpot(value, light.Light);
        value.Skip();
    });
}

void ReadVariantName(JsonValue& json, std::string& name) {
    VisitMember(json, "name", [&](JsonValue& value) { name = value.GetText(); });
}

void ReadRootExtensions(JsonValue& json, Document& document) {
    const auto readLights = [&](JsonValue& value) { ReadList<ParseLight>(value, document.Lights); };
    const auto readVariants = [&](JsonValue& value) { ReadList<ReadVariantName>(value, document.VariantNames); };
    VisitMembers(json, [&](Key key, JsonValue& value) {
        if (key == "KHR_lights_punctual") return VisitMember(value, "lights", readLights);
        if (key == "KHR_materials_variants") return VisitMember(value, "variants", readVariants);
        value.Skip();
    });
}

void ReadAsset(JsonValue& json, Header& header) {
    header.HasAsset = true;
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "version") return Set(header.Version, value.GetText());
        if (key == "minVersion") return Set(header.MinVersion, value.GetText());
        value.Skip();
    });
}

void ReadHeaderMember(Key key, JsonValue& value, Header& header) {
    if (key == "asset") return ReadAsset(value, header);
    if (key == "extensionsUsed") return ReadList<ReadString>(value, header.ExtensionsUsed);
    if (key == "extensionsRequired") return ReadList<ReadString>(value, header.ExtensionsRequired);
    value.Skip();
}

void ReadRootMember(Key key, JsonValue& value, Document& document, const JsonText& text) {
    if (key == "accessors") return ReadList<ReadAccessor>(value, document.Accessors, document);
    if (key == "animations") return ReadList<ParseAnimation>(value, document.Animations, document);
    if (key == "buffers") return ReadList<ParseBuffer>(value, document.Buffers, text);
    if (key == "bufferViews") return ReadList<ReadBufferView>(value, document.BufferViews, document);
    if (key == "cameras") return ReadList<ReadCamera>(value, document.Cameras);
    if (key == "images") return ReadList<ReadImage>(value, document.Images, text);
    if (key == "materials") return ReadList<ParseMaterial>(value, document.Materials, document);
    if (key == "meshes") return ReadList<ReadMesh>(value, document.Meshes, document);
    if (key == "nodes") return ReadList<ParseNode>(value, document.Nodes, document);
    if (key == "samplers") return ReadList<ReadSampler>(value, document.Samplers);
    if (key == "scenes") return ReadList<ParseScene>(value, document.Scenes, document);
    if (key == "skins") return ReadList<ParseSkin>(value, document.Skins, document);
    if (key == "textures") return ReadList<ReadTexture>(value, document.Textures);
    if (key == "scene") return Set(document.DefaultScene, value.GetIndexOrNone());
    if (key == "extensions") return ReadRootExtensions(value, document);
    ReadHeaderMember(key, value, document.Header);
}

}  // namespace

Document ParseDocument(LoadContext& context, std::string_view json) {
    JsonText text(json);
    Document document;
    try {
        VisitRoot(context, text, [&](Key key, JsonValue& value) { ReadRootMember(key, value, document, text); });
    } catch (const ContentLoadException& failure) {
        // glTF 1.0 and other JSON give the same keys other types, and the header, which says so, may come last.
        if (failure.GetCode() != "property-invalid") throw;
        Header header;
        VisitRoot(context, text, [&](Key key, JsonValue& value) { ReadHeaderMember(key, value, header); });
        CheckHeader(context, header);
        throw;
    }
    CheckHeader(context, document.Header);
    return document;
}

}  // namespace maquette::formats::gltf
