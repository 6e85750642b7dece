// Loading glTF, against tinygltf, assimp and fastgltf, and .cnb, against a plain copy. Each side goes from a file in
// the page cache to its own description of the model, on one thread. Freeing the last result is not timed.

#include <tiny_gltf.h>

#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "harness.hpp"
#include "load_digest.hpp"
#include "load_fastgltf.hpp"
#include "load_workloads.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"

namespace maquette::bench {
namespace {

Digest Summarize(const ModelData& model) {
    Digest digest;
    for (const MeshData& mesh : model.Meshes) {
        digest.AddNode(model.Bones.at(static_cast<std::size_t>(mesh.Bone)).Translation);
        const PartData& part = model.Parts.at(mesh.FirstPart);
        const VertexData& vertices = model.VertexSets.at(static_cast<std::size_t>(part.Vertices));
        const IndexData& indices = model.IndexSets.at(static_cast<std::size_t>(part.Indices));
        for (std::uint32_t corner = 0; corner < part.PrimitiveCount * 3; ++corner) {
            const auto get = [&](VertexElementUsage usage) {
                const Vector4 value = vertices.Find(usage)->Get(indices.Get(corner));
                return Vector3(value.X, value.Y, value.Z);
            };
            const Vector3 uv = get(VertexElementUsage::TextureCoordinate);
            digest.AddCorner(get(VertexElementUsage::Position), get(VertexElementUsage::Normal), uv.X, uv.Y);
        }
    }
    return digest;
}

template <class T>
T ReadElement(const tinygltf::Model& model, int accessorIndex, std::size_t element) {
    const tinygltf::Accessor& accessor = model.accessors.at(static_cast<std::size_t>(accessorIndex));
    const tinygltf::BufferView& view = model.bufferViews.at(static_cast<std::size_t>(accessor.bufferView));
    T value;
    std::memcpy(&value, &model.buffers.at(0).data.at(view.byteOffset + element * sizeof(T)), sizeof(T));
    return value;
}

Digest Summarize(const tinygltf::Model& model) {
    Digest digest;
    for (const tinygltf::Node& node : model.nodes) {
        const auto moved = [&](std::size_t axis) { return static_cast<float>(node.translation.at(axis)); };
        digest.AddNode({moved(0), moved(1), moved(2)});
        const tinygltf::Primitive& primitive = model.meshes.at(static_cast<std::size_t>(node.mesh)).primitives.at(0);
        const tinygltf::Accessor& indices = model.accessors.at(static_cast<std::size_t>(primitive.indices));
        for (std::size_t corner = 0; corner < indices.count; ++corner) {
            const std::size_t vertex = indices.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                           ? ReadElement<std::uint32_t>(model, primitive.indices, corner)
                                           : ReadElement<std::uint16_t>(model, primitive.indices, corner);
            const auto uv = ReadElement<std::array<float, 2>>(model, primitive.attributes.at("TEXCOORD_0"), vertex);
            digest.AddCorner(ReadElement<Vector3>(model, primitive.attributes.at("POSITION"), vertex),
                             ReadElement<Vector3>(model, primitive.attributes.at("NORMAL"), vertex), uv[0], uv[1]);
        }
    }
    return digest;
}

Digest Summarize(const aiScene& scene) {
    const auto convert = [](const aiVector3D& value) { return Vector3(value.x, value.y, value.z); };
    // assimp adds a root only above several nodes.
    const aiNode* root = scene.mRootNode;
    std::vector<const aiNode*> nodes(root->mChildren, root->mChildren + root->mNumChildren);
    if (nodes.empty()) nodes.push_back(root);

    Digest digest;
    for (const aiNode* node : nodes) {
        digest.AddNode({node->mTransformation.a4, node->mTransformation.b4, node->mTransformation.c4});
        const aiMesh& mesh = *scene.mMeshes[node->mMeshes[0]];
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) {
                const aiVector3D& uv = mesh.mTextureCoords[0][vertex];
                digest.AddCorner(convert(mesh.mVertices[vertex]), convert(mesh.mNormals[vertex]), uv.x, 1 - uv.y);
            }
        }
    }
    return digest;
}

struct Loading {
    Loading(GltfWorkload workload, const Setting& setting)
        : Files(workload, setting.Scale),
          Source(Files.GetFolder(), {.MapFiles = true}),
          Options{.Strict = true, .Executor = setting.Executor} {}

    GltfFiles Files;
    FolderSource Source;
    LoadOptions Options;
    std::optional<ModelData> Ours;
    Bytes MappedForTinyGltf;
    std::optional<tinygltf::Model> TinyGltf;
    Assimp::Importer Assimp;
};

Comparison CompareWith(std::string peer, const std::shared_ptr<Loading>& loading, const std::string& name) {
    return {.Ours = {.Run = [=] { loading->Ours = LoadModelData(loading->Source, name, loading->Options); },
                     .Reset = [=] { loading->Ours.reset(); }},
            .Peers = {{std::move(peer)}}};
}

/// tinygltf is given the mapped file, which spares it a copy, and stops at its own buffers and accessors.
void LoadWithTinyGltf(Loading& loading) {
    const Bytes& file = loading.MappedForTinyGltf = loading.Source.Read(loading.Files.GetName(), {});
    const auto size = static_cast<unsigned>(file.size());
    tinygltf::Model* model = &loading.TinyGltf.emplace();
    tinygltf::TinyGLTF loader;
    std::string error;
    std::string warning;
    const bool loaded =
        loading.Files.GetName().ends_with(".glb")
            ? loader.LoadBinaryFromMemory(model, &error, &warning, reinterpret_cast<const unsigned char*>(file.data()),
                                          size)
            : loader.LoadASCIIFromString(model, &error, &warning, reinterpret_cast<const char*>(file.data()), size,
                                         loading.Files.GetFolder());
    Require(loaded, error);
}

Comparison CompareWithTinyGltf(GltfWorkload workload, const Setting& setting) {
    const auto loading = std::make_shared<Loading>(workload, setting);
    Comparison comparison = CompareWith("tinygltf", loading, loading->Files.GetName());
    comparison.Peers[0].Run = [=] { LoadWithTinyGltf(*loading); };
    comparison.Peers[0].Reset = [=] {
        loading->TinyGltf.reset();
        loading->MappedForTinyGltf = {};
    };
    comparison.Check = [=] {
        Require(Summarize(*loading->Ours).Matches(Summarize(*loading->TinyGltf)), "tinygltf read another model");
    };
    return comparison;
}

Comparison CompareWithAssimp(GltfWorkload workload, const Setting& setting) {
    const auto loading = std::make_shared<Loading>(workload, setting);
    Comparison comparison = CompareWith("assimp", loading, loading->Files.GetName());
    comparison.Peers[0].Run = [=] {
        constexpr unsigned noPostProcessing = 0;
        const std::string path = loading->Source.Describe(loading->Files.GetName());
        const bool loaded = loading->Assimp.ReadFile(path, noPostProcessing) != nullptr;
        Require(loaded, loading->Assimp.GetErrorString());
    };
    comparison.Peers[0].Reset = [=] { loading->Assimp.FreeScene(); };
    comparison.Check = [=] {
        Require(Summarize(*loading->Ours).Matches(Summarize(*loading->Assimp.GetScene())), "assimp read another model");
    };
    comparison.Runs = 3;
    return comparison;
}

#ifdef MAQUETTE_HAS_FASTGLTF
Comparison CompareWithFastGltf(GltfWorkload workload, const Setting& setting) {
    const auto loading = std::make_shared<Loading>(workload, setting);
    const FastGltfLoader loader = MakeFastGltfLoader(loading->Files);
    Comparison comparison = CompareWith("fastgltf", loading, loading->Files.GetName());
    comparison.Peers[0] = loader.Loading;
    comparison.Check = [=] {
        Require(Summarize(*loading->Ours).Matches(loader.Summarize()), "fastgltf read another model");
    };
    return comparison;
}
#endif

/// The peer is the least that a loader which keeps the bytes could do. Its target is already paged in.
Comparison CompareCnbWithCopy(const Setting& setting) {
    constexpr std::string_view name = "model.cnb";
    struct Copying {
        Bytes Mapped;
        std::vector<std::byte> Target;
    };
    const auto loading = std::make_shared<Loading>(GltfWorkload::Glb, setting);
    const auto copying = std::make_shared<Copying>();
    const ModelData original = LoadModelData(loading->Source, loading->Files.GetName());
    SaveModelData(original, loading->Files.GetFolder(), name);
    Comparison comparison = CompareWith("mmap + memcpy", loading, std::string(name));
    if (!setting.WithPeers) return comparison;

    copying->Target.resize(loading->Source.Read(name, {}).size());
    comparison.Peers[0].Run = [=] {
        copying->Mapped = loading->Source.Read(name, {});
        std::memcpy(copying->Target.data(), copying->Mapped.data(), copying->Target.size());
    };
    comparison.Peers[0].Reset = [=] { copying->Mapped = {}; };
    comparison.Check = [=, expected = Summarize(original)] {
        MemorySource copy;
        copy.Add("copy.cnb", copying->Target);
        Require(Summarize(*loading->Ours).Matches(expected), "the .cnb holds another model than its source");
        Require(Summarize(LoadModelData(copy, "copy.cnb")).Matches(expected), "the copy holds another model");
    };
    return comparison;
}

}  // namespace

void AddLoadBenchmarks(Suite& suite) {
    const auto add = [&](const std::string& name, GltfWorkload workload, double target) {
        suite.Benchmarks.push_back({.Name = name,
                                    .Prepare = std::bind_front(CompareWithTinyGltf, workload),
                                    .Target = target,
                                    .UsesExecutor = true});
        suite.Benchmarks.push_back({name + "_assimp", std::bind_front(CompareWithAssimp, workload)});
#ifdef MAQUETTE_HAS_FASTGLTF
        suite.Benchmarks.push_back({name + "_fastgltf", std::bind_front(CompareWithFastGltf, workload)});
#endif
    };
    add("gltf_glb", GltfWorkload::Glb, 2.5);
    add("gltf_json", GltfWorkload::Json, 8.5);
    add("gltf_base64", GltfWorkload::Base64, 45);
    suite.Benchmarks.push_back(
        {.Name = "cnb_load", .Prepare = CompareCnbWithCopy, .Target = 0.67, .UsesExecutor = true});
}

}  // namespace maquette::bench
