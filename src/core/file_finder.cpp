#include "core/file_finder.hpp"

#include <cstddef>
#include <utility>

namespace maquette {
namespace {

/// Every Step-th letter from First to Last is a capital. Small is the small form of First, and the others follow suit.
struct CapitalRange {
    char32_t First;
    char32_t Last;
    char32_t Step;
    char32_t Small;
};

/// From the simple mappings of Unicode's CaseFolding.txt, in order.
constexpr CapitalRange CapitalRanges[] = {
    {0x41, 0x5A, 1, 0x61},       {0xC0, 0xD6, 1, 0xE0},    {0xD8, 0xDE, 1, 0xF8},    {0x100, 0x12E, 2, 0x101},
    {0x132, 0x136, 2, 0x133},    {0x139, 0x147, 2, 0x13A}, {0x14A, 0x176, 2, 0x14B}, {0x178, 0x178, 1, 0xFF},
    {0x179, 0x17D, 2, 0x17A},    {0x1A0, 0x1A4, 2, 0x1A1}, {0x1AF, 0x1AF, 1, 0x1B0}, {0x1CD, 0x1DB, 2, 0x1CE},
    {0x1DE, 0x1EE, 2, 0x1DF},    {0x1F8, 0x21E, 2, 0x1F9}, {0x386, 0x386, 1, 0x3AC}, {0x388, 0x38A, 1, 0x3AD},
    {0x38C, 0x38C, 1, 0x3CC},    {0x38E, 0x38F, 1, 0x3CD}, {0x391, 0x3A1, 1, 0x3B1}, {0x3A3, 0x3AB, 1, 0x3C3},
    {0x3C2, 0x3C2, 1, 0x3C3},    {0x400, 0x40F, 1, 0x450}, {0x410, 0x42F, 1, 0x430}, {0x460, 0x480, 2, 0x461},
    {0x48A, 0x4BE, 2, 0x48B},    {0x4C1, 0x4CD, 2, 0x4C2}, {0x4D0, 0x52E, 2, 0x4D1}, {0x1E00, 0x1E94, 2, 0x1E01},
    {0x1EA0, 0x1EFE, 2, 0x1EA1},
};

char32_t ToSmallLetter(char32_t letter) {
    for (const CapitalRange& range : CapitalRanges) {
        if (letter < range.First) break;
        if (letter <= range.Last && (letter - range.First) % range.Step == 0) return letter - range.First + range.Small;
    }
    return letter;
}

/// Takes a character of up to three bytes off the text. Any other byte becomes a value beyond Unicode that stands for
/// it alone, so that an overlong form never equals a dot or a slash.
char32_t TakeCharacter(std::string_view& text) {
    const auto byte = [&](std::size_t at) -> char32_t {
        return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
    };
    const auto take = [&](std::size_t length, char32_t value) {
        text.remove_prefix(length);
        return value;
    };
    const char32_t lead = byte(0);
    if (lead < 0x80) return take(1, lead);
    if ((byte(1) & 0xC0) == 0x80) {
        const char32_t two = (lead & 0x1F) << 6 | (byte(1) & 0x3F);
        const char32_t three = two << 6 | (byte(2) & 0x3F);
        if ((lead & 0xE0) == 0xC0 && two >= 0x80) return take(2, two);
        if ((lead & 0xF0) == 0xE0 && (byte(2) & 0xC0) == 0x80 && three >= 0x800) return take(3, three);
    }
    return take(1, 0x110000 + lead);
}

std::u32string FoldCase(std::string_view text) {
    std::u32string folded;
    while (!text.empty()) folded += ToSmallLetter(TakeCharacter(text));
    return folded;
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
