// Flat bands of light, and an ink outline.

// The renderer fills these.
float4x4 World;
float4x4 ViewProjection;
float3 CameraPosition;
float4 DiffuseColor;
texture Texture;
sampler Paint = sampler_state { Texture = <Texture>; };

float3 LightDirection = {0.5, -1, -0.5};
float3 ShadeColor = {0.76, 0.64, 0.80};
float3 InkColor = {0.17, 0.07, 0.09};
float OutlineWidth = 0.01;  // In the world.

struct Surface
{
    float4 Position : POSITION0;
    float2 Uv : TEXCOORD0;
    float3 Normal : TEXCOORD1;
    float3 ToEye : TEXCOORD2;
};

Surface Place(float4 position : POSITION0, float3 normal : NORMAL0, float2 uv : TEXCOORD0, uniform bool swells)
{
    Surface surface;
    surface.Normal = normalize(mul(normal, (float3x3)World));
    float3 placed = mul(position, World).xyz;
    surface.ToEye = CameraPosition - placed;
    // The outline also steps back, so that it does not show through where shapes meet.
    if (swells) placed += (surface.Normal - 2 * normalize(surface.ToEye)) * OutlineWidth;
    surface.Position = mul(float4(placed, 1), ViewProjection);
    surface.Uv = uv;
    return surface;
}

// 0 below the edge and 1 above it, blurred over one pixel.
float Band(float value, float edge)
{
    return saturate((value - edge) / max(fwidth(value), 0.0001) + 0.5);
}

float4 Shade(Surface surface) : COLOR0
{
    float3 normal = normalize(surface.Normal);
    float light = dot(normal, -normalize(LightDirection));
    float rim = 1 - dot(normal, normalize(surface.ToEye));

    float3 color = tex2D(Paint, surface.Uv).rgb * DiffuseColor.rgb;
    color *= lerp(ShadeColor, 1.06, Band(light, 0.15));
    color += float3(0.14, 0.13, 0.09) * Band(rim * light, 0.42);
    return float4(color, 1);
}

float4 Ink() : COLOR0
{
    return float4(InkColor, 1);
}

technique Toon
{
    pass Fill < string state = "Default"; >
    {
        VertexShader = compile vs_3_0 Place(false);
        PixelShader = compile ps_3_0 Shade();
    }

    // The back faces of a slightly larger copy show only around the edges.
    pass Outline < string state = "Inside"; string renderstate = "CullClockwise"; >
    {
        VertexShader = compile vs_3_0 Place(true);
        PixelShader = compile ps_3_0 Ink();
    }
}
