#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "maquette/asset/clip_data.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"

namespace maquette {

/// What the targets of a clip's channels count.
enum class ClipSpace : std::uint8_t {
    Joints,  ///< The joints of a skin.
    Bones,   ///< The bones of a model.
};

/// A clip from a file of its own. It belongs to no model until it is bound to one:
///
///     data.Clips.push_back(clip.Bind(data));                        // before the Model is built
///     AnimationClip playable(clip.Bind(skin.GetJoints()), skeleton);  // or after
struct ClipAsset {
    ClipData Clip;  ///< Its channels move, turn and scale.
    ClipSpace Space = ClipSpace::Joints;
    maquette::Report Report;

    /// The clip with its targets as bones of `model`; joints are those of the skin with this index. Channels for
    /// joints or bones that the model lacks are left out. Throws ArgumentOutOfRangeException if the clip is for joints
    /// and there is no such skin.
    ClipData Bind(const ModelData& model, int skin = 0) const;

    /// The same, given the bone of each joint. A clip for bones needs none, and is returned as it is.
    ClipData Bind(std::span<const int> joints) const;
};

/// Reads a CNB AnimationClip, a CNJ clip document or a binary clip; its content decides which. The clip is named after
/// the file. Of the options it uses Strict, Limits and UnitScale. Safe on any thread. Throws ContentLoadException.
ClipAsset LoadClip(const FileSource& source, std::string_view name, const LoadOptions& options = {});

}  // namespace maquette
