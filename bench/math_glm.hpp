#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "maquette/math/matrix.hpp"

namespace maquette::bench {

/// Plain loops over GLM's aligned types, with its intrinsics on. The inputs are converted once, beforehand.
class GlmBatch {
public:
    GlmBatch(std::span<const Matrix> first, std::span<const Matrix> second, std::span<const Vector3> points);
    ~GlmBatch();

    /// Each of `first`, followed by its partner in `second`.
    void Multiply();
    /// Each point, by the first matrix.
    void TransformPoints();

    Matrix GetProduct(std::size_t index) const;
    Vector3 GetPoint(std::size_t index) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace maquette::bench
