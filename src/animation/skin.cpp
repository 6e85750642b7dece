#include "maquette/animation/skin.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "animation/kernels.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {

Skin::Skin(const SkinData& skin) : name_(skin.Name), joints_(skin.Joints) {
    if (skin.InverseBindMatrices.size() != joints_.size()) {
        throw ArgumentException(fmt::format("The skin \"{}\" has {} joints but {} inverse bind matrices.", name_,
                                            joints_.size(), skin.InverseBindMatrices.size()));
    }
    for (const int bone : joints_) {
        if (bone < 0) throw ArgumentException(fmt::format("The skin \"{}\" has bone {} as a joint.", name_, bone));
        bonesNeeded_ = std::max(bonesNeeded_, static_cast<std::size_t>(bone) + 1);
    }
    inverseBindMatrices_.reserve(joints_.size());
    for (const Matrix& matrix : skin.InverseBindMatrices) {
        inverseBindMatrices_.push_back(AffineMatrix::FromMatrix(matrix));
    }
}

void Skin::ComputePalette(std::span<const AffineMatrix> absolute, std::span<AffineMatrix> palette) const {
    if (absolute.size() < bonesNeeded_ || palette.size() < joints_.size()) {
        throw ArgumentException(fmt::format("The skin \"{}\" needs {} bones and room for {} joints, but got {} and {}.",
                                            name_, bonesNeeded_, joints_.size(), absolute.size(), palette.size()));
    }
    animation_kernels::ComputePalette(joints_, inverseBindMatrices_.data(), absolute.data(), palette.data());
}

}  // namespace maquette
