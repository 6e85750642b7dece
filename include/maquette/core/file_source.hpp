#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/core/limits.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette {

/// A content root: where a model and the files that it refers to are found. Implement it to load from an archive.
///
/// A name is UTF-8, relative to the root, with '/' between folders. Maquette passes only names that came through
/// ResolveReference, so they hold no "." or "..". The methods may be called from several threads at once.
class FileSource {
public:
    virtual ~FileSource() = default;

    /// Whether a file, not a folder, has this name.
    virtual bool Exists(std::string_view name) const = 0;

    /// The whole file. Throws ContentLoadException: "file-not-found", "file-unreadable", "outside-root" or
    /// "limit-exceeded".
    virtual Bytes Read(std::string_view name, const Limits& limits) const = 0;

    /// The names, without their path, of the files and folders in `folder`, which is empty for the root. With it, a
    /// reference finds a file whose name differs only in case. Empty if there is no such folder.
    virtual std::vector<std::string> List(std::string_view /*folder*/) const { return {}; }

    /// When the file last changed, in seconds from any fixed moment. Empty if that is not known. With it, a load
    /// reports a compiled file that hides a newer source.
    virtual std::optional<std::int64_t> GetModificationTime(std::string_view /*name*/) const { return std::nullopt; }

    /// What to call the file in a message.
    virtual std::string Describe(std::string_view name) const { return std::string(name); }
};

struct FolderSourceOptions {
    /// Maps files instead of reading them, which is faster. Choose it only for files that will not change while a
    /// ModelData made from them lives: a mapped file that shrinks ends the process.
    bool MapFiles = false;
};

/// The files below a folder. A symbolic link that leads out of the folder is refused.
/// Such a link still Exists, so that a caller goes on to Read and learns why.
class FolderSource final : public FileSource {
public:
    /// The folder need not exist yet. A relative one is taken from the working directory at each call.
    explicit FolderSource(std::string root, FolderSourceOptions options = {});

    bool Exists(std::string_view name) const override;
    Bytes Read(std::string_view name, const Limits& limits) const override;
    std::vector<std::string> List(std::string_view folder) const override;
    std::optional<std::int64_t> GetModificationTime(std::string_view name) const override;
    std::string Describe(std::string_view name) const override;

private:
    std::string root_;
    FolderSourceOptions options_;
};

/// Files held in memory. Add them all before loading from it.
class MemorySource final : public FileSource {
public:
    /// Adds or replaces a file, under its name as FileSource spells it. Bytes are shared, and text is copied.
    void Add(std::string name, Bytes contents);
    void Add(std::string name, std::string_view text);

    bool Exists(std::string_view name) const override;
    Bytes Read(std::string_view name, const Limits& limits) const override;
    std::vector<std::string> List(std::string_view folder) const override;

private:
    std::map<std::string, Bytes, std::less<>> files_;
};

/// The name, from the content root, of what the file `from` calls `reference`. With an empty `from` the reference
/// starts at the root. Backslashes count as slashes.
/// Throws ContentLoadException "outside-root" for a URI scheme, an absolute path or a ".." that leaves the root.
std::string ResolveReference(std::string_view from, std::string_view reference);

}  // namespace maquette
