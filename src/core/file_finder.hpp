#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "maquette/core/file_source.hpp"

namespace maquette {

/// Finds files whose names were written where case does not matter. It lists each folder once, however many names are
/// looked for, so it misses files that are added later under another case. For one thread.
class FileFinder {
public:
    /// Borrows `source`.
    explicit FileFinder(const FileSource& source) : source_(&source) {}

    /// The source's own name for `name`, which came from ResolveReference. Each segment of the path is the entry that
    /// is spelled so, else the only one that differs from it only in case, in how accents are composed, or in being
    /// Latin-1. Empty if there is none or there are several. A source that cannot List has only exact names.
    std::optional<std::string> Find(std::string_view name);

    /// The first file that is `name` with one of the `extensions` after it: as spelled, else as Find finds it.
    std::optional<std::string> FindFirst(const std::string& name, std::span<const std::string_view> extensions);

private:
    /// A folder's entries, by their names without case.
    using Listing = std::map<std::string, std::set<std::string>>;

    const Listing& GetListing(const std::string& folder);
    /// The path of the file, or else the folder, that `segment` means in `folder`.
    std::optional<std::string> FindEntry(const std::string& folder, std::string_view segment, bool isFile);

    const FileSource* source_;
    std::map<std::string, Listing> listings_;
};

}  // namespace maquette
