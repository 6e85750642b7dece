// What the planet's four effects share. They work in the part's own space, where the planet is a ball of radius 1.

float4x4 Instances[16] : InstanceTransforms;
float4x4 ViewProjection;
float3 CameraPosition;
float3 Sun : ToSun = {0, 1, 0};

struct Spot
{
    float4 Position : POSITION0;
    float3 Local : TEXCOORD0;
    float3 ToSun : TEXCOORD1;
    float3 ToEye : TEXCOORD2;
};

Spot Place(float4 position : POSITION0, uint instance : SV_InstanceID)
{
    float4x4 world = Instances[instance];
    float4 placed = mul(position, world);
    Spot spot;
    spot.Position = mul(placed, ViewProjection);
    spot.Local = position.xyz;
    // With the matrix on the left, its rotation is undone.
    spot.ToSun = normalize(mul((float3x3)world, Sun));
    spot.ToEye = mul((float3x3)world, CameraPosition - placed.xyz);
    return spot;
}

float Hash(float3 cell)
{
    return frac(sin(dot(cell, float3(17.1, 31.7, 11.3))) * 437.585);
}

// From 0 to 1, smoothly.
float Noise(float3 at)
{
    float3 cell = floor(at);
    float3 way = smoothstep(0, 1, at - cell);
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner)
    {
        float3 side = float3(corner % 2, corner / 2 % 2, corner / 4);
        float3 share = lerp(1 - way, way, side);
        sum += Hash(cell + side) * share.x * share.y * share.z;
    }
    return sum;
}

float Billow(float3 at)
{
    return (4 * Noise(at) + 2 * Noise(at * 2.1) + Noise(at * 4.3)) / 7;
}

// How much light the rings stop at a distance from the centre.
float RingDensity(float radius)
{
    float edges = smoothstep(1.3, 1.5, radius) * smoothstep(2.3, 2.27, radius);
    float gap = smoothstep(0.025, 0.045, abs(radius - 1.95));
    return edges * gap * saturate(0.15 + 1.1 * Billow(float3(radius * 16, 0.5, 0.5)));
}

float3 Light(float3 color, float sunlight)
{
    return color * (float3(0.07, 0.08, 0.17) + sqrt(saturate(sunlight)) * float3(1.02, 0.96, 0.86));
}

#define SHADERS(shade) VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 shade();
