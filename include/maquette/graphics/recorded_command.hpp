#pragma once

#include <cstdint>

#include "maquette/asset/geometry_data.hpp"
#include "maquette/graphics/render_states.hpp"
#include "maquette/graphics/viewport.hpp"

namespace maquette {

enum class CommandKind : std::uint8_t {
    SetTargets,
    Clear,
    Draw,
    Pose,  ///< A compute pass over ElementCount vertices from BaseVertex, for an effect that does not skin or morph.
};

/// What the recording back end was asked to do. Fields that do not apply to the kind keep their defaults.
/// Which commands a Model or a Scene draws with, and how many, may change between releases.
struct RecordedCommand {
    CommandKind Kind = CommandKind::Draw;
    Color ClearColor;

    maquette::PrimitiveType PrimitiveType = maquette::PrimitiveType::TriangleList;
    bool Indexed = false;
    std::uint32_t FirstElement = 0;  ///< An index, or a vertex if the draw is not indexed.
    std::uint32_t ElementCount = 0;  ///< Of one instance.
    int BaseVertex = 0;
    std::uint32_t InstanceCount = 0;
    /// CullCounterClockwiseFace in the rasterizer state below removes the faces that do not wind this way.
    Winding FrontFace = Winding::Clockwise;
    /// The states as drawn, after what the effect and the model changed.
    maquette::BlendState BlendState;
    maquette::DepthStencilState DepthStencilState;
    maquette::RasterizerState RasterizerState;
    maquette::Viewport Viewport;
};

}  // namespace maquette
