// No call renames several files at once, but one rename can change where many symbolic links lead. So a hidden folder
// gets the new files in `new`, hard links to the old ones in `old`, and a link `current` to `old`. Then:
//
//   1. Each target becomes a link to its name in `current`. It reads as it did.
//   2. `current` is pointed at `new`. Every target now reads as the new file.
//   3. Each file in `current` is renamed over its link, and the hidden folder is removed.
//
// Step 3 also undoes a failure in step 1, and clears up after a process that was killed at any point.

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <functional>
#include <optional>

#include "core/platform/posix.hpp"
#include "core/platform/writing.hpp"

namespace maquette::os {
namespace {

/// Makes the folder if it is missing, and waits for any process that is using it. Empty if it cannot be had.
std::optional<Descriptor> LockOwnFolder(int parent, const char* name) {
    while (mkdirat(parent, name, 0777) == 0 || errno == EEXIST) {
        const int opened = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (opened < 0 && errno == ENOENT) continue;
        if (opened < 0) break;
        Descriptor folder(opened);
        FileStatus held{};
        if (fstat(opened, &held) < 0 || held.st_uid != geteuid()) break;
        if (flock(opened, LOCK_EX) < 0) {
            if (errno == EINTR) continue;
            break;
        }
        // The lock's last holder removed the folder, and another may have made a new one.
        FileStatus named{};
        if (fstatat(parent, name, &named, AT_SYMLINK_NOFOLLOW) == 0 && named.st_ino == held.st_ino) return folder;
    }
    unlinkat(parent, name, AT_REMOVEDIR);
    return std::nullopt;
}

/// The hidden folder. The names that it takes are those of files in its parent.
class Switchboard {
public:
    Switchboard(Descriptor parent, std::string name)
        : parent_(std::move(parent)),
          name_(std::move(name)),
          linkStart_(name_ + "/current/"),
          own_(LockOwnFolder(parent_.Get(), name_.c_str())) {}
    Switchboard(const Switchboard&) = delete;
    Switchboard& operator=(const Switchboard&) = delete;
    ~Switchboard() {
        if (own_ && Settle(own_->Get())) unlinkat(parent_.Get(), name_.c_str(), AT_REMOVEDIR);
    }

    /// False if the file system does not allow it. Nothing else may then be called.
    bool Open() {
        if (!own_) return false;
        folder_ = own_->Get();
        return Settle(folder_) && mkdirat(folder_, "old", 0777) == 0 && mkdirat(folder_, "new", 0777) == 0 &&
               symlinkat("old", folder_, "current") == 0;
    }

    /// False unless the target is missing, or is a regular file that may be written and linked to.
    bool KeepOld(const std::string& file) const {
        FileStatus status{};
        if (fstatat(parent_.Get(), file.c_str(), &status, AT_SYMLINK_NOFOLLOW) < 0) return errno == ENOENT;
        if (IsOwnLink(file.c_str())) return true;  // Somebody deleted the folder that a killed process left.
        return S_ISREG(status.st_mode) && faccessat(parent_.Get(), file.c_str(), W_OK, 0) == 0 &&
               linkat(parent_.Get(), file.c_str(), folder_, ("old/" + file).c_str(), 0) == 0;
    }

    // These throw std::system_error.

    void WriteNew(const std::string& file, std::span<const std::byte> contents) const {
        Descriptor written(openat(folder_, ("new/" + file).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
        if (FileStatus old{}; fstatat(folder_, ("old/" + file).c_str(), &old, 0) == 0) {
            fchmod(written.Get(), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
        }
        WriteAll(written.Get(), contents);
        written.Close();
    }

    void Redirect(const std::string& file) const { PutLink((linkStart_ + file).c_str(), parent_.Get(), file.c_str()); }

    void Switch() const { PutLink("new", folder_, "current"); }

private:
    void PutLink(const char* text, int folder, const char* name) const {
        Checked(symlinkat(text, folder_, "link"));
        Checked(renameat(folder_, "link", folder, name));
    }

    bool IsOwnLink(const char* file) const {
        std::array<char, PATH_MAX> buffer{};
        if (readlinkat(parent_.Get(), file, buffer.data(), buffer.size() - 1) < 0) return false;
        const std::string_view text = buffer.data();
        return text.starts_with(linkStart_) && text.substr(linkStart_.size()) == file;
    }

    /// Step 3, which leaves the folder empty. If a target still needs it, it is kept whole and the result is false.
    bool Settle(int folder) const noexcept {
        const int current = openat(folder, "current", OpenFolder);
        bool isSettled = current >= 0 || errno == ENOENT;
        const bool isListed = ForEachEntry(folder, "new", [&](int /*listed*/, const char* file) {
            if (!IsOwnLink(file) || renameat(current, file, parent_.Get(), file) == 0) return;
            // There was no old file.
            if (errno != ENOENT || unlinkat(parent_.Get(), file, 0) < 0) isSettled = false;
        });
        if (current >= 0) close(current);
        if (!isSettled || (current >= 0 && !isListed)) return false;

        for (const char* link : {"link", "current"}) unlinkat(folder, link, 0);
        for (const char* side : {"old", "new"}) {
            ForEachEntry(folder, side, [](int listed, const char* file) { unlinkat(listed, file, 0); });
            unlinkat(folder, side, AT_REMOVEDIR);
        }
        return true;
    }

    Descriptor parent_;
    std::string name_;
    std::string linkStart_;
    std::optional<Descriptor> own_;
    int folder_ = -1;  // That of own_, once it is open.
};

}  // namespace

bool SwitchFiles(std::span<const OutputFile> files) {
    const std::string folder = GetFolder(files.back().Path);
    const auto getName = [&](const OutputFile& file) { return file.Path.substr(folder.size()); };
    const auto isInFolder = [&](const OutputFile& file) {
        return GetFolder(file.Path) == folder && file.Path != folder && file.Path.find('\0') == std::string::npos;
    };
    if (!std::ranges::all_of(files, isInFolder)) return false;
    // The next write of the same model finds it by this name.
    std::string hidden = fmt::format(".maquette-{:016x}.set", std::hash<std::string>()(getName(files.back())));
    const int parent = open((folder + '.').c_str(), OpenFolder);
    if (parent < 0) return false;

    Switchboard board(Descriptor{parent}, std::move(hidden));
    const auto keepOld = [&](const OutputFile& file) { return board.KeepOld(getName(file)); };
    if (!board.Open() || !std::ranges::all_of(files, keepOld)) return false;
    const OutputFile* concerned = &files.back();
    try {
        for (const OutputFile& file : files) {
            concerned = &file;
            board.WriteNew(getName(file), file.Contents);
        }
        for (const OutputFile& file : files) {
            concerned = &file;
            board.Redirect(getName(file));
        }
        board.Switch();
    } catch (const std::system_error& error) {
        ThrowWriteFailure(concerned->Path, error.code());
    }
    return true;
}

}  // namespace maquette::os
