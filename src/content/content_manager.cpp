#include "maquette/content/content_manager.hpp"

#include <fmt/core.h>

#include <mutex>
#include <shared_mutex>
#include <utility>

#include "content/asset_types.hpp"
#include "content/effect_assets.hpp"
#include "content/load_queue.hpp"
#include "core/access.hpp"
#include "graphics/resource_state.hpp"

namespace maquette {

struct detail::ContentState {
    /// A load keeps the cache that it began with, so Unload need not wait for it.
    std::shared_ptr<AssetCache> GetCache() {
        const std::lock_guard lock(Mutex);
        return Cache;
    }

    std::mutex Mutex;
    std::shared_ptr<AssetCache> Cache;
    std::shared_ptr<LoadQueue> Queue;  ///< Null until the first LoadAsync.
};

namespace {

using detail::AssetCache;
using detail::ContentState;

std::shared_ptr<ContentState> MakeContentState(std::shared_ptr<AssetCache> cache) {
    auto state = std::make_shared<ContentState>();
    state->Cache = std::move(cache);
    return state;
}

template <class Asset>
Asset LoadAs(ContentState& state, const detail::AssetType& type, std::string_view name) {
    return std::any_cast<Asset>(state.GetCache()->Load(type, name));
}

Texture LoadShaped(ContentState& state, TextureShape shape, std::string_view name) {
    auto texture = LoadAs<Texture>(state, detail::TextureAssets, name);
    if (detail::GetShape(texture) == shape) return texture;
    throw ContentLoadException("texture-shape-differs", state.GetCache()->Source->Describe(name), "",
                               fmt::format("it is a {}, not a {}", detail::GetTypeName(detail::GetShape(texture)),
                                           detail::GetTypeName(shape)));
}

FxEffect RequireFx(ContentState& state, const Effect& effect, std::string_view name) {
    if (FxEffect::Accepts(effect)) return effect;
    throw ContentLoadException("effect-kind-differs", state.GetCache()->Source->Describe(name), "",
                               "it is a stock effect, not an .fx file");
}

Model LoadOwnModel(ContentState& state, const detail::AssetType& type, std::string_view name,
                   const LoadOptions& options) {
    const std::shared_ptr<AssetCache> cache = state.GetCache();
    return detail::ReadAndBuildModel(*cache, cache->FindFile(type, name), options);
}

}  // namespace

ContentManager::ContentManager(const GraphicsDevice& device, std::string rootDirectory, LoadOptions options,
                               EffectOptions effectOptions)
    : ContentManager(device, std::make_shared<const FolderSource>(std::move(rootDirectory)), std::move(options),
                     std::move(effectOptions)) {}

ContentManager::ContentManager(const GraphicsDevice& device, std::shared_ptr<const FileSource> source,
                               LoadOptions options, EffectOptions effectOptions)
    : Handle(MakeContentState(
          std::make_shared<AssetCache>(device, std::move(source), std::move(options), std::move(effectOptions)))) {}

template <>
Model ContentManager::Load<Model>(std::string_view name) {
    return LoadAs<Model>(GetState(), detail::ModelAssets, name);
}

template <>
SkinnedModel ContentManager::Load<SkinnedModel>(std::string_view name) {
    return LoadAs<SkinnedModel>(GetState(), detail::SkinnedModelAssets, name);
}

template <>
Model ContentManager::Load<Model>(std::string_view name, const LoadOptions& options) {
    return LoadOwnModel(GetState(), detail::ModelAssets, name, options);
}

template <>
SkinnedModel ContentManager::Load<SkinnedModel>(std::string_view name, const LoadOptions& options) {
    return SkinnedModel(LoadOwnModel(GetState(), detail::SkinnedModelAssets, name, options));
}

template <>
Effect ContentManager::Load<Effect>(std::string_view name, const EffectOptions& options) {
    const std::shared_ptr<AssetCache> cache = GetState().GetCache();
    const std::shared_lock lock(cache->EffectsMutex);
    return detail::LoadEffect(*cache, name, options).Shared;
}

template <>
Effect ContentManager::Load<Effect>(std::string_view name) {
    const std::shared_ptr<AssetCache> cache = GetState().GetCache();
    return Load<Effect>(name, cache->GetEffectOptions(cache->Options));
}

template <>
FxEffect ContentManager::Load<FxEffect>(std::string_view name, const EffectOptions& options) {
    return RequireFx(GetState(), Load<Effect>(name, options), name);
}

template <>
FxEffect ContentManager::Load<FxEffect>(std::string_view name) {
    return RequireFx(GetState(), Load<Effect>(name), name);
}

template <>
ClipAsset ContentManager::Load<ClipAsset>(std::string_view name) {
    return LoadAs<ClipAsset>(GetState(), detail::ClipAssets, name);
}

template <>
Texture ContentManager::Load<Texture>(std::string_view name) {
    return LoadAs<Texture>(GetState(), detail::TextureAssets, name);
}

template <>
Texture2D ContentManager::Load<Texture2D>(std::string_view name) {
    return Texture2D(LoadShaped(GetState(), TextureShape::Flat, name));
}

template <>
Texture3D ContentManager::Load<Texture3D>(std::string_view name) {
    return Texture3D(LoadShaped(GetState(), TextureShape::Volume, name));
}

template <>
TextureCube ContentManager::Load<TextureCube>(std::string_view name) {
    return TextureCube(LoadShaped(GetState(), TextureShape::Cube, name));
}

void ContentManager::Enqueue(std::function<std::any(ContentManager&)> load, detail::AnyFuture& future) {
    ContentState& state = GetState();
    const auto pending = std::make_shared<detail::PendingLoad>();
    {
        const std::lock_guard lock(state.Mutex);
        if (!state.Queue) state.Queue = std::make_shared<detail::LoadQueue>();
        pending->Queue = state.Queue;
    }
    // The task has a manager of its own, without the queue. It gives that up when it runs, since a future keeps its
    // task, and must not keep the whole cache.
    detail::LoadQueue::Task task([load = std::move(load), own = MakeContentState(state.GetCache())]() mutable {
        ContentManager content(std::move(own));
        return load(content);
    });
    pending->Result = task.get_future();
    pending->Queue->Add(std::move(task));
    future = detail::Access::Wrap<detail::AnyFuture>(pending);
}

std::vector<ContentLoadException> ContentManager::ReloadEffects() {
    std::vector<ContentLoadException> errors;
    const std::shared_ptr<AssetCache> cache = GetState().GetCache();
    for (FxEffect& effect : cache->GetReloadable()) {
        if (!effect.HasChanged()) continue;
        try {
            const std::lock_guard lock(cache->EffectsMutex);
            effect.Reload();
        } catch (const ContentLoadException& error) {
            errors.push_back(error);
        }
    }
    return errors;
}

void ContentManager::Unload() {
    ContentState& state = GetState();
    const std::shared_ptr<AssetCache> old = state.GetCache();
    auto empty =
        std::make_shared<AssetCache>(old->Device, old->Source, old->Options, old->GetEffectOptions(old->Options));
    const std::lock_guard lock(state.Mutex);
    state.Cache.swap(empty);
}

GraphicsDevice ContentManager::GetGraphicsDevice() const { return GetState().GetCache()->Device; }

}  // namespace maquette
