#include "formats/cnb/model_schema1.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "formats/cnb/clip.hpp"
#include "formats/cnb/model_schema1_parts.hpp"
#include "formats/cnj/binaries.hpp"
#include "formats/cnj/build_model.hpp"

namespace maquette::formats::cnb {
namespace {

struct Schema1Counts {
    std::uint32_t Bones;
    std::uint32_t Parts;
    std::uint32_t Meshes;
    std::uint32_t Lights;
    std::uint32_t Clips;
};

struct Schema1BoneRow {
    std::uint32_t Name;
    std::int32_t Parent;
    Matrix Transform;
};

struct Schema1MeshRow {
    std::uint32_t Name;
    std::int32_t Bone;
    std::uint32_t FirstSlot;
    std::uint32_t SlotCount;
};

/// The chunk, which must be there if the header counts any of what it holds.
std::optional<ChunkReader> OpenIfCounted(const Container& container, std::string_view id, std::uint32_t count) {
    return count > 0 ? container.Open(id) : container.OpenOptional(id);
}

void ReadSchema1Meshes(LoadContext& context, const Container& container, const Schema1Counts& counts,
                       const NameTable& names, cnj::ModelDescription& model) {
    ChunkReader chunk = container.Open("MMSH");
    const auto rows = chunk.ReadArray<Schema1MeshRow>(counts.Meshes);
    context.Spend(rows.size(), sizeof(cnj::MeshDescription), {"meshes"});
    model.Parts = ReadSchema1Parts(context, container, chunk, counts.Parts, names);
    const auto slots = chunk.ReadRows<std::uint32_t>(chunk.Read<std::uint32_t>());
    for (const std::uint32_t part : slots) {
        if (part >= counts.Parts)
            chunk.Fail("index-out-of-range", "a mesh names part {}, but the file has only {}", part, counts.Parts);
    }
    for (const Schema1MeshRow& row : rows) {
        const Place place = At("meshes", model.Meshes.size());
        if (row.Bone != -1) cnj::RequireBone(context, model, row.Bone, place);
        if (std::uint64_t{row.FirstSlot} + row.SlotCount > slots.size()) {
            context.Fail("cnb-invalid", place, "its {} slots from {} are out of range: there are {}", row.SlotCount,
                         row.FirstSlot, slots.size());
        }
        context.Spend(row.SlotCount, sizeof(std::size_t), place);
        const auto parts = std::span(slots).subspan(row.FirstSlot, row.SlotCount);
        model.Meshes.push_back({names.CopyOptional(row.Name, place), row.Bone, {parts.begin(), parts.end()}});
    }
}

cnj::SkeletonDescription ReadSchema1Skeleton(ChunkReader& chunk) {
    const auto count = chunk.Read<std::uint32_t>();
    const bool hasPrefixes = chunk.ReadUpTo(1, "the skeleton's flags") != 0;
    cnj::SkeletonDescription skeleton = cnj::ReadJoints(chunk, count);
    skeleton.RootPrefixes = chunk.ReadRows<Matrix>(hasPrefixes ? count : 0);
    return skeleton;
}

std::vector<cnj::CameraDescription> ReadSchema1Cameras(ChunkReader& chunk) {
    constexpr std::uint32_t smallestRow = 100;
    const auto count = chunk.Read<std::uint32_t>();
    chunk.CheckRoom(count, smallestRow);
    std::vector<cnj::CameraDescription> cameras(count);
    for (cnj::CameraDescription& camera : cameras) {
        camera.Name = chunk.ReadString();
        camera.Bone = chunk.Read<std::int32_t>();
        camera.IsPerspective = chunk.ReadUpTo(1, "a camera's flags") != 0;
        const auto [yFov, aspectRatio, xMag, yMag, zNear, zFar] = chunk.Read<std::array<float, 6>>();
        camera.Projection = {yFov, xMag, yMag, zNear, zFar, aspectRatio};
        camera.World = chunk.Read<Matrix>();
    }
    chunk.Finish();
    return cameras;
}

}  // namespace

ModelData ReadModelSchema1(LoadContext& context, const Container& container) {
    container.RequireKnownChunks(
        {"MDLH", "MSTR", "MBON", "MMSH", "MMAT", "MVTX", "MIDX", "MMRP", "MSKL", "MANM", "MLIT", "MCAM"});
    cnj::ModelDescription model;
    ChunkReader header = container.Open("MDLH");
    // The other flag, for a real hierarchy, changes nothing: the compiler has already given each mesh a bone.
    model.IsLitLikeGltf = (header.ReadUpTo(3, "the model's flags") & 2) != 0;
    const Schema1Counts counts = header.ReadRows<Schema1Counts>(1).front();
    context.CheckCount(std::max({counts.Bones, counts.Parts, counts.Meshes, counts.Lights, counts.Clips}),
                       {"chunk MDLH"});
    const NameTable names(context, container.Open("MSTR"));

    if (std::optional<ChunkReader> chunk = OpenIfCounted(container, "MBON", counts.Bones)) {
        for (const Schema1BoneRow& row : chunk->ReadRows<Schema1BoneRow>(counts.Bones)) {
            model.Bones.push_back(
                {names.CopyOptional(row.Name, At("bones", model.Bones.size())), row.Parent, row.Transform});
        }
    }
    if (model.Bones.empty()) model.Bones.emplace_back();
    ReadSchema1Meshes(context, container, counts, names, model);
    if (std::optional<ChunkReader> chunk = container.OpenOptional("MSKL")) model.Skeleton = ReadSchema1Skeleton(*chunk);
    if (std::optional<ChunkReader> chunk = OpenIfCounted(container, "MANM", counts.Clips)) {
        model.Clips = ReadModelClips(context, std::move(*chunk), counts.Clips, names);
    }
    if (std::optional<ChunkReader> chunk = OpenIfCounted(container, "MLIT", counts.Lights)) {
        if (const auto stated = chunk->Read<std::uint32_t>(); stated != counts.Lights) {
            chunk->Fail("cnb-invalid", "it has {} lights, but the header says {}", stated, counts.Lights);
        }
        model.Lights = chunk->ReadRows<StockLight>(counts.Lights);
    }
    if (std::optional<ChunkReader> chunk = container.OpenOptional("MCAM")) model.Cameras = ReadSchema1Cameras(*chunk);
    return cnj::BuildModel(context, model);
}

}  // namespace maquette::formats::cnb
