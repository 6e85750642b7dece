#pragma once

#include <cstdint>

#include "maquette/asset/compare_function.hpp"
#include "maquette/math/color.hpp"

// XNA's blend, depth-stencil and rasterizer states, with its defaults and presets. They are plain values: the device
// keeps a copy, so a state may be changed after it was set.

namespace maquette {

enum class Blend : std::uint8_t {
    One,
    Zero,
    SourceColor,
    InverseSourceColor,
    SourceAlpha,
    InverseSourceAlpha,
    DestinationColor,
    InverseDestinationColor,
    DestinationAlpha,
    InverseDestinationAlpha,
    BlendFactor,
    InverseBlendFactor,
    SourceAlphaSaturation,
};

enum class BlendFunction : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

enum class ColorWriteChannels : std::uint8_t { None = 0, Red = 1, Green = 2, Blue = 4, Alpha = 8, All = 15 };

constexpr ColorWriteChannels operator|(ColorWriteChannels left, ColorWriteChannels right) {
    return static_cast<ColorWriteChannels>(static_cast<int>(left) | static_cast<int>(right));
}

struct BlendState {
    Blend ColorSourceBlend = Blend::One;
    Blend ColorDestinationBlend = Blend::Zero;
    BlendFunction ColorBlendFunction = BlendFunction::Add;
    Blend AlphaSourceBlend = Blend::One;
    Blend AlphaDestinationBlend = Blend::Zero;
    BlendFunction AlphaBlendFunction = BlendFunction::Add;
    /// One for each render target.
    maquette::ColorWriteChannels ColorWriteChannels = maquette::ColorWriteChannels::All;
    maquette::ColorWriteChannels ColorWriteChannels1 = maquette::ColorWriteChannels::All;
    maquette::ColorWriteChannels ColorWriteChannels2 = maquette::ColorWriteChannels::All;
    maquette::ColorWriteChannels ColorWriteChannels3 = maquette::ColorWriteChannels::All;
    Color BlendFactor{255, 255, 255, 255};
    int MultiSampleMask = -1;

    static const BlendState Opaque;
    static const BlendState AlphaBlend;  ///< For colours that are already multiplied by their alpha.
    static const BlendState Additive;
    static const BlendState NonPremultiplied;

    bool operator==(const BlendState&) const = default;
};

inline constexpr BlendState BlendState::Opaque{};
inline constexpr BlendState BlendState::AlphaBlend{.ColorDestinationBlend = Blend::InverseSourceAlpha,
                                                   .AlphaDestinationBlend = Blend::InverseSourceAlpha};
inline constexpr BlendState BlendState::Additive{.ColorSourceBlend = Blend::SourceAlpha,
                                                 .ColorDestinationBlend = Blend::One,
                                                 .AlphaSourceBlend = Blend::SourceAlpha,
                                                 .AlphaDestinationBlend = Blend::One};
inline constexpr BlendState BlendState::NonPremultiplied{.ColorSourceBlend = Blend::SourceAlpha,
                                                         .ColorDestinationBlend = Blend::InverseSourceAlpha,
                                                         .AlphaSourceBlend = Blend::SourceAlpha,
                                                         .AlphaDestinationBlend = Blend::InverseSourceAlpha};

enum class StencilOperation : std::uint8_t {
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    IncrementSaturation,
    DecrementSaturation,
    Invert,
};

struct DepthStencilState {
    bool DepthBufferEnable = true;
    bool DepthBufferWriteEnable = true;
    CompareFunction DepthBufferFunction = CompareFunction::LessEqual;
    bool StencilEnable = false;
    CompareFunction StencilFunction = CompareFunction::Always;
    StencilOperation StencilPass = StencilOperation::Keep;
    StencilOperation StencilFail = StencilOperation::Keep;
    StencilOperation StencilDepthBufferFail = StencilOperation::Keep;
    /// Whether back faces use the four fields that follow.
    bool TwoSidedStencilMode = false;
    CompareFunction CounterClockwiseStencilFunction = CompareFunction::Always;
    StencilOperation CounterClockwiseStencilPass = StencilOperation::Keep;
    StencilOperation CounterClockwiseStencilFail = StencilOperation::Keep;
    StencilOperation CounterClockwiseStencilDepthBufferFail = StencilOperation::Keep;
    int ReferenceStencil = 0;
    int StencilMask = 0x7FFFFFFF;
    int StencilWriteMask = 0x7FFFFFFF;

    static const DepthStencilState Default;
    static const DepthStencilState DepthRead;
    static const DepthStencilState None;

    bool operator==(const DepthStencilState&) const = default;
};

inline constexpr DepthStencilState DepthStencilState::Default{};
inline constexpr DepthStencilState DepthStencilState::DepthRead{.DepthBufferWriteEnable = false};
inline constexpr DepthStencilState DepthStencilState::None{.DepthBufferEnable = false, .DepthBufferWriteEnable = false};

/// The triangles that are removed. For a model, CullCounterClockwiseFace removes its back, whichever way it winds.
enum class CullMode : std::uint8_t { None, CullClockwiseFace, CullCounterClockwiseFace };

enum class FillMode : std::uint8_t { Solid, WireFrame };

struct RasterizerState {
    maquette::CullMode CullMode = maquette::CullMode::CullCounterClockwiseFace;
    maquette::FillMode FillMode = maquette::FillMode::Solid;
    float DepthBias = 0;  ///< Added to depth, which runs from 0 to 1.
    float SlopeScaleDepthBias = 0;
    /// Has no effect: Vulkan always multisamples a multisampled target.
    bool MultiSampleAntiAlias = true;
    bool ScissorTestEnable = false;

    static const RasterizerState CullNone;
    static const RasterizerState CullClockwise;
    static const RasterizerState CullCounterClockwise;

    bool operator==(const RasterizerState&) const = default;
};

inline constexpr RasterizerState RasterizerState::CullNone{.CullMode = CullMode::None};
inline constexpr RasterizerState RasterizerState::CullClockwise{.CullMode = CullMode::CullClockwiseFace};
inline constexpr RasterizerState RasterizerState::CullCounterClockwise{};

}  // namespace maquette
