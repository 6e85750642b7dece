#include "content_path.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "maquette/core/exception.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

namespace fs = std::filesystem;

bool IsWithin(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

/// `spelled` and `real` are one folder, before and after following links. Content may be the name of a link.
fs::path FindDefaultRoot(const fs::path& spelled, const fs::path& real) {
    for (const fs::path& start : {spelled, real}) {
        for (fs::path folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
            if (folder.filename() != "Content") continue;
            std::error_code error;
            fs::path root = fs::canonical(folder, error);
            if (!error && IsWithin(real, root)) return root;
        }
    }
    return real;
}

/// A file and its root, with every link followed but one that the file itself may be.
struct Location {
    fs::path Root;
    fs::path File;
};

/// Empty if the file is not below the root that the user chose.
std::optional<Location> Locate(const fs::path& file, const std::optional<fs::path>& chosenRoot) {
    const fs::path spelled = fs::absolute(file).parent_path();
    const fs::path folder = fs::canonical(spelled);
    if (chosenRoot && !IsWithin(folder, *chosenRoot)) return std::nullopt;
    return Location{chosenRoot ? *chosenRoot : FindDefaultRoot(spelled.lexically_normal(), folder),
                    folder / file.filename()};
}

std::string GetName(const fs::path& file, const fs::path& root) {
    return file.lexically_relative(root).generic_string();
}

/// A load would take a backslash in the file's own name for a slash.
std::string GetLoadName(const Location& location) {
    std::string name = GetName(location.File, location.Root);
    std::replace(name.begin(), name.end(), '\\', '_');
    return name;
}

/// A content root in which one file is read wherever it leads.
class NamedFileSource final : public FileSource {
public:
    NamedFileSource(std::string spelling, Location location, fs::path target, std::optional<Location> targetLocation)
        : spelling_(std::move(spelling)),
          location_(std::move(location)),
          name_(GetLoadName(location_)),
          folder_(location_.Root.string()),
          target_(std::move(target)),
          targetLocation_(std::move(targetLocation)) {}

    bool Exists(std::string_view name) const override {
        // A ContentManager would prefer these to the file that the user chose.
        if (name == name_ + ".xnb" || name == name_ + ".cnb") return false;
        return name == name_ || folder_.Exists(name) || FindBesideTarget(name);
    }

    Bytes Read(std::string_view name, const Limits& limits) const override {
        if (name == name_) return ReadTarget(limits);
        if (const std::optional<std::string> other = FindBesideTarget(name)) {
            return FolderSource(targetLocation_->Root.string()).Read(*other, limits);
        }
        return folder_.Read(name, limits);
    }

    std::vector<std::string> List(std::string_view folder) const override {
        std::vector<std::string> names = folder_.List(folder);
        if (const std::optional<std::string> other = ToTargetsRoot(folder)) {
            const std::vector<std::string> more = FolderSource(targetLocation_->Root.string()).List(*other);
            names.insert(names.end(), more.begin(), more.end());
        }
        return names;
    }

    std::string Describe(std::string_view name) const override {
        return name == name_ ? spelling_ : folder_.Describe(name);
    }

private:
    Bytes ReadTarget(const Limits& limits) const {
        try {
            return FolderSource(target_.parent_path().string()).Read(target_.filename().string(), limits);
        } catch (const ContentLoadException& error) {
            throw ContentLoadException(error.GetCode(), spelling_, error.GetPlace(), error.GetCause());
        }
    }

    /// What is to the link's target as `name` is to the link, if that lies in the target's root.
    std::optional<std::string> ToTargetsRoot(std::string_view name) const {
        if (!targetLocation_) return std::nullopt;
        const fs::path reference = (location_.Root / name).lexically_relative(location_.File.parent_path());
        const fs::path path = (target_.parent_path() / reference).lexically_normal();
        if (!IsWithin(path, targetLocation_->Root)) return std::nullopt;
        return GetName(path, targetLocation_->Root);
    }

    /// The name in the target's root of a file that is not beside the link.
    std::optional<std::string> FindBesideTarget(std::string_view name) const {
        std::optional<std::string> other = ToTargetsRoot(name);
        if (!other || folder_.Exists(name) || !FolderSource(targetLocation_->Root.string()).Exists(*other)) {
            return std::nullopt;
        }
        return other;
    }

    std::string spelling_;
    Location location_;
    std::string name_;
    FolderSource folder_;
    fs::path target_;
    std::optional<Location> targetLocation_;  // Only for a link.
};

std::optional<fs::path> ResolveChosenRoot(const std::string& file, const std::string& root) {
    if (root.empty()) return std::nullopt;
    std::error_code error;
    if (!fs::is_directory(root, error)) {
        throw ContentLoadException("file-not-found", file, "", "the content root " + root + " is not a folder");
    }
    return fs::canonical(root);
}

}  // namespace

ContentPath FindContentPath(const std::string& file, const std::string& root) {
    try {
        const std::optional<fs::path> chosenRoot = ResolveChosenRoot(file, root);
        if (!fs::exists(file)) throw ContentLoadException("file-not-found", file, "", "there is no such file");
        if (!fs::is_regular_file(file)) {
            const char* cause = fs::is_directory(file) ? "it is a folder, not a file"
                                                       : "it is a pipe, socket or device, not a regular file";
            throw ContentLoadException("file-unreadable", file, "", cause);
        }
        const std::optional<Location> location = Locate(file, chosenRoot);
        if (!location) throw ContentLoadException("outside-root", file, "", "it is not in the content root " + root);

        const fs::path target = fs::canonical(file);
        const std::optional<Location> targetLocation =
            target == location->File ? std::nullopt : Locate(target, chosenRoot);
        // The dot keeps a name such as "take:1.glb" from reading as a URI.
        return {std::make_shared<NamedFileSource>(file, *location, target, targetLocation),
                "./" + GetLoadName(*location), location->Root.string()};
    } catch (const fs::filesystem_error& error) {
        throw ContentLoadException("file-unreadable", file, "", error.code().message());
    }
}

Bytes ReadNamedFile(const std::string& file, const Limits& limits) {
    const ContentPath path = FindContentPath(file, "");
    return path.Source->Read(ResolveReference("", path.Name), limits);
}

bool HasModelExtension(std::string_view file) {
    const std::string name = ToLowerAscii(file);
    return std::ranges::any_of(std::array{".glb", ".gltf", ".xnb", ".cnb", ".cnj", ".skinnedmodel.json"},
                               [&name](const char* extension) { return name.ends_with(extension); });
}

std::string FindOutputName(const std::string& file, const std::string& root) {
    try {
        if (!fs::is_directory(fs::absolute(file).parent_path())) {
            throw Exception(file + ": cannot write the file: its folder does not exist");
        }
        std::optional<Location> location = Locate(file, ResolveChosenRoot(file, root));
        if (!location) location = Locate(file, std::nullopt);
        return "./" + GetLoadName(location.value());
    } catch (const fs::filesystem_error& error) {
        throw Exception(file + ": cannot write the file: " + error.code().message());
    }
}

}  // namespace maquette::command
