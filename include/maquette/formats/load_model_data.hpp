#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "maquette/asset/model_data.hpp"
#include "maquette/core/executor.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/limits.hpp"

namespace maquette {

class XnbReaders;

struct LoadOptions {
    /// Refuses a file whose report would hold a warning.
    bool Strict = false;
    maquette::Limits Limits;
    /// Runs the parallel parts of a load. Null means Executor::Parallel().
    std::shared_ptr<const maquette::Executor> Executor;
    /// Which of a glTF file's scenes to load: its name, else its index in digits. Empty for the file's default.
    std::string Scene;
    /// Multiplies every length, as ModelData::ScaleLengths does: 0.01 turns centimetres into metres.
    float UnitScale = 1;
    /// Makes up to this many levels of detail, at most 16, for each part that has none.
    int LevelsOfDetail = 0;
    /// Gives XNA's three-light rig to the stock effects of a file that stores no lights.
    bool DefaultLighting = true;
    /// Readers for the game's own types in XNB files. It may be null.
    std::shared_ptr<const maquette::XnbReaders> XnbReaders;
    /// For a ContentManager: the asset name of an effect to draw every part with. Empty for none.
    std::string Effect;
    /// For a ContentManager: whether to look beside the model for `<model>.fx`, and else for each `<part>.fx`.
    bool FindEffects = false;
};

/// Reads and checks the model file `name`, and what it refers to. Its content decides the format, not its name.
/// The result may outlive `source`. Needs no GPU, and is safe on any thread. Throws ContentLoadException.
ModelData LoadModelData(const FileSource& source, std::string_view name, const LoadOptions& options = {});

}  // namespace maquette
