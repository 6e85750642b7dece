#include "effects/draw_context.hpp"

#include <algorithm>
#include <cmath>

namespace maquette::detail {

void LightBlock::Add(const Light& light, int shadow) {
    if (Count == MaxLights) return;
    const Vector3& way = light.Direction;
    const float longest = std::max({std::abs(way.X), std::abs(way.Y), std::abs(way.Z)});
    Entry entry{.Position = light.Position,
                .InverseRange = 1 / light.Range,
                .Direction = longest > 0 ? Vector3::Normalize(way / longest) : Vector3::Forward,
                .ConeScale = 0,
                .Intensity = light.Color * light.Intensity,
                .ConeOffset = 1,
                .IsDirectional = light.Kind == LightKind::Directional ? 1 : 0,
                .Shadow = shadow};
    if (light.Kind == LightKind::Spot) {
        const float outer = std::cos(light.OuterConeAngle);
        entry.ConeScale = 1 / std::max(std::cos(light.InnerConeAngle) - outer, 1e-3F);
        entry.ConeOffset = -outer * entry.ConeScale;
    }
    Lights[Count++] = entry;
}

}  // namespace maquette::detail
