#include "maquette/core/file_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/platform/read_files.hpp"

namespace maquette {
namespace {

bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Whether it starts with a scheme as RFC 3986 defines one. A Windows drive letter reads as one too.
bool HasScheme(std::string_view reference) {
    const std::size_t colon = reference.find(':');
    if (colon == std::string_view::npos || !IsLetter(reference.front())) return false;
    return std::all_of(reference.begin(), reference.begin() + colon, [](char c) {
        return IsLetter(c) || (c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.';
    });
}

/// Walks `path` from the place that `segments` spell. False if that leaves the root at any step.
bool Walk(std::vector<std::string_view>& segments, std::string_view path, std::string_view separators) {
    while (!path.empty()) {
        const std::string_view segment = path.substr(0, path.find_first_of(separators));
        path.remove_prefix(std::min(segment.size() + 1, path.size()));
        if (segment == "..") {
            if (segments.empty()) return false;
            segments.pop_back();
        } else if (!segment.empty() && segment != ".") {
            segments.push_back(segment);
        }
    }
    return true;
}

bool StaysInsideRoot(std::string_view name) {
    std::vector<std::string_view> segments;
    return !name.starts_with('/') && Walk(segments, name, "/");
}

/// The system would take the name to end at the null.
bool HasNull(std::string_view name) { return name.find('\0') != std::string_view::npos; }

/// The text without the control characters that would cut or garble a message.
std::string Printable(std::string_view text) {
    std::string result(text);
    std::replace_if(
        result.begin(), result.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, '?');
    return result;
}

}  // namespace

FolderSource::FolderSource(std::string root, FolderSourceOptions options) : root_(std::move(root)), options_(options) {}

bool FolderSource::Exists(std::string_view name) const {
    // A link that leads out counts, so that the caller goes on to Read and learns why it is refused.
    return !HasNull(name) && StaysInsideRoot(name) && os::IsRegularFile(Describe(name));
}

Bytes FolderSource::Read(std::string_view name, const Limits& limits) const {
    if (!StaysInsideRoot(name)) {
        throw ContentLoadException("outside-root", Printable(name), "", "the name leads out of the content root");
    }
    if (HasNull(name)) {
        throw ContentLoadException("file-not-found", Describe(Printable(name)), "", "the name holds a null character");
    }
    return os::ReadFileBelow(
        {.Root = root_, .Path = Describe(name), .MaxBytes = limits.MaxFileBytes, .Map = options_.MapFiles});
}

std::vector<std::string> FolderSource::List(std::string_view folder) const {
    if (HasNull(folder) || !StaysInsideRoot(folder)) return {};
    return os::ListFolderBelow(root_, Describe(folder.empty() ? "." : folder));
}

std::optional<std::int64_t> FolderSource::GetModificationTime(std::string_view name) const {
    return Exists(name) ? os::GetModificationTime(Describe(name)) : std::nullopt;
}

std::string FolderSource::Describe(std::string_view name) const {
    if (root_.empty() || root_ == ".") return std::string(name);
    return fmt::format("{}{}{}", root_, root_.ends_with('/') ? "" : "/", name);
}

void MemorySource::Add(std::string name, Bytes contents) {
    files_.insert_or_assign(std::move(name), std::move(contents));
}

void MemorySource::Add(std::string name, std::string_view text) {
    Add(std::move(name), ToBytes(std::vector<char>(text.begin(), text.end())));
}

bool MemorySource::Exists(std::string_view name) const { return files_.contains(name); }

Bytes MemorySource::Read(std::string_view name, const Limits& limits) const {
    const auto found = files_.find(name);
    if (found == files_.end()) {
        throw ContentLoadException("file-not-found", Printable(name), "", "there is no such file");
    }
    if (found->second.size() > limits.MaxFileBytes) {
        throw ContentLoadException("limit-exceeded", Describe(name), "",
                                   fmt::format("the file has {} bytes, and Limits::MaxFileBytes allows {}",
                                               found->second.size(), limits.MaxFileBytes));
    }
    return found->second;
}

std::vector<std::string> MemorySource::List(std::string_view folder) const {
    const std::string prefix = folder.empty() ? std::string() : std::string(folder) + '/';
    std::vector<std::string> names;
    for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
        std::string name = file->first.substr(prefix.size(), file->first.find('/', prefix.size()) - prefix.size());
        if (names.empty() || names.back() != name) names.push_back(std::move(name));
    }
    return names;
}

std::string ResolveReference(std::string_view from, std::string_view reference) {
    const auto refusal = [&](std::string_view cause) {
        return ContentLoadException("outside-root", std::string(from), "",
                                    fmt::format("'{}' {}", Printable(reference), cause));
    };
    const bool hasScheme = HasScheme(reference);
    if (reference.starts_with('/') || reference.starts_with('\\') || (hasScheme && reference[1] == ':')) {
        throw refusal("is an absolute path; put the file inside the content root and name it by a relative path");
    }
    if (hasScheme) {
        throw refusal("has a URI scheme; put the file inside the content root and name it by a relative path");
    }

    std::vector<std::string_view> segments;
    const std::string_view folder = from.substr(0, from.find_last_of("/\\") + 1);
    if (!Walk(segments, folder, "/\\") || !Walk(segments, reference, "/\\")) {
        throw refusal("leads out of the content root; move the file inside, or choose a root that holds it");
    }
    std::string name;
    for (const std::string_view segment : segments) name.append(name.empty() ? "" : "/").append(segment);
    return name;
}

}  // namespace maquette
