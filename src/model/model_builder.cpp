#include <map>
#include <tuple>

#include "model/material_builder.hpp"
#include "model/model_graph.hpp"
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

    PartGeometry Build(const PartData& part) {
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
        return geometry;
    }

private:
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
};

/// Measures each mesh once, however often it is placed.
class MeshMeasurer {
public:
    explicit MeshMeasurer(const ModelData& model) : model_(model) {}

    void Measure(const MeshData& data, MeshNode& mesh) {
        auto& extent = extents_[{data.FirstPart, data.PartCount, data.Skin >= 0, data.MorphWeights.size()}];
        if (!extent) extent = std::make_shared<const MeshExtent>(model_, data);
        const auto [sphere, isNew] = spheres_.try_emplace({extent.get(), data.MorphWeights});
        if (isNew) sphere->second = ComputeSphere(model_, data);
        mesh.Extent = extent;
        mesh.Sphere = sphere->second;
    }

private:
    const ModelData& model_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool, std::size_t>, std::shared_ptr<const MeshExtent>> extents_;
    std::map<std::pair<const MeshExtent*, std::vector<float>>, BoundingSphere> spheres_;
};

void AddBones(ModelGraph& graph, const ModelData& data) {
    for (const BoneData& source : data.Bones) {
        auto& bone = graph.Store->Add<BoneNode>();
        bone.Name = source.Name;
        bone.Transform = source.GetTransform();
        bone.Graph = &graph;
        bone.Index = bone.SkeletonIndex = graph.Bones.size();
        graph.Bones.push_back(&bone);
        if (source.Parent < 0) continue;
        bone.Parent = graph.Bones[static_cast<std::size_t>(source.Parent)];
        bone.Parent->Children.push_back(&bone);
    }
    graph.ParentsFirst = graph.Bones;
    graph.Root = graph.Bones[static_cast<std::size_t>(data.Root)];
}

void AddMeshes(ModelGraph& graph, const ModelData& data, const LoadOptions& options) {
    MaterialBuilder materials(graph.Device, data, options, graph.Report);
    GeometryBuilder geometry(graph.Device, data);
    MeshMeasurer measurer(data);
    for (const MeshData& source : data.Meshes) {
        auto& mesh = graph.Store->Add<MeshNode>();
        mesh.Name = source.Name;
        mesh.ParentBone = graph.Bones[static_cast<std::size_t>(source.Bone)];
        mesh.Skin = source.Skin;
        mesh.MorphWeights = mesh.RestMorphWeights = source.MorphWeights;
        mesh.Graph = &graph;
        measurer.Measure(source, mesh);
        for (const PartData& partData : std::span(data.Parts).subspan(source.FirstPart, source.PartCount)) {
            auto& part = graph.Store->Add<PartNode>();
            part.Geometry = geometry.Build(partData);
            part.Effect = materials.GetEffect(partData.Material, source.Skin);
            part.Mesh = &mesh;
            mesh.Parts.push_back(&part);
        }
        mesh.RefreshEffects();
        graph.Meshes.push_back(&mesh);
    }
}

void GiveEffectsTheirPalettes(const ModelGraph& graph) {
    for (const SkinNode* skin : graph.Skins) {
        for (const MeshNode* mesh : skin->Meshes) {
            for (const Effect& effect : mesh->Effects) Access::Get(effect).Palette = skin->Palette;
        }
    }
}

}  // namespace

std::shared_ptr<ModelGraph> BuildModel(const GraphicsDevice& device, const ModelData& data,
                                       const LoadOptions& options) {
    data.Validate();
    auto graph = NodeStore::Create<ModelGraph>(device);
    try {
        graph->Report = data.Report;
        graph->Lights = data.Lights;
        graph->Animations = std::make_shared<const AnimationSet>(data);
        AddBones(*graph, data);
        AddMeshes(*graph, data, options);
        graph->AddSkins();
        for (SkinNode* skin : graph->Skins) skin->UpdatePalette(graph->Animations->GetSkeleton().GetRestTransforms());
        GiveEffectsTheirPalettes(*graph);
        for (const CameraData& camera : data.Cameras) graph->AddCamera(camera);
    } catch (const ContentLoadException&) {
        throw;
    } catch (const Exception& error) {
        throw ContentLoadException("upload-failed", data.File, "", error.what());
    } catch (const std::bad_alloc&) {
        throw ContentLoadException("out-of-memory", data.File, "", "there is not enough memory to build the model");
    }
    if (options.Strict) graph->Report.RefuseWarnings(data.File);
    return graph;
}

}  // namespace maquette::detail
