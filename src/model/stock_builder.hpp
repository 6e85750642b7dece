#pragma once

#include <compare>
#include <string>

#include "maquette/effects/effect.hpp"
#include "model/texture_builder.hpp"

namespace maquette::detail {

/// What a stock material would read and a part's vertices lack. Its effect does without those.
struct MissingElements {
    bool Normal = false;
    bool Uv = false;
    bool SecondUv = false;
    bool Color = false;
    bool Weights = false;

    auto operator<=>(const MissingElements&) const = default;

    /// What that material loses by it, as a message. Empty if nothing that the file asks for is.
    std::string DescribeLoss(const MaterialData& material) const;
};

MissingElements FindMissingElements(const StockMaterial& stock, const MaterialData& material,
                                    const VertexData& vertices);

/// `stock` is the material's own.
Effect BuildStockEffect(const GraphicsDevice& device, const StockMaterial& stock, const MaterialData& material,
                        const MissingElements& missing, const LoadOptions& options, TextureBuilder& textures);

SamplerState ToSampler(const MapData& map);

}  // namespace maquette::detail
