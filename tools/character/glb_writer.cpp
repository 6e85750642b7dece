#include "glb_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "maquette/math/matrix.hpp"
#include "mesh.hpp"
#include "modeling/glb_builder.hpp"
#include "texture.hpp"

namespace maquette::modeling::character {
namespace {

/// The joints become the first nodes, so a joint's number is also its node's.
void AddRig(GlbBuilder& glb) {
    std::vector<int> nodes;
    std::vector<Matrix> inverseBinds;
    for (int index = 0; index < JointCount; ++index) {
        const auto joint = static_cast<Joint>(index);
        std::vector<int> children;
        for (int child = index + 1; child < JointCount; ++child) {
            if (GetJoint(static_cast<Joint>(child)).Parent == joint) children.push_back(child);
        }
        const std::string links = children.empty() ? "" : fmt::format(R"(,"children":[{}])", fmt::join(children, ","));
        nodes.push_back(glb.Add("nodes", fmt::format(R"({{"name":"{}","translation":{}{}}})", GetJoint(joint).Name,
                                                     ToJson(GetRestOffset(joint)), links)));
        inverseBinds.push_back(Matrix::CreateTranslation(-GetJoint(joint).Position));
    }
    glb.Add("skins", fmt::format(R"({{"name":"Rig","joints":[{}],"inverseBindMatrices":{}}})", fmt::join(nodes, ","),
                                 glb.AddAccessor(inverseBinds, {"MAT4"})));
}

int AddMaterial(GlbBuilder& glb, const Part& part, const Image& image) {
    return glb.Add("materials",
                   fmt::format(R"({{"name":"{}","pbrMetallicRoughness":)"
                               R"({{"baseColorTexture":{{"index":{}}},"metallicFactor":0,"roughnessFactor":{}}}}})",
                               part.Name, glb.AddTexture(image, 0), part.Roughness));
}

std::string AddPrimitive(GlbBuilder& glb, const Mesh& mesh, int material) {
    std::string json = R"({"attributes":{)" + glb.AddPositionsAndNormals(mesh.Positions, mesh.Normals);
    json += fmt::format(R"(,"TEXCOORD_0":{})", glb.AddAccessor(mesh.TextureCoordinates, {"VEC2", Float, VertexBuffer}));
    json += fmt::format(R"(,"JOINTS_0":{})", glb.AddAccessor(mesh.Joints, {"VEC4", UnsignedByte, VertexBuffer}));
    json += fmt::format(R"(,"WEIGHTS_0":{}}})", glb.AddAccessor(mesh.Weights, {"VEC4", Float, VertexBuffer}));
    json += fmt::format(R"(,"indices":{})", glb.AddAccessor(mesh.Indices, {"SCALAR", UnsignedShort, IndexBuffer}));
    std::vector<std::string> targets;
    targets.reserve(mesh.Targets.size());
    for (const MorphTarget& target : mesh.Targets) {
        targets.push_back(fmt::format("{{{}}}", glb.AddPositionsAndNormals(target.Positions, target.Normals)));
    }
    if (!targets.empty()) json += fmt::format(R"(,"targets":[{}])", fmt::join(targets, ","));
    return json + fmt::format(R"(,"material":{}}})", material);
}

/// Returns the node that places it.
int AddPart(GlbBuilder& glb, const Part& part) {
    const Atlas atlas = PaintAtlas(part);
    const std::string primitive = AddPrimitive(glb, Tessellate(part, atlas.Tiles), AddMaterial(glb, part, atlas.Image));
    const std::string names =
        part.Morphs ? fmt::format(R"(,"extras":{{"targetNames":["{}"]}})", fmt::join(ExpressionNames, R"(",")")) : "";
    const int mesh =
        glb.Add("meshes", fmt::format(R"({{"name":"{}","primitives":[{}]{}}})", part.Name, primitive, names));
    return glb.Add("nodes", fmt::format(R"({{"name":"{}","mesh":{},"skin":0}})", part.Name, mesh));
}

/// What `get` gives for each frame.
template <class Get>
auto Collect(const Clip& clip, Get get) {
    std::vector<decltype(get(clip.Frames.front()))> values(clip.Frames.size());
    std::transform(clip.Frames.begin(), clip.Frames.end(), values.begin(), get);
    return values;
}

int AddTimes(GlbBuilder& glb, const Clip& clip) {
    std::vector<float> times(clip.Frames.size());
    for (std::size_t frame = 0; frame < times.size(); ++frame) {
        times[frame] = clip.Duration * (static_cast<float>(frame) / static_cast<float>(times.size() - 1));
    }
    return glb.AddAccessor(times, {"SCALAR"}, fmt::format(R"(,"min":[0],"max":[{}])", double{times.back()}));
}

void AddClip(GlbBuilder& glb, const Clip& clip, std::span<const int> morphingNodes) {
    const int times = AddTimes(glb, clip);
    std::vector<std::string> samplers;
    std::vector<std::string> channels;
    // A property that never leaves its rest value gets no channel.
    const auto addChannel = [&](int node, std::string_view path, std::string_view type, const auto& values, auto rest) {
        if (std::all_of(values.begin(), values.end(), [&](const auto& value) { return value == rest; })) return;
        channels.push_back(
            fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})", samplers.size(), node, path));
        samplers.push_back(fmt::format(R"({{"input":{},"output":{}}})", times, glb.AddAccessor(values, {type})));
    };

    const Pose rest;
    for (int node = 0; node < JointCount; ++node) {
        const auto joint = static_cast<Joint>(node);
        const auto translation = [joint](const Pose& pose) { return GetRestOffset(joint) + pose.Moves[joint]; };
        const auto rotation = [joint](const Pose& pose) { return pose.Rotations[joint]; };
        const auto scale = [joint](const Pose& pose) { return pose.Scales[joint]; };
        addChannel(node, "translation", "VEC3", Collect(clip, translation), translation(rest));
        addChannel(node, "rotation", "VEC4", Collect(clip, rotation), rotation(rest));
        addChannel(node, "scale", "VEC3", Collect(clip, scale), scale(rest));
    }
    std::vector<float> weights;
    for (const Pose& pose : clip.Frames) weights.insert(weights.end(), pose.Face.begin(), pose.Face.end());
    for (const int node : morphingNodes) addChannel(node, "weights", "SCALAR", weights, 0.0F);

    glb.Add("animations", fmt::format(R"({{"name":"{}","samplers":[{}],"channels":[{}]}})", clip.Name,
                                      fmt::join(samplers, ","), fmt::join(channels, ",")));
}

}  // namespace

std::vector<std::byte> WriteGlb(std::span<const Part> parts, std::span<const Clip> clips) {
    GlbBuilder glb;
    AddRig(glb);
    // Trilinear, and clamped to the edge.
    glb.Add("samplers", R"({"magFilter":9729,"minFilter":9987,"wrapS":33071,"wrapT":33071})");
    std::vector<int> roots{Root};
    std::vector<int> morphingNodes;
    for (const Part& part : parts) {
        roots.push_back(AddPart(glb, part));
        if (part.Morphs) morphingNodes.push_back(roots.back());
    }
    glb.Add("scenes", fmt::format(R"({{"nodes":[{}]}})", fmt::join(roots, ",")));
    for (const Clip& clip : clips) AddClip(glb, clip, morphingNodes);
    return glb.Finish("maquette_character");
}

}  // namespace maquette::modeling::character
