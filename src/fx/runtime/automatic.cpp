#include "fx/runtime/automatic.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "effects/map_names.hpp"
#include "formats/text.hpp"
#include "fx/runtime/parameter_layout.hpp"

namespace maquette::fx {
namespace {

enum class ValueForm : std::uint8_t { Other, Scalar, Pair, Color, Matrix, Matrices, Texture };

struct ValueSpelling {
    AutomaticKind Kind;
    ValueForm Form;
    std::array<std::string_view, 6> Words;  ///< The usual one first.
};

constexpr std::array<ValueSpelling, 16> ValueSpellings = {{
    {AutomaticKind::InstanceTransforms, ValueForm::Matrices, {"InstanceTransforms"}},
    {AutomaticKind::Bones, ValueForm::Matrices, {"Bones", "BoneTransforms", "BoneMatrices", "MatrixPalette"}},
    {AutomaticKind::CameraPosition,
     ValueForm::Color,
     {"CameraPosition", "CameraPos", "EyePosition", "EyePos", "WorldCameraPosition"}},
    {AutomaticKind::Time, ValueForm::Scalar, {"Time"}},
    {AutomaticKind::ViewportSize, ValueForm::Pair, {"ViewportSize", "ViewportPixelSize"}},
    {AutomaticKind::VertexCount, ValueForm::Scalar, {"VertexCount"}},
    {AutomaticKind::DiffuseColor, ValueForm::Color, {"DiffuseColor", "Diffuse", "MaterialDiffuse"}},
    {AutomaticKind::EmissiveColor, ValueForm::Color, {"EmissiveColor", "Emissive", "MaterialEmissive"}},
    {AutomaticKind::SpecularColor, ValueForm::Color, {"SpecularColor", "Specular", "MaterialSpecular"}},
    {AutomaticKind::SpecularPower, ValueForm::Scalar, {"SpecularPower", "MaterialPower"}},
    {AutomaticKind::Alpha, ValueForm::Scalar, {"Alpha", "Opacity"}},
    {AutomaticKind::AlphaCutoff, ValueForm::Scalar, {"AlphaCutoff"}},
    {AutomaticKind::BaseColor, ValueForm::Color, {"BaseColor"}},
    {AutomaticKind::Metallic, ValueForm::Scalar, {"Metallic"}},
    {AutomaticKind::Roughness, ValueForm::Scalar, {"Roughness"}},
    {AutomaticKind::Tint, ValueForm::Color, {"Tint"}},
}};

ValueForm GetForm(const Parameter& parameter) {
    const bool isFloats = parameter.Type == EffectParameterType::Single;
    const bool isMatrix = isFloats && parameter.Rows >= 3 && parameter.Columns >= 3;
    if (parameter.ElementCount > 0) return isMatrix ? ValueForm::Matrices : ValueForm::Other;
    if (isMatrix) return ValueForm::Matrix;
    if (IsTexture(parameter)) return ValueForm::Texture;
    if (parameter.Rows != 1) return ValueForm::Other;
    if (parameter.Columns == 1) return ValueForm::Scalar;
    if (parameter.Columns == 2) return ValueForm::Pair;
    return isFloats ? ValueForm::Color : ValueForm::Other;
}

/// Spellings are compared in lower case and without underscores.
std::string Simplify(std::string_view word) {
    std::string simple = formats::ToLower(word);
    std::erase(simple, '_');
    return simple;
}

/// Removes the first of `prefixes` that `word` starts with, and tells whether there was one.
bool TakePrefix(std::string_view& word, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (!word.starts_with(prefix)) continue;
        word.remove_prefix(prefix.size());
        return true;
    }
    return false;
}

Automatic ParseTransform(std::string_view word) {
    Automatic transform{.Kind = AutomaticKind::Transform};
    auto& [world, view, projection] = transform.Factors;
    transform.Inverse = TakePrefix(word, {"inverse", "inv"});
    transform.Transpose = TakePrefix(word, {"transpose"});
    world = TakePrefix(word, {"world"});
    view = TakePrefix(word, {"view"});
    projection = TakePrefix(word, {"projection", "proj"});
    if (!world && !view && !projection) {
        world = TakePrefix(word, {"w"});
        view = TakePrefix(word, {"v"});
        projection = TakePrefix(word, {"p"});
        // One letter could mean anything.
        if (!view || !(world || projection)) return {};
    }
    if (world && projection && !view) return {};
    if (!transform.Inverse) transform.Inverse = TakePrefix(word, {"inverse", "inv", "i"});
    if (!transform.Transpose && word != "transform") transform.Transpose = TakePrefix(word, {"transpose", "t"});
    return word.empty() || word == "matrix" || word == "transform" ? transform : Automatic();
}

std::string_view GetMapName(std::size_t map) {
    if (map == 0) return "Texture";
    if (map == SecondMap) return "Texture2";
    return map == ReflectedMap ? "EnvironmentMap" : detail::MapNames[map];
}

Automatic ParseMap(std::string_view word, AutomaticKind kind) {
    if (word == "texture" || word == "texture2") return {.Kind = kind, .Map = word == "texture" ? 0 : SecondMap};
    for (const std::string_view suffix : {"map", "texture"}) {
        if (word.ends_with(suffix)) word.remove_suffix(suffix.size());
    }
    if (word == "basecolor" || word == "diffuse" || word == "albedo" || word == "talbedo") return {.Kind = kind};
    for (std::size_t map = 1; map <= ReflectedMap; ++map) {
        if (Simplify(GetMapName(map)) == std::string(word) + "map") return {.Kind = kind, .Map = map};
    }
    return {};
}

Automatic ParseAutomatic(std::string_view spelling, ValueForm form) {
    const std::string word = Simplify(spelling);
    if (word.empty()) return {};
    if (form == ValueForm::Matrix) return ParseTransform(word);
    if (form == ValueForm::Texture) return ParseMap(word, AutomaticKind::Map);
    if (form == ValueForm::Scalar && word == "textureenabled") return {.Kind = AutomaticKind::HasMap};
    if (form == ValueForm::Scalar && word.starts_with("has")) return ParseMap(word.substr(3), AutomaticKind::HasMap);
    const auto matches = [&word](std::string_view known) { return Simplify(known) == word; };
    for (const ValueSpelling& value : ValueSpellings) {
        if (value.Form == form && std::ranges::any_of(value.Words, matches)) return {.Kind = value.Kind};
    }
    return {};
}

/// FX Composer gives a light the semantics of a camera and a material, and tells them apart by an annotation.
bool BelongsToLight(const Annotation& annotation) {
    const std::string name = Simplify(annotation.Name);
    if ((name != "object" && name != "frustum") || annotation.Value.GetKind() != TagKind::String) return false;
    return Simplify(annotation.Value.GetString()).find("light") != std::string::npos;
}

}  // namespace

Automatic FindAutomatic(const Parameter& parameter) {
    if (std::ranges::any_of(parameter.Annotations, BelongsToLight)) return {};
    const ValueForm form = GetForm(parameter);
    const Automatic bySemantic = ParseAutomatic(parameter.Semantic, form);
    return bySemantic.Kind != AutomaticKind::None ? bySemantic : ParseAutomatic(parameter.Name, form);
}

std::string GetName(const Automatic& automatic) {
    if (automatic.Kind == AutomaticKind::Map) return std::string(GetMapName(automatic.Map));
    if (automatic.Kind == AutomaticKind::HasMap) return "Has" + std::string(GetMapName(automatic.Map));
    for (const ValueSpelling& value : ValueSpellings) {
        if (value.Kind == automatic.Kind) return std::string(value.Words[0]);
    }
    std::string name;
    if (automatic.Factors[0]) name += "World";
    if (automatic.Factors[1]) name += "View";
    if (automatic.Factors[2]) name += "Projection";
    if (automatic.Inverse) name += "Inverse";
    if (automatic.Transpose) name += "Transpose";
    return name;
}

}  // namespace maquette::fx
