#pragma once

#include <map>
#include <memory>
#include <string>

#include "maquette/core/file_source.hpp"
#include "platform/file_stamp.hpp"

namespace maquette::command {

/// The files that a command has read, as they were then.
class InputFiles {
public:
    /// Does nothing if there is no such file.
    void Add(const std::string& path);

    /// A view of `source` that adds each file read through it. It borrows both, and `source` describes files by path.
    std::unique_ptr<const FileSource> Track(const FileSource& source);

    /// Whether the path leads to one of them.
    bool Contains(const std::string& path) const;
    /// Throws Exception if it does.
    void RefuseAsOutput(const std::string& path) const;
    /// Throws ContentLoadException if one has changed or gone.
    void RequireUnchanged() const;

private:
    struct Entry {
        std::string Path;
        platform::FileStamp Stamp;
    };

    std::map<decltype(platform::FileStamp::Identity), Entry> files_;
};

}  // namespace maquette::command
