// An inspection as text for people.

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "inspection.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/math/math_helper.hpp"
#include "model_terms.hpp"
#include "summary_writer.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

/// Empty for none.
std::string CountAny(std::uint64_t count, std::string_view one, std::string_view several) {
    return OnlyIf(count != 0, Count(count, one, several));
}

std::string DescribeVector(const Vector3& v) { return fmt::format("({:.5g}, {:.5g}, {:.5g})", v.X, v.Y, v.Z); }

std::string DescribeColor(const Vector3& rgb, float alpha = 1) {
    return fmt::format("colour ({:.3g}, {:.3g}, {:.3g}{})", rgb.X, rgb.Y, rgb.Z,
                       OnlyIf(alpha != 1, fmt::format(", {:.3g}", alpha)));
}

std::string DescribeMemory(const MemoryUse& use) {
    const auto share = [](std::string_view kind, std::uint64_t bytes) {
        return OnlyIf(bytes != 0, fmt::format("{} {}", kind, CountBytes(bytes)));
    };
    const std::string shares = JoinFacts({share("vertices", use.Vertices), share("indices", use.Indices),
                                          share("morph targets", use.MorphTargets), share("instances", use.Instances),
                                          share("animation", use.Animation), share("textures", use.Textures)});
    return OnlyIf(!shares.empty(), fmt::format("{}: {}", CountBytes(use.GetTotal()), shares));
}

void AddTotals(SummaryWriter& out, const Inspection& inspection) {
    const ModelData& model = inspection.Model;
    const SceneCounts& counts = model.Report.Counts;
    const GeometryMeasure& measure = inspection.Measure;
    out.AddField("File", model.File);
    out.AddField("Format", model.Format);
    out.AddField("Hierarchy", fmt::format("{}, {} deep", Count(counts.Nodes, "bone", "bones"), counts.MaxNodeDepth));
    out.AddField(
        "Geometry",
        JoinFacts({Count(measure.Triangles, "triangle", "triangles"),
                   Count(counts.DistinctMeshes, "mesh", "meshes") +
                       OnlyIf(counts.SharedMeshes != 0, fmt::format(" ({} shared)", counts.SharedMeshes)),
                   Count(counts.Parts, "part", "parts"), Count(counts.MeshPlacements, "placement", "placements"),
                   CountAny(counts.GpuInstances, "GPU instance", "GPU instances")}));
    out.AddField(
        "Contents",
        JoinFacts({CountAny(counts.Materials, "material", "materials"), CountAny(counts.Images, "image", "images"),
                   CountAny(counts.Skins, "skin", "skins"), CountAny(counts.Clips, "clip", "clips"),
                   CountAny(counts.Cameras, "camera", "cameras"), CountAny(counts.Lights, "light", "lights")}));
    out.AddField("Memory", DescribeMemory(inspection.Memory));
    out.AddField("Pose", inspection.Clip ? fmt::format("clip {} at {:.4g} s", *inspection.Clip, inspection.Pose.Time)
                                         : "at rest");
    if (const std::optional<BoundingBox>& box = measure.Bounds) {
        out.AddField("Bounds", DescribeVector(box->Min) + " to " + DescribeVector(box->Max));
        out.AddField("Size", DescribeVector(box->Max - box->Min));
    }
    if (measure.Centroid) out.AddField("Centroid", DescribeVector(*measure.Centroid));
    out.AddField("Model", out.ShowTags(model.Tags));
}

struct TreeRow {
    std::size_t Bone = 0;
    std::size_t Depth = 0;
};

/// Depth first, which the bones themselves need not be.
std::vector<TreeRow> ArrangeTree(const std::vector<BoneData>& bones) {
    std::vector<std::size_t> familySizes(bones.size(), 1);
    for (std::size_t bone = bones.size(); bone-- > 0;) {
        if (bones[bone].Parent >= 0) familySizes[static_cast<std::size_t>(bones[bone].Parent)] += familySizes[bone];
    }
    struct Opening {
        std::size_t Row = 0;
        std::size_t Depth = 0;
    };
    // Where the next child of each bone goes.
    std::vector<Opening> below(bones.size());
    Opening top;
    std::vector<TreeRow> rows(bones.size());
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        Opening& place = bones[bone].Parent < 0 ? top : below[static_cast<std::size_t>(bones[bone].Parent)];
        rows[place.Row] = {bone, place.Depth};
        below[bone] = {place.Row + 1, place.Depth + 1};
        place.Row += familySizes[bone];
    }
    return rows;
}

void AddBones(SummaryWriter& out, const Inspection& inspection) {
    constexpr std::size_t deepestIndent = 24;
    const std::vector<TreeRow> rows = ArrangeTree(inspection.Model.Bones);
    out.AddList("Bones", rows.size(), [&](SummaryItem& item) {
        const TreeRow row = rows[item.Number];
        const BoneData& bone = inspection.Model.Bones[row.Bone];
        const std::string facts =
            JoinFacts({OnlyIf(row.Depth > deepestIndent, fmt::format("child of {}", bone.Parent)),
                       OnlyIf(!inspection.Pose.Shows(static_cast<int>(row.Bone)), "hidden"), out.ShowTags(bone.Tags)});
        item.Number = row.Bone;
        item.Title = std::string(2 * std::min(row.Depth, deepestIndent), ' ') + out.ShowName(bone.Name) +
                     OnlyIf(!facts.empty(), ": " + facts);
    });
}

/// Adds a list whose items have names. `describe(element, item)` returns what follows the name.
template <class Element, class Describe>
void AddNamed(SummaryWriter& out, std::string_view heading, const std::vector<Element>& elements,
              const Describe& describe) {
    out.AddList(heading, elements.size(), [&](SummaryItem& item) {
        const Element& element = elements[item.Number];
        item.Title = out.ShowName(element.Name) + ": " + describe(element, item);
    });
}

/// The triangles and the largest error of a mesh at each level. A part that has run out of levels stays at its last.
std::string DescribeLevels(SummaryWriter& out, std::span<const PartData> parts) {
    std::size_t count = 0;
    for (const PartData& part : parts) count = std::max(count, part.Levels.size());
    const std::string levels = out.ShowEach(count, [&](std::size_t index) {
        std::uint64_t triangles = 0;
        float error = 0;
        for (const PartData& part : parts) {
            if (!IsTriangles(part.PrimitiveType)) continue;
            const LevelData level = part.Levels.empty() ? LevelData{.PrimitiveCount = part.PrimitiveCount}
                                                        : part.Levels[std::min(index, part.Levels.size() - 1)];
            triangles += level.PrimitiveCount;
            error = std::max(error, level.Error);
        }
        return fmt::format("{} (error {:.2g})", triangles, error);
    });
    return OnlyIf(count != 0, "levels of detail, in triangles: " + levels);
}

std::string DescribeMesh(SummaryWriter& out, const Inspection& inspection, const MeshData& mesh, SummaryItem& item) {
    const std::span<const PartData> parts = inspection.GetParts(mesh);
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
    for (const PartData& part : parts) {
        vertices += part.NumVertices;
        std::uint64_t& others = part.PrimitiveType == PrimitiveType::PointList ? points : lines;
        (IsTriangles(part.PrimitiveType) ? triangles : others) += part.PrimitiveCount;
    }
    const std::string materials =
        out.ShowEach(parts.size(), [&](std::size_t part) { return std::to_string(parts[part].Material); });
    const std::string targets = out.ShowEach(
        mesh.MorphTargetNames.size(), [&](std::size_t target) { return out.ShowName(mesh.MorphTargetNames[target]); });
    item.Details = {
        CountAny(mesh.MorphWeights.size(), "morph target", "morph targets") + OnlyIf(!targets.empty(), ": " + targets),
        DescribeLevels(out, parts), out.ShowTags(mesh.Tags)};
    return JoinFacts({Count(vertices, "vertex", "vertices"), CountAny(triangles, "triangle", "triangles"),
                      CountAny(lines, "line", "lines"), CountAny(points, "point", "points"),
                      CountAny(mesh.Instances.size(), "instance", "instances"),
                      mesh.Skin < 0 ? fmt::format("on bone {}", mesh.Bone) : fmt::format("with skin {}", mesh.Skin),
                      OnlyIf(!inspection.Pose.Shows(mesh), "hidden"),
                      parts.size() == 1 ? "material " + materials
                                        : fmt::format("{} parts with materials {}", parts.size(), materials)});
}

std::string DescribePbr(const PbrMaterial& pbr) {
    const bool isMetallic = pbr.Shading == ShadingModel::MetallicRoughness;
    return JoinFacts({DescribeColor({pbr.BaseColor.X, pbr.BaseColor.Y, pbr.BaseColor.Z}, pbr.BaseColor.W),
                      isMetallic ? fmt::format("metallic {:.3g}, roughness {:.3g}", pbr.Metallic, pbr.Roughness)
                                 : std::string(GetTerm(pbr.Shading)),
                      OnlyIf(pbr.AlphaMode != AlphaMode::Opaque, fmt::format("alpha {}", GetTerm(pbr.AlphaMode))),
                      OnlyIf(pbr.Emissive != Vector3(), "emissive"), OnlyIf(pbr.Clearcoat > 0, "clearcoat"),
                      OnlyIf(pbr.SheenColor != Vector3(), "sheen"), OnlyIf(pbr.Iridescence > 0, "iridescence"),
                      OnlyIf(pbr.AnisotropyStrength > 0, "anisotropy"), OnlyIf(pbr.Transmission > 0, "transmission"),
                      OnlyIf(pbr.Thickness > 0, "volume"), OnlyIf(pbr.Dispersion > 0, "dispersion")});
}

std::string DescribeMaterial(SummaryWriter& out, const MaterialData& material, SummaryItem& item) {
    const std::vector<MapUse> maps = ListMaps(material);
    const std::string images = out.ShowEach(
        maps.size(), [&](std::size_t map) { return fmt::format("{} {}", maps[map].Name, maps[map].Image); });
    item.Details = {OnlyIf(!maps.empty(), "images: " + images), out.ShowTags(material.Tags)};

    const std::optional<StockMaterial>& stock = material.Stock;
    const std::string values = stock ? DescribeColor(stock->DiffuseColor, stock->Alpha) : DescribePbr(material.Pbr);
    return JoinFacts({std::string(GetEffectName(material)),
                      material.CustomEffect.empty() ? values : out.ShowName(material.CustomEffect),
                      OnlyIf(material.Pbr.DoubleSided, "double-sided")});
}

std::string DescribeImage(const ImageData& image, const std::optional<Point>& size) {
    if (image.Encoded.empty()) return "missing";
    return JoinFacts({size ? fmt::format("{}x{}", size->X, size->Y) : "not decoded",
                      std::string(DetectImageType(image.Encoded)), CountBytes(image.Encoded.size())});
}

std::string DescribeCamera(const CameraData& camera) {
    const std::string extent = camera.Kind == ProjectionKind::Perspective
                                   ? fmt::format("{:.4g} degrees", MathHelper::ToDegrees(camera.FieldOfView))
                                   : fmt::format("{:.4g} by {:.4g}", camera.Width, camera.Height);
    return fmt::format("{}, {}, from {:.4g} to {}, on bone {}", GetTerm(camera.Kind), extent, camera.NearPlane,
                       camera.FarPlane ? fmt::format("{:.4g}", *camera.FarPlane) : "infinity", camera.Bone);
}

std::string DescribeLight(const LightData& placed) {
    const Light& light = placed.Light;
    return fmt::format("{}, {:.5g} {}, {}, on bone {}", GetTerm(light.Kind), light.Intensity,
                       light.Kind == LightKind::Directional ? "lux" : "candela", DescribeColor(light.Color),
                       placed.Bone);
}

std::string MarkIfChosen(const SummaryItem& item, int chosen) {
    return OnlyIf(std::cmp_equal(item.Number, chosen), " (chosen)");
}

}  // namespace

std::string ToSummary(const Inspection& inspection, bool isComplete) {
    const ModelData& model = inspection.Model;
    SummaryWriter out(isComplete);
    AddTotals(out, inspection);
    out.AddList("Scenes", model.SceneNames.size(), [&](SummaryItem& item) {
        item.Title = out.ShowName(model.SceneNames[item.Number]) + MarkIfChosen(item, model.Scene);
    });
    AddBones(out, inspection);
    AddNamed(out, "Meshes", model.Meshes,
             [&](const MeshData& mesh, SummaryItem& item) { return DescribeMesh(out, inspection, mesh, item); });
    AddNamed(out, "Skins", model.Skins,
             [](const SkinData& skin, SummaryItem&) { return Count(skin.Joints.size(), "joint", "joints"); });
    AddNamed(out, "Materials", model.Materials,
             [&](const MaterialData& material, SummaryItem& item) { return DescribeMaterial(out, material, item); });
    out.AddList("Images", model.Images.size(), [&](SummaryItem& item) {
        const ImageData& image = model.Images[item.Number];
        item.Title = out.ShowName(image.Name.substr(image.Name.rfind('/') + 1)) + ": " +
                     DescribeImage(image, inspection.ImageSizes[item.Number]);
    });
    AddNamed(out, "Variants", model.Variants, [&](const VariantData& variant, SummaryItem& item) {
        return Count(variant.Parts.size(), "part", "parts") + MarkIfChosen(item, inspection.Variant.value_or(-1));
    });
    AddNamed(out, "Clips", model.Clips, [&](const ClipData& clip, SummaryItem& item) {
        return fmt::format("{:.4g} s, {}{}", clip.Duration, Count(clip.Channels.size(), "channel", "channels"),
                           MarkIfChosen(item, inspection.Clip.value_or(-1)));
    });
    AddNamed(out, "Cameras", inspection.Pose.Cameras,
             [](const CameraData& camera, SummaryItem&) { return DescribeCamera(camera); });
    AddNamed(out, "Lights", model.Lights, [](const LightData& light, SummaryItem&) { return DescribeLight(light); });
    out.AddReport(model.Report);
    return out.GetText();
}

}  // namespace maquette::command
