#include "core/file_finder.hpp"

#include <utf8proc.h>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <utility>

namespace maquette {
namespace {

/// Without case, and with accents composed. Empty unless the text is UTF-8.
std::optional<std::string> FoldUtf8(std::string_view text) {
    utf8proc_uint8_t* folded = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
                     static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
    const auto release = [](void* memory) { std::free(memory); };
    const std::unique_ptr<void, decltype(release)> owner(folded, release);
    if (length < 0) return std::nullopt;
    return std::string(folded, folded + length);
}

/// What all the spellings of a name have in common.
std::string FoldCase(std::string_view name) {
    if (std::optional<std::string> folded = FoldUtf8(name)) return std::move(*folded);
    std::string fromLatin1;
    for (const char letter : name) {
        utf8proc_uint8_t bytes[4];
        fromLatin1.append(bytes, bytes + utf8proc_encode_char(static_cast<unsigned char>(letter), bytes));
    }
    return FoldUtf8(fromLatin1).value_or(fromLatin1);
}

}  // namespace

std::optional<std::string> FileFinder::Find(std::string_view name) {
    if (source_->Exists(name)) return std::string(name);

    std::string folder;
    for (std::size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/')) {
        std::optional<std::string> inner = FindEntry(folder, name.substr(0, slash), false);
        if (!inner) return std::nullopt;
        folder = std::move(*inner);
        name.remove_prefix(slash + 1);
    }
    return FindEntry(folder, name, true);
}

std::optional<std::string> FileFinder::FindFirst(const std::string& name,
                                                 std::span<const std::string_view> extensions) {
    for (const std::string_view extension : extensions) {
        if (std::string file = name + std::string(extension); source_->Exists(file)) return file;
    }
    for (const std::string_view extension : extensions) {
        if (std::optional<std::string> file = Find(name + std::string(extension))) return file;
    }
    return std::nullopt;
}

const FileFinder::Listing& FileFinder::GetListing(const std::string& folder) {
    if (const auto known = listings_.find(folder); known != listings_.end()) return known->second;
    Listing listing;
    for (const std::string& entry : source_->List(folder)) listing[FoldCase(entry)].insert(entry);
    return listings_.emplace(folder, std::move(listing)).first->second;
}

std::optional<std::string> FileFinder::FindEntry(const std::string& folder, std::string_view segment, bool isFile) {
    const Listing& listing = GetListing(folder);
    const auto alike = listing.find(FoldCase(segment));
    if (alike == listing.end()) return std::nullopt;

    const std::string prefix = folder.empty() ? folder : folder + '/';
    const auto isRightKind = [&](const std::string& entry) { return source_->Exists(prefix + entry) == isFile; };
    if (const std::string exact(segment); alike->second.contains(exact) && isRightKind(exact)) return prefix + exact;

    std::optional<std::string> found;
    for (const std::string& entry : alike->second) {
        if (!isRightKind(entry)) continue;
        if (found) return std::nullopt;
        found = prefix + entry;
    }
    return found;
}

}  // namespace maquette
