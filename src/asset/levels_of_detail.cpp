#include "asset/levels_of_detail.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "asset/mesh_tools.hpp"
#include "asset/simplify_part.hpp"
#include "asset/trial_poses.hpp"

namespace maquette {
namespace {

bool NeedsLevels(const PartData& part) {
    // Corners are numbered in 32 bits, and so are the indices of all the levels together.
    constexpr std::uint32_t mostTriangles = 1U << 28;
    return IsTriangles(part.PrimitiveType) && part.Levels.empty() && part.PrimitiveCount > 1 &&
           part.PrimitiveCount <= mostTriangles;
}

/// What a part's levels depend on beside the part.
struct PartSetting {
    const levels::TrialPoses* Poses = nullptr;  ///< Of the first skinned mesh that has it.
    bool MeetsAnother = false;
};

/// Marks the parts of a mesh that have a position in common with another. Their borders must stay, or cracks open.
void FindMeetingParts(const ModelData& model, const MeshData& mesh, std::vector<PartSetting>& settings) {
    std::vector<std::pair<std::array<std::uint32_t, 3>, std::uint32_t>> uses;
    for (std::uint32_t part = mesh.FirstPart; part < mesh.FirstPart + mesh.PartCount; ++part) {
        if (!NeedsLevels(model.Parts[part])) continue;
        for (const Vector3& position : levels::PartSurface(model, part).Positions) {
            uses.emplace_back(std::bit_cast<std::array<std::uint32_t, 3>>(position), part);
        }
    }
    std::ranges::sort(uses);
    for (std::size_t next = 1; next < uses.size(); ++next) {
        const auto& [position, part] = uses[next - 1];
        if (uses[next].first != position || uses[next].second == part) continue;
        settings[part].MeetsAnother = settings[uses[next].second].MeetsAnother = true;
    }
}

std::vector<Matrix> PlaceBones(const ModelData& model) {
    std::vector<Matrix> absolute;
    absolute.reserve(model.Bones.size());
    for (const BoneData& bone : model.Bones) {
        const Matrix own = bone.GetTransform();
        absolute.push_back(bone.Parent < 0 ? own : own * absolute[static_cast<std::size_t>(bone.Parent)]);
    }
    return absolute;
}

std::vector<std::vector<levels::SimplifiedLevel>> SimplifyParts(const ModelData& model, int count,
                                                                const Executor& executor) {
    const std::vector<Matrix> absolute = PlaceBones(model);
    std::vector<PartSetting> settings(model.Parts.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> compared;
    std::map<std::pair<std::uint32_t, std::uint32_t>, levels::TrialPoses> poses;
    for (const MeshData& mesh : model.Meshes) {
        const std::pair range(mesh.FirstPart, mesh.PartCount);
        if (std::ranges::none_of(std::span(model.Parts).subspan(range.first, range.second), NeedsLevels)) continue;
        if (mesh.PartCount > 1 && compared.insert(range).second) FindMeetingParts(model, mesh, settings);
        if (mesh.Skin < 0) continue;
        const levels::TrialPoses& trial = poses.try_emplace(range, model, mesh, absolute).first->second;
        for (PartSetting& setting : std::span(settings).subspan(range.first, range.second)) {
            if (setting.Poses == nullptr) setting.Poses = &trial;
        }
    }

    std::vector<std::vector<levels::SimplifiedLevel>> made(model.Parts.size());
    const auto simplify = [&](std::size_t part) {
        if (!NeedsLevels(model.Parts[part])) return;
        const PartSetting& setting = settings[part];
        const levels::PartSurface surface(model, part);
        const levels::LevelGauge gauge(
            surface, setting.Poses != nullptr ? setting.Poses->Apply(surface) : std::vector<std::vector<Vector3>>());
        made[part] = SimplifyPart(surface, gauge, count, setting.MeetsAnother);
    };
    executor.ParallelFor(made.size(), 1, [&simplify](std::size_t first, std::size_t last) {
        for (std::size_t part = first; part < last; ++part) simplify(part);
    });
    return made;
}

/// Drops the levels, and the index sets that only they used.
void RemoveLevels(ModelData& model) {
    std::vector<bool> dropped(model.IndexSets.size());
    for (PartData& part : model.Parts) {
        for (const LevelData& level : std::exchange(part.Levels, {}))
            dropped[static_cast<std::size_t>(level.Indices)] = true;
    }
    for (const PartData& part : model.Parts) {
        if (part.Indices >= 0) dropped[static_cast<std::size_t>(part.Indices)] = false;
    }
    std::vector<int> places(dropped.size());
    std::vector<IndexData> kept;
    for (std::size_t set = 0; set < dropped.size(); ++set) {
        places[set] = static_cast<int>(kept.size());
        if (!dropped[set]) kept.push_back(model.IndexSets[set]);
    }
    model.IndexSets = std::move(kept);
    for (PartData& part : model.Parts) {
        if (part.Indices >= 0) part.Indices = places[static_cast<std::size_t>(part.Indices)];
    }
}

std::string DescribeBadLevelCount(int count) {
    return fmt::format("the number of levels of detail must be from 0 to {}, not {}", MostGeneratedLevels, count);
}

}  // namespace

std::uint64_t BoundMissingLevelBytes(const ModelData& model) {
    // Each level has at most three quarters of the last one's triangles, so together they have three times the part's.
    std::uint64_t triangles = 0;
    for (const PartData& part : model.Parts) triangles += NeedsLevels(part) ? part.PrimitiveCount : 0;
    return triangles * 3 * 3 * sizeof(std::uint32_t);
}

void AddMissingLevels(ModelData& model, int count, const Executor* executor) {
    if (count < 0 || count > MostGeneratedLevels) {
        throw ContentLoadException("level-count-invalid", model.File, "", DescribeBadLevelCount(count));
    }
    if (count == 0) return;
    auto made = SimplifyParts(model, count, executor != nullptr ? *executor : *Executor::Parallel());
    for (std::size_t part = 0; part < made.size(); ++part) {
        std::vector<std::uint32_t> indices;
        for (const levels::SimplifiedLevel& level : std::exchange(made[part], {})) {
            model.Parts[part].Levels.push_back({static_cast<int>(model.IndexSets.size()),
                                                static_cast<std::uint32_t>(indices.size()),
                                                static_cast<std::uint32_t>(level.Indices.size() / 3), level.Error});
            indices.insert(indices.end(), level.Indices.begin(), level.Indices.end());
        }
        if (!indices.empty()) model.IndexSets.push_back(mesh_tools::PackIndices(std::move(indices)));
    }
}

void ModelData::GenerateLevels(int count) {
    if (count < 0 || count > MostGeneratedLevels) {
        throw ArgumentOutOfRangeException(fmt::format("No levels were made: {}.", DescribeBadLevelCount(count)));
    }
    ModelData changed = *this;
    RemoveLevels(changed);
    AddMissingLevels(changed, count, nullptr);
    *this = std::move(changed);
}

}  // namespace maquette
