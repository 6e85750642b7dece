#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/formats/load_clip.hpp"

// What CNJ, CNB Model schema 1 and skinned models all hold. CNA derives them from glTF, whose topologies, cameras and
// material factors they keep.
namespace maquette::formats::cnj {

/// In the order of CNB's numbers.
enum class EffectKind : std::uint8_t { Basic, Skinned, DualTexture, Pbr, SkinnedPbr, Asset };

/// The map in each of a material's slots.
inline constexpr std::array SlotMaps{PbrMap::BaseColor, PbrMap::Normal,   PbrMap::MetallicRoughness, PbrMap::Emissive,
                                     PbrMap::Occlusion, PbrMap::Specular, PbrMap::SpecularColor};

struct MaterialDescription {
    EffectKind Effect = EffectKind::Basic;
    std::string EffectAsset;
    std::array<std::string, SlotMaps.size()> Textures;  ///< Asset names, or empty.
    std::array<MapData, SlotMaps.size()> Maps;          ///< Without their images.
    std::string SecondTexture;
    PbrMaterial Pbr;
    bool VertexColorEnabled = false;
    bool Unlit = false;
    bool TintsStockEffect = false;  ///< Whether a stock effect takes the base colour even when it is lit.
};

struct WeightKey {
    double Time = 0;
    std::vector<float> Weights;
    std::vector<float> InTangent;
    std::vector<float> OutTangent;
};

struct WeightTrack {
    bool IsStepped = false;
    bool IsCubic = false;
    std::vector<WeightKey> Keys;
};

using MorphTargets = std::shared_ptr<const std::vector<MorphTargetData>>;

struct MorphDescription {
    MorphTargets Targets;        ///< It may be null. Each array is empty, or has a value for each vertex.
    std::vector<float> Weights;  ///< Empty for all zero.
    bool FlatNormals = false;
    WeightTrack Track;
};

struct PartDescription {
    formats::Place Place;
    Bytes Vertices;  ///< A whole number of them, below 2^32.
    std::uint32_t Stride = 16;
    IndexData Indices;  ///< A whole number of them, below 2^32.
    gltf::Mode Topology = gltf::Mode::Triangles;
    MaterialDescription Material;
    MorphDescription Morph;
    /// A variant's number, and the part that gives this one its vertices and material under it. Both are in range.
    std::vector<std::pair<int, std::size_t>> Variants;
};

struct MeshDescription {
    std::string Name;
    int Bone = -1;                   ///< In range, or -1.
    std::vector<std::size_t> Parts;  ///< In range.
};

struct BoneDescription {
    std::string Name;
    int Parent = 0;
    Matrix Transform = Matrix::Identity;
};

/// The arrays have one length, except that there may be no prefixes.
struct SkeletonDescription {
    std::vector<int> Parents;
    std::vector<Matrix> BindPose;
    std::vector<Matrix> InverseBindPose;
    std::vector<Matrix> RootPrefixes;  ///< What lies between each parentless joint and the model.
    /// The bone that the file says each joint is, or -1. Unchecked, and of any length.
    std::vector<int> Bones;
};

struct CameraDescription {
    std::string Name;
    int Bone = -1;
    bool IsPerspective = true;
    gltf::Projection Projection;
    Matrix World = Matrix::Identity;
};

struct ModelDescription {
    std::vector<BoneDescription> Bones;  ///< At least one. Only the name of the first, the root, counts.
    std::vector<MeshDescription> Meshes;
    std::vector<PartDescription> Parts;
    SkeletonDescription Skeleton;
    std::vector<ClipAsset> Clips;
    bool IsLitLikeGltf = false;  ///< If not, the file has no say in how it is lit.
    std::vector<StockLight> Lights;
    std::vector<CameraDescription> Cameras;
    std::vector<std::string> VariantNames;
    std::string ReferencesFrom;  ///< The file that asset names are relative to, or empty for the content root.
};

}  // namespace maquette::formats::cnj
