#include "harness/target.hpp"

namespace maquette::fuzz {

std::vector<std::string> MakeSeeds() {
    return {R"(float4x4 WorldViewProjection;
float4 Place(float4 position : POSITION) : POSITION { return mul(position, WorldViewProjection); }
float4 Shade() : COLOR { return 1; }
technique Plain { pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade(); } })"};
}

}  // namespace maquette::fuzz
