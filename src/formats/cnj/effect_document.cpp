#include "formats/cnj/effect_document.hpp"

#include <algorithm>
#include <array>

#include "formats/cnj/envelope.hpp"
#include "formats/cnj/vocabulary.hpp"

namespace maquette::formats::cnj {
namespace {

CompareFunction ParseCompareFunction(JsonValue& json) {
    const std::string_view name = json.GetString();
    const auto* found = std::find(CompareWords.begin(), CompareWords.end(), name);
    if (found == CompareWords.end())
        json.GetContext().Fail("property-invalid", {json.GetPath()}, "{} is not a CompareFunction", Quote(name));
    return static_cast<CompareFunction>(found - CompareWords.begin());
}

int ParseWeightsPerVertex(JsonValue& json) {
    const int count = json.GetInteger();
    if (count != 1 && count != 2 && count != 4) {
        json.GetContext().Fail("property-invalid", {json.GetPath()}, "it should be 1, 2 or 4, but is {}", count);
    }
    return count;
}

void ParseStockMember(Key key, JsonValue& value, StockMaterial& stock) {
    if (key == "diffuseColor") return ReadVector(value, stock.DiffuseColor);
    if (key == "emissiveColor") return ReadVector(value, stock.EmissiveColor);
    if (key == "specularColor") return ReadVector(value, stock.SpecularColor);
    if (key == "specularPower") return Set(stock.SpecularPower, value.GetFloat());
    if (key == "alpha") return Set(stock.Alpha, value.GetFloat());
    if (key == "vertexColorEnabled") return Set(stock.VertexColorEnabled, value.GetBool());
    if (key == "alphaFunction") return Set(stock.AlphaFunction, ParseCompareFunction(value));
    if (key == "referenceAlpha") return Set(stock.ReferenceAlpha, value.GetInteger());
    if (key == "environmentMapAmount") return Set(stock.EnvironmentMapAmount, value.GetFloat());
    if (key == "environmentMapSpecular") return ReadVector(value, stock.EnvironmentMapSpecular);
    if (key == "fresnelFactor") return Set(stock.FresnelFactor, value.GetFloat());
    if (key == "weightsPerVertex") return Set(stock.WeightsPerVertex, ParseWeightsPerVertex(value));
    value.Skip();
}

}  // namespace

std::optional<EffectDocument> ReadEffectDocument(LoadContext& context, const Bytes& file) {
    EffectDocument effect;
    std::string secondLayer;
    std::string cube;
    const Envelope envelope =
        VisitDocument(context, file, {EffectDocumentTypes, 1, "property-invalid"}, [&](Key key, JsonValue& value) {
            if (key == "texture") return Set(effect.Texture, value.GetString());
            if (key == "texture2") return Set(secondLayer, value.GetString());
            if (key == "environmentMap") return Set(cube, value.GetString());
            ParseStockMember(key, value, effect.Stock);
        });
    const auto* type = std::find(EffectDocumentTypes.begin(), EffectDocumentTypes.end(), envelope.Type);
    if (type == EffectDocumentTypes.begin()) return std::nullopt;
    effect.Stock.Kind = static_cast<StockEffectKind>(type - EffectDocumentTypes.begin() - 1);
    if (effect.Stock.Kind == StockEffectKind::DualTexture) effect.SecondTexture = secondLayer;
    if (effect.Stock.Kind == StockEffectKind::EnvironmentMap) effect.SecondTexture = cube;
    return effect;
}

}  // namespace maquette::formats::cnj
