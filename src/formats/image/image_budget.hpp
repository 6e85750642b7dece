#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "asset/expansion.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::image_formats {

/// For each of a model's images, whether a part, a variant or a tag names it.
std::vector<bool> FindUsedImages(const ModelData& model);

/// What a model's decoded images may take together. Safe on any thread.
class ImageBudget {
public:
    /// Borrows the model.
    ImageBudget(const ModelData& model, const Limits& limits);

    /// Throws ContentLoadException if less is left.
    void Charge(std::uint64_t bytes);

private:
    const ModelData& model_;
    ExpansionLimit limit_;
    std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace maquette::image_formats
