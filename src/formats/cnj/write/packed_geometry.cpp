#include "formats/cnj/write/packed_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "asset/array_scans.hpp"
#include "asset/mesh_tools.hpp"
#include "asset/srgb.hpp"
#include "formats/cnb/chunk_io.hpp"
#include "formats/cnj/binaries.hpp"
#include "formats/cnj/write/export.hpp"
#include "formats/cnj/write/joint_palette.hpp"
#include "maquette/math/color.hpp"

namespace maquette::formats::cnj {
namespace {

constexpr std::size_t MaxSixteenBitVertices = 65535;

// Places in LayoutElements.
constexpr std::size_t NormalElement = 1;
constexpr std::size_t TangentElement = 2;
constexpr std::size_t WeightsElement = 4;
constexpr std::size_t JointsElement = 5;
constexpr std::size_t ColorElement = 7;

/// Relative to the part's first vertex.
std::vector<std::uint32_t> ListPartElements(const ModelData& model, const PartData& part) {
    const IndexData* indices = part.Indices < 0 ? nullptr : &ElementAt(model.IndexSets, part.Indices);
    const auto get = [&](std::uint64_t element) {
        const auto position = static_cast<std::uint32_t>(part.StartIndex + element);
        return indices != nullptr ? indices->Get(position) : position;
    };
    std::vector<std::uint32_t> elements;
    if (!IsTriangles(part.PrimitiveType)) {
        elements.resize(GetElementCount(part.PrimitiveType, part.PrimitiveCount));
        for (std::size_t element = 0; element < elements.size(); ++element) elements[element] = get(element);
        return elements;
    }
    const bool isStrip = part.PrimitiveType == PrimitiveType::TriangleStrip;
    elements.reserve(std::size_t{part.PrimitiveCount} * 3);
    for (std::uint64_t triangle = 0; triangle < part.PrimitiveCount; ++triangle) {
        const std::uint64_t first = isStrip ? triangle : triangle * 3;
        const bool turns = (part.FrontFace == Winding::Clockwise) != (isStrip && triangle % 2 == 1);
        elements.insert(elements.end(), {get(first), get(first + (turns ? 2 : 1)), get(first + (turns ? 1 : 2))});
    }
    return elements;
}

const VertexLayout& ChooseLayout(const VertexData& vertices, const VertexNeeds& needs, bool isSkinned) {
    std::array<bool, LayoutElements.size()> wanted{true,      needs.Normals, needs.Tangents,          true,
                                                   isSkinned, isSkinned,     needs.SecondCoordinates, needs.Colors};
    for (std::size_t element = 0; element < wanted.size(); ++element) {
        const bool isPresent =
            vertices.Find(LayoutElements[element].Usage, LayoutElements[element].UsageIndex) != nullptr;
        if (!isPresent) wanted[element] = element == TangentElement && needs.MakeUpTangents;
    }
    // The largest layouts, with and without joints, have everything.
    return *std::ranges::find_if(VertexLayouts, [&](const VertexLayout& layout) {
        for (std::size_t element = 0; element < wanted.size(); ++element) {
            if (wanted[element] && layout.Offsets[element] < 0) return false;
        }
        return isSkinned || layout.Offsets[JointsElement] < 0;
    });
}

void ReportLostAttributes(const VertexData& vertices, const VertexLayout& layout, LoadContext& context,
                          const Place& place) {
    constexpr std::array names{"Position",  "Color",        "TextureCoordinate", "Normal", "Binormal",
                               "Tangent",   "BlendIndices", "BlendWeight",       "Depth",  "Fog",
                               "PointSize", "Sample",       "TessellateFactor"};
    std::string lost;
    for (const VertexAttribute& attribute : vertices.Attributes) {
        const bool isInfluence =
            attribute.Usage == VertexElementUsage::BlendIndices || attribute.Usage == VertexElementUsage::BlendWeight;
        bool isKept = isInfluence && layout.Offsets[JointsElement] >= 0;
        for (std::size_t element = 0; element < LayoutElements.size(); ++element) {
            isKept = isKept || (layout.Offsets[element] >= 0 && LayoutElements[element].Usage == attribute.Usage &&
                                LayoutElements[element].UsageIndex == attribute.UsageIndex);
        }
        if (isKept) continue;
        lost += fmt::format("{}{}{}", lost.empty() ? "" : ", ", names[static_cast<std::size_t>(attribute.Usage)],
                            attribute.UsageIndex);
    }
    if (!lost.empty()) {
        context.Warn("cnj-attribute-dropped", place, "the CNJ vertex layout for its effect has no room for {}", lost);
    }
    const VertexAttribute* colors = vertices.Find(VertexElementUsage::Color);
    if (colors != nullptr && layout.Offsets[ColorElement] >= 0 &&
        GetComponentType(colors->Format) != ComponentType::NormalizedByte) {
        context.Inform("cnj-colors-rounded", place, "its vertex colours were rounded to 8 bits, from 0 to 1");
    }
}

/// The four heaviest influences, in their own order. Returns the weight of the others.
float PackInfluences(std::array<JointInfluence, 8> influences, const JointPalette& palette, const VertexLayout& layout,
                     std::byte* vertex) {
    float lost = 0;
    for (std::size_t extra = 4; extra < influences.size(); ++extra) {
        JointInfluence& lightest =
            *std::ranges::min_element(influences.begin(), influences.begin() + 4, {}, &JointInfluence::Weight);
        if (influences[extra].Weight > lightest.Weight) std::swap(influences[extra], lightest);
        lost += influences[extra].Weight;
    }
    std::array<float, 4> weights{};
    std::array<std::uint8_t, 4> joints{};
    for (std::size_t index = 0; index < 4; ++index) {
        weights[index] = influences[index].Weight / (1 - lost);
        joints[index] = palette.GetVertexIndex(influences[index].Joint);
    }
    std::memcpy(vertex + layout.Offsets[WeightsElement], weights.data(), sizeof weights);
    std::memcpy(vertex + layout.Offsets[JointsElement], joints.data(), sizeof joints);
    return lost;
}

/// What a vertex has for an element that the layout requires and its set lacks.
Vector4 MakeUpElement(std::size_t element, const VertexAttribute* normals, std::uint32_t vertex) {
    if (element == ColorElement) return {1, 1, 1, 1};
    if (element == NormalElement) return {0, 0, 1, 0};
    if (element != TangentElement) return {};
    const Vector3 normal = normals != nullptr ? mesh_tools::GetVector3(*normals, vertex) : Vector3::UnitZ;
    const Vector3 across = Vector3::Cross(std::abs(normal.Y) < 0.9F ? Vector3::UnitY : Vector3::UnitX, normal);
    return {mesh_tools::NormalizeOr(across, Vector3::UnitX), 1};
}

void PackElement(std::size_t element, const VertexData& vertices, std::span<const std::uint32_t> sources,
                 const VertexLayout& layout, bool encodeColors, std::byte* packed) {
    const LayoutElement& kind = LayoutElements[element];
    const VertexAttribute* attribute = vertices.Find(kind.Usage, kind.UsageIndex);
    const VertexAttribute* normals = vertices.Find(VertexElementUsage::Normal);
    for (std::size_t vertex = 0; vertex < sources.size(); ++vertex) {
        std::byte* target = packed + vertex * layout.Stride + layout.Offsets[element];
        Vector4 value =
            attribute != nullptr ? attribute->Get(sources[vertex]) : MakeUpElement(element, normals, sources[vertex]);
        if (element != ColorElement) {
            std::memcpy(target, &value, static_cast<std::size_t>(GetSize(kind.Format)));
            continue;
        }
        if (encodeColors) value = {EncodeSrgb(value.X), EncodeSrgb(value.Y), EncodeSrgb(value.Z), value.W};
        const Color color(value);
        const std::array<std::uint8_t, 4> bytes{color.R, color.G, color.B, color.A};
        std::memcpy(target, bytes.data(), bytes.size());
    }
}

Bytes PackMorphTargets(const VertexData& vertices, std::span<const std::uint32_t> sources, const VertexLayout& layout) {
    cnb::ChunkWriter file;
    const auto writeDeltas = [&](const SharedArray<Vector3>& deltas) {
        for (const std::uint32_t vertex : sources) file.Write(deltas.empty() ? Vector3() : deltas[vertex]);
    };
    const auto writeOptional = [&](const SharedArray<Vector3>& deltas, std::size_t element) {
        const bool isWritten = !deltas.empty() && layout.Offsets[element] >= 0;
        file.Write(std::int32_t{isWritten ? 1 : 0});
        if (isWritten) writeDeltas(deltas);
    };
    const auto count = static_cast<std::int32_t>(vertices.MorphTargets.size());
    file.Write(count);
    bool movesTangents = false;
    for (const MorphTargetData& target : vertices.MorphTargets) {
        const bool isEmpty = target.Positions.empty() && target.Normals.empty() && target.Tangents.empty();
        file.Write(static_cast<std::int32_t>(isEmpty ? 0 : sources.size()));
        if (!isEmpty) writeDeltas(target.Positions);
        writeOptional(target.Normals, NormalElement);
        movesTangents = movesTangents || !target.Tangents.empty();
    }
    if (movesTangents && layout.Offsets[TangentElement] >= 0) {
        file.Write(std::array{'M', 'T', 'A', 'N'});
        file.Write(std::array<std::int32_t, 2>{1, count});
        for (const MorphTargetData& target : vertices.MorphTargets) writeOptional(target.Tangents, TangentElement);
    }
    return file.Take();
}

}  // namespace

InfluenceReader::InfluenceReader(const VertexData& vertices) {
    for (std::size_t set = 0; set < joints_.size(); ++set) {
        joints_[set] = vertices.Find(VertexElementUsage::BlendIndices, static_cast<int>(set));
        weights_[set] = vertices.Find(VertexElementUsage::BlendWeight, static_cast<int>(set));
    }
}

std::array<JointInfluence, 8> InfluenceReader::Read(std::uint32_t vertex) const {
    std::array<JointInfluence, 8> influences{};
    for (std::size_t set = 0; set < joints_.size(); ++set) {
        if (joints_[set] == nullptr || weights_[set] == nullptr) continue;
        const Vector4 joints = joints_[set]->Get(vertex);
        const Vector4 weights = weights_[set]->Get(vertex);
        const std::array<std::pair<float, float>, 4> pairs{
            {{joints.X, weights.X}, {joints.Y, weights.Y}, {joints.Z, weights.Z}, {joints.W, weights.W}}};
        const int count = std::min(GetComponentCount(joints_[set]->Format), GetComponentCount(weights_[set]->Format));
        for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
            influences[set * 4 + index] = {static_cast<std::size_t>(pairs[index].first), pairs[index].second};
        }
    }
    return influences;
}

SeparatePart SeparateFromBuffers(const ModelData& model, const PartData& part, LoadContext& context) {
    context.Spend(part.PrimitiveCount, 3 * sizeof(std::uint32_t), {});
    std::vector<std::uint32_t> elements = ListPartElements(model, part);
    const auto [least, most] = std::ranges::minmax(elements);
    std::vector<std::uint32_t> numbers(std::size_t{most - least} + 1);  // First whether it is used, then its number.
    for (const std::uint32_t element : elements) numbers[element - least] = 1;

    SeparatePart separate;
    for (std::uint32_t offset = 0; offset < numbers.size(); ++offset) {
        if (numbers[offset] == 0) continue;
        numbers[offset] = static_cast<std::uint32_t>(separate.Sources.size());
        separate.Sources.push_back(part.VertexOffset + least + offset);
    }
    for (std::uint32_t& element : elements) element = numbers[element - least];
    // No document states the size of an index: a reader tells it from the number of vertices.
    separate.Indices = separate.Sources.size() > MaxSixteenBitVertices
                           ? ToBytes(std::move(elements))
                           : ToBytes(std::vector<std::uint16_t>(elements.begin(), elements.end()));
    return separate;
}

VertexSidecars PackVertices(const VertexData& vertices, std::span<const std::uint32_t> sources,
                            const VertexNeeds& needs, const JointPalette* palette, LoadContext& context,
                            const Place& place) {
    if (vertices.MorphTargets.size() > MostJointsOrTargets) {
        context.Fail("limit-exceeded", place, "it has {} morph targets, and CNJ holds {}", vertices.MorphTargets.size(),
                     MostJointsOrTargets);
    }
    const VertexLayout& layout = ChooseLayout(vertices, needs, palette != nullptr);
    ReportLostAttributes(vertices, layout, context, place);
    context.Spend(sources.size(), layout.Stride, place);
    for (const MorphTargetData& target : vertices.MorphTargets) {
        const std::size_t arrays = 1 + (target.Normals.empty() ? 0U : 1U) + (target.Tangents.empty() ? 0U : 1U);
        context.Spend(sources.size(), arrays * sizeof(Vector3), place);
    }

    std::vector<std::byte> packed(sources.size() * layout.Stride);
    for (std::size_t element = 0; element < LayoutElements.size(); ++element) {
        if (layout.Offsets[element] < 0 || element == WeightsElement || element == JointsElement) continue;
        PackElement(element, vertices, sources, layout, needs.EncodeColors, packed.data());
    }
    // Validation trusts a set's stored bounds, but a reader measures its own, and would refuse the copy.
    for (std::size_t start = 0; start < packed.size(); start += layout.Stride) {
        const auto position = scans::LoadUnaligned<Vector3>(&packed[start]);
        if (std::isfinite(position.X) && std::isfinite(position.Y) && std::isfinite(position.Z)) continue;
        context.Fail("not-finite", place, "a vertex's position holds an infinity or a NaN");
    }
    const InfluenceReader influences(vertices);
    float mostLost = 0;
    for (std::size_t vertex = 0; palette != nullptr && vertex < sources.size(); ++vertex) {
        std::byte* target = &packed[vertex * layout.Stride];
        mostLost = std::max(mostLost, PackInfluences(influences.Read(sources[vertex]), *palette, layout, target));
    }
    if (mostLost > 0) {
        context.Warn("cnj-skin-approximated", place,
                     "a CNJ vertex has four joints, so up to {:.3g}% of a vertex's weight went to its four heaviest",
                     mostLost * 100);
    }
    return {layout.Stride, std::move(packed),
            vertices.MorphTargets.empty() ? Bytes() : PackMorphTargets(vertices, sources, layout)};
}

}  // namespace maquette::formats::cnj
