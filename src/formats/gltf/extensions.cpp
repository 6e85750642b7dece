#include "formats/gltf/extensions.hpp"

#include <charconv>
#include <optional>
#include <string>
#include <utility>

namespace maquette::formats::gltf {
namespace {

constexpr Extension Extensions[] = {
    {"EXT_mesh_gpu_instancing", Support::Drawn},
    {"EXT_meshopt_compression", Support::Drawn},
    {"EXT_texture_webp", Support::Drawn},
    {"KHR_animation_pointer", Support::Drawn},
    {"KHR_draco_mesh_compression", Support::Drawn},
    {"KHR_lights_punctual", Support::Drawn},
    {"KHR_materials_anisotropy", Support::Drawn},
    {"KHR_materials_clearcoat", Support::Drawn},
    {"KHR_materials_dispersion", Support::Drawn},
    {"KHR_materials_emissive_strength", Support::Drawn},
    {"KHR_materials_ior", Support::Drawn},
    {"KHR_materials_iridescence", Support::Drawn},
    {"KHR_materials_pbrSpecularGlossiness", Support::Drawn},
    {"KHR_materials_sheen", Support::Drawn},
    {"KHR_materials_specular", Support::Drawn},
    {"KHR_materials_transmission", Support::Drawn},
    {"KHR_materials_unlit", Support::Drawn},
    {"KHR_materials_variants", Support::Drawn},
    {"KHR_materials_volume", Support::Drawn},
    {"KHR_mesh_quantization", Support::Drawn},
    {"KHR_node_visibility", Support::Drawn},
    {"KHR_texture_basisu", Support::Unsupported, "textures use their fallback image, else a neutral stand-in"},
    {"KHR_texture_transform", Support::Drawn},
};

Extension FindExtension(std::string_view name) {
    for (const Extension& extension : Extensions) {
        if (extension.Name == name) return extension;
    }
    return {name, Support::Unsupported, "its data is ignored"};
}

/// The major and minor numbers of "2.0", or of "2".
std::optional<std::pair<unsigned, unsigned>> ParseVersion(std::string_view text) {
    std::pair<unsigned, unsigned> version;
    const char* end = text.data() + text.size();
    const auto major = std::from_chars(text.data(), end, version.first);
    if (major.ec != std::errc()) return std::nullopt;
    if (major.ptr == end) return version;
    if (*major.ptr != '.' || std::from_chars(major.ptr + 1, end, version.second).ec != std::errc()) return std::nullopt;
    return version;
}

void CheckVersion(const LoadContext& context, const Header& header) {
    if (!header.HasAsset) context.Fail("not-a-model", {}, "this is JSON, but not glTF: it has no \"asset\"");
    if (header.Version.empty()) context.Fail("property-missing", {"asset"}, "it has no \"version\"");

    const auto version = ParseVersion(header.Version);
    if (!version || version->first != 2) {
        context.Fail("version-unsupported", {"asset.version"}, "this is glTF {}; export or convert it to glTF 2.0",
                     version ? fmt::format("{}.{}", version->first, version->second) : Quote(header.Version));
    }
    if (header.MinVersion.empty()) return;
    if (const auto least = ParseVersion(header.MinVersion); !least || *least > std::pair(2U, 0U)) {
        context.Fail("version-unsupported", {"asset.minVersion"},
                     "the file needs a reader of glTF {}, and Maquette reads 2.0", Quote(header.MinVersion));
    }
}

}  // namespace

std::span<const Extension> GetExtensions() { return Extensions; }

void CheckHeader(LoadContext& context, const Header& header) {
    CheckVersion(context, header);

    std::string missing;
    for (const std::string& name : header.ExtensionsRequired) {
        if (FindExtension(name).Support == Support::Drawn) continue;
        missing += (missing.empty() ? "" : " and ") + Quote(name);
    }
    if (!missing.empty()) {
        context.Fail("extension-required", {"extensionsRequired"},
                     "the file requires {}, which Maquette does not support; export it without that", missing);
    }

    for (std::size_t i = 0; i < header.ExtensionsUsed.size(); ++i) {
        const Extension extension = FindExtension(header.ExtensionsUsed[i]);
        if (extension.Support == Support::Drawn) continue;
        context.Warn("extension-unsupported", At("extensionsUsed", i), "{} is {}: {}", Quote(extension.Name),
                     extension.Support == Support::Approximated ? "approximated" : "not supported", extension.Loss);
    }
}

}  // namespace maquette::formats::gltf
