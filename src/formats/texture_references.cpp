#include "formats/texture_references.hpp"

#include <optional>
#include <utility>

#include "formats/detect_format.hpp"
#include "formats/out_of_memory.hpp"

namespace maquette::formats {

int TextureReferences::Add(std::string_view from, std::string_view reference, const Place& place) {
    std::string asset;
    try {
        asset = ResolveReference(from, reference);
    } catch (const ContentLoadException& failure) {
        return AddUnread(std::string(reference), "image-outside-root", failure.GetCause(), place);
    }
    if (const auto known = byAsset_.find(asset); known != byAsset_.end()) return known->second;
    const int image = AddFile(asset, place);
    byAsset_.emplace(std::move(asset), image);
    return image;
}

int TextureReferences::AddFile(const std::string& asset, const Place& place) {
    const FileSource& source = context_->GetSource();
    const std::optional<std::string> file = finder_.FindFirst(asset, TextureExtensions);
    if (!file) {
        return AddUnread(asset, "image-missing",
                         "the content root has no such file, with or without .xnb, .cnb or an image's extension; "
                         "put it there",
                         place);
    }
    if (const auto known = byFile_.find(*file); known != byFile_.end()) return known->second;

    Bytes encoded;
    try {
        encoded = context_->ReadFile(*file);
    } catch (const ContentLoadException& failure) {
        if (IsExhaustion(failure)) throw;
        return AddUnread(*file, failure.GetCode() == "outside-root" ? "image-outside-root" : "image-missing",
                         failure.GetCause(), place);
    }
    if (encoded.empty()) return AddUnread(*file, "image-missing", "the file is empty; copy it again", place);
    if (IsGitLfsPointer(encoded)) {
        return AddUnread(*file, "image-missing", "it is a Git LFS pointer; run `git lfs pull` to fetch it", place);
    }
    const int image = Append({source.Describe(*file), std::move(encoded), *file}, place);
    byFile_.emplace(*file, image);
    return image;
}

int TextureReferences::AddUnread(const std::string& name, std::string_view code, std::string_view cause,
                                 const Place& place) {
    if (const auto known = unread_.find(name); known != unread_.end()) return known->second;
    context_->Warn(code, place, "cannot read the texture {}: {}; a neutral stand-in is used", Quote(name), cause);
    const int image = Append({name}, place);
    unread_.emplace(name, image);
    return image;
}

int TextureReferences::Append(ImageData image, const Place& place) {
    context_->CheckCount(model_->Images.size() + 1, place);
    model_->Images.push_back(std::move(image));
    return static_cast<int>(model_->Images.size() - 1);
}

}  // namespace maquette::formats
