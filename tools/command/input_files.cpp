#include "input_files.hpp"

#include <mutex>

#include "maquette/core/exception.hpp"

namespace maquette::command {
namespace {

class TrackedSource final : public FileSource {
public:
    TrackedSource(const FileSource& source, InputFiles& files) : source_(source), files_(files) {}

    bool Exists(std::string_view name) const override { return source_.Exists(name); }
    std::vector<std::string> List(std::string_view folder) const override { return source_.List(folder); }
    std::string Describe(std::string_view name) const override { return source_.Describe(name); }

    Bytes Read(std::string_view name, const Limits& limits) const override {
        {
            const std::scoped_lock lock(mutex_);
            files_.Add(Describe(name));
        }
        return source_.Read(name, limits);
    }

private:
    const FileSource& source_;
    InputFiles& files_;
    mutable std::mutex mutex_;
};

}  // namespace

void InputFiles::Add(const std::string& path) {
    const platform::FileStamp stamp = platform::GetFileStamp(path);
    if (stamp != platform::FileStamp()) files_.try_emplace(stamp.Identity, Entry{path, stamp});
}

std::unique_ptr<const FileSource> InputFiles::Track(const FileSource& source) {
    return std::make_unique<TrackedSource>(source, *this);
}

bool InputFiles::Contains(const std::string& path) const {
    return files_.contains(platform::GetFileStamp(path).Identity);
}

void InputFiles::RefuseAsOutput(const std::string& path) const {
    if (Contains(path)) throw Exception(path + ": it is an input, so it was not written over; choose another name");
}

void InputFiles::RequireUnchanged() const {
    for (const auto& [identity, file] : files_) {
        if (platform::GetFileStamp(file.Path) == file.Stamp) continue;
        throw ContentLoadException("file-unreadable", file.Path, "", "it changed while it was being read");
    }
}

}  // namespace maquette::command
