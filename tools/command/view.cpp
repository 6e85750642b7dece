#include "view.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "maquette/core/exception.hpp"
#include "platform/process.hpp"

namespace maquette::command {

void BecomeViewer(std::span<char*> arguments) {
    const std::string viewer =
        std::filesystem::read_symlink(platform::OwnProgram).replace_filename("maquette-view").string();
    if (!std::filesystem::exists(viewer)) {
        throw Exception(fmt::format(
            "this build has no viewer, since {} is missing; `maquette render FILE -o picture.png` draws a picture",
            viewer));
    }
    std::vector<std::string> words{viewer};
    words.insert(words.end(), arguments.begin(), arguments.end());
    try {
        platform::ReplaceProcess(std::move(words));
    } catch (const std::system_error& error) {
        throw Exception(fmt::format("{}: cannot run the viewer: {}", viewer, error.code().message()));
    }
}

}  // namespace maquette::command
