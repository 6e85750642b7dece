// The kernels that take a pose to matrices and bounds.

#include "animation/kernels.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "animation/pose_layout.hpp"
#include "animation/prefetch.hpp"

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/matrix_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maquette::animation_kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A vector holds one component of several bones. Vectors are never members or array elements, because on some
// instruction sets they have no size.
constexpr hn::CappedTag<float, PoseLayout::LineLanes> D;
using V = hn::Vec<decltype(D)>;

#if HWY_TARGET != HWY_SCALAR
// A matrix is worked on in blocks of four lanes, one for each of its vectors. Where the processor can, X and Y go
// together.
constexpr hn::FixedTag<float, 4> One;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
constexpr hn::FixedTag<float, 8> Two;
#endif

template <class Tag>
HWY_INLINE auto IsFourthLane(Tag d) {
    alignas(16) static constexpr std::uint32_t lanes[] = {0, 0, 0, ~0U};
    return hn::BitCast(d, hn::LoadDup128(hn::RebindToUnsigned<Tag>(), lanes));
}

/// `x`, `y` and `z` are the same in every block.
template <class Tag, class Vector>
HWY_INLINE Vector MultiplyVectors(Tag d, Vector x, Vector y, Vector z, const Vector4& outer) {
    const Vector v = hn::LoadU(d, &outer.X);
    const Vector sum = hn::MulAdd(hn::Broadcast<0>(v), x, hn::And(v, IsFourthLane(d)));
    return hn::MulAdd(hn::Broadcast<2>(v), z, hn::MulAdd(hn::Broadcast<1>(v), y, sum));
}
#endif

/// `result` = the transform with the vectors `x`, `y` and `z`, then `outer`. It is written and not read.
HWY_INLINE void Multiply(const float* x, const float* y, const float* z, const AffineMatrix& outer,
                         AffineMatrix& result) {
#if HWY_TARGET == HWY_SCALAR
    result = AffineMatrix{{x[0], x[1], x[2], x[3]}, {y[0], y[1], y[2], y[3]}, {z[0], z[1], z[2], z[3]}} * outer;
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    const auto innerX = hn::LoadDup128(Two, x), innerY = hn::LoadDup128(Two, y), innerZ = hn::LoadDup128(Two, z);
    const auto resultXY = MultiplyVectors(Two, innerX, innerY, innerZ, outer.X);
    // A broadcast from memory costs no shuffle.
    auto resultZ = hn::And(hn::LoadU(One, &outer.Z.X), IsFourthLane(One));
    resultZ = hn::MulAdd(hn::Set(One, outer.Z.X), hn::LowerHalf(innerX), resultZ);
    resultZ = hn::MulAdd(hn::Set(One, outer.Z.Y), hn::LowerHalf(innerY), resultZ);
    resultZ = hn::MulAdd(hn::Set(One, outer.Z.Z), hn::LowerHalf(innerZ), resultZ);
    hn::StoreU(resultXY, Two, &result.X.X);
    hn::StoreU(resultZ, One, &result.Z.X);
#else
    const auto innerX = hn::LoadU(One, x), innerY = hn::LoadU(One, y), innerZ = hn::LoadU(One, z);
    const auto resultX = MultiplyVectors(One, innerX, innerY, innerZ, outer.X);
    const auto resultY = MultiplyVectors(One, innerX, innerY, innerZ, outer.Y);
    const auto resultZ = MultiplyVectors(One, innerX, innerY, innerZ, outer.Z);
    hn::StoreU(resultX, One, &result.X.X);
    hn::StoreU(resultY, One, &result.Y.X);
    hn::StoreU(resultZ, One, &result.Z.X);
#endif
}

/// The X vectors of a batch's local transforms, then the Y vectors, then the Z vectors, each at its FindLocal.
using LocalBatch = float[3][BatchBones * 4];

/// This order is what a transposition gives that moves nothing from one block of four lanes to another.
constexpr std::size_t FindLocal(std::size_t bone) { return bone % 4 * BatchBones + bone / 4 * 4; }

constexpr auto LocalPlaces = [] {
    std::array<std::uint8_t, BatchBones> places{};
    for (std::size_t bone = 0; bone < BatchBones; ++bone) places[bone] = static_cast<std::uint8_t>(FindLocal(bone));
    return places;
}();

/// Stores the components of the bones from `first` on as one vector each.
HWY_INLINE void StoreLocals(V a, V b, V c, V d, std::size_t first, float* local) {
#if HWY_TARGET == HWY_SCALAR
    hn::StoreInterleaved4(a, b, c, d, D, local + FindLocal(first));
#else
    const V acLow = hn::InterleaveLower(D, a, c), acHigh = hn::InterleaveUpper(D, a, c);
    const V bdLow = hn::InterleaveLower(D, b, d), bdHigh = hn::InterleaveUpper(D, b, d);
    hn::Store(hn::InterleaveLower(D, acLow, bdLow), D, local + FindLocal(0) + first);
    hn::Store(hn::InterleaveUpper(D, acLow, bdLow), D, local + FindLocal(1) + first);
    hn::Store(hn::InterleaveLower(D, acHigh, bdHigh), D, local + FindLocal(2) + first);
    hn::Store(hn::InterleaveUpper(D, acHigh, bdHigh), D, local + FindLocal(3) + first);
#endif
}

/// Scale, then rotation, then translation, for the `count` bones that start at `planes`.
HWY_INLINE void ToMatrices(const float* planes, std::size_t stride, std::size_t count, LocalBatch& local) {
    const float* translation = planes + PoseLayout::Translation * stride;
    const float* scale = planes + PoseLayout::Scale * stride;
    const float* rotation = planes + PoseLayout::Rotation * stride;
    const V one = hn::Set(D, 1);
    for (std::size_t i = 0; i < count; i += hn::Lanes(D)) {
        const V x = hn::Load(D, rotation + i), y = hn::Load(D, rotation + stride + i);
        const V z = hn::Load(D, rotation + 2 * stride + i), w = hn::Load(D, rotation + 3 * stride + i);
        const V scaleX = hn::Load(D, scale + i), scaleY = hn::Load(D, scale + stride + i);
        const V scaleZ = hn::Load(D, scale + 2 * stride + i);
        const V x2 = x + x, y2 = y + y, z2 = z + z;
        const V xx = x * x2, yy = y * y2, zz = z * z2;
        const V xy = x * y2, xz = x * z2, yz = y * z2;
        const V wx = w * x2, wy = w * y2, wz = w * z2;
        StoreLocals((one - yy - zz) * scaleX, (xy - wz) * scaleY, (xz + wy) * scaleZ, hn::Load(D, translation + i), i,
                    local[0]);
        StoreLocals((xy + wz) * scaleX, (one - xx - zz) * scaleY, (yz - wx) * scaleZ,
                    hn::Load(D, translation + stride + i), i, local[1]);
        StoreLocals((xz - wy) * scaleX, (yz + wx) * scaleY, (one - xx - yy) * scaleZ,
                    hn::Load(D, translation + 2 * stride + i), i, local[2]);
    }
}

HWY_INLINE void SetLocal(const AffineMatrix& transform, std::size_t place, LocalBatch& local) {
    hwy::CopyBytes<sizeof(Vector4)>(&transform.X, local[0] + FindLocal(place));
    hwy::CopyBytes<sizeof(Vector4)>(&transform.Y, local[1] + FindLocal(place));
    hwy::CopyBytes<sizeof(Vector4)>(&transform.Z, local[2] + FindLocal(place));
}

HWY_NOINLINE void Override(const BoneOverride& change, std::size_t place, LocalBatch& local) {
    const auto read = [](const float* v) { return Vector4{v[0], v[1], v[2], v[3]}; };
    const AffineMatrix animated{read(local[0] + FindLocal(place)), read(local[1] + FindLocal(place)),
                                read(local[2] + FindLocal(place))};
    SetLocal(change.IsOffset ? change.Transform * animated : change.Transform, place, local);
}

void ComposeKernel(const Hierarchy& hierarchy, const Pose& pose, AffineMatrix* absolute) {
    const std::size_t stride = PoseLayout::GetStride(pose);
    const float* const planes = PoseLayout::GetPlanes(pose);
    const std::span<const int> parents = hierarchy.Parents;
    std::size_t exact = 0;
    auto change = hierarchy.Overrides.begin();
    HWY_ALIGN LocalBatch local;
    for (std::size_t first = 0; first < parents.size(); first += BatchBones) {
        const std::size_t count = std::min(BatchBones, parents.size() - first);
        // Bones are written out of order, which the processor's own prefetching cannot follow.
        Prefetch(absolute + first, count * sizeof(AffineMatrix));
        ToMatrices(planes + first, stride, count, local);
        for (; exact < hierarchy.ExactBones.size(); ++exact) {
            const auto bone = static_cast<std::size_t>(hierarchy.ExactBones[exact]);
            if (bone >= first + count) break;
            if (planes[PoseLayout::Animated * stride + bone] > 0) continue;
            SetLocal(hierarchy.ExactTransforms[exact], bone - first, local);
        }
        for (; change != hierarchy.Overrides.end(); ++change) {
            const auto bone = static_cast<std::size_t>(change->Bone);
            if (bone >= first + count) break;
            Override(*change, bone - first, local);
        }
        const int* const batchParents = parents.data() + first;
        AffineMatrix* const batch = absolute + first;
        const std::uint8_t* next = hierarchy.Order + first;
        const std::uint8_t* const end = next + count;
        const auto composeNext = [&](const AffineMatrix& parent) HWY_ATTR {
            const std::size_t i = *next++;
            const std::size_t place = LocalPlaces[i];
            Multiply(local[0] + place, local[1] + place, local[2] + place, parent, batch[i]);
        };
        // The order is by depth, so a batch's roots come first.
        while (next != end && batchParents[*next] < 0) composeNext(AffineMatrix::Identity);
        while (next != end) composeNext(absolute[batchParents[*next]]);
    }
}

void ComputePaletteKernel(std::span<const int> joints, const AffineMatrix* inverseBindMatrices,
                          const AffineMatrix* absolute, AffineMatrix* palette) {
    Prefetch(palette, joints.size() * sizeof(AffineMatrix));
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const AffineMatrix& inverseBind = inverseBindMatrices[joint];
        Multiply(&inverseBind.X.X, &inverseBind.Y.X, &inverseBind.Z.X, absolute[joints[joint]], palette[joint]);
    }
}

#if HWY_TARGET != HWY_SCALAR
/// Widens `lows` and `highs` by the axes of a matrix that start at `axis`, one for each block. The terms of the low end
/// add up in the even lanes, and those of the high end in the odd.
template <class Tag, class Vector>
HWY_INLINE void BoundAxes(Tag d, const Vector4& axis, Vector min, Vector max, Vector& lows, Vector& highs) {
    const Vector v = hn::LoadU(d, &axis.X);
    const Vector one = v * min, other = v * max;
    const Vector low = hn::Min(one, other), high = hn::Max(one, other);
    Vector sums = hn::InterleaveLower(d, low, high) + hn::InterleaveUpper(d, low, high);
    sums = sums + hn::Shuffle1032(sums);
    lows = hn::Min(sums, lows);
    highs = hn::Max(sums, highs);
}
#endif

BoundingBox BoundJointsKernel(std::span<const JointBox> boxes, const BoundingBox& reach, const AffineMatrix* palette) {
#if HWY_TARGET == HWY_SCALAR
    BoundingBox bounds{Vector3(std::numeric_limits<float>::max()), Vector3(std::numeric_limits<float>::lowest())};
    for (const auto& [box, joint] : boxes) {
        const BoundingBox moved = palette[joint].Transform(BoundingBox{box.Min + reach.Min, box.Max + reach.Max});
        bounds = {Vector3::Min(bounds.Min, moved.Min), Vector3::Max(bounds.Max, moved.Max)};
    }
    return bounds;
#else
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    constexpr auto d = Two;
#else
    constexpr auto d = One;
#endif
    alignas(16) const float reaches[2][4] = {{reach.Min.X, reach.Min.Y, reach.Min.Z, 1},
                                             {reach.Max.X, reach.Max.Y, reach.Max.Z, 1}};
    // With two blocks, X's vectors hold Y as well.
    auto lowX = hn::Set(d, std::numeric_limits<float>::max()), lowY = lowX;
    auto highX = hn::Set(d, std::numeric_limits<float>::lowest()), highY = highX;
    auto lowZ = hn::Set(One, std::numeric_limits<float>::max());
    auto highZ = hn::Set(One, std::numeric_limits<float>::lowest());
    for (const JointBox& joint : boxes) {
        // The fourth float after a corner is within the JointBox, and gives way to a 1.
        const auto* corners = reinterpret_cast<const float*>(&joint);
        const auto min = hn::AndNot(IsFourthLane(d), hn::LoadDup128(d, corners)) + hn::LoadDup128(d, reaches[0]);
        const auto max = hn::AndNot(IsFourthLane(d), hn::LoadDup128(d, corners + 3)) + hn::LoadDup128(d, reaches[1]);
        const AffineMatrix& matrix = palette[joint.Joint];
        BoundAxes(d, matrix.X, min, max, lowX, highX);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
        BoundAxes(One, matrix.Z, hn::LowerHalf(min), hn::LowerHalf(max), lowZ, highZ);
#else
        BoundAxes(d, matrix.Y, min, max, lowY, highY);
        BoundAxes(d, matrix.Z, min, max, lowZ, highZ);
#endif
    }
    float least[12];
    float most[12];
    hn::StoreU(lowY, d, least + 4), hn::StoreU(lowX, d, least), hn::StoreU(lowZ, One, least + 8);
    hn::StoreU(highY, d, most + 4), hn::StoreU(highX, d, most), hn::StoreU(highZ, One, most + 8);
    return {{least[0], least[4], least[8]}, {most[1], most[5], most[9]}};
#endif
}

}  // namespace
}  // namespace maquette::animation_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maquette::animation_kernels {

HWY_EXPORT(ComposeKernel);
HWY_EXPORT(ComputePaletteKernel);
HWY_EXPORT(BoundJointsKernel);

void Compose(const Hierarchy& hierarchy, const Pose& pose, AffineMatrix* absolute) {
    HWY_DYNAMIC_DISPATCH(ComposeKernel)(hierarchy, pose, absolute);
}

void ComputePalette(std::span<const int> joints, const AffineMatrix* inverseBindMatrices, const AffineMatrix* absolute,
                    AffineMatrix* palette) {
    HWY_DYNAMIC_DISPATCH(ComputePaletteKernel)(joints, inverseBindMatrices, absolute, palette);
}

BoundingBox BoundJoints(std::span<const JointBox> boxes, const BoundingBox& reach, const AffineMatrix* palette) {
    return HWY_DYNAMIC_DISPATCH(BoundJointsKernel)(boxes, reach, palette);
}

}  // namespace maquette::animation_kernels
#endif
