#include "animation/kernels.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "animation/packed_clip.hpp"
#include "animation/pose_layout.hpp"
#include "animation/slerp_series.hpp"

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/kernels.cpp"
#include <hwy/cache_control.h>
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

HWY_INLINE V Lerp(V from, V to, V amount) { return hn::MulAdd(to - from, amount, from); }

/// Interpolates unit quaternions along the short arc. Their components lie `stride` floats apart.
HWY_INLINE void Slerp(const float* from, const float* to, std::size_t stride, V amount, int terms, V& x, V& y, V& z,
                      V& w) {
    const V x0 = hn::LoadU(D, from), y0 = hn::LoadU(D, from + stride);
    const V z0 = hn::LoadU(D, from + 2 * stride), w0 = hn::LoadU(D, from + 3 * stride);
    const V x1 = hn::LoadU(D, to), y1 = hn::LoadU(D, to + stride);
    const V z1 = hn::LoadU(D, to + 2 * stride), w1 = hn::LoadU(D, to + 3 * stride);
    const V one = hn::Set(D, 1);
    const V cosine = hn::MulAdd(x0, x1, y0 * y1) + hn::MulAdd(z0, z1, w0 * w1);
    const V variable = hn::Abs(cosine) - one;
    const V remainder = one - amount;
    V weight0 = one;
    V weight1 = one;
    for (const SlerpTerm* term = SlerpTerms.data() + terms; term-- != SlerpTerms.data();) {
        const V square = hn::Set(D, term->Square);
        const V constant = hn::Set(D, term->Constant);
        weight0 = hn::MulAdd(hn::MulSub(square, remainder * remainder, constant) * variable, weight0, one);
        weight1 = hn::MulAdd(hn::MulSub(square, amount * amount, constant) * variable, weight1, one);
    }
    weight0 = weight0 * remainder;
    weight1 = hn::CopySign(weight1 * amount, cosine);
    x = hn::MulAdd(x0, weight0, x1 * weight1);
    y = hn::MulAdd(y0, weight0, y1 * weight1);
    z = hn::MulAdd(z0, weight0, z1 * weight1);
    w = hn::MulAdd(w0, weight0, w1 * weight1);
}

/// A spline may pass through zero, which names no rotation and becomes the identity.
HWY_INLINE void Normalize(V& x, V& y, V& z, V& w) {
    const V one = hn::Set(D, 1);
    const V square = hn::MulAdd(x, x, y * y) + hn::MulAdd(z, z, w * w);
    const auto usable = hn::And(square > hn::Set(D, 1e-30F), square < hn::Set(D, 1e30F));
    const V scale = one / hn::Sqrt(hn::IfThenElse(usable, square, one));
    x = hn::IfThenElseZero(usable, x * scale);
    y = hn::IfThenElseZero(usable, y * scale);
    z = hn::IfThenElseZero(usable, z * scale);
    w = hn::IfThenElse(usable, w * scale, one);
}

/// Where a time falls on a timeline. Outside it, both keys are the nearest one.
struct Interval {
    std::size_t Key = 0;
    std::size_t NextKey = 0;
    float Seconds = 0;
    float Fraction = 0;
};

HWY_INLINE Interval Locate(const PackedClip::Timeline& timeline, const float* times, float seconds) {
    const std::size_t last = timeline.KeyCount - 1;
    if (seconds >= times[last]) return {last, last};
    if (seconds < times[0]) return {0, 0};

    const float guess = (seconds - times[0]) * timeline.KeysPerSecond;
    std::size_t key = guess < static_cast<float>(last - 1) ? static_cast<std::size_t>(guess) : last - 1;
    if (seconds < times[key] || seconds >= times[key + 1]) {
        key = 0;
        for (std::size_t count = last; count > 1; count -= count / 2) {
            key += times[key + count / 2] <= seconds ? count / 2 : 0;
        }
    }
    const float length = times[key + 1] - times[key];
    return {key, key + 1, length, (seconds - times[key]) / length};
}

/// Stores a vector of columns, of which `remaining` may be fewer than its lanes, at their places in a pose.
HWY_INLINE void StoreColumns(V columns, const std::uint32_t* destinations, std::size_t remaining, float* pose) {
    const std::size_t lanes = hn::Lanes(D);
    if (remaining >= lanes && destinations[lanes - 1] - destinations[0] == lanes - 1) {
        hn::StoreU(columns, D, pose + destinations[0]);
        return;
    }
    HWY_ALIGN float values[hn::MaxLanes(D)] = {};
    hn::Store(columns, D, values);
    const std::size_t count = std::min(remaining, lanes);
    for (std::size_t lane = 0; lane < count; ++lane) pose[destinations[lane]] = values[lane];
}

/// The same for quaternions, whose components are `count` columns apart.
HWY_INLINE void StoreRotations(V x, V y, V z, V w, const std::uint32_t* destinations, std::size_t count,
                               std::size_t remaining, float* pose) {
    StoreColumns(x, destinations, remaining, pose);
    StoreColumns(y, destinations + count, remaining, pose);
    StoreColumns(z, destinations + 2 * count, remaining, pose);
    StoreColumns(w, destinations + 3 * count, remaining, pose);
}

/// The Hermite spline of the glTF specification's appendix on interpolation, between two keys of a table.
class Spline {
public:
    Spline(const float* table, std::size_t width, const Interval& interval)
        : from_(table + (3 * interval.Key + 1) * width),
          to_(table + (3 * interval.NextKey + 1) * width),
          width_(width) {
        const float t = interval.Fraction;
        toWeight_ = t * t * (3 - 2 * t);
        outWeight_ = interval.Seconds * t * (t - 1) * (t - 1);
        inWeight_ = interval.Seconds * t * t * (t - 1);
    }

    HWY_INLINE V At(std::size_t column) const {
        V value = Lerp(hn::LoadU(D, from_ + column), hn::LoadU(D, to_ + column), hn::Set(D, toWeight_));
        value = hn::MulAdd(hn::LoadU(D, from_ + width_ + column), hn::Set(D, outWeight_), value);
        return hn::MulAdd(hn::LoadU(D, to_ - width_ + column), hn::Set(D, inWeight_), value);
    }

private:
    const float* from_;
    const float* to_;
    std::size_t width_;
    float toWeight_;
    float outWeight_;
    float inWeight_;
};

HWY_INLINE void SampleTable(const PackedClip& clip, const PackedClip::Table& table, const Interval& interval,
                            float* pose) {
    const float* values = clip.Values.get() + table.FirstValue;
    const std::uint32_t* destinations = clip.Destinations.data() + table.FirstColumn;
    const std::size_t lanes = hn::Lanes(D);
    const std::size_t width = table.Width;
    const std::size_t rotations = width / 4;
    const float* from = values + interval.Key * width;
    const float* to = values + interval.NextKey * width;
    const V fraction = hn::Set(D, interval.Fraction);
    switch (table.Method) {
        case PackedClip::Method::Step:
            for (std::size_t i = 0; i < width; i += lanes) {
                StoreColumns(hn::LoadU(D, from + i), destinations + i, width - i, pose);
            }
            break;
        case PackedClip::Method::Linear:
            for (std::size_t i = 0; i < width; i += lanes) {
                const V value = Lerp(hn::LoadU(D, from + i), hn::LoadU(D, to + i), fraction);
                StoreColumns(value, destinations + i, width - i, pose);
            }
            break;
        case PackedClip::Method::Slerp:
            for (std::size_t i = 0; i < rotations; i += lanes) {
                V x, y, z, w;
                Slerp(from + i, to + i, rotations, fraction, table.SlerpTerms, x, y, z, w);
                StoreRotations(x, y, z, w, destinations + i, rotations, rotations - i, pose);
            }
            break;
        case PackedClip::Method::Cubic: {
            const Spline spline(values, width, interval);
            for (std::size_t i = 0; i < width; i += lanes)
                StoreColumns(spline.At(i), destinations + i, width - i, pose);
            break;
        }
        case PackedClip::Method::CubicRotation: {
            const Spline spline(values, width, interval);
            for (std::size_t i = 0; i < rotations; i += lanes) {
                V x = spline.At(i), y = spline.At(rotations + i);
                V z = spline.At(2 * rotations + i), w = spline.At(3 * rotations + i);
                Normalize(x, y, z, w);
                StoreRotations(x, y, z, w, destinations + i, rotations, rotations - i, pose);
            }
            break;
        }
    }
}

void SampleKernel(const PackedClip& clip, float seconds, Pose& pose) {
    float* const planes = PoseLayout::GetPlanes(pose);
    float* const scalars = PoseLayout::GetScalars(pose).data();
    const PackedClip::Table* table = clip.Tables.data();
    for (const PackedClip::Timeline& timeline : clip.Timelines) {
        const Interval interval = Locate(timeline, clip.Times.data() + timeline.FirstTime, seconds);
        for (const PackedClip::Table* end = table + timeline.TableCount; table != end; ++table) {
            SampleTable(clip, *table, interval, table->IsScalars ? scalars : planes);
        }
    }
    for (const PackedClip::Copy& copy : clip.BoneCopies) planes[copy.To] = planes[copy.From];
    for (const PackedClip::Copy& copy : clip.ScalarCopies) {
        std::copy_n(scalars + copy.From, copy.Count, scalars + copy.To);
    }
}

HWY_INLINE void LerpArray(float* values, const float* other, std::size_t count, float amount) {
    std::size_t i = 0;
    for (; i + hn::Lanes(D) <= count; i += hn::Lanes(D)) {
        hn::StoreU(Lerp(hn::LoadU(D, values + i), hn::LoadU(D, other + i), hn::Set(D, amount)), D, values + i);
    }
    for (; i < count; ++i) values[i] += (other[i] - values[i]) * amount;
}

void BlendKernel(Pose& pose, const Pose& other, float amount) {
    const std::size_t stride = PoseLayout::GetStride(pose);
    const std::size_t firstRotation = PoseLayout::Rotation * stride;
    float* const planes = PoseLayout::GetPlanes(pose);
    const float* const otherPlanes = PoseLayout::GetPlanes(other);
    LerpArray(planes, otherPlanes, firstRotation, amount);
    const std::size_t end = firstRotation + static_cast<std::size_t>(pose.GetBoneCount());
    for (std::size_t i = firstRotation; i < end; i += hn::Lanes(D)) {
        V x, y, z, w;
        Slerp(planes + i, otherPlanes + i, stride, hn::Set(D, amount), MaxSlerpTerms, x, y, z, w);
        hn::Store(x, D, planes + i);
        hn::Store(y, D, planes + i + stride);
        hn::Store(z, D, planes + i + 2 * stride);
        hn::Store(w, D, planes + i + 3 * stride);
    }
    const std::span<float> scalars = PoseLayout::GetScalars(pose);
    LerpArray(scalars.data(), PoseLayout::GetScalars(other).data(), scalars.size(), amount);
}

void BlendMaskedKernel(Pose& pose, const Pose& other, float amount, const float* mask) {
    const std::size_t stride = PoseLayout::GetStride(pose);
    for (std::size_t i = 0; i < static_cast<std::size_t>(pose.GetBoneCount()); i += hn::Lanes(D)) {
        const V amounts = hn::LoadU(D, mask + i) * hn::Set(D, amount);
        float* to = PoseLayout::GetPlanes(pose) + i;
        const float* from = PoseLayout::GetPlanes(other) + i;
        for (std::size_t plane = 0; plane < PoseLayout::Rotation; ++plane, to += stride, from += stride) {
            hn::Store(Lerp(hn::Load(D, to), hn::Load(D, from), amounts), D, to);
        }
        V x, y, z, w;
        Slerp(to, from, stride, amounts, MaxSlerpTerms, x, y, z, w);
        hn::Store(x, D, to);
        hn::Store(y, D, to + stride);
        hn::Store(z, D, to + 2 * stride);
        hn::Store(w, D, to + 3 * stride);
    }
    const std::span<float> scalars = PoseLayout::GetScalars(pose);
    LerpArray(scalars.data(), PoseLayout::GetScalars(other).data(), scalars.size(), amount);
}

/// Multiplies quaternions on the right by those at `other`, or by their inverses if `sign` is -1.
HWY_INLINE void MultiplyRotations(V& x, V& y, V& z, V& w, const float* other, std::size_t stride, float sign) {
    const V s = hn::Set(D, sign);
    const V x1 = hn::Load(D, other) * s, y1 = hn::Load(D, other + stride) * s;
    const V z1 = hn::Load(D, other + 2 * stride) * s, w1 = hn::Load(D, other + 3 * stride);
    const V x0 = x, y0 = y, z0 = z, w0 = w;
    x = w0 * x1 + x0 * w1 + y0 * z1 - z0 * y1;
    y = w0 * y1 + y0 * w1 + z0 * x1 - x0 * z1;
    z = w0 * z1 + z0 * w1 + x0 * y1 - y0 * x1;
    w = w0 * w1 - x0 * x1 - y0 * y1 - z0 * z1;
}

void AddDifferenceKernel(Pose& pose, const Pose& sample, const Pose& reference) {
    const std::size_t stride = PoseLayout::GetStride(pose);
    float* const planes = PoseLayout::GetPlanes(pose);
    const float* const plus = PoseLayout::GetPlanes(sample);
    const float* const minus = PoseLayout::GetPlanes(reference);
    std::size_t i = 0;
    for (; i < PoseLayout::Animated * stride; i += hn::Lanes(D)) {
        hn::Store(hn::Load(D, planes + i) + (hn::Load(D, plus + i) - hn::Load(D, minus + i)), D, planes + i);
    }
    for (; i < PoseLayout::Rotation * stride; i += hn::Lanes(D)) {
        hn::Store(hn::Max(hn::Load(D, planes + i), hn::Load(D, plus + i)), D, planes + i);
    }
    for (; i < (PoseLayout::Rotation + 1) * stride; i += hn::Lanes(D)) {
        V x = hn::Load(D, planes + i), y = hn::Load(D, planes + i + stride);
        V z = hn::Load(D, planes + i + 2 * stride), w = hn::Load(D, planes + i + 3 * stride);
        MultiplyRotations(x, y, z, w, minus + i, stride, -1);
        MultiplyRotations(x, y, z, w, plus + i, stride, 1);
        hn::Store(x, D, planes + i);
        hn::Store(y, D, planes + i + stride);
        hn::Store(z, D, planes + i + 2 * stride);
        hn::Store(w, D, planes + i + 3 * stride);
    }
    for (std::size_t weight = 0; weight < pose.GetMorphWeights().size(); ++weight) {
        PoseLayout::GetScalars(pose)[weight] += sample.GetMorphWeights()[weight] - reference.GetMorphWeights()[weight];
    }
}

/// `result` = the transform with the vectors `x`, `y` and `z`, then `outer`. It is written and not read.
HWY_INLINE void Multiply(const float* x, const float* y, const float* z, const AffineMatrix& outer,
                         AffineMatrix& result) {
#if HWY_TARGET == HWY_SCALAR
    result = AffineMatrix{{x[0], x[1], x[2], x[3]}, {y[0], y[1], y[2], y[3]}, {z[0], z[1], z[2], z[3]}} * outer;
#else
    const hn::FixedTag<float, 4> d;
    const auto innerX = hn::LoadU(d, x), innerY = hn::LoadU(d, y), innerZ = hn::LoadU(d, z);
    const auto isLinear = hn::FirstN(d, 3);
    const auto multiply = [&](const Vector4& from) HWY_ATTR {
        const auto v = hn::LoadU(d, &from.X);
        const auto sum = hn::MulAdd(hn::Set(d, from.X), innerX, hn::IfThenZeroElse(isLinear, v));
        return hn::MulAdd(hn::Broadcast<2>(v), innerZ, hn::MulAdd(hn::Broadcast<1>(v), innerY, sum));
    };
    const auto resultX = multiply(outer.X), resultY = multiply(outer.Y), resultZ = multiply(outer.Z);
    hn::StoreU(resultX, d, &result.X.X);
    hn::StoreU(resultY, d, &result.Y.X);
    hn::StoreU(resultZ, d, &result.Z.X);
#endif
}

/// The X vectors of a batch's local transforms, then the Y vectors, then the Z vectors.
using LocalBatch = float[3][BatchBones * 4];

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
        hn::StoreInterleaved4((one - yy - zz) * scaleX, (xy - wz) * scaleY, (xz + wy) * scaleZ,
                              hn::Load(D, translation + i), D, local[0] + 4 * i);
        hn::StoreInterleaved4((xy + wz) * scaleX, (one - xx - zz) * scaleY, (yz - wx) * scaleZ,
                              hn::Load(D, translation + stride + i), D, local[1] + 4 * i);
        hn::StoreInterleaved4((xz - wy) * scaleX, (yz + wx) * scaleY, (one - xx - yy) * scaleZ,
                              hn::Load(D, translation + 2 * stride + i), D, local[2] + 4 * i);
    }
}

/// Bones are written out of order, which the processor's own prefetching cannot follow.
HWY_INLINE void Prefetch(const AffineMatrix* matrices, std::size_t count) {
    const auto* bytes = reinterpret_cast<const char*>(matrices);
    for (std::size_t offset = 0; offset < count * sizeof(AffineMatrix); offset += 64) hwy::Prefetch(bytes + offset);
}

HWY_INLINE void SetLocal(const AffineMatrix& transform, std::size_t place, LocalBatch& local) {
    hwy::CopyBytes<sizeof(Vector4)>(&transform.X, local[0] + 4 * place);
    hwy::CopyBytes<sizeof(Vector4)>(&transform.Y, local[1] + 4 * place);
    hwy::CopyBytes<sizeof(Vector4)>(&transform.Z, local[2] + 4 * place);
}

HWY_NOINLINE void Override(const BoneOverride& change, std::size_t place, LocalBatch& local) {
    const auto read = [](const float* v) { return Vector4{v[0], v[1], v[2], v[3]}; };
    const AffineMatrix animated{read(local[0] + 4 * place), read(local[1] + 4 * place), read(local[2] + 4 * place)};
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
        Prefetch(absolute + first, count);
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
        for (const std::size_t i : std::span(hierarchy.Order + first, count)) {
            const int parent = parents[first + i];
            Multiply(local[0] + 4 * i, local[1] + 4 * i, local[2] + 4 * i,
                     parent < 0 ? AffineMatrix::Identity : absolute[parent], absolute[first + i]);
        }
    }
}

void ComputePaletteKernel(std::span<const int> joints, const AffineMatrix* inverseBindMatrices,
                          const AffineMatrix* absolute, AffineMatrix* palette) {
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const AffineMatrix& inverseBind = inverseBindMatrices[joint];
        Multiply(&inverseBind.X.X, &inverseBind.Y.X, &inverseBind.Z.X, absolute[joints[joint]], palette[joint]);
    }
}

}  // namespace
}  // namespace maquette::animation_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maquette::animation_kernels {

HWY_EXPORT(SampleKernel);
HWY_EXPORT(BlendKernel);
HWY_EXPORT(BlendMaskedKernel);
HWY_EXPORT(AddDifferenceKernel);
HWY_EXPORT(ComposeKernel);
HWY_EXPORT(ComputePaletteKernel);

void Sample(const PackedClip& clip, float seconds, Pose& pose) {
    HWY_DYNAMIC_DISPATCH(SampleKernel)(clip, seconds, pose);
}

void Blend(Pose& pose, const Pose& other, float amount) { HWY_DYNAMIC_DISPATCH(BlendKernel)(pose, other, amount); }

void BlendMasked(Pose& pose, const Pose& other, float amount, const float* mask) {
    HWY_DYNAMIC_DISPATCH(BlendMaskedKernel)(pose, other, amount, mask);
}

void AddDifference(Pose& pose, const Pose& sample, const Pose& reference) {
    HWY_DYNAMIC_DISPATCH(AddDifferenceKernel)(pose, sample, reference);
}

void Compose(const Hierarchy& hierarchy, const Pose& pose, AffineMatrix* absolute) {
    HWY_DYNAMIC_DISPATCH(ComposeKernel)(hierarchy, pose, absolute);
}

void ComputePalette(std::span<const int> joints, const AffineMatrix* inverseBindMatrices, const AffineMatrix* absolute,
                    AffineMatrix* palette) {
    HWY_DYNAMIC_DISPATCH(ComputePaletteKernel)(joints, inverseBindMatrices, absolute, palette);
}

}  // namespace maquette::animation_kernels
#endif
