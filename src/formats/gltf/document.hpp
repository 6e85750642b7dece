#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/asset/light_data.hpp"
#include "maquette/asset/material_data.hpp"

// A glTF file's JSON as plain structs. Values have the right types, but references and sizes are not yet checked.
namespace maquette::formats::gltf {

/// An absent reference.
inline constexpr int None = -1;

/// Consecutive elements of one of the Document's pools, which spare a large file an allocation for each short list.
struct Range {
    std::uint32_t First = 0;
    std::uint32_t Count = 0;

    /// Grows by one element, which must be the next unless it is the first.
    void Append(std::size_t index) {
        if (Count++ == 0) First = static_cast<std::uint32_t>(index);
    }

    template <class T>
    std::span<const T> Of(const std::vector<T>& pool) const {
        return std::span(pool).subspan(First, Count);
    }
};

struct Uri {
    std::string Text;          ///< Empty if there is none.
    std::string_view Payload;  ///< The rest of a base64 data URI, if it was left in the file's bytes.
};

struct Buffer {
    gltf::Uri Uri;
    std::optional<std::uint64_t> ByteLength;
};

/// Where EXT_meshopt_compression keeps a buffer view's bytes, and how.
struct MeshoptView {
    int Buffer = None;
    std::uint32_t ByteStride = 0;
    std::uint32_t Count = 0;
    std::uint64_t ByteOffset = 0;
    std::uint64_t ByteLength = 0;
    std::string Mode;
    std::string Filter = "NONE";
};

struct BufferView {
    int Buffer = None;
    int Meshopt = None;  ///< An index into Document::MeshoptViews.
    std::uint32_t ByteStride = 0;
    std::uint64_t ByteOffset = 0;
    std::uint64_t ByteLength = 0;
};

/// The values are the file's.
enum class Component : std::uint16_t {
    Unknown = 0,
    SByte = 5120,
    Byte = 5121,
    Short = 5122,
    UShort = 5123,
    UInt = 5125,
    Float = 5126,
};

enum class Shape : std::uint8_t { Unknown, Scalar, Vec2, Vec3, Vec4, Mat2, Mat3, Mat4 };
inline constexpr std::array<std::string_view, 8> ShapeNames{"",     "SCALAR", "VEC2", "VEC3",
                                                            "VEC4", "MAT2",   "MAT3", "MAT4"};

struct Sparse {
    std::uint32_t Count = 0;
    int IndexView = None;
    int ValueView = None;
    Component IndexComponent = Component::Unknown;
    std::uint64_t IndexOffset = 0;
    std::uint64_t ValueOffset = 0;
};

/// The `min` and `max` of a VEC3 accessor, as stored values: normalisation does not apply to them.
struct AuthoredBounds {
    std::array<float, 3> Min{};
    std::array<float, 3> Max{};
};

struct Accessor {
    std::uint64_t ByteOffset = 0;
    int BufferView = None;
    int Sparse = None;  ///< An index into Document::Sparses.
    int Bounds = None;  ///< An index into Document::Bounds.
    std::uint32_t Count = 0;
    gltf::Component Component = gltf::Component::Unknown;
    gltf::Shape Shape = gltf::Shape::Unknown;
    bool Normalized = false;
};

enum class Semantic : std::uint8_t { Position, Normal, Tangent, TexCoord, Color, Joints, Weights, Other };
inline constexpr std::array<std::string_view, 7> SemanticNames{"POSITION", "NORMAL", "TANGENT", "TEXCOORD",
                                                               "COLOR",    "JOINTS", "WEIGHTS"};

struct Attribute {
    gltf::Semantic Semantic = gltf::Semantic::Other;
    int Set = 0;  ///< The n of TEXCOORD_n. With Semantic::Other, an index into Document::OtherAttributeNames.
    int Accessor = None;
};

/// The values are the file's.
enum class Mode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// A primitive's KHR_draco_mesh_compression.
struct DracoMesh {
    int BufferView = None;
    Range Attributes;  ///< Of Document::Attributes, with each one's id in the compressed data as its Accessor.
};

/// One of a primitive's KHR_materials_variants mappings.
struct VariantMapping {
    int Material = None;
    Range Variants;  ///< Of Document::VariantLists.
};

struct Primitive {
    Range Attributes;  ///< Of Document::Attributes.
    Range Targets;     ///< Of Document::Targets.
    Range Mappings;    ///< Of Document::VariantMappings.
    int Indices = None;
    int Material = None;
    int Draco = None;   ///< An index into Document::DracoMeshes.
    int Extras = None;  ///< An index into Document::Extras.
    gltf::Mode Mode = gltf::Mode::Triangles;
};

struct Mesh {
    std::string Name;
    Range Primitives;   ///< Of Document::Primitives.
    Range Weights;      ///< Of Document::Numbers.
    int Extras = None;  ///< An index into Document::Extras.
};

/// The accessors of a node's EXT_mesh_gpu_instancing.
struct Instancing {
    int Translation = None;
    int Rotation = None;
    int Scale = None;
    Range Others;  ///< Of Document::Attributes, all with Semantic::Other.
};

struct Node {
    std::string Name;
    Range Children;  ///< Of Document::NodeLists.
    Range Weights;   ///< Of Document::Numbers.
    Range Matrix;    ///< Of Document::Numbers: none, or sixteen.
    int Mesh = None;
    int Skin = None;
    int Camera = None;
    int Light = None;
    int Instancing = None;  ///< An index into Document::Instancings.
    int Extras = None;      ///< An index into Document::Extras.
    bool Visible = true;
    std::array<float, 3> Translation{0, 0, 0};
    std::array<float, 4> Rotation{0, 0, 0, 1};
    std::array<float, 3> Scale{1, 1, 1};
};

struct Scene {
    std::string Name;
    Range Nodes;        ///< Of Document::NodeLists.
    int Extras = None;  ///< An index into Document::Extras.
};

struct Skin {
    std::string Name;
    Range Joints;  ///< Of Document::NodeLists.
    int InverseBindMatrices = None;
    int Skeleton = None;
};

struct Image {
    gltf::Uri Uri;
    std::string MimeType;
    int BufferView = None;
};

/// OpenGL's constants, or 0 where the file has none.
struct Sampler {
    std::uint32_t MagFilter = 0;
    std::uint32_t MinFilter = 0;
    std::uint32_t WrapS = 0;
    std::uint32_t WrapT = 0;
};

struct Texture {
    int Source = None;
    int WebpSource = None;
    int Sampler = None;
};

struct TextureInfo {
    PbrMap Map = PbrMap::BaseColor;
    bool IsDiffuse = false;  ///< Whether it is the base colour of the specular-glossiness model.
    int Index = None;
    int TexCoord = 0;  ///< The transform's, if it has one.
    TextureTransform Transform;
};

/// The factors of KHR_materials_pbrSpecularGlossiness.
struct SpecularGlossiness {
    Vector4 Diffuse{1, 1, 1, 1};
    Vector3 Specular{1, 1, 1};
    float Glossiness = 1;
};

struct Material {
    std::string Name;
    PbrMaterial Pbr;
    std::optional<gltf::SpecularGlossiness> SpecularGlossiness;
    Range Maps;         ///< Of Document::TextureInfos.
    int Extras = None;  ///< An index into Document::Extras.
};

struct PunctualLight {
    std::string Name;
    std::string Type;
    maquette::Light Light;  ///< All but its kind.
};

struct AnimationChannel {
    int Sampler = None;
    int Node = None;
    std::string Path;
    int Pointer = None;  ///< An index into Document::Pointers.
};

struct AnimationSampler {
    int Input = None;
    int Output = None;
    std::string Interpolation;
};

struct Animation {
    std::string Name;
    std::vector<AnimationChannel> Channels;
    std::vector<AnimationSampler> Samplers;
};

/// The members of `perspective` or of `orthographic`.
struct Projection {
    float YFov = 0;
    float XMag = 0;
    float YMag = 0;
    float ZNear = 0;
    std::optional<float> ZFar;
    std::optional<float> AspectRatio;
};

struct Camera {
    std::string Name;
    std::string Type;
    std::optional<Projection> Perspective;
    std::optional<Projection> Orthographic;
};

/// What decides whether the rest of the file can be read at all.
struct Header {
    bool HasAsset = false;
    std::string Version;
    std::string MinVersion;
    std::vector<std::string> ExtensionsUsed;
    std::vector<std::string> ExtensionsRequired;
};

struct Document {
    gltf::Header Header;
    int DefaultScene = None;
    std::vector<Accessor> Accessors;
    std::vector<Animation> Animations;
    std::vector<Buffer> Buffers;
    std::vector<BufferView> BufferViews;
    std::vector<Camera> Cameras;
    std::vector<Image> Images;
    std::vector<PunctualLight> Lights;
    std::vector<Material> Materials;
    std::vector<Mesh> Meshes;
    std::vector<Node> Nodes;
    std::vector<Sampler> Samplers;
    std::vector<Scene> Scenes;
    std::vector<Skin> Skins;
    std::vector<Texture> Textures;
    std::vector<std::string> VariantNames;

    std::vector<Attribute> Attributes;
    std::vector<AuthoredBounds> Bounds;
    std::vector<DracoMesh> DracoMeshes;
    std::vector<TagValue> Extras;
    std::vector<Instancing> Instancings;
    std::vector<MeshoptView> MeshoptViews;
    std::vector<int> NodeLists;
    std::vector<float> Numbers;
    std::vector<std::string> OtherAttributeNames;
    std::vector<std::string> Pointers;
    std::vector<Primitive> Primitives;
    std::vector<Sparse> Sparses;
    std::vector<Range> Targets;  ///< Each is of Attributes.
    std::vector<TextureInfo> TextureInfos;
    std::vector<int> VariantLists;
    std::vector<VariantMapping> VariantMappings;
};

/// The accessor of an attribute, or None.
inline int FindAccessor(std::span<const Attribute> attributes, Semantic semantic, int set = 0) {
    for (const Attribute& attribute : attributes) {
        if (attribute.Semantic == semantic && attribute.Set == set) return attribute.Accessor;
    }
    return None;
}

/// The element for a reference that has been checked.
template <class Elements>
auto& Get(Elements& elements, int index) {
    return elements[static_cast<std::size_t>(index)];
}

/// Null for None.
inline TagValue GetExtras(const Document& document, int extras) {
    return extras == None ? TagValue() : Get(document.Extras, extras);
}

}  // namespace maquette::formats::gltf
