#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "fx/runtime/effect_module.hpp"

namespace maquette::fx {

class FxState;

/// Where an effect and its clones come from, and how they find each other.
class EffectFile {
public:
    /// Throws ContentLoadException for a name outside the root.
    EffectFile(std::shared_ptr<const FileSource> source, std::string_view name, EffectOptions options);

    /// Remembers the files that it asked for, whether or not it succeeds. Throws ContentLoadException.
    std::shared_ptr<const EffectModule> Compile(const GraphicsDevice& device);
    bool HasChanged() const;

    const std::string Name;
    /// Guards Effects, and is held while one of them is copied or given another module.
    std::mutex Mutex;
    std::unordered_set<FxState*> Effects;

private:
    /// A hash of each file's contents, or nothing for one that was missing or unreadable.
    using Fingerprints = std::map<std::string, std::optional<std::size_t>>;
    class Watcher;

    std::shared_ptr<const FileSource> source_;
    EffectOptions options_;
    mutable std::mutex fingerprintsMutex_;
    Fingerprints fingerprints_;
};

}  // namespace maquette::fx
