#pragma once

#include <array>

namespace maquette {

// Slerp weighs its two ends by sin(t a) / sin(a), for t and for 1 - t. As a series in x = cos(a) - 1 that needs no
// trigonometry and no division (Eberly, "A Fast and Accurate Algorithm for Computing SLERP"):
//
//     t (1 + b1 (1 + b2 (1 + ...))),  where  bi = x (t^2 - i^2) / (i (2i + 1))
//
// Each term is at most -x / 2 times the one before, so keys that lie close together need few.

/// bi = x (Square t^2 - Constant).
struct SlerpTerm {
    float Square;
    float Constant;
};

/// Enough to reach the precision of a float at the widest short arc, where the quaternions are perpendicular.
inline constexpr int MaxSlerpTerms = 20;

/// The same for half that arc, with t up to 2: sin(t a) / sin(a) = sin(2t a/2) / sin(a/2) / (2 cos(a/2)).
inline constexpr int HalfArcSlerpTerms = 8;

inline constexpr std::array<SlerpTerm, MaxSlerpTerms> SlerpTerms = [] {
    std::array<SlerpTerm, MaxSlerpTerms> terms{};
    float i = 1;
    for (SlerpTerm& term : terms) {
        term = {1 / (i * (2 * i + 1)), i / (2 * i + 1)};
        ++i;
    }
    return terms;
}();

/// How many terms reach the precision of a float, for quaternions whose dot product is at least `cosine`.
inline int CountSlerpTerms(float cosine) {
    const float ratio = (1 - cosine) / 2;
    int terms = 1;
    float next = ratio * ratio;
    while (next > 2e-7F && terms < MaxSlerpTerms) {
        next *= ratio;
        ++terms;
    }
    return terms;
}

}  // namespace maquette
