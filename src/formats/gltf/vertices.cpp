#include "formats/gltf/vertices.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "asset/mesh_processing.hpp"
#include "formats/gltf/influences.hpp"

namespace maquette::formats::gltf {
namespace {

std::string GetName(const Document& document, const Attribute& attribute) {
    if (attribute.Semantic == Semantic::Other) return Quote(Get(document.OtherAttributeNames, attribute.Set));
    const std::string_view name = SemanticNames[static_cast<std::size_t>(attribute.Semantic)];
    return attribute.Semantic < Semantic::TexCoord ? std::string(name) : fmt::format("{}_{}", name, attribute.Set);
}

ComponentType GetComponentType(const Elements& elements) {
    const bool isNormalized = elements.Normalized;
    switch (elements.Component) {
        case Component::SByte: return isNormalized ? ComponentType::NormalizedSByte : ComponentType::SByte;
        case Component::Byte: return isNormalized ? ComponentType::NormalizedByte : ComponentType::Byte;
        case Component::Short: return isNormalized ? ComponentType::NormalizedShort : ComponentType::Short;
        case Component::UShort: return isNormalized ? ComponentType::NormalizedUShort : ComponentType::UShort;
        default: return ComponentType::Single;
    }
}

void CheckCount(const Reading& reading, const Attribute& attribute, std::uint32_t count, const Place& place) {
    const std::uint32_t actual = reading.Accessors.Describe(attribute.Accessor, place).Count;
    if (actual < count) {
        reading.Context.Fail("accessor-mismatch", place, "{} has {} values for {} vertices",
                             GetName(reading.Document, attribute), actual, count);
    }
    if (actual > count) {
        reading.Context.Warn("attribute-repaired", place, "{} has {} values for {} vertices; the rest are ignored",
                             GetName(reading.Document, attribute), actual, count);
    }
}

/// The stored value that stands for 1.
float GetStoredUnit(const Accessor& accessor) {
    if (!accessor.Normalized) return 1;
    switch (accessor.Component) {
        case Component::SByte: return 127;
        case Component::Byte: return 255;
        case Component::Short: return 32767;
        case Component::UShort: return 65535;
        case Component::UInt: return 0x1p32F;
        default: return 1;
    }
}

/// Reports a `min` or `max` that is further from the positions' own than rounding explains.
void CheckAuthoredBounds(const Reading& reading, int positions, const BoundingBox& box) {
    const Accessor& accessor = Get(reading.Document.Accessors, positions);
    // glTF lets an accessor without data have any bounds.
    if (accessor.Bounds == None || (accessor.BufferView == None && accessor.Sparse == None)) return;
    const AuthoredBounds& authored = Get(reading.Document.Bounds, accessor.Bounds);
    const float unit = GetStoredUnit(accessor);
    const std::array min{box.Min.X * unit, box.Min.Y * unit, box.Min.Z * unit};
    const std::array max{box.Max.X * unit, box.Max.Y * unit, box.Max.Z * unit};

    // Exporters print few digits, or take the bounds before they quantise.
    const float size = std::max({max[0] - min[0], max[1] - min[1], max[2] - min[2]});
    const float slack = size * 0.01F + (accessor.Component == Component::Float ? 1e-6F : 1.0F);
    const auto isNear = [&](float a, float b) { return std::abs(a - b) <= slack + std::abs(b) * 1e-5F; };
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (isNear(authored.Min[axis], min[axis]) && isNear(authored.Max[axis], max[axis])) continue;
        reading.Context.Warn("bounds-recomputed", At("accessors", positions),
                             "its bounds say that {} runs from {} to {}, but it runs from {} to {}, which is used",
                             "XYZ"[axis], authored.Min[axis], authored.Max[axis], min[axis], max[axis]);
        return;
    }
}

class VertexReader {
public:
    VertexReader(const Reading& reading, const VertexRequest& request)
        : reading_(reading),
          request_(request),
          attributes_(request.Primitive->Attributes.Of(reading.Document.Attributes)) {}

    VertexData Read() {
        const int positions = FindAccessor(attributes_, Semantic::Position);
        vertices_.Count = reading_.Accessors.Describe(positions, request_.Place).Count;
        vertices_.Attributes.reserve(std::min<std::size_t>(attributes_.size(), 10));
        for (const Attribute& attribute : attributes_) ReadAttribute(attribute);
        if (request_.JointCount != 0) ReadInfluences(reading_, request_, vertices_);
        if (request_.Primitive->Targets.Count != 0) ReadMorphTargets();

        vertices_.Bounds = ComputeBounds(*vertices_.Find(VertexElementUsage::Position), vertices_.Count);
        const BoundingBox& box = vertices_.Bounds;
        if (AreFinite(std::array{box.Min.X, box.Min.Y, box.Min.Z, box.Max.X, box.Max.Y, box.Max.Z})) {
            CheckAuthoredBounds(reading_, positions, box);
        }
        return std::move(vertices_);
    }

private:
    void ReadAttribute(const Attribute& attribute) {
        switch (attribute.Semantic) {
            case Semantic::Position: return Add(attribute, VertexElementUsage::Position, 0, 3, 3);
            case Semantic::Normal: return Add(attribute, VertexElementUsage::Normal, 0, 3, 3);
            case Semantic::Tangent: return ReadTangents(attribute);
            case Semantic::TexCoord: {
                const std::span<const int> sets = request_.UvSets;
                const auto set = std::find(sets.begin(), sets.end(), attribute.Set);
                if (set == sets.end()) break;
                return Add(attribute, VertexElementUsage::TextureCoordinate, static_cast<int>(set - sets.begin()), 2,
                           2);
            }
            case Semantic::Color:
                if (attribute.Set != 0) break;
                return Add(attribute, VertexElementUsage::Color, 0, 3, 4);
            case Semantic::Joints:
            case Semantic::Weights: return;
            case Semantic::Other: break;
        }
        reading_.Context.Inform("attribute-ignored", request_.Place, "nothing draws {}, so it was left out",
                                GetName(reading_.Document, attribute));
    }

    void ReadTangents(const Attribute& attribute) {
        // glTF asks that tangents without normals be ignored.
        if (FindAccessor(attributes_, Semantic::Normal) == None) return;
        if (reading_.Accessors.Describe(attribute.Accessor, request_.Place).Shape != Shape::Vec4) {
            reading_.Context.Warn("attribute-repaired", request_.Place, "TANGENT is not VEC4, so it was left out");
            return;
        }
        Add(attribute, VertexElementUsage::Tangent, 0, 4, 4);
    }

    void Add(const Attribute& attribute, VertexElementUsage usage, int usageIndex, std::uint32_t leastComponents,
             std::uint32_t mostComponents) {
        if (vertices_.Find(usage, usageIndex) != nullptr) return;
        const Place& place = request_.Place;
        Elements elements = ReadVertexElements(reading_, attribute, vertices_.Count, place);
        const std::uint32_t components = GetComponentCount(elements.Shape);
        if (components < leastComponents || elements.Shape > Shape::Vec4) {
            reading_.Accessors.FailShape(attribute.Accessor, ShapeNames[leastComponents],
                                         GetName(reading_.Document, attribute), place);
        }
        if (components > mostComponents) {
            reading_.Context.Warn("attribute-repaired", place, "{} has {} components; the first {} are used",
                                  GetName(reading_.Document, attribute), components, mostComponents);
        }
        const bool isFraction = usage != VertexElementUsage::Position && usage != VertexElementUsage::TextureCoordinate;
        if (isFraction && elements.Component != Component::Float && !elements.Normalized) {
            reading_.Context.Warn("attribute-not-normalized", place,
                                  "{} holds integers but is not marked \"normalized\"; it was read as if it were",
                                  GetName(reading_.Document, attribute));
            elements.Normalized = true;
        }
        if (elements.Component == Component::UInt) {
            const SharedArray<float> floats =
                reading_.Accessors.ReadFloats(attribute.Accessor, elements.Shape, "", place, elements.Normalized);
            elements = {floats.AsBytes(), elements.Count, components * 4, Component::Float, elements.Shape};
        }
        vertices_.Attributes.push_back(
            ToAttribute(std::move(elements), usage, usageIndex, std::min(components, mostComponents)));
    }

    void ReadMorphTargets() {
        reading_.Context.Spend(request_.TargetCount, sizeof(MorphTargetData), request_.Place);
        vertices_.MorphTargets.resize(request_.TargetCount);
        auto target = vertices_.MorphTargets.begin();
        for (const Range& range : request_.Primitive->Targets.Of(reading_.Document.Targets)) {
            for (const Attribute& attribute : range.Of(reading_.Document.Attributes)) ReadDeltas(attribute, *target);
            ++target;
        }
    }

    void ReadDeltas(const Attribute& attribute, MorphTargetData& target) {
        const auto has = [&](VertexElementUsage usage) { return vertices_.Find(usage) != nullptr; };
        if (attribute.Semantic == Semantic::Position) {
            target.Positions = ReadVectors(attribute);
        } else if (attribute.Semantic == Semantic::Normal) {
            if (has(VertexElementUsage::Normal)) target.Normals = ReadVectors(attribute);
        } else if (attribute.Semantic == Semantic::Tangent) {
            if (has(VertexElementUsage::Tangent)) target.Tangents = ReadVectors(attribute);
        } else {
            reading_.Context.Warn("morph-attribute-dropped", request_.Place,
                                  "a morph target moves {}, but only positions, normals and tangents are morphed",
                                  GetName(reading_.Document, attribute));
        }
    }

    SharedArray<Vector3> ReadVectors(const Attribute& attribute) {
        CheckCount(reading_, attribute, vertices_.Count, request_.Place);
        const Accessor& accessor = reading_.Accessors.Describe(attribute.Accessor, request_.Place);
        if (accessor.BufferView == None && accessor.Sparse == None) return {};
        return ViewAs<Vector3>(
            reading_.Accessors.ReadFloats(attribute.Accessor, Shape::Vec3, "a morph target", request_.Place),
            vertices_.Count);
    }

    const Reading& reading_;
    const VertexRequest& request_;
    std::span<const Attribute> attributes_;
    VertexData vertices_;
};

}  // namespace

VertexData ReadVertices(const Reading& reading, const VertexRequest& request) {
    return VertexReader(reading, request).Read();
}

std::uint32_t CountElements(const Geometry& geometry) {
    return geometry.Indices ? geometry.Indices->GetCount() : geometry.Vertices.Count;
}

std::uint64_t GetGeneratedVertexSize(const VertexData& vertices) {
    std::uint64_t size = sizeof(Vector3) + sizeof(Vector4) + vertices.MorphTargets.size() * 2 * sizeof(Vector3);
    for (const VertexAttribute& attribute : vertices.Attributes)
        size += static_cast<unsigned>(GetSize(attribute.Format));
    return size;
}

void AddFlatNormals(LoadContext& context, Geometry& triangles, const Place& place) {
    context.Spend(CountElements(triangles), GetGeneratedVertexSize(triangles.Vertices), place);
    triangles = GenerateFlatNormals(triangles);
    context.Inform("normals-generated", place, "it has no NORMAL, so it is shaded flat");
}

void AddTangents(LoadContext& context, Geometry& triangles, int uvSet, const Place& place) {
    constexpr std::uint64_t bytesToSolveEach = 64;
    context.Spend(std::max(CountElements(triangles), triangles.Vertices.Count), bytesToSolveEach, place);
    const std::uint64_t vertexSize = GetGeneratedVertexSize(triangles.Vertices);
    triangles = GenerateTangents(triangles, uvSet, [&](std::size_t count) { context.Spend(count, vertexSize, place); });
    context.Inform("tangents-generated", place, "its material needs a TANGENT, which it lacks, so they were computed");
}

Elements ReadVertexElements(const Reading& reading, const Attribute& attribute, std::uint32_t count,
                            const Place& place) {
    CheckCount(reading, attribute, count, place);
    Elements elements = reading.Accessors.Read(attribute.Accessor, place);
    elements.Count = count;
    return elements;
}

VertexAttribute ToAttribute(Elements elements, VertexElementUsage usage, int usageIndex, std::uint32_t componentCount) {
    const VertexElementFormat format =
        MakeVertexElementFormat(GetComponentType(elements), static_cast<int>(componentCount));
    const std::size_t size =
        std::size_t{elements.Count - 1} * elements.Stride + static_cast<std::size_t>(GetSize(format));
    return {usage, static_cast<std::uint8_t>(usageIndex), format, elements.Stride,
            size == elements.Data.size() ? std::move(elements.Data) : elements.Data.Slice(0, size)};
}

}  // namespace maquette::formats::gltf
