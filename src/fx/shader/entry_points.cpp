#include "fx/shader/entry_points.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"
#include "fx/shader/costs.hpp"
#include "fx/shader/intrinsics.hpp"

namespace maquette::fx::shader {
namespace {

constexpr std::size_t MaxDeclaredInputs = 128;
constexpr int MaxColorOutputs = 4;

bool IsSemantic(const Semantic& semantic, std::string_view name) {
    return semantic.Name == name && semantic.Index == 0;
}

/// An instance's number can be passed on like any other value.
bool IsSystemValue(const Semantic& semantic) {
    return semantic.Name.starts_with("SV_") && semantic.Name != "SV_INSTANCEID";
}

/// Integers go between the stages as they are.
Type GetVaryingType(const Port& port) {
    return MakeType(port.Base == BaseType::Float ? BaseType::Float : BaseType::Int, 4);
}

/// Prints `main`, which stands between Vulkan's inputs and outputs and the user's function.
class EntryPoint {
public:
    EntryPoint(const EffectContext& effect, Stage stage, const Expression* compile, const Location& pass)
        : Module(effect, stage), translator_(Module), compile_(compile), call_{.At = pass} {
        Module.At = pass;
        Module.Direct3D9 = compile != nullptr && compile->Number > 0 && compile->Number < 4;
    }

    void PrintPixelStage() {
        if (compile_ != nullptr) {
            call_ = PrintUserCall(Module, translator_, *compile_,
                                  [this](const Port& port) { return ReadPixelInput(port); });
        } else {
            call_.Outputs[{"COLOR"}] = {ReadPixelInput({.Semantic = {"COLOR"}, .At = call_.At}), call_.At};
        }
        for (const auto& [semantic, output] : call_.Outputs) {
            Module.At = output.At;
            if (IsSemantic(semantic, "DEPTH")) {
                Write("float depth : SV_Depth", "depth", Convert(Module, output.Vector, MakeType(BaseType::Float)));
            } else if (semantic.Name == "COLOR" && semantic.Index < MaxColorOutputs) {
                printed_.ColorOutputs = static_cast<std::uint32_t>(semantic.Index) + 1;
            } else {
                Module.Refuse(fmt::format("the pixel shader output {}", ToString(semantic)));
            }
        }
        for (int index = 0; index < static_cast<int>(printed_.ColorOutputs); ++index) {
            Write(fmt::format("float4 o{0} : SV_Target{0}", index), fmt::format("o{}", index),
                  GetOutput({"COLOR", index}, BaseType::Float));
        }
    }

    void PrintVertexStage(const std::vector<Port>& varyings) {
        if (compile_ != nullptr) {
            call_ = PrintUserCall(Module, translator_, *compile_,
                                  [this](const Port& port) { return ReadVertexInput(port); });
        } else {
            PassVerticesOn(varyings);
        }
        Module.At = call_.At;
        if (!call_.Outputs.contains({"POSITION"}))
            Module.Fail("a vertex shader must have an output with the semantic POSITION");
        for (const auto& [semantic, output] : call_.Outputs) {
            Module.At = output.At;
            if (IsSystemValue(semantic)) Module.Refuse(fmt::format("the output {}", semantic.Name));
        }
        Write("float4 position : SV_Position", "position", GetOutput({"POSITION"}, BaseType::Float));
        // Vulkan draws no point list without a size.
        const Value size = call_.Outputs.contains({"PSIZE"}) ? GetOutput({"PSIZE"}, BaseType::Float)
                                                             : MakeConstant(BaseType::Float, 1);
        Write("float size : PSIZE", "size", Convert(Module, size, MakeType(BaseType::Float)),
              "[[vk::builtin(\"PointSize\")]] ");
        for (std::size_t location = 0; location < varyings.size(); ++location)
            WriteVarying(varyings[location], location);
    }

    PrintedShader Finish() {
        Module.At = call_.At;
        Module.Effect.Budget.Spend(Module.Spent * CompilingCost, call_.At);
        printed_.At = call_.At;
        printed_.Samplers = Module.Samplers;
        printed_.Uniforms = Module.ReadUniforms;
        std::string signature;
        for (const std::string& parameter : parameters_) AppendItem(signature, parameter);
        printed_.Text = fmt::format(
            "{0}[[vk::binding(0, 0)]] cbuffer Constants {{ int4 constants[{1}]; }};\n{2}{3}{0}void main({4}) "
            "{{\n{5}{0}{6}}}\n",
            Module.MarkLine(), Module.Effect.Layout.Constants.size() / 16, Module.Declarations, Module.Definitions,
            signature, translator_.GetGlobalInitializers(), call_.Statements);
        return std::move(printed_);
    }

    shader::Module Module;

private:
    void Write(std::string_view declaration, std::string_view name, const Value& value,
               std::string_view attribute = "") {
        parameters_.insert(fmt::format("{}out {}", attribute, declaration));
        call_.Statements += fmt::format("{} = {};\n", name, value.Text);
    }

    Value ReadBuiltIn(std::string declaration, std::string text) {
        parameters_.insert(std::move(declaration));
        return {MakeType(BaseType::Float, 4), std::move(text)};
    }

    Value ReadLocation(const Port& port, const Type& type, std::string_view modifiers = "") {
        std::vector<Port>& inputs = printed_.Inputs;
        const auto found = std::ranges::find(inputs, port.Semantic, &Port::Semantic);
        const auto location = static_cast<std::size_t>(found - inputs.begin());
        if (found == inputs.end()) {
            if (location == MaxDeclaredInputs) Module.Exceed("inputs", MaxDeclaredInputs);
            inputs.push_back(port);
            inputs.back().Base = type.Base;
            parameters_.insert(
                fmt::format("[[vk::location({0})]] {1}{2} i{0} : I{0}", location, modifiers, Module.Spell(type)));
        }
        return {GetVaryingType(inputs[location]), fmt::format("i{}", location)};
    }

    Value ReadPixelInput(const Port& port) {
        const Semantic& semantic = port.Semantic;
        constexpr const char* position = "float4 position : SV_Position";
        constexpr const char* front = "bool front : SV_IsFrontFace";
        // Direct3D 9 has a pixel's centre at whole numbers, and Vulkan's w is the reciprocal of Direct3D's.
        if (IsSemantic(semantic, "VPOS")) return ReadBuiltIn(position, "float4(position.xy - 0.5, position.z, 1.0)");
        if (IsSemantic(semantic, "POSITION")) return ReadBuiltIn(position, "float4(position.xyz, 1.0 / position.w)");
        if (IsSemantic(semantic, "VFACE") || IsSemantic(semantic, "SV_ISFRONTFACE")) {
            const bool signs = semantic.Name == "VFACE" && port.Base != BaseType::Bool;
            return ReadBuiltIn(front, signs ? "((float4)(front ? 1.0 : -1.0))" : "((float4)float(front))");
        }
        if (IsSystemValue(semantic)) {
            Module.Refuse(fmt::format("the pixel shader input {}", semantic.Name));
        }
        std::string modifiers = port.Centroid ? "centroid " : "";
        if (port.Interpolation == Interpolation::NoPerspective) modifiers += "noperspective ";
        if (port.Interpolation == Interpolation::Flat || port.Base != BaseType::Float) modifiers = "nointerpolation ";
        return ReadLocation(port, GetVaryingType(port), modifiers);
    }

    Value ReadVertexInput(const Port& port) {
        const Semantic& semantic = port.Semantic;
        if (IsSemantic(semantic, "SV_INSTANCEID") || IsSemantic(semantic, "SV_VERTEXID")) {
            printed_.ReadsInstanceId |= semantic.Name == "SV_INSTANCEID";
            parameters_.insert(fmt::format("uint id{0} : {0}", semantic.Name));
            return {MakeType(BaseType::Uint), "id" + semantic.Name};
        }
        if (semantic.Name.starts_with("SV_")) Module.Refuse(fmt::format("the vertex shader input {}", semantic.Name));
        return ReadLocation(port, MakeType(BaseType::Float, 4));
    }

    void PassVerticesOn(const std::vector<Port>& varyings) {
        const Value position = ReadVertexInput({.Semantic = {"POSITION"}, .At = call_.At});
        const Value transform = translator_.UseGlobal(Module.Effect.Layout.DefaultTransform);
        call_.Outputs[{"POSITION"}] = {CallIntrinsic(Module, "mul", {position, transform}), call_.At};
        Module.Declarations += "[[vk::constant_id(2)]] const uint suppliedInputs = 0;\n";
        for (const Port& port : varyings) {
            if (!FindUsage(port.Semantic) && !IsSemantic(port.Semantic, "TINT")) continue;
            Value element = ReadVertexInput(port);
            // Vertices with no colour are white. Every input is used, so its location will not change.
            if (IsSemantic(port.Semantic, "COLOR")) {
                element.Text = fmt::format("((suppliedInputs & {}u) != 0u ? {} : (float4)1)",
                                           1U << (printed_.Inputs.size() - 1), element.Text);
            }
            call_.Outputs[port.Semantic] = {element, port.At};
        }
    }

    /// With (0, 0, 0, 1) for the components that the shader does not give, or zeros if it gives none.
    Value GetOutput(const Semantic& semantic, BaseType base) {
        const Type type = MakeType(base, 4);
        const auto found = call_.Outputs.find(semantic);
        if (found == call_.Outputs.end()) return MakeZero(Module, type);
        Values parts = {found->second.Vector};
        for (int index = GetWidth(parts[0].Type); index < 4; ++index)
            parts.push_back(MakeConstant(base, index == 3 ? 1 : 0));
        return {type, Assemble(Module, type, parts)};
    }

    void WriteVarying(const Port& port, std::size_t location) {
        Module.At = port.At;
        if (!call_.Outputs.contains(port.Semantic)) {
            Module.Warn("fx-shader-input-unwritten",
                        fmt::format("the pixel shader reads {}, which the vertex shader does not write, and gets zeros",
                                    ToString(port.Semantic)));
        }
        Value value = GetOutput(port.Semantic, port.Base);
        // Before shader model 3, colours were clamped on their way out of a vertex shader.
        if (Module.Direct3D9 && compile_->Number < 3 && port.Semantic.Name == "COLOR" && port.Base == BaseType::Float) {
            value = CallIntrinsic(Module, "saturate", {value});
        }
        Write(fmt::format("{0} o{1} : O{1}", Module.Spell(value.Type), location), fmt::format("o{}", location), value,
              fmt::format("[[vk::location({})]] ", location));
    }

    Translator translator_;
    const Expression* compile_;
    UserCall call_;
    PrintedShader printed_;
    std::set<std::string> parameters_;
};

/// Starts again if the shader turns out to assign to uniforms.
PrintedShader PrintStage(const EffectContext& effect, Stage stage, const ShaderCalls& calls,
                         const std::vector<Port>& varyings) {
    for (std::set<int> written;;) {
        EntryPoint entry(effect, stage, stage == Stage::Pixel ? calls.Pixel : calls.Vertex, calls.At);
        entry.Module.WrittenUniforms = written;
        if (stage == Stage::Pixel) {
            entry.PrintPixelStage();
        } else {
            entry.PrintVertexStage(varyings);
        }
        if (entry.Module.WrittenUniforms == written) return entry.Finish();
        written = entry.Module.WrittenUniforms;
    }
}

}  // namespace

PrintedShader PrintPixelShader(const EffectContext& effect, const ShaderCalls& calls) {
    return PrintStage(effect, Stage::Pixel, calls, {});
}

PrintedShader PrintVertexShader(const EffectContext& effect, const ShaderCalls& calls,
                                const std::vector<Port>& varyings) {
    return PrintStage(effect, Stage::Vertex, calls, varyings);
}

}  // namespace maquette::fx::shader
