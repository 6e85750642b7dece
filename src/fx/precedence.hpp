#pragma once

#include <string_view>
#include <utility>

namespace maquette::fx {

inline constexpr int ShiftPrecedence = 8;

/// Of one of C's binary operators, from 1 for the loosest. 0 for any other punctuator.
inline int GetPrecedence(std::string_view punctuator) {
    static constexpr std::pair<std::string_view, int> operators[] = {
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    for (const auto& [text, precedence] : operators) {
        if (text == punctuator) return precedence;
    }
    return 0;
}

}  // namespace maquette::fx
