#include "asset/scene_counts.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace maquette {
namespace {

std::size_t FindGreatestDepth(const std::vector<BoneData>& bones) {
    std::vector<std::uint32_t> depths(bones.size());
    std::uint32_t greatest = 0;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        if (bones[bone].Parent >= 0) depths[bone] = depths[static_cast<std::size_t>(bones[bone].Parent)] + 1;
        greatest = std::max(greatest, depths[bone]);
    }
    return greatest;
}

void CountMeshes(const ModelData& model, SceneCounts& counts) {
    struct Uses {
        std::uint32_t PartCount = 0;
        std::uint32_t Placements = 0;
    };
    // Ranges that start at one part nearly always end at one too.
    std::vector<Uses> byFirstPart(model.Parts.size() + 1);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> others;
    for (const MeshData& mesh : model.Meshes) {
        counts.GpuInstances += mesh.Instances.size();
        Uses& uses = byFirstPart[mesh.FirstPart];
        if (uses.Placements == 0) uses.PartCount = mesh.PartCount;
        const std::uint32_t placements =
            uses.PartCount == mesh.PartCount ? ++uses.Placements : ++others[{mesh.FirstPart, mesh.PartCount}];
        if (placements == 2) ++counts.SharedMeshes;
        if (placements != 1) continue;
        ++counts.DistinctMeshes;
        counts.Parts += mesh.PartCount;
    }
}

}  // namespace

SceneCounts CountScene(const ModelData& model) {
    SceneCounts counts{.Nodes = model.Bones.size(),
                       .MaxNodeDepth = FindGreatestDepth(model.Bones),
                       .MeshPlacements = model.Meshes.size(),
                       .Materials = model.Materials.size(),
                       .Images = model.Images.size(),
                       .Skins = model.Skins.size(),
                       .Clips = model.Clips.size(),
                       .Cameras = model.Cameras.size(),
                       .Lights = model.Lights.size()};
    CountMeshes(model, counts);
    return counts;
}

}  // namespace maquette
