#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "fx/preprocessor/lexer.hpp"
#include "fx/tokens.hpp"

namespace maquette::fx {

enum class MacroKind : std::uint8_t { Object, Function, File, Line };

/// A lexeme of a macro's body, with the # and ## before it.
struct MacroPiece {
    Lexeme Source;
    std::optional<std::size_t> Parameter;
    bool Stringized = false;
    bool Pasted = false;  ///< To the piece before it.
};

struct Macro {
    /// Whether both expand alike.
    bool Matches(const Macro& other) const;

    std::string_view Name;
    MacroKind Kind = MacroKind::Object;
    std::size_t ParameterCount = 0;
    bool Variadic = false;  ///< Its last parameter takes all the remaining arguments.
    std::vector<MacroPiece> Body;
    bool Expanding = false;
};

/// From the rest of a #define's line.
Macro ParseMacro(std::span<const Lexeme> line, const SourceFiles& sources, const Location& at);

}  // namespace maquette::fx
