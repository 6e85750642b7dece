#include "model/instance_draws.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

#include "graphics/instance_record.hpp"

namespace maquette::detail {

void InstanceDraws::Sort(const MeshInstances& instances, const EffectTransforms* camera) {
    const Matrix worldView = camera != nullptr ? camera->World * camera->View : Matrix::Identity;
    entries_.clear();
    for (const AffineMatrix& transform : instances.GetTransforms()) {
        Entry entry{0, static_cast<std::uint32_t>(entries_.size()), transform.Determinant() < 0};
        const float depth =
            camera != nullptr ? Vector3::Transform(transform.Transform(instances.GetCenter()), worldView).Z : 0;
        if (!std::isnan(depth)) entry.Order = depth;
        entries_.push_back(entry);
    }
    if (camera == nullptr) {
        std::ranges::partition(entries_, [](const Entry& entry) { return !entry.Mirrored; });
    } else {
        std::ranges::sort(entries_, {},
                          [](const Entry& entry) { return std::tuple(entry.Order, entry.Mirrored, entry.Instance); });
    }
}

std::span<const InstanceDraws::Run> InstanceDraws::Upload(DeviceState& device, const MeshInstances& instances,
                                                          const AffineMatrix& world, const EffectTransforms* camera) {
    constexpr std::size_t longestRun = backend::MaxStorageBytes / sizeof(backend::InstanceRecord);
    Sort(instances, camera);
    runs_.clear();
    for (std::size_t first = 0, last = 0; first < entries_.size(); first = last) {
        const bool mirrored = entries_[first].Mirrored;
        while (last < entries_.size() && last - first < longestRun && entries_[last].Mirrored == mirrored) ++last;
        runs_.push_back({device.Backend->AllocateFrameData((last - first) * sizeof(backend::InstanceRecord)),
                         static_cast<std::uint32_t>(last - first), mirrored});
        std::byte* next = runs_.back().Records.Data;
        for (const Entry& entry : std::span(entries_).subspan(first, last - first)) {
            const backend::InstanceRecord record{instances.GetTransforms()[entry.Instance] * world};
            std::memcpy(next, &record, sizeof record);
            next += sizeof record;
        }
    }
    return runs_;
}

}  // namespace maquette::detail
