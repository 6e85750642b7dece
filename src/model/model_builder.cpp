#include <map>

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
        PartGeometry geometry{.Type = part.PrimitiveType, .FrontFace = part.FrontFace};
        if (part.PrimitiveCount == 0) return geometry;

        const auto set = static_cast<std::size_t>(part.Vertices);
        if (!vertices_[set]) {
            vertices_[set] = UploadVertices(device_, model_.VertexSets[set]);
            morphs_[set] = UploadMorphTargets(device_, model_.VertexSets[set]);
        }
        geometry.Vertices = vertices_[set];
        geometry.Morphs = morphs_[set];
        if (part.Indices >= 0) geometry.Indices = GetIndices(static_cast<std::size_t>(part.Indices));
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

void AddBones(ModelGraph& graph, const ModelData& data) {
    for (const BoneData& source : data.Bones) {
        BoneNode& bone = graph.Bones.emplace_back(BoneNode{source.Name, graph.Bones.size(), source.GetTransform()});
        if (source.Parent < 0) continue;
        bone.Parent = &graph.Bones[static_cast<std::size_t>(source.Parent)];
        bone.Parent->Children.push_back(&bone);
    }
    graph.Root = &graph.Bones[static_cast<std::size_t>(data.Root)];
}

void AddMeshes(ModelGraph& graph, const ModelData& data, const LoadOptions& options) {
    MaterialBuilder materials(graph.Device, data, options, graph.Report);
    GeometryBuilder geometry(graph.Device, data);
    std::map<std::pair<const MeshExtent*, std::vector<float>>, BoundingSphere> spheres;
    const Blueprint& blueprint = *graph.Blueprint;

    for (const MeshData& source : data.Meshes) {
        const Blueprint::Mesh& plan = blueprint.GetMeshes()[graph.Meshes.size()];
        const auto [sphere, isNew] = spheres.try_emplace({plan.Extent.get(), source.MorphWeights});
        if (isNew) sphere->second = ComputeSphere(data, source);
        MeshNode& mesh = graph.Meshes.emplace_back(MeshNode{.Name = source.Name,
                                                            .ParentBone = &graph.Bones[plan.Bone],
                                                            .Sphere = sphere->second,
                                                            .MorphWeights = source.MorphWeights,
                                                            .LeadingJoint = plan.Extent->GetLeadingJoint(),
                                                            .Graph = &graph});
        const auto palette = blueprint.GetPalette(blueprint.GetRestPose(), plan);
        for (const PartData& part : std::span(data.Parts).subspan(source.FirstPart, source.PartCount)) {
            graph.Parts.push_back(
                {geometry.Build(part), materials.GetEffect(part.Material, source.Skin, palette), &mesh});
            mesh.Parts.push_back(&graph.Parts.back());
        }
        mesh.RefreshEffects();
    }
}

}  // namespace

std::shared_ptr<ModelGraph> BuildModel(const GraphicsDevice& device, const ModelData& data,
                                       const LoadOptions& options) {
    data.Validate();
    auto graph = std::make_shared<ModelGraph>(device);
    try {
        graph->Report = data.Report;
        graph->Cameras = data.Cameras;
        graph->Blueprint = std::make_shared<const Blueprint>(data);
        AddBones(*graph, data);
        AddMeshes(*graph, data, options);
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
