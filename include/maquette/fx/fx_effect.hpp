#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "maquette/core/file_source.hpp"
#include "maquette/core/report.hpp"
#include "maquette/effects/effect.hpp"
#include "maquette/fx/effect_options.hpp"

namespace maquette {

/// An effect compiled from an .fx file. The renderer fills the parameters that docs/fx.md lists, and requires none.
///
/// An .fx file is code: compile only files that you would trust as code.
class FxEffect : public IEffectBones {
public:
    FxEffect() = default;
    /// Compiles the file `name`, and keeps `source` to reload from. Safe on any thread. Throws ArgumentNullException
    /// for a null source, and ContentLoadException, which is "fx-unavailable" if Maquette was built without fx.
    FxEffect(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, std::string_view name,
             const EffectOptions& options = {});
    FxEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    /// Its name in the file source.
    std::string GetFileName() const;
    /// What the last good compilation approximated or left out.
    Report GetReport() const;

    /// Whether the file or one that it includes has changed since the last compilation, good or bad. It reads them all.
    bool HasChanged() const;
    /// Compiles the file again, for this effect and all its clones, those of models and scenes too. Call it on the
    /// drawing thread. If it throws ContentLoadException, they all stay as they were.
    ///
    /// A value that was set is kept if its parameter keeps its name and type, and the others take their new defaults.
    /// The current technique is kept by name, or else becomes the first. Handles follow their names. While one's name
    /// is gone, a parameter ignores what it is given, and a technique or a pass throws InvalidOperationException.
    void Reload();
};

}  // namespace maquette
