#pragma once

#include <cstddef>
#include <memory>

#include "maquette/asset/model_data.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette::bench {

/// Animation as it is commonly written with GLM: for each channel a binary search and a mix or a slerp, and for each
/// joint a mat4 that is multiplied by its parent's. Every joint must have three linear channels in every clip.
class GlmCrowd {
public:
    GlmCrowd(const ModelData& model, std::size_t characterCount);
    ~GlmCrowd();

    void Animate(std::size_t character, std::size_t clip, float seconds);
    Matrix GetAbsolute(std::size_t character, std::size_t joint) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace maquette::bench
