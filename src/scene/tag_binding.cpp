#include "scene/tag_binding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "effects/parameter_values.hpp"
#include "effects/stock_inputs.hpp"
#include "graphics/resource_state.hpp"
#include "model/part_levels.hpp"

namespace maquette::detail {
namespace {

/// How well a tag names a parameter.
enum class TagMatch : std::uint8_t { Implied, Albedo, Semantic, Name };

/// The greater wins a parameter: a mesh's tag over its object's, then the better match.
using TagPriority = std::pair<std::size_t, TagMatch>;

std::optional<TagMatch> MatchTag(const StoredTag& tag, const ParameterState& parameter) {
    if (parameter.Role == ParameterRole::Placement) return std::nullopt;
    if (parameter.Label.Name == tag.Name) return TagMatch::Name;
    if (HasSemantic(parameter, tag.Name)) return TagMatch::Semantic;
    if (parameter.Role == ParameterRole::BaseColorMap && tag.Name == AlbedoTag) return TagMatch::Albedo;
    return std::nullopt;
}

/// The name of one of these StockInputs that the part's vertices lack, or empty.
std::string_view FindMissingInput(const PartGeometry& geometry, std::uint32_t required) {
    constexpr std::array names = {"Position",           "Normal", "Tangent",      "TextureCoordinate0",
                                  "TextureCoordinate1", "Color",  "BlendIndices", "BlendWeight"};
    const VertexBuffer& vertices =
        geometry.Levels ? geometry.Levels->Get().front().Geometry.VertexBuffer : geometry.VertexBuffer;
    if (!vertices) return {};
    const std::vector<backend::ProgramInput> inputs = GetStockInputs();
    for (std::size_t location = 0; location < names.size(); ++location) {
        if ((required >> location & 1) == 0) continue;
        const backend::ProgramInput& input = inputs[location];
        if (Access::Get(vertices).Declaration->Find(input.Usage, input.UsageIndex) == nullptr) return names[location];
    }
    return {};
}

std::optional<ParameterValue> ToScalarValue(const TagValue& value, const ParameterShape& shape) {
    const bool isBool = value.GetKind() == TagKind::Bool;
    if (!isBool && value.GetKind() != TagKind::Integer && value.GetKind() != TagKind::Number) return std::nullopt;
    if (!shape.Converts && isBool != (shape.Type == EffectParameterType::Bool)) return std::nullopt;
    const double number = isBool ? static_cast<double>(value.GetBool()) : value.GetNumber();
    const bool isExactInt = ConvertNumber<int>(number) == number;
    if (!shape.Converts && shape.Type == EffectParameterType::Int32 && !isExactInt) return std::nullopt;
    constexpr double most = std::numeric_limits<float>::max();
    return Assemble(shape, {std::isinf(number) ? number : std::clamp(number, -most, most)});
}

std::optional<ParameterValue> ToVectorValue(const TagValue& value, int size) {
    const auto when = [](bool suits, const auto& vector) {
        return suits ? std::optional<ParameterValue>(vector) : std::nullopt;
    };
    switch (value.GetKind()) {
        case TagKind::Vector2: return when(size == 2, value.GetVector2());
        case TagKind::Vector3: return size == 3 ? value.GetVector3() : when(size == 4, Vector4(value.GetVector3(), 1));
        case TagKind::Vector4: return when(size == 4, value.GetVector4());
        case TagKind::Color:
            return size == 3 ? value.GetColor().ToVector3() : when(size == 4, value.GetColor().ToVector4());
        case TagKind::Quaternion: {
            const Quaternion turn = value.GetQuaternion();
            return when(size == 4, Vector4(turn.X, turn.Y, turn.Z, turn.W));
        }
        default: return std::nullopt;
    }
}

const Texture& LoadTagAsset(StoredTag& tag, ContentManager* content) {
    if (tag.Asset) return tag.Asset;
    if (content == nullptr) {
        throw InvalidOperationException(
            fmt::format("The tag \"{}\" names the texture \"{}\", but the scene was made without a ContentManager.",
                        tag.Name, tag.Value.GetString()));
    }
    try {
        tag.Asset = content->Load<Texture>(tag.Value.GetString());
    } catch (const ContentLoadException& error) {
        throw ContentLoadException(error.GetCode(), error.GetFile(), error.GetPlace(),
                                   fmt::format("{} (for the tag \"{}\")", error.GetCause(), tag.Name));
    }
    return tag.Asset;
}

std::optional<ParameterValue> ToTextureValue(StoredTag& tag, EffectParameterType type, ContentManager* content) {
    const Texture* texture =
        tag.Value.GetKind() == TagKind::String ? &LoadTagAsset(tag, content) : FindTexture(tag.Value);
    if (texture == nullptr) return std::nullopt;
    const TextureShape wanted = type == EffectParameterType::TextureCube ? TextureShape::Cube
                                : type == EffectParameterType::Texture3D ? TextureShape::Volume
                                                                         : TextureShape::Flat;
    if (type != EffectParameterType::Texture && GetShape(*texture) != wanted) return std::nullopt;
    return *texture;
}

/// Empty if the tag is of a type that does not suit.
std::optional<ParameterValue> ToParameterValue(StoredTag& tag, const ParameterShape& shape, ContentManager* content) {
    const TagValue& value = tag.Value;
    if (shape.IsArray || shape.Class == EffectParameterClass::Struct) return std::nullopt;
    if (shape.Type >= EffectParameterType::Texture) return ToTextureValue(tag, shape.Type, content);
    if (shape.Type == EffectParameterType::String) {
        return value.GetKind() == TagKind::String ? std::optional<ParameterValue>(value.GetString()) : std::nullopt;
    }
    if (shape.Class == EffectParameterClass::Matrix) {
        return value.GetKind() == TagKind::Matrix ? std::optional<ParameterValue>(value.GetMatrix()) : std::nullopt;
    }
    return shape.Columns > 1 ? ToVectorValue(value, shape.Columns) : ToScalarValue(value, shape);
}

/// Gathers what tags give one effect.
class EffectBinder {
public:
    /// `hasMaterial` says that a kept material gives the effect its maps.
    EffectBinder(const TagSupply& tags, EffectState& effect, const PartGeometry& geometry, bool hasMaterial)
        : tags_(tags), parameters_(effect.GetParameters()), geometry_(geometry), hasMaterial_(hasMaterial) {}

    /// Returns whether a parameter wants the tag.
    bool Offer(StoredTag& tag, std::size_t set) {
        bool isWanted = false;
        for (std::size_t index = 0; index < parameters_.size(); ++index) {
            const std::optional<TagMatch> match = MatchTag(tag, *parameters_[index]);
            if (!match) continue;
            isWanted = tag.IsWanted = true;
            try {
                Bind(tag, index, {set, *match});
            } catch (const Exception&) {
                if (tags_.Checked.All || tags_.Checked.One == &tag) throw;
            }
        }
        return isWanted;
    }

    /// Without those that change nothing.
    std::vector<ParameterSetting> Take() {
        std::vector<ParameterSetting> settings;
        for (auto& [index, claim] : claims_) {
            const ParameterState& parameter = *parameters_[index];
            if (!claim.Value || (parameter.IsAssigned() && parameter.Get(0) == *claim.Value)) continue;
            settings.push_back({index, std::move(*claim.Value)});
        }
        return settings;
    }

private:
    struct Claim {
        TagPriority Priority;
        std::optional<ParameterValue> Value;  ///< Empty if the parameter is left to the material.
    };

    void Bind(StoredTag& tag, std::size_t index, TagPriority priority) {
        const ParameterState& parameter = *parameters_[index];
        const bool isBaseMap = parameter.Role == ParameterRole::BaseColorMap;
        // By way of the material, the map keeps its sampler.
        if (isBaseMap && hasMaterial_ && tag.Name == AlbedoTag && !parameter.IsAssigned()) {
            return Stake(index, {priority, std::nullopt});
        }
        Stake(index, {priority, Convert(tag, parameter)});
        if (isBaseMap && parameter.Owner.IsMaterial()) EnableTexture(priority.first);
    }

    void Stake(std::size_t index, Claim claim) {
        const auto held = claims_.find(index);
        if (held == claims_.end() || held->second.Priority < claim.Priority) claims_[index] = std::move(claim);
    }

    /// For a BasicEffect, if the part can have a texture.
    void EnableTexture(std::size_t set) {
        if (!FindMissingInput(geometry_, FirstUvInput).empty()) return;
        for (std::size_t index = 0; index < parameters_.size(); ++index) {
            if (parameters_[index]->Label.Name == "TextureEnabled") Stake(index, {{set, TagMatch::Implied}, true});
        }
    }

    ParameterValue Convert(StoredTag& tag, const ParameterState& parameter) const {
        const auto refuse = [&](std::string_view reason) {
            return ArgumentException(fmt::format("The tag \"{}\" does not suit the parameter \"{}\" of {}. {}",
                                                 tag.Name, parameter.Label.Name, parameter.Owner.Name, reason));
        };
        const std::optional<ParameterValue> value = ToParameterValue(tag, parameter.Shape, tags_.Content);
        if (!value) {
            const bool isTexture = tag.Asset || FindTexture(tag.Value) != nullptr;
            throw refuse(fmt::format("It is {}, and the parameter has the type {}{}.",
                                     isTexture ? "a texture" : ToString(tag.Value.GetKind()),
                                     GetTypeName(parameter.Shape), parameter.Shape.IsArray ? "[]" : ""));
        }
        try {
            if (const auto* texture = std::get_if<Texture>(&*value)) parameter.Owner.CheckOwns(*texture);
            parameter.Check(*value);
            if (parameter.Owner.IsMaterial() && *value == ParameterValue(true)) CheckSwitch(parameter);
        } catch (const Exception& error) {
            throw refuse(error.what());
        }
        return *value;
    }

    /// A stock effect's draw throws if it reads an element that the vertices lack.
    void CheckSwitch(const ParameterState& parameter) const {
        constexpr std::array<std::pair<std::string_view, StockInput>, 3> switches = {
            {{"TextureEnabled", FirstUvInput}, {"VertexColorEnabled", ColorInput}, {"LightingEnabled", NormalInput}}};
        for (const auto& [name, input] : switches) {
            if (parameter.Label.Name != name) continue;
            const std::string_view missing = FindMissingInput(geometry_, input);
            if (!missing.empty()) throw ArgumentException(fmt::format("The vertices of a part lack {}.", missing));
        }
    }

    const TagSupply& tags_;
    const ParameterList& parameters_;
    const PartGeometry& geometry_;
    bool hasMaterial_;
    std::map<std::size_t, Claim> claims_;  // By parameter.
};

}  // namespace

TagSettings BindTags(const TagSupply& tags, const Prototype::DrawKind& part) {
    const auto isEmpty = [](TagSet* set) { return set == nullptr || set->GetStored().empty(); };
    if (std::ranges::all_of(tags.Sets, isEmpty)) return {};

    EffectBinder effect(tags, *part.Effect, part.Geometry, part.KeptMaterial != nullptr);
    std::optional<EffectBinder> material;
    if (part.KeptMaterial) material.emplace(tags, *part.KeptMaterial, part.Geometry, false);
    for (std::size_t set = 0; set < tags.Sets.size(); ++set) {
        if (tags.Sets[set] == nullptr) continue;
        for (StoredTag& tag : tags.Sets[set]->GetStored()) {
            const bool isTaken = effect.Offer(tag, set) && tag.Name != AlbedoTag;
            if (material && !isTaken) material->Offer(tag, set);
        }
    }
    return {effect.Take(), material ? material->Take() : std::vector<ParameterSetting>()};
}

void CheckVertexInputs(const Prototype::DrawKind& part) {
    const std::string_view missing = FindMissingInput(part.Geometry, part.Effect->GetRequiredInputs());
    if (missing.empty()) return;
    throw ArgumentException(fmt::format("{} needs {}, which the vertices of a part lack.", part.Effect->Name, missing));
}

}  // namespace maquette::detail
