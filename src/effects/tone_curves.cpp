#include "effects/tone_curves.hpp"

#include <algorithm>
#include <cmath>

#include "asset/srgb.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette::detail {
namespace {

template <class Function>
Vector3 Map(const Vector3& color, const Function& function) {
    return {function(color.X), function(color.Y), function(color.Z)};
}

Vector3 UndoNeutral(Vector3 color) {
    constexpr float glare = 0.04F;
    constexpr float knee = 0.8F - glare;
    color = Vector3::Min(color, Vector3(0.96F));
    const float compressed = std::max({color.X, color.Y, color.Z});
    if (compressed > knee) {
        const float peak = (1 - knee) * (1 - knee) / (1 - compressed) + 2 * knee - 1;
        const float kept = 1 / (0.15F * (peak - compressed) + 1);
        color = Vector3::Max((color - Vector3(compressed * (1 - kept))) * (peak / compressed / kept), Vector3::Zero);
    }
    const float darkest = std::min({color.X, color.Y, color.Z});
    return color + Vector3(darkest < glare ? std::sqrt(4 * glare * darkest) - darkest : glare);
}

Vector3 UndoAces(const Vector3& color) {
    const Matrix toAces(0.59719F, 0.07600F, 0.02840F, 0,  //
                        0.35458F, 0.90834F, 0.13383F, 0,  //
                        0.04823F, 0.01566F, 0.83777F, 0,  //
                        0, 0, 0, 1);
    const Matrix fromAces(1.60475F, -0.10208F, -0.00327F, 0,  //
                          -0.53108F, 1.10813F, -0.07276F, 0,  //
                          -0.07367F, -0.00605F, 1.07602F, 0,  //
                          0, 0, 0, 1);
    // The fit is a ratio of two quadratics, so undoing it is solving one.
    const auto undoFit = [](float fitted) {
        const float y = std::clamp(fitted, 0.0F, 0.9F);
        const float a = 1 - 0.983729F * y;
        const float b = 0.0245786F - 0.4329510F * y;
        const float c = -0.000090537F - 0.238081F * y;
        return (std::sqrt(b * b - 4 * a * c) - b) / (2 * a);
    };
    const Vector3 aces = Map(Vector3::Transform(color, Matrix::Invert(fromAces)), undoFit);
    return Vector3::Max(Vector3::Transform(aces, Matrix::Invert(toAces)) * 0.6F, Vector3::Zero);
}

}  // namespace

Vector3 FromDisplay(const Vector3& color, ToneMapping mode) {
    if (mode == ToneMapping::Linear) return color;
    const Vector3 mapped = Map(Vector3::Clamp(color, Vector3::Zero, Vector3::One), DecodeSrgb);
    if (mode == ToneMapping::Neutral) return UndoNeutral(mapped);
    return mode == ToneMapping::Aces ? UndoAces(mapped) : mapped;
}

}  // namespace maquette::detail
