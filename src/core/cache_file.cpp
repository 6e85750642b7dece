// A file is its contents and then a seal: its own name and a hash of those contents.

#include "core/cache_file.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "core/platform/read_files.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/core/file_output.hpp"

namespace maquette::detail {
namespace {

std::string GetVariable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library never sets one.
    return value == nullptr ? "" : value;
}

/// Another standard library may hash differently, which only makes its programs keep entries of their own.
std::string Hash(std::string_view bytes) { return fmt::format("{:016x}", std::hash<std::string_view>()(bytes)); }

}  // namespace

std::string GetDefaultCacheFolder() {
    if (std::string own = GetVariable("MAQUETTE_CACHE_DIR"); !own.empty()) return own;
    // The XDG Base Directory Specification has a relative path ignored.
    if (const std::string shared = GetVariable("XDG_CACHE_HOME"); shared.starts_with('/')) return shared + "/maquette";
    const std::string home = GetVariable("HOME");
    return home.empty() ? "" : home + "/.cache/maquette";
}

CacheFile::CacheFile(std::string folder, std::string_view key, std::string_view suffix)
    : folder_(std::move(folder)), name_(fmt::format("{}-{}{}", Hash(key), key.size(), suffix)) {}

std::string CacheFile::Seal(std::string_view contents) const { return name_ + Hash(contents); }

Bytes CacheFile::Read(std::size_t maxBytes) const {
    if (folder_.empty()) return {};
    const std::size_t sealSize = Seal("").size();
    Bytes file;
    try {
        file = os::ReadFileBelow({.Root = folder_, .Path = GetPath(), .MaxBytes = maxBytes + sealSize});
    } catch (const ContentLoadException&) {
        return {};
    }
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    if (text.size() < sealSize) return {};
    const std::size_t size = text.size() - sealSize;
    return text.substr(size) == Seal(text.substr(0, size)) ? file.Slice(0, size) : Bytes();
}

void CacheFile::Write(std::string contents) const {
    if (folder_.empty()) return;
    contents += Seal(contents);

    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    // Writing would follow a link out of a shared folder, and wait on a pipe.
    const std::filesystem::file_status status = std::filesystem::symlink_status(GetPath(), ignored);
    if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) return;
    try {
        WriteFileAtomically(GetPath(), std::as_bytes(std::span(contents)));
    } catch (const Exception&) {  // NOLINT(bugprone-empty-catch): the next load makes it again.
    }
}

}  // namespace maquette::detail
