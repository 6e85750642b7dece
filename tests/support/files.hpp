#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace maquette::test {

/// A new, empty folder that is removed with everything in it.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& GetPath() const { return path_; }

    /// Writes a file, and the folders on the way to it. Returns its full path.
    std::filesystem::path Write(std::string_view name, std::string_view text) const;
    std::filesystem::path Write(std::string_view name, std::span<const std::byte> bytes) const;

private:
    std::filesystem::path path_;
};

std::string ReadWholeFile(const std::filesystem::path& path);

/// The corpus of real files: $MAQUETTE_CORPUS, else ../shared/corpus. A test skips itself when there is none.
std::optional<std::filesystem::path> FindCorpus();

}  // namespace maquette::test
