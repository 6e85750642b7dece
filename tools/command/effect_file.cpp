#include "effect_file.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <string_view>
#include <system_error>
#include <utility>

#include "console.hpp"
#include "content_path.hpp"
#include "maquette/core/exception.hpp"
#include "model_flags.hpp"

namespace maquette::command {
namespace {

/// A content root with other folders shown inside it, each as "<I>/0", "<I>/1" and so on. They are two deep so that a
/// ".." out of one finds nothing.
class MountedSource final : public FileSource {
public:
    explicit MountedSource(std::shared_ptr<const FileSource> root) : root_(std::move(root)) {}

    /// Returns the name that it has here.
    std::string Mount(const std::string& folder) {
        const std::string number = std::to_string(mounted_.size());
        mounted_.emplace(number, folder);
        return fmt::format("{}/{}", Mounts, number);
    }

    bool Exists(std::string_view name) const override {
        const auto [source, inner] = Route(name);
        return source->Exists(inner);
    }

    Bytes Read(std::string_view name, const Limits& limits) const override {
        const auto [source, inner] = Route(name);
        return source->Read(inner, limits);
    }

    std::string Describe(std::string_view name) const override {
        const auto [source, inner] = Route(name);
        return source->Describe(inner);
    }

    std::vector<std::string> List(std::string_view folder) const override {
        std::vector<std::string> names;
        if (folder.empty()) {
            names = root_->List(folder);
            names.emplace_back(Mounts);
        } else if (folder == Mounts) {
            for (const auto& [number, source] : mounted_) names.push_back(number);
        } else {
            const auto [source, inner] = Route(folder);
            names = source->List(inner);
        }
        return names;
    }

private:
    static constexpr std::string_view Mounts = "<I>";

    /// The source that holds `name`, and its name there.
    std::pair<const FileSource*, std::string_view> Route(std::string_view name) const {
        for (const auto& [number, source] : mounted_) {
            const std::string folder = fmt::format("{}/{}", Mounts, number);
            if (name == folder) return {&source, ""};
            if (name.starts_with(folder + '/')) return {&source, name.substr(folder.size() + 1)};
        }
        return {root_.get(), name};
    }

    std::shared_ptr<const FileSource> root_;
    std::map<std::string, FolderSource> mounted_;
};

}  // namespace

EffectFile FindEffectFile(const std::string& file, const LoadFlags& load, const CompilerFlags& flags) {
    const ContentPath path = FindContentPath(file, load.Root);
    const auto source = std::make_shared<MountedSource>(path.Source);
    EffectOptions options{.Defines = flags.Defines, .Strict = load.Strict, .Limits = load.Limits};
    for (const std::string& folder : flags.IncludeFolders) {
        std::error_code error;
        if (!std::filesystem::is_directory(folder, error)) {
            throw Exception(fmt::format("-I {}: there is no such folder", folder));
        }
        // A file inside the root must keep its one name, for `#pragma once` to know it.
        const std::filesystem::path inside = std::filesystem::canonical(folder).lexically_relative(path.Root);
        const bool isInside = !inside.empty() && *inside.begin() != "..";
        options.IncludeFolders.push_back(isInside ? inside.generic_string() : source->Mount(folder));
    }
    return {source, path.Name, std::move(options)};
}

void PrintEffectWarnings(const Report& report) {
    for (const Diagnostic& entry : report) {
        if (entry.Severity == Severity::Warning) PrintWarning(DescribeDiagnostic(entry));
    }
}

}  // namespace maquette::command
