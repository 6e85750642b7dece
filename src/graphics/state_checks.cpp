#include "graphics/state_checks.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "maquette/core/exception.hpp"

namespace maquette::detail {
namespace {

void Require(bool holds, const char* what) {
    if (!holds) throw ArgumentException(std::string("The state has an invalid ") + what + ".");
}

}  // namespace

const BlendState& Checked(const BlendState& state) {
    Require(std::max({state.ColorSourceBlend, state.ColorDestinationBlend, state.AlphaSourceBlend,
                      state.AlphaDestinationBlend}) <= Blend::SourceAlphaSaturation,
            "Blend");
    Require(std::max(state.ColorBlendFunction, state.AlphaBlendFunction) <= BlendFunction::Max, "BlendFunction");
    Require(std::max({state.ColorWriteChannels, state.ColorWriteChannels1, state.ColorWriteChannels2,
                      state.ColorWriteChannels3}) <= ColorWriteChannels::All,
            "ColorWriteChannels");
    return state;
}

const DepthStencilState& Checked(const DepthStencilState& state) {
    Require(std::max({state.DepthBufferFunction, state.StencilFunction, state.CounterClockwiseStencilFunction}) <=
                CompareFunction::NotEqual,
            "CompareFunction");
    Require(std::max({state.StencilPass, state.StencilFail, state.StencilDepthBufferFail,
                      state.CounterClockwiseStencilPass, state.CounterClockwiseStencilFail,
                      state.CounterClockwiseStencilDepthBufferFail}) <= StencilOperation::Invert,
            "StencilOperation");
    return state;
}

const RasterizerState& Checked(const RasterizerState& state) {
    Require(state.CullMode <= CullMode::CullCounterClockwiseFace, "CullMode");
    Require(state.FillMode <= FillMode::WireFrame, "FillMode");
    Require(std::isfinite(state.DepthBias) && std::isfinite(state.SlopeScaleDepthBias), "depth bias");
    return state;
}

const SamplerState& Checked(const SamplerState& state) {
    Require(state.Filter <= TextureFilter::MinPointMagLinearMipPoint, "TextureFilter");
    Require(std::max({state.AddressU, state.AddressV, state.AddressW}) <= TextureAddressMode::Mirror,
            "TextureAddressMode");
    Require(state.MaxMipLevel >= 0, "MaxMipLevel");
    Require(std::isfinite(state.MipMapLevelOfDetailBias), "MipMapLevelOfDetailBias");
    return state;
}

}  // namespace maquette::detail
