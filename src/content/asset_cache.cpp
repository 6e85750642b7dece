#include "content/asset_cache.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/text.hpp"
#include "graphics/device_state.hpp"

namespace maquette::detail {
namespace {

const FileSource& RequireSource(const std::shared_ptr<const FileSource>& source) {
    if (!source) throw ArgumentNullException("A ContentManager needs a file source.");
    return *source;
}

std::string ResolveAssetName(std::string_view name) {
    if (name.empty()) throw ContentLoadException("file-not-found", "", "", "the asset's name is empty");
    return ResolveReference("", name);
}

}  // namespace

AssetCache::AssetCache(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, LoadOptions options,
                       EffectOptions effectOptions)
    : Device(DeviceState::Borrow(device)),
      Source(std::move(source)),
      Options(std::move(options)),
      effectOptions_(std::move(effectOptions)),
      finder_(RequireSource(Source)) {}

std::any AssetCache::Load(const AssetType& type, std::string_view name, const std::string& variant,
                          const Loader& load) {
    Key key(&type, ResolveAssetName(name), variant);
    std::unique_lock lock(mutex_);
    if (const auto known = byName_.find(key); known != byName_.end()) return known->second->Asset;
    lock.unlock();

    const std::string file = FindFile(type, name);
    lock.lock();
    Entry& entry = byFile_[{&type, file, variant}];
    lock.unlock();
    {
        const std::lock_guard loading(entry.Mutex);
        if (!entry.Asset.has_value()) entry.Asset = load(*this, file);
    }
    lock.lock();
    return byName_.try_emplace(std::move(key), &entry).first->second->Asset;
}

std::string AssetCache::FindFile(const AssetType& type, std::string_view asset) {
    const std::string name = ResolveAssetName(asset);
    const std::lock_guard lock(finderMutex_);
    if (std::optional<std::string> file = finder_.FindFirst(name, type.Extensions)) return std::move(*file);
    // The file may have arrived since its folder was listed.
    finder_ = FileFinder(*Source);
    if (std::optional<std::string> file = finder_.FindFirst(name, type.Extensions)) return std::move(*file);

    std::string tried;
    for (const std::string_view extension : type.Extensions) {
        tried += fmt::format("{}{}{}", tried.empty() ? "" : ", ", name, extension);
    }
    throw ContentLoadException("file-not-found", Source->Describe(name), "",
                               fmt::format("there is no such {}; tried {}", type.Noun, tried));
}

EffectOptions AssetCache::GetEffectOptions(const LoadOptions& options) const {
    EffectOptions effectOptions = effectOptions_;
    effectOptions.Strict = options.Strict;
    effectOptions.Limits = options.Limits;
    return effectOptions;
}

void AssetCache::AddReloadable(const FxEffect& effect) {
    const std::lock_guard lock(mutex_);
    reloadable_.push_back(effect);
}

std::vector<FxEffect> AssetCache::GetReloadable() {
    const std::lock_guard lock(mutex_);
    return reloadable_;
}

void AssetCache::ReportHiddenSources(const AssetType& type, const std::string& file, Report& report) {
    const std::size_t dot = std::min(file.rfind('.'), file.size());
    const std::string own = formats::ToLower(file.substr(dot));
    if (own != ".xnb" && own != ".cnb" && own != ".cnj") return;
    const std::optional<std::int64_t> compiled = Source->GetModificationTime(file);
    if (!compiled) return;

    const std::lock_guard lock(finderMutex_);
    for (auto later = std::ranges::find(type.Extensions, own); later != type.Extensions.end(); ++later) {
        const std::optional<std::string> hidden = finder_.Find(file.substr(0, dot) + std::string(*later));
        if (!hidden || *hidden == file || Source->GetModificationTime(*hidden) <= compiled) continue;
        report.Add(Severity::Info, "source-hidden", Source->Describe(*hidden),
                   fmt::format("it is newer than {}, which is found first; convert it again, or remove that file",
                               Source->Describe(file)));
    }
}

}  // namespace maquette::detail
