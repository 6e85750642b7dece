#include "model/pose_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>

#include "graphics/frame_allocator.hpp"

namespace maquette::detail {
namespace {

constexpr std::size_t PoseBucketCount = 8192;
constexpr std::uint32_t NoPose = ~0U;

/// Bits are compared, so that a NaN equals itself.
template <class T>
std::string_view ViewChars(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
bool HaveSameBits(std::span<const T> left, std::span<const T> right) {
    return left.size() == right.size() && (left.data() == right.data() || ViewChars(left) == ViewChars(right));
}

void CheckBindable(const backend::Backend& device, const backend::PoseJob& job) {
    const std::size_t stride =
        std::max(static_cast<std::size_t>(job.Vertices.Declaration->GetVertexStride()), GetStride(job.Layout));
    const std::size_t most = (device.GetStorageLimit() - backend::BufferAlignment) / stride;
    if (job.VertexCount <= most) return;
    throw GraphicsException(fmt::format("A part of {} vertices must be posed for its effect, and {} can pose {}.",
                                        job.VertexCount, device.GetAdapterName(), most));
}

}  // namespace

bool PartPose::operator==(const PartPose& other) const {
    return HaveSameBits(Palette, other.Palette) && HaveSameBits(MorphWeights, other.MorphWeights);
}

PoseCache::PoseCache() {
    using Format = VertexElementFormat;
    using Usage = VertexElementUsage;
    constexpr std::array<VertexElement, 4> elements = {{{0, Format::Vector3, Usage::Position},
                                                        {12, Format::Vector3, Usage::Normal},
                                                        {24, Format::Vector4, Usage::Tangent},
                                                        {40, Format::Vector3, Usage::Binormal}}};
    for (const std::size_t count : {1U, 2U, 4U}) declarations_.emplace_back(std::span(elements).first(count));
}

backend::VertexStream PoseCache::Get(DeviceState& device, const PartGeometry& geometry, std::uint32_t vertexCount,
                                     backend::PosedLayout layout, const PartPose& pose) {
    if (frame_ != device.Backend->GetFrameNumber()) {
        frame_ = device.Backend->GetFrameNumber();
        keys_.clear();
        entries_.clear();
        buckets_.assign(PoseBucketCount, NoPose);
    }
    // A buffer that a frame has used keeps its address until that frame is over.
    const BufferState& vertices = Access::Get(geometry.VertexBuffer);
    const auto firstVertex = static_cast<std::uint32_t>(geometry.VertexOffset);
    const std::array<std::uint64_t, 6> source = {reinterpret_cast<std::uintptr_t>(vertices.Buffer.get()),
                                                 vertices.Writes,
                                                 firstVertex,
                                                 vertexCount,
                                                 static_cast<std::uint64_t>(layout),
                                                 pose.Palette.size()};
    key_.assign(ViewChars<std::uint64_t>(source)).append(ViewChars(pose.Palette)).append(ViewChars(pose.MorphWeights));

    std::uint32_t& bucket = buckets_[std::hash<std::string>()(key_) % PoseBucketCount];
    std::uint32_t found = bucket;
    while (found != NoPose && keys_.compare(entries_[found].KeyStart, entries_[found].KeySize, key_) != 0) {
        found = entries_[found].Next;
    }
    if (found == NoPose) {
        backend::PoseJob job{{vertices.Buffer.get(), 0, &*vertices.Declaration},
                             firstVertex,
                             vertexCount,
                             layout,
                             static_cast<std::uint32_t>(pose.Palette.size())};
        CheckBindable(*device.Backend, job);
        if (!pose.Palette.empty()) job.Deform.Palettes = device.Upload(std::as_bytes(pose.Palette));
        if (!pose.MorphWeights.empty()) {
            job.Deform.MorphWeights = device.Upload(std::as_bytes(pose.MorphWeights));
            job.Deform.Morphs = geometry.Morphs->Stream;
        }
        entries_.push_back({keys_.size(), key_.size(), bucket, device.Backend->Pose(job)});
        keys_ += key_;
        found = bucket = static_cast<std::uint32_t>(entries_.size() - 1);
    }
    const backend::FrameSlice& posed = entries_[found].Vertices;
    return {posed.Source, posed.Offset, &declarations_[static_cast<std::size_t>(layout)]};
}

}  // namespace maquette::detail
