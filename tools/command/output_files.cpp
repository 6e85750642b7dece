#include "output_files.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "platform/signals.hpp"

namespace maquette::command {

void WriteOutputs(std::span<const OutputFile> files) {
    const auto isStream = [](const OutputFile& file) {
        std::error_code missing;
        return std::filesystem::is_other(file.Path, missing);
    };
    // A pipe may keep the write waiting for ever.
    if (std::ranges::any_of(files, isStream)) return WriteFilesAtomically(files);
    const platform::HeldSignals held;
    WriteFilesAtomically(files);
}

void WriteOutput(const std::string& path, std::span<const std::byte> contents) {
    const OutputFile file{path, contents};
    WriteOutputs({&file, 1});
}

}  // namespace maquette::command
