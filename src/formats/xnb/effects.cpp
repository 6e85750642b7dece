#include "formats/xnb/effects.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "formats/text.hpp"
#include "formats/xnb/object_reader.hpp"

namespace maquette::formats::xnb {
namespace {

int ReadMapImage(ObjectReader& reader) {
    const TagValue image = reader.ReadTextureReference();
    return image.IsNull() ? -1 : image.GetImage();
}

/// Every stock effect starts with its texture.
StockMaterial& BeginStock(ObjectReader& reader, StockEffectKind kind, MaterialData& material) {
    material.GetMap(PbrMap::BaseColor).Image = ReadMapImage(reader);
    return material.Stock.emplace(StockMaterial{.Kind = kind});
}

void ReadLitColors(ObjectReader& reader, StockMaterial& stock) {
    stock.DiffuseColor = reader.ReadVector3();
    stock.EmissiveColor = reader.ReadVector3();
    stock.SpecularColor = reader.ReadVector3();
    stock.SpecularPower = reader.ReadSingle();
    stock.Alpha = reader.ReadSingle();
}

void ReadUnlitColors(ObjectReader& reader, StockMaterial& stock) {
    stock.DiffuseColor = reader.ReadVector3();
    stock.Alpha = reader.ReadSingle();
    stock.VertexColorEnabled = reader.ReadBoolean();
}

bool ContainsAny(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [name](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

/// How likely a texture parameter is to hold the surface's colour, from 0 for not at all. `name` is in lower case.
int RateAsDiffuseMap(std::string_view name) {
    if (ContainsAny(name, {"norm", "bump", "spec", "gloss", "env", "cube", "reflect", "sky", "light", "shadow",
                           "height", "detail", "emis", "glow", "mask", "noise", "occlusion", "bone", "anim"})) {
        return 0;
    }
    if (ContainsAny(name, {"diffuse", "albedo", "color", "colour"})) return 3;
    return name == "texture" || ContainsAny(name, {"base", "main"}) ? 2 : 1;
}

/// Takes the number or colour that a parameter's name suggests. Values of another type, or out of range, say nothing.
void GuessFactor(std::string_view name, const TagValue& value, StockMaterial& stock) {
    if (name.find("light") != std::string_view::npos) return;
    if (value.GetKind() == TagKind::Number) {
        const double number = value.GetNumber();
        if (ContainsAny(name, {"specularpower", "shininess"}) && number >= 1 && number <= 1e4) {
            stock.SpecularPower = static_cast<float>(number);
        } else if ((name == "alpha" || name == "opacity") && number > 0 && number <= 1) {
            stock.Alpha = static_cast<float>(number);
        }
        return;
    }
    if (value.GetKind() != TagKind::Vector3 && value.GetKind() != TagKind::Vector4) return;
    const Vector4 four = value.GetKind() == TagKind::Vector3 ? Vector4(value.GetVector3(), 1) : value.GetVector4();
    const Vector3 color(four.X, four.Y, four.Z);
    if (!std::isfinite(color.Length())) return;
    if (ContainsAny(name, {"emissive"})) {
        stock.EmissiveColor = color;
    } else if (ContainsAny(name, {"specular"})) {
        stock.SpecularColor = color;
    } else if (ContainsAny(name, {"diffuse", "albedo", "basecolor", "materialcolor"}) || name == "color") {
        stock.DiffuseColor = color;
    }
}

MaterialData MakeStandIn(std::string effect, const TagValue& parameters) {
    MaterialData material{.CustomEffect = std::move(effect), .Tags = parameters};
    StockMaterial& stock = material.Stock.emplace(StockMaterial{.SpecularColor = {}});
    int bestRating = 0;
    for (const Tag& parameter : parameters.GetTags()) {
        const std::string name = ToLower(parameter.Name);
        if (parameter.Value.GetKind() != TagKind::Image) {
            GuessFactor(name, parameter.Value, stock);
        } else if (const int rating = RateAsDiffuseMap(name); rating > bestRating) {
            bestRating = rating;
            material.GetMap(PbrMap::BaseColor).Image = parameter.Value.GetImage();
        }
    }
    // Exporters write black where a texture gives the colour, and the game's effect may never have read it.
    if (bestRating > 0 && stock.DiffuseColor == Vector3::Zero) stock.DiffuseColor = Vector3::One;
    return material;
}

}  // namespace

MaterialData ReadBasicEffect(ObjectReader& reader) {
    MaterialData material;
    StockMaterial& stock = BeginStock(reader, StockEffectKind::Basic, material);
    ReadLitColors(reader, stock);
    stock.VertexColorEnabled = reader.ReadBoolean();
    return material;
}

MaterialData ReadSkinnedEffect(ObjectReader& reader) {
    MaterialData material;
    StockMaterial& stock = BeginStock(reader, StockEffectKind::Skinned, material);
    stock.WeightsPerVertex = reader.ReadInt32();
    ReadLitColors(reader, stock);
    return material;
}

MaterialData ReadDualTextureEffect(ObjectReader& reader) {
    MaterialData material;
    StockMaterial& stock = BeginStock(reader, StockEffectKind::DualTexture, material);
    stock.SecondMap = {.Image = ReadMapImage(reader), .TextureCoordinate = 1};
    ReadUnlitColors(reader, stock);
    return material;
}

MaterialData ReadAlphaTestEffect(ObjectReader& reader) {
    MaterialData material;
    StockMaterial& stock = BeginStock(reader, StockEffectKind::AlphaTest, material);
    const std::uint32_t function = reader.ReadUInt32();
    if (function > static_cast<unsigned>(CompareFunction::NotEqual)) {
        reader.GetInput().Fail("xnb-invalid", "an AlphaTestEffect has the unknown comparison {}", function);
    }
    stock.AlphaFunction = static_cast<CompareFunction>(function);
    stock.ReferenceAlpha = reader.ReadInt32();
    ReadUnlitColors(reader, stock);
    return material;
}

MaterialData ReadEnvironmentMapEffect(ObjectReader& reader) {
    MaterialData material;
    StockMaterial& stock = BeginStock(reader, StockEffectKind::EnvironmentMap, material);
    stock.SecondMap.Image = ReadMapImage(reader);
    stock.EnvironmentMapAmount = reader.ReadSingle();
    stock.EnvironmentMapSpecular = reader.ReadVector3();
    stock.FresnelFactor = reader.ReadSingle();
    stock.DiffuseColor = reader.ReadVector3();
    stock.EmissiveColor = reader.ReadVector3();
    stock.Alpha = reader.ReadSingle();
    return material;
}

MaterialData ReadEffectMaterial(ObjectReader& reader) {
    const std::string_view reference = reader.GetInput().ReadString();
    // An effect outside the root keeps just its own name, under which its source may still be supplied.
    const std::string_view ownName = reference.substr(reference.find_last_of("/\\:") + 1);
    std::string effect =
        ownName.empty() ? reader.GetContext().GetName() : reader.Resolve(reference).value_or(std::string(ownName));
    const TagValue parameters = reader.ReadEffectParameters();
    if (!parameters.IsNull() && parameters.GetKind() != TagKind::Dictionary) {
        reader.GetInput().Fail("xnb-invalid", "an effect's parameters are {}", ToString(parameters.GetKind()));
    }
    return MakeStandIn(std::move(effect), parameters);
}

MaterialData ReadCompiledEffect(ObjectReader& reader) {
    reader.GetInput().Skip(reader.ReadUInt32());
    return MakeStandIn(reader.GetContext().GetName(), {});
}

}  // namespace maquette::formats::xnb
