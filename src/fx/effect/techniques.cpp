#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "fx/effect/constant_block.hpp"
#include "fx/effect/effect_layer.hpp"

namespace maquette::fx {
namespace {

constexpr std::size_t MaxPrograms = 1024;
/// Of a technique or a pass, which is listed, planned and described.
constexpr std::uint64_t PassCost = 4096;

/// The shaders that a pass may use for one stage.
struct ShaderChoice {
    std::size_t Pick(std::span<const std::byte> constants) const {
        std::size_t position = 0;
        for (std::size_t level = 0; level < Indices.size(); ++level) {
            position = position * Sizes[level] + ClampIndex(Indices[level].Get(constants), Sizes[level]);
        }
        return position;
    }

    std::vector<Formula> Indices;
    std::vector<std::uint32_t> Sizes;
};

struct StageShaders {
    std::vector<const Expression*> Calls;  ///< One null if the stage has none.
    ShaderChoice Choice;
    /// The parameter p of `Shaders[p]` or `Shaders[Table[p]]`, and the number of its values that can differ in effect.
    const Variable* Selector = nullptr;
    std::uint32_t SelectorRange = 0;
};

/// Equal for calls that are written alike.
void AppendCallKey(const Expression* call, const GlobalValues& globals, std::string& key) {
    if (call == nullptr) return;
    const std::string part = fmt::format("{} {} {} {}(", static_cast<int>(call->Kind), call->Text,
                                         ToString(call->Type, globals.Tree), call->Number);
    globals.Budget.Spend(sizeof(Expression) + part.size(), call->At);
    key += part;
    for (const Expression& operand : call->Operands) AppendCallKey(&operand, globals, key);
    key += ')';
}

class TechniqueMaker {
public:
    TechniqueMaker(GlobalValues& globals, const EffectLayout& layout, std::vector<ShaderCalls>& calls)
        : globals_(globals), layout_(layout), calls_(calls) {
        for (const Function& function : globals.Tree.Functions) {
            if (function.Body) functions_.insert(function.Name);
        }
    }

    Pass MakePass(const PassSyntax& syntax) {
        globals_.Budget.Spend(PassCost, syntax.At);
        Pass pass;
        pass.Name = syntax.Name;
        pass.At = syntax.At;
        pass.Annotations = MakeAnnotations(syntax.Annotations, globals_);
        pass.States = MakePassStates(syntax, globals_);
        StageShaders vertex = FindStage(FindShader(syntax, "vertexshader"), BaseType::VertexShader);
        StageShaders pixel = FindStage(FindShader(syntax, "pixelshader"), BaseType::PixelShader);
        if (vertex.Calls[0] == nullptr && pixel.Calls[0] == nullptr) return pass;

        std::vector<std::pair<std::size_t, std::size_t>> pairs = ListPairs(vertex, pixel, pass.At);
        for (const auto& [v, p] : pairs)
            pass.Programs.push_back(AddProgram({vertex.Calls[v], pixel.Calls[p], pass.At}));
        if (pairs.size() == 1) return pass;
        pass.Choose = [first = std::move(vertex.Choice), second = std::move(pixel.Choice),
                       pairs = std::move(pairs)](std::span<const std::byte> constants) {
            const auto found =
                std::ranges::lower_bound(pairs, std::pair(first.Pick(constants), second.Pick(constants)));
            return std::min(static_cast<std::size_t>(found - pairs.begin()), pairs.size() - 1);
        };
        return pass;
    }

private:
    /// Follows the names of shader variables, each to an earlier one than `before`, to a `compile`.
    const Expression* FindCall(const Expression* value, BaseType stage, std::size_t before) {
        while (value->Kind != ExpressionKind::Compile) {
            const ObjectReference shader = FindObject(*value, stage, globals_);
            if (shader.Global >= before) {
                globals_.Sources.Fail("fx-undeclared", value->At,
                                      fmt::format("'{}' is not declared yet", shader.Object->Name));
            }
            before = shader.Global;
            value = GetElementValues(*shader.Object, globals_)[GetElement(shader, globals_)];
        }
        if (!functions_.contains(value->Text)) {
            globals_.Sources.Fail("fx-undeclared", value->At,
                                  fmt::format("the function '{}' is not defined", value->Text));
        }
        return value;
    }

    StageShaders FindStage(const Expression* value, BaseType stage) {
        StageShaders shaders;
        if (value == nullptr || value->Kind != ExpressionKind::Index || !globals_.ReadsParameters(*value)) {
            shaders.Calls = {value == nullptr ? nullptr : FindCall(value, stage, layout_.Globals.size())};
            return shaders;
        }
        const ObjectReference array = FindObject(*value, stage, globals_);
        for (const Expression* element : GetElementValues(*array.Object, globals_)) {
            shaders.Calls.push_back(FindCall(element, stage, array.Global));
        }
        shaders.Choice.Sizes = array.Object->Type.Sizes;
        for (const Expression* index : array.Indices) shaders.Choice.Indices.push_back(globals_.DeferScalar(*index));
        if (array.Indices.size() == 1) FindSelector(*array.Indices[0], shaders);
        return shaders;
    }

    void FindSelector(const Expression& index, StageShaders& shaders) const {
        const bool hasTable = index.Kind == ExpressionKind::Index;
        const Variable* table = hasTable ? globals_.FindVariable(index.Operands[0]) : nullptr;
        if (hasTable && (table == nullptr || !table->Initializer || table->Type.Sizes.empty() ||
                         table->Type.Form != TypeForm::Scalar || globals_.ReadsParameters(*table->Initializer)))
            return;
        const Variable* selector = globals_.FindVariable(hasTable ? index.Operands[1] : index);
        if (selector == nullptr || selector->Modifiers.Static || selector->Type.Form != TypeForm::Scalar) return;
        shaders.Selector = selector;
        shaders.SelectorRange = hasTable ? table->Type.Sizes[0] : shaders.Choice.Sizes[0];
    }

    /// Sorted positions in the two lists of calls. XNA's stock effects pick both stages by one parameter through two
    /// tables; most other pairs of their shaders do not fit each other, so only the tables' are made.
    std::vector<std::pair<std::size_t, std::size_t>> ListPairs(const StageShaders& vertex, const StageShaders& pixel,
                                                               const Location& at) const {
        std::set<std::pair<std::size_t, std::size_t>> pairs;
        if (vertex.Selector != nullptr && vertex.Selector == pixel.Selector) {
            const GlobalLayout& global =
                layout_.Globals[static_cast<std::size_t>(globals_.Find(vertex.Selector->Name))];
            const Parameter& parameter = layout_.Parameters[static_cast<std::size_t>(global.Parameter)];
            const std::uint32_t range = std::max(vertex.SelectorRange, pixel.SelectorRange);
            globals_.Budget.Spend(range * Budget::PerToken + layout_.Constants.size() / 64, at);
            std::vector<std::byte> constants = layout_.Constants;
            for (std::uint32_t value = 0; value < range; ++value) {
                const double number = value;
                WriteNumbers(constants, parameter, vertex.Selector->Type, globals_.Tree, {&number, 1});
                pairs.emplace(vertex.Choice.Pick(constants), pixel.Choice.Pick(constants));
            }
        } else {
            CheckProgramCount(vertex.Calls.size() * pixel.Calls.size(), at);
            for (std::size_t pair = 0; pair < vertex.Calls.size() * pixel.Calls.size(); ++pair) {
                pairs.emplace(pair / pixel.Calls.size(), pair % pixel.Calls.size());
            }
        }
        return {pairs.begin(), pairs.end()};
    }

    int AddProgram(const ShaderCalls& calls) {
        std::pair<std::string, std::string> key;
        AppendCallKey(calls.Vertex, globals_, key.first);
        AppendCallKey(calls.Pixel, globals_, key.second);
        const auto [found, isNew] = programs_.emplace(std::move(key), static_cast<int>(calls_.size()));
        if (isNew) calls_.push_back(calls);
        CheckProgramCount(calls_.size(), calls.At);
        return found->second;
    }

    void CheckProgramCount(std::size_t count, const Location& at) const {
        if (count <= MaxPrograms) return;
        globals_.Sources.Fail("limit-exceeded", at,
                              fmt::format("the effect has more than {} pairs of shaders", MaxPrograms));
    }

    GlobalValues& globals_;
    const EffectLayout& layout_;
    std::vector<ShaderCalls>& calls_;
    std::unordered_set<std::string> functions_;
    std::map<std::pair<std::string, std::string>, int> programs_;
};

}  // namespace

std::vector<Technique> MakeTechniques(GlobalValues& globals, const EffectLayout& layout,
                                      std::vector<ShaderCalls>& calls) {
    TechniqueMaker maker(globals, layout, calls);
    std::vector<Technique> techniques;
    for (const TechniqueSyntax& syntax : globals.Tree.Techniques) {
        globals.Budget.Spend(PassCost, syntax.At);
        Technique& technique = techniques.emplace_back();
        technique.Name = syntax.Name;
        technique.Annotations = MakeAnnotations(syntax.Annotations, globals);
        for (const PassSyntax& pass : syntax.Passes) technique.Passes.push_back(maker.MakePass(pass));
    }
    return techniques;
}

}  // namespace maquette::fx
