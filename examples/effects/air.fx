// A glow that is thickest where the line of sight grazes the planet.
#include "space.fxh"

float4 Shade(Spot spot) : COLOR0
{
    float3 toEye = normalize(spot.ToEye);
    float3 nearest = spot.Local - toEye * dot(spot.Local, toEye);
    float height = length(nearest);
    float thickness = height < 1 ? pow(height, 14) : pow(saturate((1.09 - height) / 0.09), 3);
    return float4(0.30, 0.58, 1, thickness * smoothstep(-0.6, 0.7, dot(nearest, spot.ToSun)));
}

technique
{
    pass < string state = "Glow"; string blendstate = "Additive"; string depthstate = "DepthRead"; > { SHADERS(Shade) }
}
