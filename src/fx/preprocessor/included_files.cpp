#include "fx/preprocessor/included_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "formats/detect_format.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::fx {
namespace {

/// About what looking for a file in one folder costs, in tokens.
constexpr std::uint64_t FolderSearchCost = 256;

std::string GetFolderOf(std::string_view file) { return std::string(file.substr(0, file.rfind('/') + 1)); }

/// In the order of the search, each with its slash, and once.
std::vector<std::string> ListSearchFolders(std::span<const std::string_view> includers,
                                           std::span<const std::string> given, bool givenFirst) {
    std::vector<std::string> folders;
    const auto add = [&](std::string folder) {
        if (std::ranges::find(folders, folder) == folders.end()) folders.push_back(std::move(folder));
    };
    if (!givenFirst) add(GetFolderOf(includers.front()));
    for (const std::string& folder : given) add(folder + '/');
    for (const std::string_view includer : includers) add(GetFolderOf(includer));
    return folders;
}

}  // namespace

IncludedFile& IncludedFiles::Read(const std::string& name) {
    if (const auto known = files_.find(name); known != files_.end()) return known->second;

    const Bytes contents = source_->Read(name, context_->Limits);
    std::vector<SourceFiles::File>& listed = context_->Result.Sources.Files;
    const Location whole{.File = static_cast<std::uint32_t>(listed.size())};
    listed.push_back({name, source_->Describe(name)});
    context_->SpendOnText(contents.size(), whole);
    if (formats::IsGitLfsPointer(contents)) {
        context_->Fail("file-unreadable", whole,
                       "this is a Git LFS pointer; run `git lfs pull` to fetch the real file");
    }
    SourceText text = DecodeSource(contents);
    if (text.Text.find('\0') != std::string::npos) {
        context_->Fail("effect-text-invalid", whole,
                       "this is not text, since it holds a null character; give the effect's source, not a compiled "
                       "effect, and save it as UTF-8");
    }
    return files_[name] = {.Name = name, .Index = whole.File, .Contents = std::move(text)};
}

IncludedFile& IncludedFiles::Include(std::string_view spelling, std::span<const std::string_view> includers,
                                     const Location& at) {
    const std::string_view reference = spelling.substr(1, spelling.size() - 2);
    std::optional<ContentLoadException> refusal;
    for (const std::string& folder : ListSearchFolders(includers, folders_, spelling.starts_with('<'))) {
        context_->Spend(FolderSearchCost, at);
        std::string name;
        try {
            name = ResolveReference(folder, reference);
        } catch (const ContentLoadException& failure) {
            if (folder == GetFolderOf(includers.front())) refusal = failure;
            continue;  // From a deeper folder it may stay inside the root.
        }
        const std::optional<std::string> found = finder_.Find(name);
        if (!found) continue;
        if (*found != name) {
            context_->Note(Severity::Info, "include-case-differs", at,
                           fmt::format("{} was found as {}", spelling, source_->Describe(*found)));
        }
        const std::size_t listed = context_->Result.Sources.Files.size();
        try {
            return Read(*found);
        } catch (const ContentLoadException& failure) {
            if (context_->Result.Sources.Files.size() > listed) throw;  // It was opened, so the fault is in it.
            refusal = failure;
            break;
        }
    }
    if (refusal) {
        context_->Fail(refusal->GetCode(), at, fmt::format("cannot include {}: {}", spelling, refusal->GetCause()));
    }
    context_->Fail("file-not-found", at,
                   fmt::format("cannot include {}: it is not beside this file or in an include folder", spelling));
}

}  // namespace maquette::fx
