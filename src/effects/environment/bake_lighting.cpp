// bake_lighting OUTPUT: writes the C++ source that defines what baked_lighting.hpp declares.

#include "effects/environment/bake_lighting.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <numbers>
#include <string>
#include <vector>

#include "maquette/core/file_output.hpp"

namespace maquette::baking {
namespace {

EnvironmentMaps MakeStudio() {
    constexpr int width = 512;
    constexpr int height = 256;
    std::vector<Vector3> pixels;
    for (int y = 0; y < height; ++y) {
        const float down = std::numbers::pi_v<float> * (static_cast<float>(y) + 0.5F) / height;
        for (int x = 0; x < width; ++x) {
            const float around = std::numbers::pi_v<float> * (2 * (static_cast<float>(x) + 0.5F) / width - 1);
            pixels.push_back(
                GetStudioLight({std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)}));
        }
    }
    return GetMaps(FilterEnvironment(width, height, pixels, {.CubeSize = 128, .Executor = Executor::Serial()}));
}

/// Appends the map's texels to `source` as an array, and returns an expression for the map.
std::string Embed(const char* name, const EnvironmentMap& map, std::string& source) {
    source += fmt::format("constexpr std::uint16_t {}[] = {{", name);
    for (std::size_t index = 0; index < map.Texels.size(); ++index) {
        if (index % 16 == 0) source += '\n';
        source += std::to_string(map.Texels[index]);
        source += ',';
    }
    source += "};\n";
    return fmt::format("{{{}, {}, {}, {}, {{nullptr, {}}}}}", map.Width, map.Height, map.Faces, map.Levels, name);
}

std::string MakeSource() {
    std::string source = "#include \"effects/environment/baked_lighting.hpp\"\nnamespace maquette::detail {\n";
    const EnvironmentMaps studio = MakeStudio();
    const std::string panorama = Embed("StudioPanorama", studio.Panorama, source);
    const std::string diffuse = Embed("StudioDiffuse", studio.Diffuse, source);
    const std::string specular = Embed("StudioSpecular", studio.Specular, source);
    const std::string sheen = Embed("StudioSheen", studio.Sheen, source);
    const std::string table = Embed("AlbedoTable", MakeAlbedoTable(), source);
    source += fmt::format("EnvironmentMaps GetBakedStudio() {{ return {{{}, {}, {}, {}, {}}}; }}\n", studio.Scale,
                          panorama, diffuse, specular, sheen);
    source += fmt::format("EnvironmentMap GetBakedAlbedoTable() {{ return {}; }}\n}}\n", table);
    return source;
}

}  // namespace
}  // namespace maquette::baking

int main(int count, char** arguments) try {
    if (count != 2) throw maquette::ArgumentException("Give the name of the source file to write.");
    const std::string source = maquette::baking::MakeSource();
    maquette::WriteFileAtomically(arguments[1], std::as_bytes(std::span(source)));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
