#include "fx/runtime/effect_file.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "formats/text.hpp"

namespace maquette::fx {
namespace {

std::size_t Fingerprint(const Bytes& contents) { return std::hash<std::string_view>()(formats::AsText(contents)); }

std::optional<std::size_t> Fingerprint(const FileSource& source, const std::string& name, const Limits& limits) {
    try {
        return source.Exists(name) ? std::optional(Fingerprint(source.Read(name, limits))) : std::nullopt;
    } catch (const ContentLoadException&) {
        return std::nullopt;
    }
}

}  // namespace

/// Notes what a compilation reads, and what it looks for in vain: a file that appears there may change the result.
class EffectFile::Watcher final : public FileSource {
public:
    explicit Watcher(EffectFile& file) : file_(file) {}

    bool Exists(std::string_view name) const override {
        if (file_.source_->Exists(name)) return true;
        Note(name, std::nullopt);
        return false;
    }

    Bytes Read(std::string_view name, const Limits& limits) const override {
        Note(name, std::nullopt);
        Bytes contents = file_.source_->Read(name, limits);
        Note(name, Fingerprint(contents));
        return contents;
    }

    std::vector<std::string> List(std::string_view folder) const override { return file_.source_->List(folder); }
    std::string Describe(std::string_view name) const override { return file_.source_->Describe(name); }

private:
    void Note(std::string_view name, std::optional<std::size_t> fingerprint) const {
        file_.fingerprints_[std::string(name)] = fingerprint;
    }

    EffectFile& file_;
};

EffectFile::EffectFile(std::shared_ptr<const FileSource> source, std::string_view name, EffectOptions options)
    : Name(ResolveReference("", name)), source_(std::move(source)), options_(std::move(options)) {}

std::shared_ptr<const EffectModule> EffectFile::Compile(const GraphicsDevice& device) {
    const std::lock_guard lock(fingerprintsMutex_);
    fingerprints_.clear();
    return std::make_shared<const EffectModule>(CompileEffect(Watcher(*this), Name, options_),
                                                RenderStateManager(device), options_.Strict);
}

bool EffectFile::HasChanged() const {
    const std::lock_guard lock(fingerprintsMutex_);
    return std::ranges::any_of(fingerprints_, [this](const auto& file) {
        return Fingerprint(*source_, file.first, options_.Limits) != file.second;
    });
}

}  // namespace maquette::fx
