#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "effects/states/state_fields.hpp"
#include "effects/states/state_values.hpp"
#include "formats/text.hpp"
#include "fx/effect/effect_layer.hpp"

namespace maquette::fx {
namespace {

/// The fields of Direct3D 10's state objects whose classic states are called otherwise.
constexpr auto ClassicStateNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"blendenable", "AlphaBlendEnable"},
    {"rendertargetwritemask", "ColorWriteEnable"},
    {"depthenable", "ZEnable"},
    {"depthwritemask", "ZWriteEnable"},
    {"depthfunc", "ZFunc"},
    {"stencilreadmask", "StencilMask"},
    {"frontfacestencilfail", "StencilFail"},
    {"frontfacestencildepthfail", "StencilZFail"},
    {"frontfacestencilpass", "StencilPass"},
    {"frontfacestencilfunc", "StencilFunc"},
    {"backfacestencilfail", "CCW_StencilFail"},
    {"backfacestencildepthfail", "CCW_StencilZFail"},
    {"backfacestencilpass", "CCW_StencilPass"},
    {"backfacestencilfunc", "CCW_StencilFunc"},
    {"slopescaleddepthbias", "SlopeScaleDepthBias"},
    {"scissorenable", "ScissorTestEnable"},
    {"multisampleenable", "MultiSampleAntiAlias"},
});

/// False unless the value is only names joined by |.
bool CollectStateWords(const Expression& value, std::vector<std::string>& words) {
    if (value.Kind == ExpressionKind::Name) words.push_back(value.Text);
    if (value.Kind != ExpressionKind::Binary || value.Text != "|") return value.Kind == ExpressionKind::Name;
    return CollectStateWords(value.Operands[0], words) && CollectStateWords(value.Operands[1], words);
}

StateAssignment MakeFixedState(std::string name, double value, const Location& at) {
    StateAssignment state;
    state.Name = std::move(name);
    state.Evaluate = [value](std::span<const std::byte>) { return std::vector{value}; };
    state.At = at;
    return state;
}

/// What a BlendState, a DepthStencilState or a RasterizerState sets.
void AddObjectFields(std::span<const StateSyntax> fields, GlobalValues& globals, std::vector<StateAssignment>& states) {
    for (const StateSyntax& field : fields) globals.Budget.Spend(Budget::PerToken, field.At);
    const bool isReversed = std::ranges::any_of(fields, [&](const StateSyntax& field) {
        return formats::ToLower(field.Name) == "frontcounterclockwise" &&
               globals.GetEvaluator().EvaluateCount(field.Value, field.Name) != 0;
    });
    for (const StateSyntax& field : fields) {
        const std::string name = formats::ToLower(field.Name);
        if (name == "frontcounterclockwise") continue;
        StateAssignment state = MakeState(field, globals);
        const auto* classic =
            std::ranges::find(ClassicStateNames, name, &std::pair<std::string_view, std::string_view>::first);
        if (classic != ClassicStateNames.end()) state.Name = classic->second;
        if (name == "rendertargetwritemask" && state.Index > 0) state.Name += std::to_string(state.Index);
        state.Index = -1;
        const std::string word = state.Words.size() == 1 ? formats::ToLower(state.Words[0]) : "";
        if (name == "depthwritemask" && (word == "all" || word == "zero"))
            state = MakeFixedState(state.Name, word == "all" ? 1 : 0, field.At);
        if (name == "cullmode" && (word == "back" || word == "front"))
            state.Words[0] = (word == "back") == isReversed ? "CW" : "CCW";
        if (name.ends_with("alpha")) states.push_back(MakeFixedState("SeparateAlphaBlendEnable", 1, field.At));
        if (name.starts_with("backface")) states.push_back(MakeFixedState("TwoSidedStencilMode", 1, field.At));
        states.push_back(std::move(state));
    }
}

/// `SetBlendState(object, factor, mask)`, where `arguments` names the classic states that follow the object.
void AddObjectStates(const StateSyntax& call, std::span<const std::string_view> arguments, GlobalValues& globals,
                     std::vector<StateAssignment>& states) {
    const std::span<const Expression> given =
        call.Value.Kind == ExpressionKind::List ? std::span(call.Value.Operands) : std::span(&call.Value, 1);
    if (given.empty() || given.size() > arguments.size() + 1) {
        globals.Sources.Fail(
            "fx-type", call.At,
            fmt::format("Set{} is given {} arguments, and takes {}", call.Name, given.size(), arguments.size() + 1));
    }
    if (!IsNull(given[0])) {
        const ObjectReference object = FindObject(given[0], BaseType::State, globals);
        const Expression& block = *GetElementValues(*object.Object, globals)[GetElement(object, globals)];
        if (block.Kind != ExpressionKind::StateBlock)
            globals.Sources.Fail("fx-type", block.At, "a block of states is needed here");
        AddObjectFields(globals.Tree.StateBlocks[static_cast<std::size_t>(block.Number)], globals, states);
    }
    for (std::size_t index = 1; index < given.size(); ++index) {
        states.push_back(
            MakeState({std::string(arguments[index - 1]), std::nullopt, given[index], call.At, true}, globals));
    }
}

}  // namespace

std::uint64_t GetCost(const StateAssignment& state) {
    constexpr std::uint64_t findingOneWord = 1024;
    std::uint64_t cost = findingOneWord + state.Name.size();
    for (const std::string& word : state.Words) cost += findingOneWord + word.size();
    return cost;
}

StateAssignment MakeState(const StateSyntax& state, GlobalValues& globals) {
    StateAssignment made;
    made.Name = state.Name;
    made.At = state.At;
    if (state.Index)
        made.Index =
            static_cast<int>(std::min(globals.GetEvaluator().EvaluateCount(*state.Index, "a state's index"), 0xFFFFU));
    const auto isWord = [&](const std::string& name) {
        const int index = globals.Find(name);
        return index < 0 || !globals.Tree.Globals[static_cast<std::size_t>(index)].Type.IsNumeric();
    };
    const bool isNames = CollectStateWords(state.Value, made.Words);
    globals.Budget.Spend(GetCost(made), state.At);
    if (isNames && std::ranges::any_of(made.Words, isWord)) return made;
    // A bare word that the state knows wins over a parameter called Alpha or Border, and `true` may mean all channels.
    if (state.Value.Kind == ExpressionKind::Literal) made.Words = {state.Value.Text};
    const bool isBare =
        !state.Bracketed && (state.Value.Type.Base == BaseType::Bool || state.Value.Kind == ExpressionKind::Name);
    const detail::StateField* field = isBare ? detail::FindStateField(state.Name) : nullptr;
    if (field != nullptr && detail::ReadStateWords(field->Kind, made.Words)) return made;
    made.Words.clear();
    made.Evaluate = globals.Defer(state.Value);
    made.ReadsParameters = globals.ReadsParameters(state.Value);
    return made;
}

std::vector<StateAssignment> MakePassStates(const PassSyntax& pass, GlobalValues& globals) {
    constexpr std::array<std::string_view, 2> blendArguments = {"BlendFactor", "MultiSampleMask"};
    constexpr std::array<std::string_view, 1> depthArguments = {"StencilRef"};
    std::vector<StateAssignment> states;
    for (const StateSyntax& state : pass.States) {
        const std::string name = formats::ToLower(state.Name);
        if (name == "vertexshader" || name == "pixelshader") continue;
        if (name == "geometryshader" || name == "hullshader" || name == "domainshader" || name == "computeshader") {
            if (IsNull(state.Value)) continue;
            globals.Sources.Fail("fx-unsupported", state.At,
                                 fmt::format("a pass cannot have a {}, only vertex and pixel shaders", state.Name));
        }
        if (name == "blendstate") {
            AddObjectStates(state, blendArguments, globals, states);
        } else if (name == "depthstencilstate") {
            AddObjectStates(state, depthArguments, globals, states);
        } else if (name == "rasterizerstate") {
            AddObjectStates(state, {}, globals, states);
        } else {
            states.push_back(MakeState(state, globals));
        }
    }
    return states;
}

}  // namespace maquette::fx
