#pragma once

#include <span>

#include "fx/preprocessor/lexer.hpp"
#include "fx/preprocessor/preprocessor_context.hpp"

namespace maquette::fx {

/// Whether the rest of an #if's line is true. It is C's arithmetic in 64 bits, but what overflows wraps round.
bool EvaluateCondition(PreprocessorContext& context, std::span<const Lexeme> line, const Location& at);

}  // namespace maquette::fx
