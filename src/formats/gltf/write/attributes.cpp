#include "formats/gltf/write/attributes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "asset/mesh_tools.hpp"
#include "asset/srgb.hpp"
#include "formats/gltf/write/elements.hpp"

namespace maquette::formats::gltf::write {
namespace {

using Usage = VertexElementUsage;

/// What rounding a unit vector to signed bytes can do to its length, which glTF allows.
constexpr float UnitSlack = 0.0067F;

enum class FormatSupport : std::uint8_t { Core, Quantized, Lacking };

FormatSupport FindSupport(Usage usage, ComponentType type) {
    if (type == ComponentType::Single) return FormatSupport::Core;
    if (type == ComponentType::Half) return FormatSupport::Lacking;
    const bool isFraction = type == ComponentType::NormalizedByte || type == ComponentType::NormalizedUShort;
    const bool isSigned = type == ComponentType::NormalizedSByte || type == ComponentType::NormalizedShort;
    switch (usage) {
        case Usage::Position: return FormatSupport::Quantized;
        case Usage::TextureCoordinate: return isFraction ? FormatSupport::Core : FormatSupport::Quantized;
        case Usage::Color: return isFraction ? FormatSupport::Core : FormatSupport::Lacking;
        default: return isSigned ? FormatSupport::Quantized : FormatSupport::Lacking;
    }
}

int GetWrittenWidth(const VertexAttribute& attribute) {
    switch (attribute.Usage) {
        case Usage::TextureCoordinate: return 2;
        case Usage::Tangent: return 4;
        case Usage::Color: return std::max(GetComponentCount(attribute.Format), 3);
        default: return 3;
    }
}

/// Whether it had to replace a component.
bool MakeFinite(Vector4& value, float standIn) {
    if (value * 0 == Vector4::Zero) return false;
    for (float* component : {&value.X, &value.Y, &value.Z, &value.W}) {
        if (!std::isfinite(*component)) *component = standIn;
    }
    return true;
}

/// Whether it had to change the direction's length. `getStandIn` is for one that has none.
template <class GetStandIn>
bool MakeUnit(Vector4& value, const GetStandIn& getStandIn) {
    const Vector3 direction(value.X, value.Y, value.Z);
    if (std::abs(direction.Length() - 1) <= UnitSlack) return false;
    const Vector3 unit = mesh_tools::NormalizeOr(direction, Vector3::Zero);
    value = {unit == Vector3::Zero ? getStandIn() : unit, value.W};
    return true;
}

void DecodeColors(std::vector<Vector4>& colors) {
    for (Vector4& color : colors) {
        const Vector4 unit = Vector4::Clamp(color, Vector4::Zero, Vector4::One);
        color = Vector4::Min({DecodeSrgb(unit.X), DecodeSrgb(unit.Y), DecodeSrgb(unit.Z), unit.W}, Vector4::One);
    }
}

bool AreFractions(const std::vector<Vector4>& values) {
    return std::all_of(values.begin(), values.end(), [](const Vector4& value) {
        return value == Vector4::Clamp(value, Vector4::Zero, Vector4::One);
    });
}

}  // namespace

VertexAttribute CutWindow(const VertexAttribute& attribute, const VertexWindow& window) {
    VertexAttribute cut = attribute;
    const std::size_t offset = std::size_t{window.First} * attribute.Stride;
    cut.Data = attribute.Data.Slice(offset, attribute.Data.size() - offset);
    return cut;
}

template <class Write>
int AttributeWriter::Share(const Key& key, const Write& write) {
    const auto [entry, isNew] = accessors_.try_emplace(key);
    if (isNew) entry->second = write();
    return entry->second;
}

int AttributeWriter::Add(const VertexAttribute& attribute, const VertexWindow& window) {
    const VertexAttribute cut = CutWindow(attribute, window);
    return Share({cut.Data.data(), cut.Stride, window.Count, cut.Format, cut.Usage, window.IsStock ? 1 : 0},
                 [&] { return Convert(cut, window); });
}

int AttributeWriter::AddZeroUvs(std::uint32_t count) {
    const VertexElementFormat format = MakeVertexElementFormat(ComponentType::NormalizedUShort, 2);
    return Share({nullptr, 0, count, format, Usage::TextureCoordinate, 0}, [&] {
        return writing_->Binary.AddAttribute(
            {Usage::TextureCoordinate, 0, format, 4, ToBytes(std::vector<std::uint32_t>(count))}, count);
    });
}

int AttributeWriter::AddDeltas(const SharedArray<Vector3>& deltas, const VertexWindow& window, bool arePositions) {
    constexpr int deltaUse = 2;
    const Usage usage = arePositions ? Usage::Position : Usage::Normal;
    const Vector3* first = deltas.empty() ? nullptr : &deltas[window.First];
    return Share({first, 0, window.Count, VertexElementFormat::Vector3, usage, deltaUse}, [&] {
        if (first == nullptr) return writing_->Binary.AddZeroPositions(window.Count);
        SharedArray<Vector3> cut = deltas.Slice(window.First, window.Count);
        const auto isBroken = [](const Vector3& delta) { return delta * 0 != Vector3::Zero; };
        if (std::any_of(cut.begin(), cut.end(), isBroken)) {
            writing_->Context.Warn("value-repaired", window.Place, "morph deltas that are not finite became 0");
            std::vector<Vector3> sound(cut.begin(), cut.end());
            std::replace_if(sound.begin(), sound.end(), isBroken, Vector3::Zero);
            cut = std::move(sound);
        }
        return writing_->Binary.AddAttribute({usage, 0, VertexElementFormat::Vector3, sizeof(Vector3), cut.AsBytes()},
                                             window.Count, arePositions);
    });
}

int AttributeWriter::Convert(const VertexAttribute& attribute, const VertexWindow& window) {
    const Usage usage = attribute.Usage;
    const int width = GetWrittenWidth(attribute);
    VertexAttribute written = attribute;
    ComponentType type = GetComponentType(attribute.Format);
    written.Format = MakeVertexElementFormat(type, std::min(GetComponentCount(attribute.Format), width));

    std::vector<Vector4> values(window.Count);
    for (std::uint32_t vertex = 0; vertex < window.Count; ++vertex) values[vertex] = written.Get(vertex);
    const bool isRepaired = Repair(usage, values, window) != 0;
    const bool isDecoded = usage == Usage::Color && window.IsStock;
    if (isDecoded) DecodeColors(values);
    if (usage == Usage::Color && !AreFractions(values)) {
        writing_->Context.Warn("value-nonstandard", window.Place, "vertex colours outside 0 to 1 were kept");
    }

    const FormatSupport support = FindSupport(usage, type);
    const bool isUsable = support == FormatSupport::Core || (support == FormatSupport::Quantized && !window.IsStock);
    if (isRepaired || isDecoded || !isUsable || GetComponentCount(written.Format) != width) {
        type = ComponentType::Single;
        written = {usage, 0, MakeVertexElementFormat(type, width), sizeof(Vector4), ToBytes(std::move(values))};
    }
    if (FindSupport(usage, type) == FormatSupport::Quantized) writing_->Require("KHR_mesh_quantization");
    return writing_->Binary.AddAttribute(written, window.Count, usage == Usage::Position);
}

std::size_t AttributeWriter::Repair(Usage usage, std::vector<Vector4>& values, const VertexWindow& window) {
    std::size_t repaired = 0;
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
        Vector4& value = values[vertex];
        bool isChanged = false;
        if (usage == Usage::Normal) {
            isChanged = MakeUnit(value, [&] { return GetSurfaceNormals(window.Set)[window.First + vertex]; });
        } else if (usage == Usage::Tangent) {
            isChanged = MakeUnit(value, [] { return Vector3::UnitX; }) || std::abs(value.W) != 1;
            value.W = value.W < 0 ? -1 : 1;
        } else {
            isChanged = MakeFinite(value, usage == Usage::Color ? 1 : 0);
        }
        repaired += isChanged ? 1 : 0;
    }
    if (repaired == 0) return 0;
    const char* what = usage == Usage::Normal    ? "normals were brought to unit length"
                       : usage == Usage::Tangent ? "tangents were brought to unit length and given a sign"
                                                 : "positions, UVs or colours that are not finite were replaced";
    writing_->Context.Warn("value-repaired", window.Place, "{} {}", repaired, what);
    return repaired;
}

/// For each vertex, the mean normal of the triangles around it, whichever parts they are in.
const std::vector<Vector3>& AttributeWriter::GetSurfaceNormals(int set) {
    const auto [entry, isNew] = surfaceNormals_.try_emplace(set);
    std::vector<Vector3>& normals = entry->second;
    if (!isNew) return normals;

    const ModelData& model = writing_->Model;
    const VertexData& vertices = Get(model.VertexSets, set);
    const VertexAttribute& positions = *vertices.Find(Usage::Position);
    normals.resize(vertices.Count);
    for (const PartData& part : model.Parts) {
        if (part.Vertices != set || !IsTriangles(part.PrimitiveType) || part.PrimitiveCount == 0) continue;
        const std::vector<std::uint32_t> corners = ListElements(model, part, true);
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            const auto vertex = [&](std::size_t corner) { return part.VertexOffset + corners[first + corner]; };
            const auto at = [&](std::size_t corner) { return mesh_tools::GetVector3(positions, vertex(corner)); };
            const Vector3 normal = Vector3::Cross(at(1) - at(0), at(2) - at(0));
            for (std::size_t corner = 0; corner < 3; ++corner) normals[vertex(corner)] += normal;
        }
    }
    for (Vector3& normal : normals) normal = mesh_tools::NormalizeOr(normal, Vector3::UnitZ);
    return normals;
}

}  // namespace maquette::formats::gltf::write
