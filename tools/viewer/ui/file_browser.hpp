#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "viewer/session/file_kinds.hpp"

namespace maquette::viewer {

/// A dialog that chooses a file. SDL2 has none of the system's.
class FileBrowser {
public:
    /// The first time, it starts in the folder of `near`, which may be empty.
    void Open(const std::string& near);
    bool IsOpen() const { return isOpen_; }
    /// Gives the file in the frame that it is chosen.
    std::optional<std::string> Draw();

private:
    /// Enters a folder, or gives a file.
    std::optional<std::string> Go(const std::filesystem::path& path);
    std::optional<std::string> DrawEntries();

    bool isOpen_ = false;
    bool wantsFocus_ = false;
    std::filesystem::path folder_;
    std::vector<FolderEntry> entries_;
    std::array<char, 4096> typed_{};
    std::string error_;
};

}  // namespace maquette::viewer
