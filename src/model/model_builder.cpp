#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "asset/levels_of_detail.hpp"
#include "model/material_builder.hpp"
#include "model/model_graph.hpp"
#include "model/upload_failure.hpp"
#include "model/vertex_upload.hpp"

namespace maquette::detail {
namespace {

/// Uploads each vertex set and index set when a part first needs it.
class GeometryBuilder {
public:
    GeometryBuilder(const GraphicsDevice& device, const ModelData& model)
        : device_(device),
          model_(model),
          vertices_(model.VertexSets.size()),
          morphs_(model.VertexSets.size()),
          indices_(model.IndexSets.size()) {}

    /// `part` is the model's part `index`, as it is or as a variant changes it.
    PartGeometry Build(const PartData& part, std::size_t index) {
        PartGeometry geometry{{.PrimitiveType = part.PrimitiveType, .FrontFace = part.FrontFace}};
        if (part.PrimitiveCount == 0) return geometry;

        const auto set = static_cast<std::size_t>(part.Vertices);
        if (!vertices_[set]) {
            vertices_[set] = UploadVertices(device_, model_.VertexSets[set]);
            morphs_[set] = UploadMorphTargets(vertices_[set], model_.VertexSets[set]);
        }
        geometry.VertexBuffer = vertices_[set];
        geometry.Morphs = morphs_[set];
        if (part.Indices >= 0) geometry.IndexBuffer = GetIndices(static_cast<std::size_t>(part.Indices));
        geometry.VertexOffset = static_cast<int>(part.VertexOffset);
        geometry.NumVertices = static_cast<int>(part.NumVertices);
        geometry.StartIndex = static_cast<int>(part.StartIndex);
        geometry.PrimitiveCount = static_cast<int>(part.PrimitiveCount);
        if (part.Levels.empty()) return geometry;
        // Placements share their levels, so that a scene can draw them together.
        std::shared_ptr<PartLevels>& levels = levels_[{index, set}];
        if (!levels) levels = BuildLevels(part, geometry);
        geometry.Levels = levels;
        return geometry;
    }

private:
    std::shared_ptr<PartLevels> BuildLevels(const PartData& part, const PartGeometry& full) {
        std::vector<PartLevels::Level> levels(part.Levels.size() + 1, {full});
        for (std::size_t index = 0; index < part.Levels.size(); ++index) {
            const LevelData& source = part.Levels[index];
            PartLevels::Level& level = levels[index + 1];
            if (source.PrimitiveCount > 0)
                level.Geometry.IndexBuffer = GetIndices(static_cast<std::size_t>(source.Indices));
            level.Geometry.PrimitiveType = PrimitiveType::TriangleList;
            level.Geometry.StartIndex = static_cast<int>(source.StartIndex);
            level.Geometry.PrimitiveCount = static_cast<int>(source.PrimitiveCount);
            level.Error = source.Error;
        }
        return std::make_shared<PartLevels>(std::move(levels));
    }

    IndexBuffer GetIndices(std::size_t set) {
        const IndexData& data = model_.IndexSets[set];
        if (!indices_[set]) indices_[set] = IndexBuffer(device_, data.ElementSize, data.Data);
        return indices_[set];
    }

    const GraphicsDevice& device_;
    const ModelData& model_;
    std::vector<VertexBuffer> vertices_;
    std::vector<std::shared_ptr<const MorphBuffer>> morphs_;
    std::vector<IndexBuffer> indices_;
    std::map<std::pair<std::size_t, std::size_t>, std::shared_ptr<PartLevels>> levels_;  // By part and vertex set.
};

/// Measures each mesh once, however often it is placed.
class MeshMeasurer {
public:
    explicit MeshMeasurer(const ModelData& model) : model_(model) {}

    void Measure(const MeshData& data, MeshNode& mesh) {
        auto& extent = extents_[{data.FirstPart, data.PartCount, data.Skin >= 0, data.MorphWeights.size()}];
        if (!extent) extent = std::make_shared<const MeshExtent>(model_, data);
        mesh.Extent = extent;
        mesh.Sphere = data.Sphere ? *data.Sphere : FindSphere(data, *extent);
        if (data.Instances.empty()) return;
        mesh.Instances = std::make_shared<const MeshInstances>(data.Instances, mesh.Sphere.Center);
        mesh.Sphere = mesh.Instances->Enclose(mesh.Sphere);
    }

private:
    BoundingSphere FindSphere(const MeshData& data, const MeshExtent& extent) {
        const auto [sphere, isNew] = spheres_.try_emplace({&extent, data.MorphWeights});
        if (isNew) sphere->second = ComputeSphere(model_, data);
        return sphere->second;
    }

    const ModelData& model_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool, std::size_t>, std::shared_ptr<const MeshExtent>> extents_;
    std::map<std::pair<const MeshExtent*, std::vector<float>>, BoundingSphere> spheres_;
};

/// Makes parts, with what each variant gives them.
class PartBuilder {
public:
    PartBuilder(ModelGraph& graph, const ModelData& model, MaterialBuilder& materials)
        : graph_(graph), model_(model), materials_(materials), geometry_(graph.Device, model) {
        for (std::size_t variant = 0; variant < model.Variants.size(); ++variant) {
            for (const VariantPart& part : model.Variants[variant].Parts) {
                listings_[static_cast<std::size_t>(part.Part)].emplace_back(static_cast<int>(variant), part);
            }
        }
    }

    void Add(std::size_t index, MeshNode& mesh) {
        const PartData& source = model_.Parts[index];
        auto& part = graph_.Store->Add<PartNode>();
        part.Geometry = geometry_.Build(source, index);
        part.Effect = materials_.GetEffect(source, mesh.Skin);
        part.Material = source.Material;
        part.Mesh = &mesh;
        part.Choices = GetChoices(index, part);
        part.Tags = materials_.ResolveImages(source.Tags);
        part.Tag = ToAny(part.GetTags());
        mesh.Parts.push_back(&part);
    }

private:
    int GetChoices(std::size_t index, const PartNode& part) {
        const auto listed = listings_.find(index);
        if (listed == listings_.end()) return -1;
        const int skin = part.Mesh->Skin;
        const auto [entry, isNew] = choices_.try_emplace({index, skin}, static_cast<int>(graph_.PartChoices.size()));
        if (!isNew) return entry->second;

        std::vector<PartChoice>& choices = graph_.PartChoices.emplace_back();
        choices.push_back({-1,
                           part.Material,
                           part.Effect,
                           part.Geometry.VertexBuffer,
                           part.Geometry.Morphs,
                           {},
                           part.Geometry.Levels});
        for (const auto& [variant, listing] : listed->second) {
            PartData source = model_.Parts[index];
            if (listing.Vertices >= 0) source.Vertices = listing.Vertices;
            source.Material = listing.Material;
            const PartGeometry geometry = geometry_.Build(source, index);
            choices.push_back({variant,
                               listing.Material,
                               materials_.GetEffect(source, skin),
                               geometry.VertexBuffer,
                               geometry.Morphs,
                               {},
                               geometry.Levels});
        }
        return entry->second;
    }

    ModelGraph& graph_;
    const ModelData& model_;
    MaterialBuilder& materials_;
    GeometryBuilder geometry_;
    std::map<std::size_t, std::vector<std::pair<int, VariantPart>>> listings_;  // By part, each with its variant.
    std::map<std::pair<std::size_t, int>, int> choices_;                        // By part and skin.
};

void AddTags(ModelGraph& graph, const ModelData& data, MaterialBuilder& materials) {
    graph.Tags = materials.ResolveImages(data.Tags);
    if (std::ranges::all_of(data.Materials, &TagValue::IsNull, &MaterialData::Tags)) return;
    for (const MaterialData& material : data.Materials) {
        graph.MaterialTags.push_back(materials.ResolveImages(material.Tags));
    }
}

void AddBones(ModelGraph& graph, const ModelData& data, MaterialBuilder& materials) {
    for (const BoneData& source : data.Bones) {
        auto& bone = graph.Store->Add<BoneNode>();
        bone.Name = source.Name;
        bone.Transform = source.GetTransform();
        bone.Visible = source.Visible;
        bone.Tags = materials.ResolveImages(source.Tags);
        bone.Graph = &graph;
        bone.Index = bone.SkeletonIndex = graph.Bones.size();
        graph.Bones.push_back(&bone);
        if (source.Parent < 0) continue;
        bone.Parent = graph.Bones[static_cast<std::size_t>(source.Parent)];
        bone.Parent->Children.push_back(&bone);
    }
    graph.ParentsFirst = graph.Bones;
    graph.RefreshShown();
    graph.Root = graph.Bones[static_cast<std::size_t>(data.Root)];
}

void AddMeshes(ModelGraph& graph, const ModelData& data, MaterialBuilder& materials) {
    PartBuilder parts(graph, data, materials);
    MeshMeasurer measurer(data);
    for (const MeshData& source : data.Meshes) {
        auto& mesh = graph.Store->Add<MeshNode>();
        mesh.Name = source.Name;
        if (source.HasParentBone) mesh.ParentBone = graph.Bones[static_cast<std::size_t>(source.Bone)];
        if (source.VisibilityBone >= 0)
            mesh.VisibilityBone = graph.Bones[static_cast<std::size_t>(source.VisibilityBone)];
        mesh.Skin = source.Skin;
        mesh.MorphWeights = mesh.RestMorphWeights = source.MorphWeights;
        mesh.MorphTargetNames = source.MorphTargetNames;
        mesh.Tags = materials.ResolveImages(source.Tags);
        mesh.Tag = ToAny(mesh.Tags);
        mesh.Graph = &graph;
        measurer.Measure(source, mesh);
        for (std::size_t part = 0; part < source.PartCount; ++part) parts.Add(source.FirstPart + part, mesh);
        mesh.RefreshEffects();
        graph.Meshes.push_back(&mesh);
    }
}

void CheckExpansion(std::string_view what, std::uint64_t bytes, const std::string& file, const Limits& limits) {
    if (bytes <= limits.MaxExpandedBytes) return;
    throw ContentLoadException(
        "limit-exceeded", file, "",
        fmt::format("{} may take {} bytes, and Limits::MaxExpandedBytes is {}", what, bytes, limits.MaxExpandedBytes));
}

ModelData WithLevels(ModelData data, const LoadOptions& options) {
    CheckExpansion("its levels of detail", BoundMissingLevelBytes(data), data.File, options.Limits);
    AddMissingLevels(data, options.LevelsOfDetail, options.Executor.get());
    return data;
}

/// Each effect has a copy, so a file with many materials and many joints could ask for any amount of memory.
void GiveEffectsTheirPalettes(const ModelGraph& graph, const std::string& file, const Limits& limits) {
    std::unordered_set<const EffectState*> seen;
    std::vector<std::pair<EffectState*, const SkinNode*>> takers;
    std::uint64_t bytes = 0;
    for (const SkinNode* skin : graph.Skins) {
        for (const MeshNode* mesh : skin->Meshes) {
            for (const Effect& effect : mesh->Effects) {
                EffectState& state = Access::Get(effect);
                // Any other may be shared with other skins.
                if (!state.IsMaterial() || !seen.insert(&state).second) continue;
                takers.emplace_back(&state, skin);
                bytes += std::span(skin->Palette).size_bytes();
            }
        }
    }
    CheckExpansion("the palettes of its materials", bytes, file, limits);
    for (const auto& [effect, skin] : takers) effect->Palette = skin->Palette;
}

std::any GetFirstTag(const Model& model) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of the memory that a std::any owns.
    if (!model.GetTags().IsNull()) return ToAny(model.GetTags());
    if (!model.GetSkins().empty()) return model.GetSkins()[0];
    return model.GetAnimations()->GetClips().empty() ? std::any() : std::any(model.GetAnimations());
}

}  // namespace

Model BuildModel(const GraphicsDevice& device, const ModelData& data, const LoadOptions& options, TextureCache* cache) {
    data.Validate();
    auto graph = NodeStore::Create<ModelGraph>(device);
    try {
        graph->Report = data.Report;
        graph->Lights = data.Lights;
        graph->Animations = std::make_shared<const AnimationSet>(data);
        for (const VariantData& variant : data.Variants) graph->Variants.push_back(variant.Name);
        MaterialBuilder materials(graph->Device, data, options, graph->Report, cache);
        AddTags(*graph, data, materials);
        AddBones(*graph, data, materials);
        if (options.LevelsOfDetail == 0) {
            AddMeshes(*graph, data, materials);
        } else {
            AddMeshes(*graph, WithLevels(data, options), materials);
        }
        graph->AddSkins();
        for (SkinNode* skin : graph->Skins) skin->UpdatePalette(graph->Animations->GetSkeleton().GetRestTransforms());
        GiveEffectsTheirPalettes(*graph, data.File, options.Limits);
        for (const CameraData& camera : data.Cameras) graph->AddCamera(camera);
    } catch (const ContentLoadException&) {
        throw;
    } catch (const Exception& error) {
        throw ToUploadFailure(error, data.File);
    } catch (const std::bad_alloc&) {
        throw ContentLoadException("out-of-memory", data.File, "", "there is not enough memory to build the model");
    }
    if (options.Strict) graph->Report.RefuseWarnings(data.File);
    auto model = Access::Wrap<Model>(std::move(graph));
    model.SetTag(GetFirstTag(model));
    return model;
}

}  // namespace maquette::detail
