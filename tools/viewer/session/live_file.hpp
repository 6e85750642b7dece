#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "watched_source.hpp"

namespace maquette::viewer {

/// A file that is loaded on another thread, and again whenever it or what it refers to changes. A load that fails
/// leaves an error and changes nothing else.
class LiveFile {
public:
    /// Takes the result into use, in Poll. It may throw.
    using Commit = std::function<void()>;
    /// Runs on the other thread.
    using Loader = std::function<Commit(const std::shared_ptr<WatchedSource>& source, const std::string& name)>;

    static constexpr std::chrono::milliseconds WatchInterval{200};

    LiveFile() = default;
    LiveFile(const LiveFile&) = delete;
    LiveFile& operator=(const LiveFile&) = delete;
    /// Cancels the loads, and waits for them.
    ~LiveFile();

    /// Returns at once. A load that is under way is given up.
    void Open(FileRequest request, Loader loader);
    void Reload();
    void Close();
    /// Commits a finished load, or starts one for a change. Returns whether it did either.
    bool Poll();

    /// The last that loaded. Empty if none has.
    std::string GetFile() const { return good_ ? good_->Request.File : ""; }
    /// The one that is loading, or that failed, or else that last one.
    std::string GetWantedFile() const { return wanted_ ? wanted_->Request.File : ""; }
    /// Null unless a load is under way.
    const WatchedSource* GetProgress() const { return load_.valid() ? wanted_->Source.get() : nullptr; }
    const std::string& GetError() const { return error_; }
    /// If it was of another file than the last good one, that one is watched again.
    void DismissError();

private:
    struct Entry {
        FileRequest Request;
        Loader Load;
        std::shared_ptr<WatchedSource> Source;
    };

    void Abandon();
    void Finish();

    std::optional<Entry> wanted_;
    std::optional<Entry> good_;
    std::future<Commit> load_;
    std::vector<std::future<Commit>> abandoned_;  // Destroying one would wait for it.
    std::string error_;
    std::chrono::steady_clock::time_point nextLook_;
};

}  // namespace maquette::viewer
