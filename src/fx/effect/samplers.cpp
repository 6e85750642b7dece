#include <fmt/core.h>

#include <unordered_set>
#include <utility>

#include "formats/text.hpp"
#include "fx/effect/effect_layer.hpp"

namespace maquette::fx {
namespace {

TextureShape GetDeclaredShape(Dimension dimension, TextureShape otherwise) {
    if (dimension == Dimension::Any) return otherwise;
    if (dimension == Dimension::Cube) return TextureShape::Cube;
    return dimension == Dimension::Volume ? TextureShape::Volume : TextureShape::Flat;
}

void BindSamplerTexture(const Expression& value, GlobalValues& globals, const EffectLayout& layout, Sampler& sampler) {
    ObjectReference texture = FindObject(value, BaseType::Texture, globals);
    while (layout.Globals[texture.Global].Role == GlobalRole::Static) {
        const Variable& alias = *texture.Object;
        const std::size_t before = texture.Global;
        texture = FindObject(*GetElementValues(alias, globals)[0], BaseType::Texture, globals);
        if (texture.Global >= before) {
            globals.Sources.Fail("fx-undeclared", alias.At,
                                 fmt::format("'{}' is not declared yet", texture.Object->Name));
        }
    }
    sampler.Texture = layout.Globals[texture.Global].Parameter;
    sampler.TextureElement = static_cast<std::uint32_t>(GetElement(texture, globals));
    sampler.Shape = GetDeclaredShape(texture.Object->Type.Dimension, TextureShape::Flat);
}

/// Its Texture is -1 if it names none.
Sampler ReadSamplerValue(const Expression* value, GlobalValues& globals, const EffectLayout& layout) {
    Sampler sampler;
    sampler.Texture = -1;
    if (value == nullptr) return sampler;
    if (value->Kind != ExpressionKind::StateBlock) {
        const ObjectReference other = FindObject(*value, BaseType::Sampler, globals);
        const std::vector<Sampler>& elements = layout.Globals[other.Global].Samplers;
        if (elements.empty()) {
            globals.Sources.Fail("fx-undeclared", value->At,
                                 fmt::format("'{}' must be an earlier sampler that is not static", other.Object->Name));
        }
        return elements[GetElement(other, globals)];
    }
    for (const StateSyntax& state : globals.Tree.StateBlocks[static_cast<std::size_t>(value->Number)]) {
        if (formats::ToLower(state.Name) != "texture") {
            sampler.States.push_back(MakeState(state, globals));
        } else if (!IsNull(state.Value)) {
            BindSamplerTexture(state.Value, globals, layout, sampler);
        }
    }
    return sampler;
}

std::vector<Sampler> MakeSamplers(const Variable& variable, GlobalValues& globals, EffectLayout& layout) {
    constexpr std::uint64_t mostElements = 128;
    const std::uint64_t count = CountElements(variable.Type);
    if (count > mostElements) {
        globals.Sources.Fail("limit-exceeded", variable.At,
                             fmt::format("'{}' has more than {} samplers", variable.Name, mostElements));
    }
    const std::vector<const Expression*> values =
        variable.Initializer ? GetElementValues(variable, globals) : std::vector<const Expression*>(count);
    std::vector<Sampler> samplers;
    const std::size_t own = layout.Parameters.size();
    for (std::uint32_t element = 0; element < count; ++element) {
        Sampler sampler = ReadSamplerValue(values[element], globals, layout);
        globals.Budget.Spend(GetCost(sampler) + variable.Name.size(), variable.At);
        sampler.Name = variable.Type.Sizes.empty() ? variable.Name : fmt::format("{}[{}]", variable.Name, element);
        sampler.Shape = GetDeclaredShape(variable.Type.Dimension, sampler.Shape);
        sampler.Register = variable.Register < 0 ? -1 : variable.Register + static_cast<int>(element);
        if (sampler.Texture < 0) {
            if (layout.Parameters.size() == own) layout.Parameters.push_back(MakeTextureParameter(variable, globals));
            sampler.Texture = static_cast<int>(own);
            sampler.TextureElement = element;
        }
        samplers.push_back(std::move(sampler));
    }
    return samplers;
}

}  // namespace

std::uint64_t GetCost(const Sampler& sampler) {
    std::uint64_t cost = sizeof sampler + sampler.Name.size();
    for (const StateAssignment& state : sampler.States) cost += GetCost(state);
    return cost;
}

void AddUndeclaredTextures(Tree& tree, const SourceFiles& sources, Report& report) {
    std::unordered_set<std::string> declared;
    for (const Variable& global : tree.Globals) declared.insert(global.Name);
    for (const std::vector<StateSyntax>& block : tree.StateBlocks) {
        for (const StateSyntax& state : block) {
            const Expression& value = state.Value;
            if (value.Kind != ExpressionKind::Name || IsNull(value) || formats::ToLower(state.Name) != "texture")
                continue;
            if (!declared.insert(value.Text).second) continue;
            Variable& texture = tree.Globals.emplace_back();
            texture.Name = value.Text;
            texture.Type.Base = BaseType::Texture;
            texture.Type.Columns = 4;
            texture.At = value.At;
            report.Add(
                Severity::Warning, "fx-texture-undeclared", sources.Describe(value.At),
                fmt::format("the texture '{}' is not declared, so a parameter of that name was added", value.Text));
        }
    }
}

void DeclareSamplers(GlobalValues& globals, EffectLayout& layout) {
    for (std::size_t index = 0; index < layout.Globals.size(); ++index) {
        if (layout.Globals[index].Role != GlobalRole::Sampler) continue;
        layout.Globals[index].Samplers = MakeSamplers(globals.Tree.Globals[index], globals, layout);
    }
}

}  // namespace maquette::fx
