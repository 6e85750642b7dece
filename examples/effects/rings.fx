// See-through rings, lit from either side, with the planet's shadow across them.
#include "space.fxh"

float4 Shade(Spot spot) : COLOR0
{
    float radius = length(spot.Local);
    float3 color = lerp(float3(0.55, 0.62, 0.80), float3(1, 0.90, 0.74), Noise(float3(radius * 7, 3.5, 0.5)));
    float behind = min(dot(spot.Local, spot.ToSun), 0);
    float sunlight = smoothstep(0.97, 1.06, length(spot.Local - spot.ToSun * behind));
    return float4(Light(color, sunlight), 1) * RingDensity(radius);
}

technique
{
    pass
    <
        string state = "Veil";
        string blendstate = "AlphaBlend";
        string depthstate = "DepthRead";
        string renderstate = "CullMode = None;";
    >
    { SHADERS(Shade) }
}
