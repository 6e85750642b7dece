#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "maquette/asset/model_data.hpp"

// Maquette.Model, schema 1, as docs/cnb.md describes it. The reader and the writer both follow these lists of fields.
// Users keep these files, so the lists never change: what ModelData gains goes into a new chunk.
namespace maquette::formats::cnb {

inline constexpr std::string_view CompiledTypeName = "Maquette.Model";
inline constexpr std::uint32_t CompiledSchema = 1;

// CNA keeps the ids that start with a capital for itself.
inline constexpr std::string_view HeadChunk = "head";
inline constexpr std::string_view LevelChunk = "lods";
inline constexpr std::string_view ReportChunk = "rprt";
inline constexpr std::string_view TagChunk = "tags";
inline constexpr std::string_view ArrayChunk = "arrs";
inline constexpr std::string_view DataChunk = "data";

inline constexpr std::uint32_t ArrayAlignment = 16;

/// Where an array lies in the data chunk.
struct ArrayRow {
    std::uint64_t Offset = 0;
    std::uint64_t Size = 0;
};

/// Where a vertex attribute's values are.
struct AttributePlace {
    std::uint32_t Array = 0;
    std::uint32_t Offset = 0;
    std::uint32_t Stride = 0;
};

/// One of a part's levels of detail.
struct LevelRow {
    std::uint32_t Part = 0;
    LevelData Level;
};

/// A material stores only the maps that differ from this.
inline constexpr MapData UnusedMap{
    -1, 0, TextureFilter::Linear, TextureAddressMode::Wrap, TextureAddressMode::Wrap, true, {{0, 0}, 0, {1, 1}}};
static_assert(PbrMapCount == 18, "A further map needs a chunk of its own.");
static_assert(sizeof(InstanceData) == 40 && sizeof(Matrix) == 64 && sizeof(Vector3) == 12, "They are used in place.");

template <class T, class... Types>
concept OneOf = (std::same_as<std::remove_const_t<T>, Types> || ...);

/// What is stored as it is in memory.
template <class T>
concept StoredRaw = OneOf<T, std::uint8_t, std::int32_t, std::uint32_t, std::int64_t, float, double, Vector2, Vector3,
                          Vector4, Quaternion, Matrix, Color, BoundingBox, BoundingSphere, ArrayRow, AttributePlace>;

/// Calls `visit` with the id of each chunk that is a list of records, and that list.
void VisitTables(OneOf<ModelData> auto& model, const auto& visit) {
    visit("bone", model.Bones);
    visit("mesh", model.Meshes);
    visit("part", model.Parts);
    visit("vert", model.VertexSets);
    visit("indx", model.IndexSets);
    visit("matl", model.Materials);
    visit("imag", model.Images);
    visit("skin", model.Skins);
    visit("clip", model.Clips);
    visit("camr", model.Cameras);
    visit("lite", model.Lights);
    visit("vari", model.Variants);
}

/// The head chunk.
void VisitFields(OneOf<ModelData> auto& model, auto& visit) {
    visit(model.Root, model.Scene, model.SceneNames, model.Tags);
}

void VisitFields(OneOf<BoneData> auto& bone, auto& visit) {
    visit(bone.Name, bone.Parent, bone.SourceNode, bone.Translation, bone.Rotation, bone.Scale, bone.ExactTransform,
          bone.Visible, bone.Tags);
}

void VisitFields(OneOf<MeshData> auto& mesh, auto& visit) {
    visit(mesh.Name, mesh.Bone, mesh.Skin, mesh.FirstPart, mesh.PartCount, mesh.MorphWeights, mesh.MorphTargetNames,
          mesh.Instances, mesh.VisibilityBone, mesh.HasParentBone, mesh.Sphere, mesh.Tags);
}

void VisitFields(OneOf<PartData> auto& part, auto& visit) {
    visit(part.Vertices, part.Indices, part.Material, part.PrimitiveType, part.FrontFace, part.VertexOffset,
          part.NumVertices, part.StartIndex, part.PrimitiveCount, part.Tags);
}

void VisitFields(OneOf<LevelRow> auto& row, auto& visit) {
    visit(row.Part, row.Level.Indices, row.Level.StartIndex, row.Level.PrimitiveCount, row.Level.Error);
}

void VisitFields(OneOf<VertexData> auto& vertices, auto& visit) {
    visit(vertices.Count, vertices.Bounds, vertices.Attributes, vertices.MorphTargets);
}

/// An AttributePlace follows.
void VisitFields(OneOf<VertexAttribute> auto& attribute, auto& visit) {
    visit(attribute.Usage, attribute.UsageIndex, attribute.Format);
}

void VisitFields(OneOf<MorphTargetData> auto& target, auto& visit) {
    visit(target.Positions, target.Normals, target.Tangents);
}

void VisitFields(OneOf<IndexData> auto& indices, auto& visit) { visit(indices.ElementSize, indices.Data); }

void VisitFields(OneOf<MaterialData> auto& material, auto& visit) {
    visit(material.Name, material.Pbr, material.Maps, material.Stock, material.CustomEffect, material.Tags);
}

void VisitFields(OneOf<PbrMaterial> auto& pbr, auto& visit) {
    visit(pbr.Shading, pbr.AlphaMode, pbr.DoubleSided);
    visit(pbr.BaseColor, pbr.Metallic, pbr.Roughness, pbr.NormalScale, pbr.OcclusionStrength, pbr.Emissive);
    visit(pbr.AlphaCutoff, pbr.EmissiveStrength, pbr.Ior, pbr.Specular, pbr.SpecularColor, pbr.Glossiness);
    visit(pbr.Clearcoat, pbr.ClearcoatRoughness, pbr.ClearcoatNormalScale, pbr.SheenColor, pbr.SheenRoughness);
    visit(pbr.Iridescence, pbr.IridescenceIor, pbr.IridescenceThicknessMinimum, pbr.IridescenceThicknessMaximum);
    visit(pbr.AnisotropyStrength, pbr.AnisotropyRotation);
    visit(pbr.Transmission, pbr.Thickness, pbr.AttenuationColor, pbr.AttenuationDistance, pbr.Dispersion);
}

void VisitFields(OneOf<MapData> auto& map, auto& visit) {
    visit(map.Image, map.TextureCoordinate, map.Filter, map.AddressU, map.AddressV, map.UseMipMaps,
          map.Transform.Offset, map.Transform.Rotation, map.Transform.Scale);
}

void VisitFields(OneOf<StockMaterial> auto& stock, auto& visit) {
    visit(stock.Kind, stock.DiffuseColor, stock.EmissiveColor, stock.SpecularColor, stock.SpecularPower, stock.Alpha);
    visit(stock.VertexColorEnabled, stock.WeightsPerVertex, stock.AlphaFunction, stock.ReferenceAlpha);
    visit(stock.EnvironmentMapAmount, stock.EnvironmentMapSpecular, stock.FresnelFactor);
    visit(stock.SecondMap, stock.HasSamplers, stock.Lighting, stock.Lights);
}

void VisitFields(OneOf<StockLight> auto& light, auto& visit) { visit(light.Direction, light.DiffuseColor); }

/// An embedded image is no file of its own, so it has no Source.
void VisitFields(OneOf<ImageData> auto& image, auto& visit) { visit(image.Name, image.Encoded); }

void VisitFields(OneOf<SkinData> auto& skin, auto& visit) { visit(skin.Name, skin.Joints, skin.InverseBindMatrices); }

void VisitFields(OneOf<ClipData> auto& clip, auto& visit) { visit(clip.Name, clip.Duration, clip.Channels); }

void VisitFields(OneOf<ChannelData> auto& channel, auto& visit) {
    visit(channel.Kind, channel.Interpolation, channel.Map, channel.Target, channel.Times, channel.Values);
}

void VisitFields(OneOf<CameraData> auto& camera, auto& visit) {
    visit(camera.Name, camera.Bone, camera.Kind, camera.FieldOfView, camera.AspectRatio, camera.Width, camera.Height,
          camera.NearPlane, camera.FarPlane);
}

void VisitFields(OneOf<LightData> auto& carried, auto& visit) {
    auto& light = carried.Light;
    visit(carried.Name, carried.Bone, light.Kind, light.Position, light.Direction, light.Color, light.Intensity,
          light.Range, light.InnerConeAngle, light.OuterConeAngle, light.CastsShadows);
}

void VisitFields(OneOf<VariantData> auto& variant, auto& visit) { visit(variant.Name, variant.Parts); }

void VisitFields(OneOf<VariantPart> auto& part, auto& visit) { visit(part.Part, part.Material, part.Vertices); }

void VisitFields(OneOf<Diagnostic> auto& entry, auto& visit) {
    visit(entry.Severity, entry.Code, entry.Subject, entry.Message);
}

void VisitFields(OneOf<Tag> auto& tag, auto& visit) { visit(tag.Name, tag.Value); }

}  // namespace maquette::formats::cnb
