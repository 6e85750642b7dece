#include "support/model_difference.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

namespace maquette::test {
namespace {

// The bindings name every field. So a new one stops this file compiling until it is compared here, which is also the
// time to give it a place in .cnb.
#define MAQUETTE_LIST_FIELDS(Type, ...)                        \
    auto ListFields(const Type& value) {                       \
        const auto& [__VA_ARGS__] = value;                     \
        return std::pair(#__VA_ARGS__, std::tie(__VA_ARGS__)); \
    }

MAQUETTE_LIST_FIELDS(BoneData, name, parent, sourceNode, translation, rotation, scale, exactTransform, visible, tags)
MAQUETTE_LIST_FIELDS(MeshData, name, bone, skin, firstPart, partCount, morphWeights, morphTargetNames, instances,
                     visibilityBone, hasParentBone, sphere, tags)
MAQUETTE_LIST_FIELDS(PartData, vertices, indices, material, primitiveType, frontFace, vertexOffset, numVertices,
                     startIndex, primitiveCount, tags, levels)
MAQUETTE_LIST_FIELDS(VertexAttribute, usage, usageIndex, format, stride, data)
MAQUETTE_LIST_FIELDS(MorphTargetData, positions, normals, tangents)
MAQUETTE_LIST_FIELDS(VertexData, count, attributes, morphTargets, bounds)
MAQUETTE_LIST_FIELDS(IndexData, elementSize, data)
MAQUETTE_LIST_FIELDS(StockMaterial, kind, diffuseColor, emissiveColor, specularColor, specularPower, alpha,
                     vertexColorEnabled, weightsPerVertex, alphaFunction, referenceAlpha, environmentMapAmount,
                     environmentMapSpecular, fresnelFactor, secondMap, hasSamplers, lighting, lights)
MAQUETTE_LIST_FIELDS(PbrMaterial, baseColor, metallic, roughness, normalScale, occlusionStrength, emissive, alphaMode,
                     alphaCutoff, doubleSided, shading, emissiveStrength, ior, specular, specularColor, glossiness,
                     clearcoat, clearcoatRoughness, clearcoatNormalScale, sheenColor, sheenRoughness, iridescence,
                     iridescenceIor, iridescenceThicknessMinimum, iridescenceThicknessMaximum, anisotropyStrength,
                     anisotropyRotation, transmission, thickness, attenuationColor, attenuationDistance, dispersion)
MAQUETTE_LIST_FIELDS(MapData, image, textureCoordinate, filter, addressU, addressV, useMipMaps, transform)
MAQUETTE_LIST_FIELDS(MaterialData, name, pbr, maps, stock, customEffect, tags)
MAQUETTE_LIST_FIELDS(ImageData, name, encoded, source)
MAQUETTE_LIST_FIELDS(SkinData, name, joints, inverseBindMatrices)
MAQUETTE_LIST_FIELDS(ChannelData, kind, interpolation, target, times, values, map)
MAQUETTE_LIST_FIELDS(ClipData, name, duration, channels)
MAQUETTE_LIST_FIELDS(CameraData, name, bone, kind, fieldOfView, aspectRatio, width, height, nearPlane, farPlane)
MAQUETTE_LIST_FIELDS(Light, kind, position, direction, color, intensity, range, innerConeAngle, outerConeAngle,
                     castsShadows)
MAQUETTE_LIST_FIELDS(LightData, name, bone, light)
MAQUETTE_LIST_FIELDS(VariantPart, part, material, vertices)
MAQUETTE_LIST_FIELDS(VariantData, name, parts)
MAQUETTE_LIST_FIELDS(ModelData, file, format, bones, root, meshes, parts, vertexSets, indexSets, materials, images,
                     skins, clips, cameras, lights, variants, tags, sceneNames, scene, report)
#undef MAQUETTE_LIST_FIELDS

/// `names` is like "a, b, c".
std::string GetFieldName(std::string_view names, std::size_t index) {
    for (; index > 0; --index) names.remove_prefix(names.find(' ') + 1);
    return std::string(names.substr(0, names.find(',')));
}

template <class T>
constexpr bool IsSharedArray = false;
template <class T>
constexpr bool IsSharedArray<SharedArray<T>> = true;

/// The way from these values to their first difference, if they have one.
template <class T>
std::optional<std::string> LocateDifference(const T& left, const T& right) {
    std::optional<std::string> way;
    if constexpr (requires { ListFields(left); }) {
        const auto ours = ListFields(left);
        const auto theirs = ListFields(right);
        const auto step = [&](std::size_t field, const auto& a, const auto& b) {
            if (way) return;
            way = LocateDifference(a, b);
            if (way) way = "." + GetFieldName(ours.first, field) + *way;
        };
        [&]<std::size_t... Field>(std::index_sequence<Field...>) {
            (step(Field, std::get<Field>(ours.second), std::get<Field>(theirs.second)), ...);
        }
        (std::make_index_sequence<std::tuple_size_v<decltype(ours.second)>>());
    } else if constexpr (IsSharedArray<T>) {
        if (!std::ranges::equal(left.AsBytes(), right.AsBytes())) way = "";
    } else if constexpr (requires { left.has_value(); }) {
        if (left.has_value() != right.has_value()) return "";
        if (left) return LocateDifference(*left, *right);
    } else if constexpr (requires { left.size(); } && !std::is_same_v<T, std::string>) {
        if (left.size() != right.size()) return ".size()";
        for (std::size_t index = 0; index < left.size() && !way; ++index) {
            way = LocateDifference(left[index], right[index]);
            if (way) way = "[" + std::to_string(index) + "]" + *way;
        }
    } else if (left != right) {
        way = "";
    }
    return way;
}

/// Without what is not compared.
ModelData ReduceToValues(ModelData model) {
    model.File = model.Format = "";
    for (VertexData& vertices : model.VertexSets) {
        for (VertexAttribute& attribute : vertices.Attributes) {
            const auto size = static_cast<std::uint32_t>(GetSize(attribute.Format));
            std::vector<std::byte> packed(std::size_t{vertices.Count} * size);
            for (std::size_t vertex = 0; vertex < vertices.Count; ++vertex) {
                std::memcpy(&packed[vertex * size], &attribute.Data[vertex * attribute.Stride], size);
            }
            attribute.Data = std::move(packed);
            attribute.Stride = size;
        }
    }
    return model;
}

}  // namespace

std::string FindDifference(const ModelData& left, const ModelData& right) {
    return LocateDifference(ReduceToValues(left), ReduceToValues(right)).value_or(".").substr(1);
}

}  // namespace maquette::test
