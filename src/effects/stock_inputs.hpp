#pragma once

#include <cstdint>
#include <vector>

#include "graphics/backend.hpp"

namespace maquette::detail {

/// A bit for each vertex input of the built-in effects, by its location in shaders/common/deform.glsl.
enum StockInput : std::uint32_t {
    PositionInput = 1 << 0,
    NormalInput = 1 << 1,
    TangentInput = 1 << 2,
    FirstUvInput = 1 << 3,
    SecondUvInput = 1 << 4,
    ColorInput = 1 << 5,
    SkinInputs = 3 << 6,
};

inline std::vector<backend::ProgramInput> GetStockInputs() {
    using Usage = VertexElementUsage;
    return {{Usage::Position},
            {Usage::Normal},
            {Usage::Tangent},
            {Usage::TextureCoordinate},
            {Usage::TextureCoordinate, 1},
            {Usage::Color},
            {Usage::BlendIndices},
            {Usage::BlendWeight},
            {Usage::BlendIndices, 1},
            {Usage::BlendWeight, 1}};
}

}  // namespace maquette::detail
