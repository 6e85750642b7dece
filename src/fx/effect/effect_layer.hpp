#pragma once

// From the syntax tree to the parts of a CompiledEffect. All of these throw ContentLoadException.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/effect/effect_layout.hpp"
#include "fx/effect/global_values.hpp"

namespace maquette::fx {

/// Declares every global, after adding those that the source only implies.
EffectLayout LayOutGlobals(GlobalValues& globals, Report& report);

/// Adds a global for each texture that only a sampler's states name. MonoGame takes such files.
void AddUndeclaredTextures(Tree& tree, const SourceFiles& sources, Report& report);

/// Fills in the samplers of a layout whose other globals are declared.
void DeclareSamplers(GlobalValues& globals, EffectLayout& layout);

/// A parameter for the variable, which is a texture or a sampler that stands for one.
Parameter MakeTextureParameter(const Variable& variable, GlobalValues& globals);

std::vector<Annotation> MakeAnnotations(std::span<const Variable> annotations, GlobalValues& globals);

/// The value of a string, or of each of an array's.
std::vector<std::string> GetStrings(const Variable& variable, const GlobalValues& globals);

StateAssignment MakeState(const StateSyntax& state, GlobalValues& globals);

/// All but its shaders. A state object that it sets is spelt out as classic states.
std::vector<StateAssignment> MakePassStates(const PassSyntax& pass, GlobalValues& globals);

// What copying it and then checking its states takes from a Budget.
std::uint64_t GetCost(const StateAssignment& state);
std::uint64_t GetCost(const Sampler& sampler);

/// `NULL`, in any case.
bool IsNull(const Expression& value);

/// The value that the pass last gives to `stage`, "vertexshader" or "pixelshader". Null if it gives none or NULL.
const Expression* FindShader(const PassSyntax& pass, std::string_view stage);

/// `Name`, `Name[i]`, `Name[i][j]` and so on, where Name is a global texture, sampler or shader.
struct ObjectReference {
    const Variable* Object = nullptr;
    std::size_t Global = 0;
    std::vector<const Expression*> Indices;  ///< One for each of its sizes.
};

ObjectReference FindObject(const Expression& reference, BaseType base, const GlobalValues& globals);

/// The element that the reference's indices pick, which must be constants.
std::size_t GetElement(const ObjectReference& reference, GlobalValues& globals);

/// One expression for each element of an object that has an initialiser.
std::vector<const Expression*> GetElementValues(const Variable& variable, const GlobalValues& globals);

/// The effect's techniques. Adds each distinct pair of shaders to `calls`, which Pass::Programs index.
std::vector<Technique> MakeTechniques(GlobalValues& globals, const EffectLayout& layout,
                                      std::vector<ShaderCalls>& calls);

}  // namespace maquette::fx
