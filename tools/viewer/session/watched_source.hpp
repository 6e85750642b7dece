#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "command/content_path.hpp"
#include "platform/file_stamp.hpp"

namespace maquette::viewer {

struct FileRequest {
    std::string File;  ///< As the user named it.
    std::string Root;  ///< As FindContentPath takes it.
    /// Tries each effect before it is read: see effect_trial.hpp.
    std::string TrialProgram;
    bool IsEffect = false;  ///< Whatever its name.
};

/// The files of one load. It notes each that the load asks for, found or not, and can then tell when one changes. A
/// file is read once, so a second pass over it sees what the first did.
class WatchedSource final : public FileSource {
public:
    explicit WatchedSource(FileRequest request);

    /// Finds the content root, and returns the file's name in it. Call it first. Throws ContentLoadException.
    std::string Locate();

    bool Exists(std::string_view name) const override;
    Bytes Read(std::string_view name, const Limits& limits) const override;
    std::vector<std::string> List(std::string_view folder) const override { return path_.Source->List(folder); }
    std::string Describe(std::string_view name) const override { return path_.Source->Describe(name); }

    /// True once a file has changed and then stayed the same between two calls, so that none is read half written.
    bool HasChanged();
    void ReleaseContents();
    /// Makes the load fail at its next read.
    void Cancel() { isCancelled_ = true; }

    /// `step` is a literal, such as "Decoding images".
    void SetProgress(const char* step, float share);
    const char* GetStep() const { return step_; }
    float GetShareDone() const { return share_; }
    std::uint64_t GetBytesRead() const { return bytesRead_; }

private:
    struct Watch {
        platform::FileStamp Loaded;
        platform::FileStamp Seen;
    };

    void WatchPath(const std::filesystem::path& path) const;
    void WatchName(std::string_view name) const;
    Bytes ReadAfterTrial(std::string_view name, const Limits& limits) const;

    FileRequest request_;
    command::ContentPath path_;
    std::string name_;
    std::filesystem::path linkTarget_;  // Empty unless the file is a link.
    mutable std::mutex mutex_;
    mutable std::map<std::filesystem::path, Watch> watches_;
    mutable std::map<std::string, Bytes, std::less<>> contents_;
    mutable std::atomic<std::uint64_t> bytesRead_ = 0;
    std::atomic<const char*> step_ = "Reading";
    std::atomic<float> share_ = 0;
    std::atomic<bool> isCancelled_ = false;
};

}  // namespace maquette::viewer
