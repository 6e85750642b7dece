#include "formats/load_context.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette::formats {
namespace {

// An exporter repeats its mistake in every mesh, and thousands of equal lines would bury the others.
constexpr std::size_t MaxEntriesOfOneCode = 32;

}  // namespace

std::string Place::ToString() const {
    std::string text(Name);
    if (Index >= 0) text += fmt::format("[{}]", Index);
    if (!Member.empty()) text += fmt::format(".{}", Member);
    if (MemberIndex >= 0) text += fmt::format("[{}]", MemberIndex);
    return text;
}

std::string Quote(std::string_view text) {
    constexpr std::size_t maxLength = 120;
    std::size_t length = std::min(text.size(), maxLength);
    const auto continuesCharacter = [](char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; };
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) --length;

    std::string quoted = "\"";
    for (const char c : text.substr(0, length)) quoted += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    return quoted + (length < text.size() ? "...\"" : "\"");
}

LoadContext::LoadContext(const FileSource& source, std::string name, const LoadOptions& options)
    : source_(&source),
      options_(&options),
      executor_(options.Executor ? options.Executor : Executor::Parallel()),
      name_(std::move(name)),
      file_(source.Describe(name_)),
      limit_(options.Limits) {}

Bytes LoadContext::ReadFile(std::string_view name) {
    Bytes file = source_->Read(name, GetLimits());
    CountFile(file.size());
    return file;
}

void LoadContext::CountFile(std::uint64_t size, Expansion kind) {
    fileBytes_ += size;
    limit_ = ExpansionLimit(GetLimits(), kind, fileBytes_);
}

void LoadContext::Spend(std::uint64_t count, std::uint64_t bytesEach, const Place& place) {
    const std::uint64_t left = limit_.GetBytes() - std::min(spentBytes_, limit_.GetBytes());
    if (bytesEach != 0 && count > left / bytesEach) {
        Fail("limit-exceeded", place, "the model would expand to more than {}", limit_.Describe());
    }
    spentBytes_ += count * bytesEach;
}

void LoadContext::Borrow(std::uint64_t count, std::uint64_t bytesEach, const Place& place) {
    if (bytesEach == 0) return;
    const std::uint64_t free = std::min(count, (fileBytes_ - borrowedBytes_) / bytesEach);
    borrowedBytes_ += free * bytesEach;
    if (free < count) Spend(count - free, bytesEach, place);
}

void LoadContext::CheckCount(std::uint64_t count, const Place& place) const {
    const std::uint64_t limit = std::min<std::uint64_t>(GetLimits().MaxCount, std::numeric_limits<int>::max() - 1);
    if (count > limit) Fail("limit-exceeded", place, "there are more than {} of these (Limits::MaxCount)", limit);
}

Report LoadContext::TakeReport() {
    for (const Tally& tally : tallies_) {
        if (tally.Count <= MaxEntriesOfOneCode) continue;
        report_.Add(tally.Severity, std::string(tally.Code), "",
                    fmt::format("the same in {} more places", tally.Count - MaxEntriesOfOneCode));
    }
    tallies_.clear();
    return std::exchange(report_, {});
}

void LoadContext::Throw(std::string_view code, const Place& place, fmt::string_view cause,
                        fmt::format_args arguments) const {
    throw ContentLoadException(std::string(code), file_, place.ToString(), fmt::vformat(cause, arguments));
}

void LoadContext::FailLookup(std::size_t count, int index, std::string_view what, const Place& place) const {
    if (index < 0) Fail("property-missing", place, "it names no {}", what);
    Fail("index-out-of-range", place, "it names {} {}, but the file has {}", what, index,
         count == 0 ? std::string("none") : fmt::format("only {}", count));
}

void LoadContext::Add(Severity severity, std::string_view code, const Place& place, fmt::string_view message,
                      fmt::format_args arguments) {
    auto tally = std::find_if(tallies_.begin(), tallies_.end(),
                              [&](const Tally& each) { return each.Code == code && each.Severity == severity; });
    if (tally == tallies_.end()) tally = tallies_.insert(tally, {code, severity, 0});
    if (++tally->Count > MaxEntriesOfOneCode) return;
    report_.Add(severity, std::string(code), place.ToString(), fmt::vformat(message, arguments));
}

}  // namespace maquette::formats
