#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "flag_values.hpp"

namespace maquette::command {

/// Gives each input its place in an output folder, from its own path alone.
class Mirror {
public:
    /// An empty `base` is the working directory. Throws Exception if it is not a folder.
    explicit Mirror(const std::string& base);

    /// The file's path from the base, or if it lies outside, "_root" and its absolute path. The result is relative,
    /// holds no "..", leaves room for an extension, and is never the same for two files.
    std::string GetName(const std::string& file) const;

private:
    std::filesystem::path spelledBase_;
    std::filesystem::path realBase_;
};

/// Whether the input of this name is the shard's. Every machine gives the same answer, whatever the other inputs.
bool IsInShard(std::string_view name, const Shard& shard);

}  // namespace maquette::command
