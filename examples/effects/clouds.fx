// A gas giant's drifting bands, under the shadow of its rings.
#include "space.fxh"

float Time;

float4 Shade(Spot spot) : COLOR0
{
    float3 at = normalize(spot.Local);
    float latitude = at.y + 0.11 * Billow(at * float3(3, 7, 3) + float3(Time * 0.05, 0, 0));
    float band = Billow(float3(0.5, latitude * 7 + 20, 0.5));
    float3 color = lerp(float3(0.72, 0.27, 0.20), float3(0.98, 0.66, 0.36), smoothstep(0.25, 0.5, band));
    color = lerp(color, float3(1, 0.94, 0.80), smoothstep(0.5, 0.7, band));

    float toRings = -at.y / spot.ToSun.y;
    float shadow = toRings > 0 ? RingDensity(length(at + spot.ToSun * toRings)) : 0;
    return float4(Light(color, smoothstep(-0.1, 1, dot(at, spot.ToSun)) * (1 - shadow)), 1);
}

technique { pass < string state = "Default"; > { SHADERS(Shade) } }
