#pragma once

#include <utility>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/animation/pose.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::test {

/// Animation by the letter of the glTF specification: one value at a time, in doubles, with acos and sin.
struct ReferencePose {
    struct Bone {
        std::vector<double> Translation;
        std::vector<double> Rotation;
        std::vector<double> Scale;
        bool IsAnimated = false;
    };

    explicit ReferencePose(const ModelData& model);

    void Apply(const ClipData& clip, float seconds);
    void Blend(const ReferencePose& other, double amount);
    /// By products of Matrix values.
    std::vector<Matrix> Compose(const ModelData& model) const;
    /// The greatest difference in any number. A quaternion equals its negative.
    double GetDistance(const Pose& pose) const;

    std::vector<Bone> Bones;
    std::vector<std::vector<double>> MorphWeights;
};

/// The greatest difference in any element, as a share of the largest element if that is above 1.
double GetDistance(const AffineMatrix& actual, const Matrix& expected);

inline ChannelData MakeChannel(ChannelKind kind, int target, std::vector<float> times, std::vector<float> values,
                               Interpolation interpolation = Interpolation::Linear) {
    return {kind, interpolation, target, std::move(times), std::move(values)};
}

}  // namespace maquette::test
