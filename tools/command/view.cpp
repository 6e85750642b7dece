#include "view.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "maquette/core/exception.hpp"

namespace maquette::command {

void BecomeViewer(std::span<char*> arguments) {
    std::string viewer = std::filesystem::read_symlink("/proc/self/exe").replace_filename("maquette-view").string();
    if (!std::filesystem::exists(viewer)) {
        throw Exception(fmt::format(
            "this build has no viewer, since {} is missing; `maquette render FILE -o picture.png` draws a picture",
            viewer));
    }
    std::vector<char*> words{viewer.data()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(nullptr);
    execv(viewer.c_str(), words.data());
    throw Exception(fmt::format("{}: cannot run the viewer: {}", viewer, std::generic_category().message(errno)));
}

}  // namespace maquette::command
