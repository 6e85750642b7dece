#include "model/instance_draws.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "graphics/backend.hpp"
#include "graphics/instance_record.hpp"

namespace maquette::detail {

std::span<const InstanceDraws::Run> InstanceDraws::Arrange(const MeshInstances* instances,
                                                           std::span<const Matrix> worlds, bool worldsMirror,
                                                           const Viewer* viewer) {
    const std::span<const AffineMatrix> transforms =
        instances != nullptr ? instances->GetTransforms() : std::span(&AffineMatrix::Identity, 1);
    entries_.clear();
    for (std::uint32_t world = 0; world < worlds.size(); ++world) {
        const bool mirrored = worldsMirror && AffineMatrix::FromMatrix(worlds[world]).Determinant() < 0;
        const Matrix worldView = viewer != nullptr ? worlds[world] * viewer->View : Matrix::Identity;
        for (std::uint32_t instance = 0; instance < transforms.size(); ++instance) {
            const AffineMatrix& transform = transforms[instance];
            const float depth =
                viewer != nullptr ? Vector3::Transform(transform.Transform(viewer->Center), worldView).Z : 0;
            entries_.push_back(
                {std::isnan(depth) ? 0 : depth, world, instance, mirrored != (transform.Determinant() < 0)});
        }
    }
    const auto order = [](const Entry& entry) {
        return std::tuple(entry.Order, entry.Mirrored, entry.World, entry.Instance);
    };
    if (!std::ranges::is_sorted(entries_, {}, order)) std::ranges::sort(entries_, {}, order);

    constexpr std::size_t longestRun = backend::MaxStorageBytes / sizeof(backend::InstanceRecord);
    worlds_.resize(entries_.size());
    runs_.clear();
    for (std::size_t first = 0, last = 0; first < entries_.size(); first = last) {
        const bool mirrored = entries_[first].Mirrored;
        for (; last < entries_.size() && last - first < longestRun && entries_[last].Mirrored == mirrored; ++last) {
            const Matrix& world = worlds[entries_[last].World];
            worlds_[last] = instances != nullptr ? transforms[entries_[last].Instance].ToMatrix() * world : world;
        }
        runs_.push_back({std::span(worlds_).subspan(first, last - first), mirrored});
    }
    return runs_;
}

}  // namespace maquette::detail
