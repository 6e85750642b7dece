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

}  // namespace

AssetCache::AssetCache(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, LoadOptions options)
    : Device(DeviceState::Borrow(device)),
      Source(std::move(source)),
      Options(std::move(options)),
      finder_(RequireSource(Source)) {}

std::any AssetCache::Load(const AssetType& type, std::string_view name) {
    if (name.empty()) throw ContentLoadException("file-not-found", "", "", "the asset's name is empty");
    Key key(&type, ResolveReference("", name));
    std::unique_lock lock(mutex_);
    if (const auto known = byName_.find(key); known != byName_.end()) return known->second->Asset;
    lock.unlock();

    const std::string file = FindFile(type, key.second);
    lock.lock();
    Entry& entry = byFile_[{&type, file}];
    lock.unlock();
    {
        const std::lock_guard loading(entry.Mutex);
        if (!entry.Asset.has_value()) entry.Asset = type.Load(*this, file);
    }
    lock.lock();
    return byName_.try_emplace(std::move(key), &entry).first->second->Asset;
}

std::string AssetCache::FindFile(const AssetType& type, const std::string& name) {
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
