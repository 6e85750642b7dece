#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "render.hpp"

namespace maquette::command {

/// The files that hold one model's pictures: a PNG, a WebP, numbered PNGs, or none if only a sheet is wanted.
class PictureFiles {
public:
    PictureFiles() = default;
    /// `name` is the input's in the Mirror, and counts only if the options write to a folder.
    PictureFiles(const RenderOptions& options, bool isFolder, const std::string& name);

    int GetCount() const { return count_; }
    std::string GetPath(int index) const;
    bool Exists(int index) const;
    /// False if there are none.
    bool AllExist() const;
    /// Makes the folders below an output folder, and that too. Throws Exception.
    void Write(int index, std::span<const std::byte> contents) const;

private:
    std::string start_;  // Of a path: what comes before the number, if there is one.
    std::string end_;
    int count_ = 0;
    bool isNumbered_ = false;
    bool makesFolders_ = false;
};

/// Makes it and those above it, unless they are there. Throws Exception.
void MakeFolder(const std::string& folder);

}  // namespace maquette::command
