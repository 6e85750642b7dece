#include "exhibits.hpp"

#include <fmt/core.h>

namespace maquette::modeling::gallery {
namespace {

/// `color` is linear, as "red,green,blue".
std::string Base(std::string_view color, double metallic, double roughness) {
    return fmt::format(
        R"("pbrMetallicRoughness":{{"baseColorFactor":[{},1],"metallicFactor":{},"roughnessFactor":{}}})", color,
        metallic, roughness);
}

/// A member of a material's extensions. `members` is a format for the values.
template <class... Values>
std::string Extension(std::string_view name, fmt::format_string<Values...> members, Values... values) {
    return fmt::format(R"("KHR_materials_{}":{{{}}})", name, fmt::vformat(members, fmt::make_format_args(values...)));
}

std::string Extend(const std::string& base, const std::string& extensions) {
    return fmt::format(R"({},"extensions":{{{}}})", base, extensions);
}

std::string Ior(double ior) { return Extension("ior", R"("ior":{})", ior); }

std::string Transmission(double factor) { return Extension("transmission", R"("transmissionFactor":{})", factor); }

std::string Unlit(std::string_view color) { return Extend(Base(color, 0, 1), Extension("unlit", "")); }

std::string Glowing(double strength) {
    return Extend(Base("0.02,0.02,0.02", 0, 0.3) + R"(,"emissiveFactor":[0.25,0.06,0.01])",
                  Extension("emissive_strength", R"("emissiveStrength":{})", strength));
}

std::string Dielectric(const std::string& extension) { return Extend(Base("0.01,0.03,0.09", 0, 0.2), extension); }

std::string Specular(double factor, std::string_view color) {
    return Dielectric(Extension("specular", R"("specularFactor":{},"specularColorFactor":[{}])", factor, color));
}

std::string Coated(double factor, double roughness) {
    return Extend(Base("0.5,0.02,0.03", 1, 0.55),
                  Extension("clearcoat", R"("clearcoatFactor":{},"clearcoatRoughnessFactor":{})", factor, roughness));
}

std::string Velvet(std::string_view color, double roughness) {
    return Extend(Base("0.07,0.01,0.12", 0, 0.9),
                  Extension("sheen", R"("sheenColorFactor":[{}],"sheenRoughnessFactor":{})", color, roughness));
}

std::string Filmed(int nanometres) {
    return Extend(
        Base("0.4,0.4,0.4", 1, 0.2),
        Extension("iridescence", R"("iridescenceFactor":1,"iridescenceIor":1.8,"iridescenceThicknessMaximum":{})",
                  nanometres));
}

std::string Brushed(double strength, double rotation) {
    return Extend(Base("0.95,0.64,0.54", 1, 0.2),
                  Extension("anisotropy", R"("anisotropyStrength":{},"anisotropyRotation":{})", strength, rotation));
}

std::string ThinGlass(double factor) { return Extend(Base("1,0.62,0.25", 0, 0.05), Transmission(factor)); }

std::string SolidGlass() { return Transmission(1) + "," + Extension("volume", R"("thicknessFactor":0.8)"); }

std::string Frosted(double roughness) { return Extend(Base("1,1,1", 0, roughness), SolidGlass()); }

std::string Tinted(double distance) {
    return Extend(
        Base("1,1,1", 0, 0.03),
        Transmission(1) + "," +
            Extension("volume", R"("thicknessFactor":0.8,"attenuationColor":[0.15,0.7,0.5],"attenuationDistance":{})",
                      distance));
}

std::string Prismatic(double dispersion) {
    return Extend(Base("1,1,1", 0, 0), SolidGlass() + "," + Extension("dispersion", R"("dispersion":{})", dispersion));
}

std::string Tiled(std::string_view transform) {
    return fmt::format(R"("pbrMetallicRoughness":{{"metallicFactor":0,"roughnessFactor":0.4,"baseColorTexture":)"
                       R"({{"index":0,"extensions":{{"KHR_texture_transform":{{{}}}}}}}}})",
                       transform);
}

std::string Glossy(std::string_view diffuse, std::string_view specular, double glossiness) {
    return Extend(
        Base(diffuse, 0, 1 - glossiness),
        Extension("pbrSpecularGlossiness", R"("diffuseFactor":[{},1],"specularFactor":[{}],"glossinessFactor":{})",
                  diffuse, specular, glossiness));
}

Exhibit MakeLights() {
    const std::string plaster = Base("0.5,0.5,0.5", 0, 0.25);
    return {"lights",
            {plaster, plaster, plaster},
            Backdrop::Plain,
            {{R"({"type":"point","color":[1,0.4,0.1],"intensity":130,"range":5})", {-Spacing - 0.9F, 2.2F, 1.7F}},
             {R"({"type":"spot","intensity":900,"spot":{"innerConeAngle":0.17,"outerConeAngle":0.24}})",
              {-1, 6, 3},
              {0, 0.7F, 0}},
             {R"({"type":"directional","color":[0.15,0.4,1],"intensity":12})", {3, 4, 5}}}};
}

}  // namespace

std::vector<Exhibit> MakeExhibits() {
    constexpr std::string_view gold = "1,0.77,0.34";
    return {
        {"metal", {Base(gold, 1, 0.05), Base(gold, 1, 0.3), Base(gold, 1, 0.65)}},
        {"roughness", {Base("0.02,0.3,0.3", 0, 0.05), Base("0.02,0.3,0.3", 0, 0.35), Base("0.02,0.3,0.3", 0, 0.9)}},
        {"unlit", {Base("0.8,0.2,0.04", 0, 0.4), Unlit("0.8,0.2,0.04"), Unlit("0.02,0.35,0.35")}},
        {"emissive-strength", {Glowing(1), Glowing(3), Glowing(8)}},
        {"ior", {Dielectric(Ior(1.1)), Dielectric(Ior(1.5)), Dielectric(Ior(2.4))}},
        {"specular", {Specular(0, "1,1,1"), Specular(1, "1,1,1"), Specular(1, "5,2,0.3")}},
        {"clearcoat", {Coated(0, 0), Coated(1, 0.25), Coated(1, 0.03)}},
        {"sheen", {Velvet("0,0,0", 0), Velvet("1,0.55,0.8", 0.3), Velvet("1,0.55,0.8", 0.7)}},
        {"iridescence", {Filmed(200), Filmed(300), Filmed(400)}},
        {"anisotropy", {Brushed(0, 0), Brushed(0.8, 0), Brushed(0.8, 1.5708)}},
        {"transmission", {ThinGlass(0), ThinGlass(0.6), ThinGlass(1)}, Backdrop::Checks},
        {"rough-transmission", {Frosted(0), Frosted(0.35), Frosted(0.55)}, Backdrop::Checks},
        {"volume", {Tinted(4), Tinted(1), Tinted(0.3)}, Backdrop::Checks},
        {"dispersion", {Prismatic(0), Prismatic(4), Prismatic(10)}, Backdrop::Checks},
        {"texture-transform",
         {Tiled(R"("scale":[7,3])"), Tiled(R"("scale":[14,7],"offset":[0.5,0])"),
          Tiled(R"("scale":[7,7],"rotation":0.7854)")}},
        {"specular-glossiness",
         {Glossy("0.5,0.04,0.03", "0.04,0.04,0.04", 0.9), Glossy("0.02,0.1,0.3", "0.1,0.35,0.25", 0.7),
          Glossy("0,0,0", "0.95,0.93,0.88", 0.6)}},
        MakeLights(),
    };
}

}  // namespace maquette::modeling::gallery
