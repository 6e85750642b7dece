#include "formats/detect_json_format.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "formats/text.hpp"

namespace maquette::formats {
namespace {

constexpr std::array<std::string_view, 6> GltfOnlyKeys{"asset",       "accessors", "buffers",
                                                       "bufferViews", "images",    "nodes"};

/// The position of the quote that ends the string which opens at `start`, or the text's size.
std::size_t FindClosingQuote(std::string_view text, std::size_t start) {
    for (std::size_t at = text.find('"', start + 1); at != std::string_view::npos; at = text.find('"', at + 1)) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0) return at;
    }
    return text.size();
}

}  // namespace

ModelFormat DetectJsonFormat(std::string_view object) {
    bool hasMeshes = false;
    bool hasType = false;
    bool hasPartsOrSkeleton = false;
    std::ptrdiff_t depth = 0;
    for (std::size_t at = 0; at < object.size(); ++at) {
        const char c = object[at];
        if (c == '{' || c == '[') ++depth;
        if (c == '}' || c == ']') --depth;
        if (c != '"') continue;
        const std::size_t start = at;
        at = FindClosingQuote(object, start);
        if (depth != 1 || at == object.size()) continue;

        const std::string_view rest = TrimStart(object.substr(at + 1));
        if (!rest.starts_with(':')) continue;
        const std::string_view key = object.substr(start + 1, at - start - 1);
        const std::string_view value = TrimStart(rest.substr(1));
        if (key == "cnjVersion") return ModelFormat::Cnj;
        const bool isContainer = value.starts_with('{') || value.starts_with('[');
        if (isContainer && std::find(GltfOnlyKeys.begin(), GltfOnlyKeys.end(), key) != GltfOnlyKeys.end()) {
            return ModelFormat::Gltf;
        }
        hasMeshes |= key == "meshes";
        hasType |= key == "type";
        hasPartsOrSkeleton |= key == "parts" || key == "skeleton";
    }
    if (hasMeshes) return hasType ? ModelFormat::Cnj : ModelFormat::Gltf;
    return hasPartsOrSkeleton ? ModelFormat::SkinnedModel : ModelFormat::Gltf;
}

}  // namespace maquette::formats
