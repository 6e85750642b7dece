#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "core/file_finder.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats {

/// What is put after a texture's asset name to find its file, in order.
inline constexpr std::array<std::string_view, 10> TextureExtensions = {".xnb",  ".cnb",  "",     ".png", ".jpg",
                                                                       ".jpeg", ".webp", ".dds", ".tga", ".bmp"};

/// Turns the names of texture assets into a model's images.
class TextureReferences {
public:
    /// Borrows both.
    TextureReferences(LoadContext& context, ModelData& model)
        : context_(&context), model_(&model), finder_(context.GetSource()) {}

    /// The index in ModelData::Images of the texture that the file `from` calls `reference`. With an empty `from` the
    /// reference starts at the content root. Its extension is optional, and its case need not match. A file is read
    /// once, and not decoded. One that is missing or outside the root gives an image with no bytes, and a warning.
    int Add(std::string_view from, std::string_view reference, const Place& place);

private:
    int AddFile(const std::string& asset, const Place& place);
    int AddUnread(const std::string& name, std::string_view code, std::string_view cause, const Place& place);
    int Append(ImageData image, const Place& place);

    LoadContext* context_;
    ModelData* model_;
    FileFinder finder_;
    std::map<std::string, int> byAsset_;
    std::map<std::string, int> byFile_;
    std::map<std::string, int> unread_;
};

}  // namespace maquette::formats
