#include "formats/cnj/mesh_entry.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "formats/cnj/envelope.hpp"
#include "formats/cnj/vocabulary.hpp"

namespace maquette::formats::cnj {
namespace {

/// The number of words, if it is none of them.
std::size_t FindWord(std::span<const Key> words, Key word) {
    return static_cast<std::size_t>(std::find(words.begin(), words.end(), word) - words.begin());
}

template <class Enum>
void ParseWord(JsonValue& json, std::span<const Key> words, Enum& choice, std::string_view code) {
    const std::string_view word = json.GetString();
    if (const std::size_t index = FindWord(words, word); index < words.size()) {
        choice = static_cast<Enum>(index);
    } else if (!word.empty()) {
        json.GetContext().Warn(code, {json.GetPath()}, "{} is unknown; it was read as {}", Quote(word),
                               words[static_cast<std::size_t>(choice)]);
    }
}

void ParseEffectName(JsonValue& json, MaterialDescription& material) {
    const std::string_view name = json.GetString();
    material.Effect = name.empty() ? EffectKind::Basic : static_cast<EffectKind>(FindWord(BuiltInEffects, name));
    material.EffectAsset = material.Effect == EffectKind::Asset ? name : "";
}

void ParseUvSets(JsonValue& json, std::span<MapData> maps) {
    std::vector<float> sets(maps.size());
    json.GetFloats(sets);
    for (std::size_t slot = 0; slot < maps.size(); ++slot) {
        if (sets[slot] != 0 && sets[slot] != 1) {
            json.GetContext().Fail("property-invalid", {json.GetPath()}, "each should be 0 or 1, but one is {}",
                                   sets[slot]);
        }
        maps[slot].TextureCoordinate = static_cast<int>(sets[slot]);
    }
}

void ParseUvTransforms(JsonValue& json, std::span<MapData> maps) {
    std::vector<float> numbers(maps.size() * 5);
    json.GetFloats(numbers);
    for (std::size_t slot = 0; slot < maps.size(); ++slot) {
        const float* five = &numbers[slot * 5];
        maps[slot].Transform = {{five[0], five[1]}, five[4], {five[2], five[3]}};
    }
}

template <class Enum>
Enum ParseNumbered(JsonValue& json, Enum last) {
    return static_cast<Enum>(json.GetUnsigned(static_cast<std::uint64_t>(last)));
}

/// `key` is what follows "sampler".
void ParseSamplerMember(Key key, JsonValue& value, std::span<MapData> maps) {
    const auto slot = key.empty() ? maps.size() : static_cast<std::size_t>(key[0] - '0');
    if (slot >= maps.size()) return value.Skip();
    key.remove_prefix(1);
    if (key == "Filter") return Set(maps[slot].Filter, ParseNumbered(value, TextureFilter::MinPointMagLinearMipPoint));
    if (key == "AddressU") return Set(maps[slot].AddressU, ParseNumbered(value, TextureAddressMode::Mirror));
    if (key == "AddressV") return Set(maps[slot].AddressV, ParseNumbered(value, TextureAddressMode::Mirror));
    value.Skip();
}

void ParseFactorMember(Key key, JsonValue& value, PbrMaterial& pbr) {
    if (key == "diffuseColor") {
        Vector3 color;
        ReadVector(value, color);
        return Set(pbr.BaseColor, Vector4(color, pbr.BaseColor.W));
    }
    if (key == "alpha") return Set(pbr.BaseColor.W, value.GetFloat());
    if (key == "metallicFactor") return Set(pbr.Metallic, value.GetFloat());
    if (key == "roughnessFactor") return Set(pbr.Roughness, value.GetFloat());
    if (key == "specularFactor") return Set(pbr.Specular, value.GetFloat());
    if (key == "normalScale") return Set(pbr.NormalScale, value.GetFloat());
    if (key == "occlusionStrength") return Set(pbr.OcclusionStrength, value.GetFloat());
    if (key == "emissiveFactor") return ReadVector(value, pbr.Emissive);
    if (key == "specularColorFactor") return ReadVector(value, pbr.SpecularColor);
    if (key == "ior") return Set(pbr.Ior, value.GetFloat());
    if (key == "alphaMode") return ParseWord(value, AlphaModeWords, pbr.AlphaMode, "material-repaired");
    if (key == "alphaCutoff") return Set(pbr.AlphaCutoff, value.GetFloat());
    if (key == "doubleSided") return Set(pbr.DoubleSided, value.GetBool());
    value.Skip();
}

void ParseMaterialMember(Key key, JsonValue& value, MaterialDescription& material) {
    constexpr Key sampler = "sampler";
    const std::span<MapData> maps = material.Maps;
    if (key == "effect") return ParseEffectName(value, material);
    if (key == "texture2") return Set(material.SecondTexture, value.GetString());
    if (key == "vertexColorEnabled") return Set(material.VertexColorEnabled, value.GetBool());
    if (key == "unlit") return Set(material.Unlit, value.GetBool());
    for (const SlotGroup& group : SlotGroups) {
        if (key == group.SetsKey) return ParseUvSets(value, maps.subspan(group.First, group.Count));
        if (key == group.TransformsKey) return ParseUvTransforms(value, maps.subspan(group.First, group.Count));
    }
    if (key.starts_with(sampler)) return ParseSamplerMember(key.substr(sampler.size()), value, maps);
    if (const std::size_t slot = FindWord(SlotTextureKeys, key); slot < maps.size())
        return Set(material.Textures[slot], value.GetString());
    ParseFactorMember(key, value, material.Pbr);
}

void ParseWeight(JsonValue& json, float& weight) { weight = json.GetFloat(); }

void ParseWeightKey(JsonValue& json, WeightKey& weights) {
    json.GetContext().Spend(1, sizeof(WeightKey), {});
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "time") return Set(weights.Time, value.GetFloat());
        if (key == "weights") return json::ReadList<ParseWeight>(value, weights.Weights);
        if (key == "inTangent") return json::ReadList<ParseWeight>(value, weights.InTangent);
        if (key == "outTangent") return json::ReadList<ParseWeight>(value, weights.OutTangent);
        value.Skip();
    });
}

void ParseWeightTrack(JsonValue& json, WeightTrack& track) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "stepInterpolation") return Set(track.IsStepped, value.GetBool());
        if (key == "cubicSpline") return Set(track.IsCubic, value.GetBool());
        if (key == "keys") return json::ReadList<ParseWeightKey>(value, track.Keys);
        value.Skip();
    });
}

/// Reads the members that every entry has, and gives the others to `visit`.
void VisitEntry(JsonValue& json, MeshEntry& entry, const MemberVisitor& visit) {
    json.GetContext().Spend(1, sizeof(MeshEntry), {});
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(entry.Name, value.GetText());
        if (key == "vertices") return Set(entry.Vertices, value.GetString());
        if (key == "indices") return Set(entry.Indices, value.GetString());
        if (key == "vertexStride") return Set(entry.Stride, value.GetInteger());
        visit(key, value);
    });
}

}  // namespace

void ParseMeshEntry(JsonValue& json, MeshEntry& entry) {
    PartDescription& part = entry.Part;
    VisitEntry(json, entry, [&](Key key, JsonValue& value) {
        if (key == "parentBone") return Set(entry.ParentBone, value.GetInteger());
        if (key == "partOfMesh") return Set(entry.PartOfMesh, value.GetInteger());
        if (key == "variantOf") return Set(entry.VariantOf, value.GetInteger());
        if (key == "materialVariant") return Set(entry.MaterialVariant, value.GetInteger());
        if (key == "primitiveTopology") return ParseWord(value, TopologyWords, part.Topology, "topology-unknown");
        if (key == "morphTargets") return Set(entry.MorphTargets, value.GetString());
        if (key == "morphWeights") return json::ReadList<ParseWeight>(value, part.Morph.Weights);
        if (key == "morphFlatNormals") return Set(part.Morph.FlatNormals, value.GetBool());
        if (key == "morphWeightTrack") return ParseWeightTrack(value, part.Morph.Track);
        ParseMaterialMember(key, value, part.Material);
    });
}

void ParseSkinnedPart(JsonValue& json, MeshEntry& entry) {
    MaterialDescription& material = entry.Part.Material;
    entry.Stride = SkinnedModelStride;
    material.Effect = EffectKind::Skinned;
    material.TintsStockEffect = true;
    VisitEntry(json, entry, [&](Key key, JsonValue& value) {
        if (key == "texture") return Set(material.Textures[0], value.GetString());
        if (key == "diffuseColor") return ReadVector(value, material.Pbr.BaseColor);
        value.Skip();
    });
}

}  // namespace maquette::formats::cnj
