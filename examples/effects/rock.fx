// A moon, whose bumps come from the slope of noise.
#include "space.fxh"

float4 Shade(Spot spot) : COLOR0
{
    float3 at = normalize(spot.Local);
    float height = Billow(at * 3);
    float rise = Billow(at * 3 + spot.ToSun * 0.15) - height;
    float3 color = lerp(float3(0.45, 0.52, 0.62), float3(0.90, 0.93, 0.95), smoothstep(0.35, 0.6, height));
    return float4(Light(color, smoothstep(0, 1, dot(at, spot.ToSun) - 2.5 * rise)), 1);
}

technique { pass < string state = "Default"; > { SHADERS(Shade) } }
