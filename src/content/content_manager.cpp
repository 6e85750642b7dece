#include "maquette/content/content_manager.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "core/file_finder.hpp"
#include "graphics/device_state.hpp"

namespace maquette {

struct detail::ContentState {
    ContentState(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, LoadOptions options)
        : Device(DeviceState::Borrow(device)), Source(std::move(source)), Options(std::move(options)) {
        if (!Source) throw ArgumentNullException("A ContentManager needs a file source.");
    }

    const GraphicsDevice Device;
    const std::shared_ptr<const FileSource> Source;
    const LoadOptions Options;

    std::mutex Mutex;
    /// By the name asked for, and by the name of the file that it led to.
    std::map<std::string, Model, std::less<>> Models;

    std::mutex FinderMutex;
    /// Kept between loads, so that many names in one large folder cost one listing.
    std::optional<FileFinder> Finder;
};

namespace {

using detail::ContentState;

/// The first of these names that a file has in another case.
std::optional<std::string> FindInAnotherCase(ContentState& state, const std::vector<std::string>& names) {
    const std::lock_guard lock(state.FinderMutex);
    const auto findFirst = [&](FileFinder& finder) -> std::optional<std::string> {
        for (const std::string& name : names) {
            if (std::optional<std::string> file = finder.Find(name)) return file;
        }
        return std::nullopt;
    };
    if (state.Finder) {
        if (std::optional<std::string> file = findFirst(*state.Finder)) return file;
    }
    // The file may have arrived since its folder was listed.
    return findFirst(state.Finder.emplace(*state.Source));
}

std::string FindModelFile(ContentState& state, const std::string& name) {
    std::vector<std::string> files;
    std::string tried;
    for (const char* extension : {"", ".gltf", ".glb"}) {
        const std::string& file = files.emplace_back(name + extension);
        if (state.Source->Exists(file)) return file;
        tried += fmt::format("{}{}", tried.empty() ? "" : ", ", file);
    }
    if (std::optional<std::string> file = FindInAnotherCase(state, files)) return std::move(*file);
    throw ContentLoadException("file-not-found", state.Source->Describe(name), "",
                               "there is no such model; tried " + tried);
}

Model FindCached(ContentState& state, std::string_view name) {
    const std::lock_guard lock(state.Mutex);
    const auto entry = state.Models.find(name);
    return entry != state.Models.end() ? entry->second : Model();
}

}  // namespace

ContentManager::ContentManager(const GraphicsDevice& device, std::string rootDirectory, LoadOptions options)
    : ContentManager(device, std::make_shared<const FolderSource>(std::move(rootDirectory)), std::move(options)) {}

ContentManager::ContentManager(const GraphicsDevice& device, std::shared_ptr<const FileSource> source,
                               LoadOptions options)
    : Handle(std::make_shared<ContentState>(device, std::move(source), std::move(options))) {}

template <>
Model ContentManager::Load<Model>(std::string_view name) {
    ContentState& state = GetState();
    if (name.empty()) throw ContentLoadException("file-not-found", "", "", "the asset's name is empty");
    const std::string asset = ResolveReference("", name);
    if (Model cached = FindCached(state, asset)) return cached;

    const std::string file = FindModelFile(state, asset);
    Model model = FindCached(state, file);
    // Loaded without the lock, so that other loads go on. If two threads race for one file, the first to finish wins.
    if (!model) model = Model(state.Device, LoadModelData(*state.Source, file, state.Options), state.Options);

    const std::lock_guard lock(state.Mutex);
    model = state.Models.try_emplace(file, model).first->second;
    return state.Models.try_emplace(asset, model).first->second;
}

void ContentManager::Unload() {
    ContentState& state = GetState();
    const std::scoped_lock lock(state.Mutex, state.FinderMutex);
    state.Models.clear();
    state.Finder.reset();
}

GraphicsDevice ContentManager::GetGraphicsDevice() const { return GetState().Device; }

}  // namespace maquette
