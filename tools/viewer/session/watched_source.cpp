#include "watched_source.hpp"

#include <algorithm>
#include <utility>

#include "effect_trial.hpp"
#include "file_kinds.hpp"

namespace maquette::viewer {

WatchedSource::WatchedSource(FileRequest request) : request_(std::move(request)) {}

std::string WatchedSource::Locate() {
    WatchPath(request_.File);
    path_ = command::FindContentPath(request_.File, request_.Root);
    name_ = ResolveReference("", path_.Name);
    std::error_code unknown;
    if (std::filesystem::is_symlink(request_.File, unknown)) {
        linkTarget_ = std::filesystem::canonical(request_.File, unknown);
    }
    return path_.Name;
}

void WatchedSource::WatchPath(const std::filesystem::path& path) const {
    const platform::FileStamp stamp = platform::GetFileStamp(path.string());
    const std::scoped_lock lock(mutex_);
    watches_.try_emplace(path, Watch{stamp, stamp});
}

void WatchedSource::WatchName(std::string_view name) const {
    WatchPath(std::filesystem::path(path_.Root) / name);
    if (linkTarget_.empty()) return;
    const std::filesystem::path folder = (std::filesystem::path("/") / name_).parent_path();
    WatchPath(linkTarget_.parent_path() / (std::filesystem::path("/") / name).lexically_relative(folder));
}

bool WatchedSource::Exists(std::string_view name) const {
    WatchName(name);
    return path_.Source->Exists(name);
}

Bytes WatchedSource::Read(std::string_view name, const Limits& limits) const {
    if (isCancelled_) throw ContentLoadException("file-unreadable", Describe(name), "", "the load was cancelled");
    {
        const std::scoped_lock lock(mutex_);
        if (const auto kept = contents_.find(name); kept != contents_.end()) return kept->second;
    }
    WatchName(name);
    // The trial of an effect covers what it includes.
    const bool needsTrial = request_.IsEffect ? name == name_ : GetFileKind(name) == FileKind::Effect;
    const Bytes bytes = needsTrial ? ReadAfterTrial(name, limits) : path_.Source->Read(name, limits);
    bytesRead_ += bytes.size();
    const std::scoped_lock lock(mutex_);
    return contents_.try_emplace(std::string(name), bytes).first->second;
}

Bytes WatchedSource::ReadAfterTrial(std::string_view name, const Limits& limits) const {
    for (Bytes before = path_.Source->Read(name, limits);;) {
        TryEffect(request_.TrialProgram, {request_.File, request_.Root, std::string(name), limits}, isCancelled_);
        Bytes after = path_.Source->Read(name, limits);
        if (std::ranges::equal(before, after)) return after;
        before = std::move(after);
    }
}

bool WatchedSource::HasChanged() {
    const std::scoped_lock lock(mutex_);
    bool hasChanged = false;
    bool isSteady = true;
    for (auto& [path, watch] : watches_) {
        const platform::FileStamp stamp = platform::GetFileStamp(path.string());
        hasChanged = hasChanged || stamp != watch.Loaded;
        isSteady = isSteady && stamp == watch.Seen;
        watch.Seen = stamp;
    }
    return hasChanged && isSteady;
}

void WatchedSource::ReleaseContents() {
    const std::scoped_lock lock(mutex_);
    contents_.clear();
}

void WatchedSource::SetProgress(const char* step, float share) {
    step_ = step;
    share_ = share;
}

}  // namespace maquette::viewer
