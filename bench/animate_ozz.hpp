#pragma once

#include <cstddef>
#include <memory>

#include "maquette/asset/model_data.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette::bench {

/// Animation by ozz's SamplingJob and LocalToModelJob, with a sampling context for each character. The bones must be in
/// depth-first order under one root.
class OzzCrowd {
public:
    /// `iframeInterval` is the seconds between the points that ozz can seek to, or 0 for none.
    OzzCrowd(const ModelData& model, std::size_t characterCount, float iframeInterval);
    ~OzzCrowd();

    void Animate(std::size_t character, std::size_t clip, float seconds);
    Matrix GetAbsolute(std::size_t character, std::size_t joint) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace maquette::bench
