#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "fx/shader/effect_context.hpp"
#include "fx/shader/glslang_compiler.hpp"
#include "fx/shader/value.hpp"

namespace maquette::fx::shader {

/// What one binding holds. `tex2D` gives no Texture, and `T.Load` no Sampler.
struct SamplerUse {
    Resource Texture;
    Resource Sampler;
    TextureShape Shape = TextureShape::Flat;

    auto operator<=>(const SamplerUse&) const = default;
};

/// The HLSL of one shader, as it is being printed.
///
/// glslang is given a small part of the language, in which it is reliable: every conversion is written out, no function
/// is overloaded, each array is inside a struct, and constants are read from one array of vectors.
class Module {
public:
    Module(const EffectContext& effect, shader::Stage stage) : Effect(effect), Stage(stage) {}

    /// These throw at the line At: for a mistake, for what cannot be drawn, and for what is too large.
    [[noreturn]] void Fail(std::string cause) const;
    [[noreturn]] void Refuse(std::string_view what) const;
    [[noreturn]] void Exceed(std::string_view what, std::uint64_t limit) const;
    void RequirePixelStage(std::string_view user) const;
    void Warn(std::string code, std::string message) const;

    /// As the user would write it.
    std::string Describe(const Type& type) const;
    /// As it is printed. Declares it if need be.
    std::string Spell(const Type& type);
    /// The numbers in a value of this type. Refuses a type that is too large.
    std::uint32_t CountComponents(const Type& type) const;
    const std::vector<Variable>& GetMembers(const Type& type) const;
    /// Whether its values are Choices: textures, samplers, or a struct of nothing else, which has one for each member.
    bool HoldsResources(const Type& type) const;

    /// A name that nothing else has, from which RestoreNames gets the user's back.
    std::string MakeName(std::string_view name);
    /// A new variable that every function can use.
    Value DeclareStatic(const Type& type, std::string_view name);
    /// A #line for At.
    std::string MarkLine() const;

    /// Calls a function that is made for the purpose, so that `body`, which gives its statements, can use each argument
    /// any number of times. The arguments that are Writable are passed by reference if `byReference`.
    Value Apply(const Type& result, const Values& arguments, const std::function<std::string(const Values&)>& body,
                bool byReference = false);

    /// Counts what is printed towards the limit on a shader's size, and against the effect's budget.
    void Spend(std::uint64_t operations);
    /// Counts what only glslang will spell out, such as a call's body, towards the limit on a shader's size.
    void SpendInlined(std::uint64_t operations);
    /// Likewise for making or copying a value, which for an array or a struct becomes an operation for each vector.
    void SpendOnCopy(const Type& type);

    const EffectContext& Effect;
    const shader::Stage Stage;
    bool Direct3D9 = false;  ///< Whether the profile is below 4.
    Location At;
    std::string Declarations;          ///< Types and variables.
    std::string Definitions;           ///< Functions, each after those that it calls.
    std::uint64_t Spent = 0;           ///< By the function being printed, with all its calls inlined.
    std::vector<SamplerUse> Samplers;  ///< By binding.
    std::set<int> ReadUniforms;
    /// These globals have a static copy. If printing adds to them, its text is useless and it must start again.
    std::set<int> WrittenUniforms;

private:
    std::string SpellAggregate(const Type& type);

    std::map<std::string, std::string> aggregates_;
    std::map<std::string, std::string> helpers_;

    int names_ = 0;
};

/// Undoes MakeName in a message.
std::string RestoreNames(std::string message);

/// "a, b, c".
std::string JoinTexts(const Values& values);
void AppendItem(std::string& list, std::string_view item);

}  // namespace maquette::fx::shader
