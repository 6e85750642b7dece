#include "formats/cnj/sidecars.hpp"

#include <optional>

#include "formats/detect_format.hpp"

namespace maquette::formats::cnj {

Sidecars::Sidecars(LoadContext& context, PathOrigin origin)
    : context_(&context),
      finder_(context.GetSource()),
      origin_(origin == PathOrigin::Document ? context.GetName() : "") {}

Bytes Sidecars::Read(std::string_view path, const Place& place) {
    Bytes data;
    try {
        const std::string name = Find(path, place);
        auto file = files_.find(name);
        if (file == files_.end()) file = files_.emplace(name, context_->ReadFile(name)).first;
        data = file->second;
    } catch (const ContentLoadException& failure) {
        context_->Fail(failure.GetCode(), place, "cannot read {}, from {}: {}", Quote(path),
                       origin_.empty() ? "the content root" : "the document's folder", failure.GetCause());
    }
    if (data.empty()) context_->Fail("file-empty", place, "{} is empty", Quote(path));
    RefuseFailedDownload(*context_, data, path, place);
    return data;
}

std::string Sidecars::Find(std::string_view path, const Place& place) {
    std::string name = ResolveReference(origin_, path);
    if (context_->GetSource().Exists(name)) return name;
    if (std::optional<std::string> found = finder_.Find(name)) return *found;

    // A converter's output has bare names, and is often moved into a subfolder whole. The first file decides for all.
    if (!origin_.empty() || !files_.empty()) return name;
    const std::optional<std::string> beside = finder_.Find(ResolveReference(context_->GetName(), path));
    if (!beside) return name;
    origin_ = context_->GetName();
    context_->Inform("paths-from-document", place,
                     "{} is beside the document, not at the content root, so all paths start there", Quote(path));
    return *beside;
}

}  // namespace maquette::formats::cnj
