#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "maquette/animation/posed_geometry.hpp"
#include "maquette/math/point.hpp"
#include "memory_use.hpp"
#include "model_flags.hpp"
#include "posed_model.hpp"

namespace maquette::command {

/// A model in the pose and the variant that the flags chose, and what was measured of it.
struct Inspection {
    ModelData Model;  ///< Its parts have the variant's materials.
    std::optional<int> Clip;
    std::optional<int> Variant;
    PosedModel Pose;
    GeometryMeasure Measure;
    std::vector<std::optional<Point>> ImageSizes;  ///< Empty for an image that is unused, unread or undecodable.
    MemoryUse Memory;

    std::span<const PartData> GetParts(const MeshData& mesh) const {
        return std::span(Model.Parts).subspan(mesh.FirstPart, mesh.PartCount);
    }
};

/// Throws Exception.
Inspection Examine(const std::string& file, const ModelFlags& flags);

/// Everything, on one line.
std::string ToJson(const Inspection& inspection);

/// For people. Long lists, names and tags are cut short unless `isComplete`.
std::string ToSummary(const Inspection& inspection, bool isComplete);

}  // namespace maquette::command
