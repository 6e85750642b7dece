#include "formats/gltf/write/primitives.hpp"

#include <algorithm>
#include <utility>

#include "asset/mesh_tools.hpp"
#include "asset/stock_rules.hpp"
#include "formats/gltf/write/elements.hpp"
#include "formats/gltf/write/extras.hpp"
#include "formats/gltf/write/influences.hpp"

namespace maquette::formats::gltf::write {
namespace {

Mode ChooseMode(const PartData& part) {
    switch (part.PrimitiveType) {
        case PrimitiveType::PointList: return Mode::Points;
        case PrimitiveType::LineList: return Mode::Lines;
        case PrimitiveType::LineStrip: return Mode::LineStrip;
        case PrimitiveType::TriangleStrip: return IsReversed(part) ? Mode::Triangles : Mode::TriangleStrip;
        case PrimitiveType::TriangleList: break;
    }
    return Mode::Triangles;
}

bool NeedsIndices(const PartData& part) { return part.Indices != None || IsReversed(part); }

/// Either may be null.
bool HaveSameValues(const VertexAttribute* a, const VertexAttribute* b, const VertexWindow& window) {
    if (a == nullptr || b == nullptr) return a == b;
    if (a->Data.data() == b->Data.data() && a->Stride == b->Stride && a->Format == b->Format) return true;
    for (std::uint32_t vertex = window.First; vertex < window.First + window.Count; ++vertex) {
        if (a->Get(vertex) != b->Get(vertex)) return false;
    }
    return true;
}

/// Whether two sets are the same in all that a variant cannot change.
bool HaveSameShape(const VertexData& a, const VertexData& b, const VertexWindow& window) {
    using enum VertexElementUsage;
    for (const VertexElementUsage usage : {Position, Normal, Color, BlendIndices, BlendWeight}) {
        for (const int index : {0, 1}) {
            if (!HaveSameValues(a.Find(usage, index), b.Find(usage, index), window)) return false;
        }
    }
    return std::equal(a.MorphTargets.begin(), a.MorphTargets.end(), b.MorphTargets.begin(), b.MorphTargets.end(),
                      [](const MorphTargetData& x, const MorphTargetData& y) {
                          return std::ranges::equal(x.Positions, y.Positions);
                      });
}

enum class VertexColorUse : std::uint8_t { Unused, Srgb, Linear };

VertexColorUse GetVertexColorUse(const MaterialData& material) {
    if (!material.Stock) return VertexColorUse::Linear;
    return DrawsVertexColors(*material.Stock) ? VertexColorUse::Srgb : VertexColorUse::Unused;
}

}  // namespace

PrimitiveWriter::PrimitiveWriter(Writing& writing, MaterialWriter& materials)
    : writing_(&writing), materials_(&materials), attributes_(writing) {
    for (int variant = 0; std::cmp_less(variant, writing.Model.Variants.size()); ++variant) {
        for (const VariantPart& entry : Get(writing.Model.Variants, variant).Parts) {
            const int vertices =
                entry.Vertices == None ? Get(writing.Model.Parts, entry.Part).Vertices : entry.Vertices;
            choices_[static_cast<std::uint32_t>(entry.Part)].push_back({variant, entry.Material, vertices});
        }
    }
}

JsonOutput PrimitiveWriter::Write(std::uint32_t index, const MeshData& mesh) {
    const PartData& part = writing_->Model.Parts[index];
    const Place place = At("parts", index);
    Layout layout = ChooseLayout(part, mesh.Skin != None, place);
    ReportUnused(layout);
    const UvPlaces places = PlaceUvSets(part.Material, Get(writing_->Model.VertexSets, part.Vertices), layout);

    JsonOutput primitive = ObjectWith("material", materials_->Use(part.Material, places));
    if (const auto found = choices_.find(index); found != choices_.end()) {
        const JsonOutput mappings = ObjectWith("mappings", MapVariants(part, found->second, layout));
        primitive.Set("extensions", ObjectWith(writing_->Use("KHR_materials_variants"), mappings));
    }
    primitive.Set("attributes", WriteAttributes(layout));
    primitive.SetUnlessEmpty("targets", WriteTargets(layout, mesh.MorphWeights.size()));
    if (NeedsIndices(part)) primitive.Set("indices", WriteIndices(part));
    if (const Mode mode = ChooseMode(part); mode != Mode::Triangles) primitive.Set("mode", static_cast<int>(mode));
    SetExtras(*writing_, primitive, part.Tags, place);
    return primitive;
}

PrimitiveWriter::Layout PrimitiveWriter::ChooseLayout(const PartData& part, bool isSkinned, const Place& place) const {
    const VertexData& vertices = Get(writing_->Model.VertexSets, part.Vertices);
    const MaterialData& material = Get(writing_->Model.Materials, part.Material);
    Layout layout{{part.Vertices, part.VertexOffset, part.NumVertices, material.Stock.has_value(), place}};
    if (!NeedsIndices(part)) {
        layout.Window.First += part.StartIndex;
        layout.Window.Count = static_cast<std::uint32_t>(GetElementCount(part.PrimitiveType, part.PrimitiveCount));
    }

    layout.Normals = vertices.Find(VertexElementUsage::Normal);
    const VertexAttribute* tangents = vertices.Find(VertexElementUsage::Tangent);
    // XNA's tangents have no sign, and no stock effect reads them.
    if (layout.Normals != nullptr && tangents != nullptr &&
        (!material.Stock || GetComponentCount(tangents->Format) == 4)) {
        layout.Tangents = tangents;
    }
    if (GetVertexColorUse(material) != VertexColorUse::Unused) layout.Colors = vertices.Find(VertexElementUsage::Color);
    for (const VertexAttribute& attribute : vertices.Attributes) {
        if (attribute.Usage != VertexElementUsage::TextureCoordinate) continue;
        layout.UvSets.resize(std::max<std::size_t>(layout.UvSets.size(), attribute.UsageIndex + 1U));
        layout.UvSets[attribute.UsageIndex] = &attribute;
    }
    if (isSkinned) {
        const bool isLimited =
            material.Stock && material.Stock->Kind == StockEffectKind::Skinned && material.Stock->WeightsPerVertex < 4;
        layout.Influences = isLimited ? material.Stock->WeightsPerVertex : 8;
    }
    return layout;
}

void PrimitiveWriter::ReportUnused(const Layout& layout) const {
    const auto isWritten = [&](const VertexAttribute& attribute) {
        switch (attribute.Usage) {
            case VertexElementUsage::Position: return attribute.UsageIndex == 0;
            case VertexElementUsage::TextureCoordinate: return true;
            case VertexElementUsage::BlendIndices:
            case VertexElementUsage::BlendWeight: return attribute.UsageIndex * 4 < layout.Influences;
            default:
                return &attribute == layout.Normals || &attribute == layout.Tangents || &attribute == layout.Colors;
        }
    };
    const std::vector<VertexAttribute>& attributes = Get(writing_->Model.VertexSets, layout.Window.Set).Attributes;
    const auto unused = std::ssize(attributes) - std::count_if(attributes.begin(), attributes.end(), isWritten);
    if (unused == 0) return;
    writing_->Context.Inform("attribute-ignored", layout.Window.Place,
                             "nothing draws {} of its vertex attributes, so they were left out", unused);
}

JsonOutput PrimitiveWriter::MapVariants(const PartData& part, std::span<const Choice> choices, Layout& layout) {
    const ModelData& model = writing_->Model;
    const VertexData& own = Get(model.VertexSets, part.Vertices);
    const VertexColorUse ownColors = GetVertexColorUse(Get(model.Materials, part.Material));
    bool isApproximate = false;
    std::map<int, std::vector<int>> variantsByMaterial;
    for (const Choice& choice : choices) {
        const VertexData& vertices = Get(model.VertexSets, choice.Vertices);
        const int material = materials_->Use(choice.Material, PlaceUvSets(choice.Material, vertices, layout));
        variantsByMaterial[material].push_back(choice.Variant);
        // A primitive has one set of tangents. With none, a reader computes those that each material needs.
        if (!HaveSameValues(own.Find(VertexElementUsage::Tangent), vertices.Find(VertexElementUsage::Tangent),
                            layout.Window) &&
            std::exchange(layout.Tangents, nullptr) != nullptr) {
            writing_->Context.Inform("attribute-ignored", layout.Window.Place,
                                     "its variants differ in their tangents, which are left for a reader to compute");
        }
        isApproximate |= !HaveSameShape(own, vertices, layout.Window) ||
                         (own.Find(VertexElementUsage::Color) != nullptr &&
                          GetVertexColorUse(Get(model.Materials, choice.Material)) != ownColors);
    }
    if (isApproximate) {
        writing_->Context.Warn("variant-approximated", layout.Window.Place,
                               "its variants differ in more than materials and UVs; all take the default's vertices");
    }

    JsonOutput mappings = JsonOutput::Array();
    for (const auto& [material, variants] : variantsByMaterial) {
        mappings.Add(ObjectWith("material", material).Set("variants", JsonOutput::ArrayOf(variants)));
    }
    return mappings;
}

/// Finds the UV sets that a material reads from `vertices` among the primitive's, and adds those that are not there.
UvPlaces PrimitiveWriter::PlaceUvSets(int material, const VertexData& vertices, Layout& layout) const {
    std::vector<const VertexAttribute*>& sets = layout.UvSets;
    UvPlaces places{0, 1};
    for (const int set : {0, 1}) {
        if (!materials_->ReadsUvSet(material, set)) continue;
        const VertexAttribute* wanted = vertices.Find(VertexElementUsage::TextureCoordinate, set);
        const auto matches = [&](const VertexAttribute* each) { return HaveSameValues(each, wanted, layout.Window); };
        if (std::ssize(sets) <= set) {
            sets.resize(static_cast<std::size_t>(set));
            sets.push_back(wanted);
        } else if (!matches(Get(sets, set))) {
            Get(places, set) = static_cast<int>(std::find_if(sets.begin(), sets.end(), matches) - sets.begin());
            if (Get(places, set) == std::ssize(sets)) sets.push_back(wanted);
        }
    }
    return places;
}

JsonOutput PrimitiveWriter::WriteAttributes(const Layout& layout) {
    const VertexWindow& window = layout.Window;
    JsonOutput attributes = JsonOutput::Object();
    const auto add = [&](std::string_view name, const VertexAttribute* attribute) {
        if (attribute != nullptr) attributes.Set(name, attributes_.Add(*attribute, window));
    };
    add("POSITION", Get(writing_->Model.VertexSets, window.Set).Find(VertexElementUsage::Position));
    add("NORMAL", layout.Normals);
    add("TANGENT", layout.Tangents);
    add("COLOR_0", layout.Colors);
    for (std::size_t set = 0; set < layout.UvSets.size(); ++set) {
        const VertexAttribute* uvs = layout.UvSets[set];
        attributes.Set(fmt::format("TEXCOORD_{}", set),
                       uvs == nullptr ? attributes_.AddZeroUvs(window.Count) : attributes_.Add(*uvs, window));
    }
    if (layout.Influences == 0) return attributes;

    auto& sets = influences_[{window.Set, window.First, window.Count, layout.Influences}];
    if (sets.empty()) sets = WriteInfluences(*writing_, window, layout.Influences);
    for (std::size_t set = 0; set < sets.size(); ++set) {
        attributes.Set(fmt::format("JOINTS_{}", set), sets[set][0]).Set(fmt::format("WEIGHTS_{}", set), sets[set][1]);
    }
    return attributes;
}

/// Every primitive of a mesh must have `count` targets, and none may be empty.
JsonOutput PrimitiveWriter::WriteTargets(const Layout& layout, std::size_t count) {
    const VertexWindow& window = layout.Window;
    const std::vector<MorphTargetData>& sources = Get(writing_->Model.VertexSets, window.Set).MorphTargets;
    writing_->Context.Spend(count, sizeof(MorphTargetData), window.Place);
    const MorphTargetData still;
    JsonOutput targets = JsonOutput::Array();
    for (std::size_t index = 0; index < count; ++index) {
        const MorphTargetData& source = sources.empty() ? still : sources[index];
        JsonOutput target = ObjectWith("POSITION", attributes_.AddDeltas(source.Positions, window, true));
        if (layout.Normals != nullptr && !source.Normals.empty()) {
            target.Set("NORMAL", attributes_.AddDeltas(source.Normals, window, false));
        }
        if (layout.Tangents != nullptr && !source.Tangents.empty()) {
            target.Set("TANGENT", attributes_.AddDeltas(source.Tangents, window, false));
        }
        targets.Add(target);
    }
    return targets;
}

int PrimitiveWriter::WriteIndices(const PartData& part) {
    const auto [entry, isNew] = indices_.try_emplace(
        {part.Indices, part.StartIndex, part.PrimitiveCount, part.PrimitiveType, IsReversed(part)});
    if (isNew) {
        entry->second =
            writing_->Binary.AddIndices(mesh_tools::PackIndices(ListElements(writing_->Model, part, IsReversed(part))));
    }
    return entry->second;
}

}  // namespace maquette::formats::gltf::write
