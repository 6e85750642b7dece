#pragma once

// What the .fx compiler gives. It needs no device, and effects made from it share it.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fx/tokens.hpp"
#include "maquette/asset/tag_value.hpp"
#include "maquette/asset/texture_data.hpp"
#include "maquette/asset/vertex_format.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/report.hpp"
#include "maquette/effects/effect_parameter.hpp"
#include "maquette/fx/effect_options.hpp"

namespace maquette::fx {

struct Annotation {
    std::string Name;
    TagValue Value;  ///< A bool, integer, number, string, vector or matrix. Adjacent strings are joined.
    Location At;
};

/// A value that the effect's user can set, or a member of one.
///
/// Each number takes four bytes of the constants: a float, an int32, or a bool as 0 or 1. The one at element e, row r
/// and column c is at Offset + e * ElementStride + r * RowStride + c * ColumnStride, whatever the packing order.
struct Parameter {
    std::string Name;
    std::string Semantic;
    EffectParameterClass Class = EffectParameterClass::Scalar;
    EffectParameterType Type = EffectParameterType::Single;
    int Rows = 0;  ///< 1 for a scalar or a vector, and 0 for an object or a struct.
    int Columns = 0;
    std::uint32_t ElementCount = 0;  ///< 0 unless it is an array. Several dimensions count as one.
    std::uint32_t Offset = 0;        ///< A member's is from the start of its struct.
    std::uint32_t ElementStride = 0;
    std::uint32_t RowStride = 0;
    std::uint32_t ColumnStride = 0;
    std::vector<Parameter> Members;
    std::vector<Annotation> Annotations;
    std::vector<std::string> Texts;  ///< A string's value, or each element's. None if it has no default.
    bool Hidden = false;             ///< Added by the compiler, for the renderer to fill by its semantic.
    Location At;
};

/// `Name[Index] = value;` in a pass or a sampler, as it was written, unchecked.
struct StateAssignment {
    std::string Name;
    int Index = -1;
    /// The names in `CW` or `Red | Green`, if the value is only names that the effect does not declare.
    std::vector<std::string> Words;
    /// Otherwise its components. It may read parameters, so it takes the effect's constants.
    std::function<std::vector<double>(std::span<const std::byte> constants)> Evaluate;
    bool ReadsParameters = false;
    Location At;
};

/// A texture and a way to sample it, which a shader reads as one.
struct Sampler {
    std::string Name;
    TextureShape Shape = TextureShape::Flat;
    /// An index into CompiledEffect::Parameters. A sampler that names no texture has a texture parameter of its own
    /// name. While that parameter is null, the device's texture at Register is read.
    int Texture = 0;
    std::uint32_t TextureElement = 0;
    /// Its slot among the device's textures and samplers, as Direct3D gives them: its `register`, else the first that
    /// is free among the samplers that the program uses.
    int Register = 0;
    std::vector<StateAssignment> States;  ///< Without its Texture.
};

struct VertexInput {
    VertexElementUsage Usage = VertexElementUsage::Position;
    int UsageIndex = 0;
};

/// Two validated shaders that fit each other. The constants are at set 0, binding 0, and the samplers in set 1.
struct Program {
    std::vector<std::uint32_t> VertexCode;
    std::vector<std::uint32_t> FragmentCode;
    /// By location. Each is read as floats. As in Direct3D, a matrix takes one for each column, with usage indices
    /// that count up, so a shader transposes a Matrix that it gets from a vertex stream.
    std::vector<VertexInput> Inputs;
    std::vector<Sampler> Samplers;    ///< By binding: only those that it uses.
    std::vector<int> UsedParameters;  ///< Indices into CompiledEffect::Parameters, in order.
    std::uint32_t ColorOutputs = 1;
    bool ReadsInstanceId = false;  ///< SV_InstanceID, which counts from 0 in each draw.
};

struct Pass {
    std::string Name;
    std::vector<Annotation> Annotations;
    std::vector<StateAssignment> States;  ///< Without its shaders.
    /// Indices into CompiledEffect::Programs: one, unless it picks from shader arrays. None if it only sets states.
    std::vector<int> Programs;
    /// With several, the position in Programs for these constants. Indices out of range are clamped.
    std::function<std::size_t(std::span<const std::byte> constants)> Choose;
    Location At;
};

struct Technique {
    std::string Name;
    std::vector<Annotation> Annotations;
    std::vector<Pass> Passes;
};

struct CompiledEffect {
    SourceFiles Sources;
    std::vector<Parameter> Parameters;
    /// The one block of constants that every program reads, holding the parameters' defaults.
    std::vector<std::byte> Constants;
    std::vector<Program> Programs;
    std::vector<Technique> Techniques;  ///< At least one.
    maquette::Report Report;
};

/// Safe on any thread. Throws ContentLoadException.
CompiledEffect CompileEffect(const FileSource& source, std::string_view name, const EffectOptions& options);

}  // namespace maquette::fx
