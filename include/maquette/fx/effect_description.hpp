#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maquette/asset/tag_value.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/report.hpp"
#include "maquette/effects/effect_annotation.hpp"
#include "maquette/fx/effect_options.hpp"

namespace maquette {

/// What an .fx file declares.
struct EffectDescription {
    struct Parameter {
        std::string Name;
        std::string Semantic;
        std::string TypeName;  ///< As HLSL spells it, such as "float4x3", without an array's length.
        EffectParameterClass Class = EffectParameterClass::Scalar;
        EffectParameterType Type = EffectParameterType::Single;
        int Rows = 0;
        int Columns = 0;
        int ElementCount = 0;  ///< 0 unless it is an array.
        /// A string, a bool, an integer, a number, or a list of all its components, row by row. Null for a texture or a
        /// struct.
        TagValue Default;
        std::string Automatic;  ///< The value that the renderer fills it with, such as "WorldViewProjection", or empty.
        bool IsUsed = false;    ///< Whether any shader reads it.
        std::vector<Parameter> Members;  ///< A struct's, with the defaults of its first element.
        std::vector<Tag> Annotations;
    };

    /// Such as "CullMode" and "None".
    struct State {
        std::string Field;
        std::string Value;
    };

    struct Pass {
        std::string Name;
        std::vector<Tag> Annotations;
        std::string StateName;  ///< The named render state that it picks, or empty.
        /// The fields in which that differs from Default, and those that its classic states set.
        std::vector<State> States;
        int ProgramCount = 0;  ///< 1, more if it picks from shader arrays, or 0 if it only sets states.
    };

    struct Technique {
        std::string Name;
        std::vector<Tag> Annotations;
        std::vector<Pass> Passes;
    };

    std::vector<std::string> Files;  ///< Names in the file source: its own, then those that it includes.
    std::vector<Parameter> Parameters;
    std::vector<Technique> Techniques;
    maquette::Report Report;
};

/// Compiles every pass, with no device. Safe on any thread. Throws ContentLoadException, as FxEffect does.
EffectDescription DescribeEffect(const FileSource& source, std::string_view name, const EffectOptions& options = {});

}  // namespace maquette
