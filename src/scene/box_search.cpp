#include "scene/box_search.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/box_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The tests here round as the plain ones do, step for step, so this file is compiled without fused multiply-adds.
// Rounding never reverses an order, so what holds of a node's box holds of the boxes in it.

HWY_BEFORE_NAMESPACE();
namespace maquette::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, BoxBlock::Width> D;
using V = hn::Vec<decltype(D)>;
using M = hn::Mask<decltype(D)>;

/// The greatest or the least coordinates on an axis, from `lane` on.
HWY_INLINE V LoadSide(const BoxBlock& block, bool greatest, std::size_t axis, std::size_t lane) {
    return hn::Load(D, (greatest ? block.Max : block.Min)[axis].data() + lane);
}

HWY_INLINE M AreEmpty(const BoxBlock& block, std::size_t lane) {
    return LoadSide(block, false, 0, lane) > LoadSide(block, true, 0, lane);
}

HWY_INLINE std::uint32_t ToBits(M mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(D, mask, bytes.data());
    return bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8;
}

// A test says which boxes it Misses, and of the others which it Holds whole.

struct VolumeTest {
    std::array<Vector4, 6> Planes;

    /// Of the corner that is farthest in, or else farthest out.
    static HWY_INLINE V GetDepth(const Vector4& plane, bool in, const BoxBlock& block, std::size_t lane) {
        return hn::Set(D, plane.X) * LoadSide(block, (plane.X < 0) != in, 0, lane) +
               hn::Set(D, plane.Y) * LoadSide(block, (plane.Y < 0) != in, 1, lane) +
               hn::Set(D, plane.Z) * LoadSide(block, (plane.Z < 0) != in, 2, lane) + hn::Set(D, plane.W);
    }

    HWY_INLINE M Misses(const BoxBlock& block, std::size_t lane) const {
        M misses = AreEmpty(block, lane);
        for (const Vector4& plane : Planes) misses = hn::Or(misses, GetDepth(plane, true, block, lane) < hn::Zero(D));
        return misses;
    }

    HWY_INLINE M Holds(const BoxBlock& block, std::size_t lane) const {
        M holds = hn::FirstN(D, BoxBlock::Width);
        for (const Vector4& plane : Planes) holds = hn::And(holds, GetDepth(plane, false, block, lane) >= hn::Zero(D));
        return holds;
    }
};

struct OverlapTest {
    std::array<float, 3> Min, Max;

    HWY_INLINE M Misses(const BoxBlock& block, std::size_t lane) const {
        M misses = AreEmpty(block, lane);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            misses = hn::Or(misses, hn::Or(LoadSide(block, true, axis, lane) < hn::Set(D, Min[axis]),
                                           LoadSide(block, false, axis, lane) > hn::Set(D, Max[axis])));
        }
        return misses;
    }

    HWY_INLINE M Holds(const BoxBlock& block, std::size_t lane) const {
        M holds = hn::FirstN(D, BoxBlock::Width);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            holds = hn::And(holds, hn::And(LoadSide(block, false, axis, lane) >= hn::Set(D, Min[axis]),
                                           LoadSide(block, true, axis, lane) <= hn::Set(D, Max[axis])));
        }
        return holds;
    }
};

struct RayTest {
    BoxRay Path;

    HWY_INLINE M Misses(const BoxBlock& block, std::size_t lane) const {
        V enter = hn::Zero(D);
        V leave = hn::Set(D, Path.Length);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool backwards = std::signbit(Path.Reciprocal[axis]);
            const V origin = hn::Set(D, Path.Origin[axis]);
            const V reciprocal = hn::Set(D, Path.Reciprocal[axis]);
            const V first = (LoadSide(block, backwards, axis, lane) - origin) * reciprocal;
            const V last = (LoadSide(block, !backwards, axis, lane) - origin) * reciprocal;
            enter = hn::IfThenElse(first > enter, first, enter);
            leave = hn::IfThenElse(last < leave, last, leave);
        }
        return hn::Or(hn::Or(AreEmpty(block, lane), hn::IsInf(enter)), enter > leave * hn::Set(D, BoxRay::Slack));
    }

    static HWY_INLINE M Holds(const BoxBlock& /*block*/, std::size_t /*lane*/) { return hn::FirstN(D, 0); }
};

/// Gathers ids in a batch, into which whole vectors can be stored. It recurses only as deep as the tree is high.
template <typename Test>
class Search {
public:
    Search(const Test& test, const BoxTree& tree, std::vector<std::uint32_t>& found)
        : test_(test), tree_(tree), found_(found) {}

    std::size_t Run(std::span<const BoxBlock> blocks) {
        if (tree_.GetHeight() > 0) Visit(tree_.GetRoot(), tree_.GetHeight());
        for (const BoxBlock& block : blocks) TakeMatches(block);
        Flush();
        return blocksTested_ * BoxBlock::Width;
    }

private:
    static constexpr std::size_t BatchSize = 512;

    /// A bit for each lane.
    HWY_INLINE std::uint32_t FindMet(const BoxBlock& block) const {
        std::uint32_t met = 0;
        for (std::size_t lane = 0; lane < BoxBlock::Width; lane += hn::Lanes(D)) {
            met |= ToBits(hn::Not(test_.Misses(block, lane))) << lane;
        }
        return met;
    }

    void Visit(std::uint32_t node, std::uint32_t height) {  // NOLINT(misc-no-recursion)
        const BoxBlock& block = tree_.GetNode(node);
        if (height == 1) {
            TakeMatches(block);
            return;
        }
        ++blocksTested_;
        std::uint32_t held = 0;
        for (std::size_t lane = 0; lane < BoxBlock::Width; lane += hn::Lanes(D)) {
            held |= ToBits(test_.Holds(block, lane)) << lane;
        }
        for (std::uint32_t met = FindMet(block); met != 0; met &= met - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(met));
            if ((held >> lane & 1) != 0) {
                TakeAll(block.Ids[lane], height - 1);
            } else {
                Visit(block.Ids[lane], height - 1);
            }
        }
    }

    void TakeAll(std::uint32_t node, std::uint32_t height) {  // NOLINT(misc-no-recursion)
        const BoxBlock& block = tree_.GetNode(node);
        const std::uint32_t count = tree_.CountChildren(node);
        if (height > 1) {
            for (std::uint32_t lane = 0; lane < count; ++lane) TakeAll(block.Ids[lane], height - 1);
            return;
        }
        std::memcpy(batch_.data() + size_, block.Ids.data(), sizeof(block.Ids));
        size_ += count;
        if (size_ >= BatchSize) Flush();
    }

    HWY_INLINE void TakeMatches(const BoxBlock& block) {
        ++blocksTested_;
#if HWY_TARGET <= HWY_AVX3  // Elsewhere Compress is no one instruction, and is slower than the loop.
        constexpr hn::RebindToUnsigned<decltype(D)> idTag;
        for (std::size_t lane = 0; lane < BoxBlock::Width; lane += hn::Lanes(D)) {
            const auto met = hn::RebindMask(idTag, hn::Not(test_.Misses(block, lane)));
            hn::StoreU(hn::Compress(hn::Load(idTag, block.Ids.data() + lane), met), idTag, batch_.data() + size_);
            size_ += hn::CountTrue(idTag, met);
        }
#else
        for (std::uint32_t met = FindMet(block); met != 0; met &= met - 1) {
            batch_[size_++] = block.Ids[static_cast<std::size_t>(std::countr_zero(met))];
        }
#endif
        if (size_ >= BatchSize) Flush();
    }

    void Flush() {
        found_.insert(found_.end(), batch_.data(), batch_.data() + size_);
        size_ = 0;
    }

    Test test_;
    const BoxTree& tree_;
    std::vector<std::uint32_t>& found_;
    std::size_t blocksTested_ = 0;
    std::size_t size_ = 0;
    std::array<std::uint32_t, BatchSize + BoxBlock::Width> batch_{};
};

std::size_t SearchVolume(const BoxTree& tree, std::span<const BoxBlock> blocks, const ViewVolume& volume,
                         std::vector<std::uint32_t>& found) {
    return Search<VolumeTest>({volume.GetPlanes()}, tree, found).Run(blocks);
}

std::size_t SearchOverlap(const BoxTree& tree, std::span<const BoxBlock> blocks, const BoundingBox& box,
                          std::vector<std::uint32_t>& found) {
    const OverlapTest test{{box.Min.X, box.Min.Y, box.Min.Z}, {box.Max.X, box.Max.Y, box.Max.Z}};
    return Search<OverlapTest>(test, tree, found).Run(blocks);
}

std::size_t SearchRay(const BoxTree& tree, std::span<const BoxBlock> blocks, const BoxRay& ray,
                      std::vector<std::uint32_t>& found) {
    return Search<RayTest>({ray}, tree, found).Run(blocks);
}

}  // namespace
}  // namespace maquette::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maquette::detail {

HWY_EXPORT(SearchVolume);
HWY_EXPORT(SearchOverlap);
HWY_EXPORT(SearchRay);

std::size_t SearchBoxes(const BoxTree& tree, std::span<const BoxBlock> blocks, const ViewVolume& volume,
                        std::vector<std::uint32_t>& found) {
    return HWY_DYNAMIC_DISPATCH(SearchVolume)(tree, blocks, volume, found);
}

std::size_t SearchBoxes(const BoxTree& tree, std::span<const BoxBlock> blocks, const BoundingBox& box,
                        std::vector<std::uint32_t>& found) {
    return HWY_DYNAMIC_DISPATCH(SearchOverlap)(tree, blocks, box, found);
}

std::size_t SearchBoxes(const BoxTree& tree, std::span<const BoxBlock> blocks, const BoxRay& ray,
                        std::vector<std::uint32_t>& found) {
    return HWY_DYNAMIC_DISPATCH(SearchRay)(tree, blocks, ray, found);
}

}  // namespace maquette::detail
#endif
