#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "maquette/fx/effect_description.hpp"
#include "maquette/model/model.hpp"
#include "watched_source.hpp"

namespace maquette::viewer {

/// A model, with what the viewer works out about it while it loads.
struct LoadedModel {
    /// Safe on any thread. Throws Exception.
    LoadedModel(const GraphicsDevice& device, const std::shared_ptr<WatchedSource>& source, const std::string& name,
                const LoadOptions& options);

    /// The exact box around what a pose shows. Of a model that shows nothing, it is the box around its bones.
    BoundingBox Measure(std::optional<int> clip, float time) const;

    ModelData Data;
    maquette::Model Model;
    maquette::Report Report;
    BoundingBox RestBounds;
    int LevelCount = 1;  ///< The most that a part has.
    /// Of the .fx files that its parts have, by FxEffect::GetFileName.
    std::map<std::string, EffectDescription> Effects;
};

}  // namespace maquette::viewer
