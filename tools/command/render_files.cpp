#include "render_files.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>

#include "maquette/core/exception.hpp"
#include "output_files.hpp"

namespace maquette::command {

namespace fs = std::filesystem;

PictureFiles::PictureFiles(const RenderOptions& options, bool isFolder, const std::string& name)
    : isNumbered_(options.Frames > 0 && !options.Webp), makesFolders_(isFolder) {
    if (options.Output.empty()) return;
    count_ = isNumbered_ ? options.Frames : 1;
    if (isFolder) {
        start_ = (fs::path(options.Output) / name).string() + (isNumbered_ ? "/" : "");
        end_ = options.Webp ? ".webp" : ".png";
    } else if (isNumbered_) {
        start_ = fs::path(options.Output).replace_extension().string() + "-";
        end_ = ".png";
    } else {
        start_ = options.Output;
    }
}

std::string PictureFiles::GetPath(int index) const {
    return isNumbered_ ? fmt::format("{}{:04}{}", start_, index, end_) : start_ + end_;
}

bool PictureFiles::Exists(int index) const {
    std::error_code missing;
    // A power cut can leave a renamed file empty.
    return fs::file_size(GetPath(index), missing) > 0 && !missing;
}

bool PictureFiles::AllExist() const {
    for (int index = 0; index < count_; ++index) {
        if (!Exists(index)) return false;
    }
    return count_ > 0;
}

void PictureFiles::Write(int index, std::span<const std::byte> contents) const {
    const std::string path = GetPath(index);
    if (makesFolders_) MakeFolder(fs::path(path).parent_path().string());
    WriteOutput(path, contents);
}

void MakeFolder(const std::string& folder) {
    std::error_code failure;
    fs::create_directories(folder, failure);
    if (failure) throw Exception(fmt::format("{}: the folder cannot be made: {}", folder, failure.message()));
}

}  // namespace maquette::command
