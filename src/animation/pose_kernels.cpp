// The kernels that sample and mix poses.

#include "animation/kernels.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "animation/packed_clip.hpp"
#include "animation/pose_layout.hpp"
#include "animation/prefetch.hpp"
#include "animation/slerp_series.hpp"

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/pose_kernels.cpp"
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

/// sin(t a) / sin(a), where `variable` is cos(a) - 1, for t = `first` and t = `second`.
HWY_INLINE void WeighArc(V variable, int terms, V& first, V& second) {
    const V one = hn::Set(D, 1);
    V sum0 = one;
    V sum1 = one;
    for (const SlerpTerm* term = SlerpTerms.data() + terms; term-- != SlerpTerms.data();) {
        const V square = hn::Set(D, term->Square);
        const V constant = hn::Set(D, term->Constant);
        sum0 = hn::MulAdd(hn::MulSub(square, first * first, constant) * variable, sum0, one);
        sum1 = hn::MulAdd(hn::MulSub(square, second * second, constant) * variable, sum1, one);
    }
    first = first * sum0;
    second = second * sum1;
}

/// Turns unit quaternions towards others, along the short arc. `terms` is from CountSlerpTerms.
HWY_INLINE void Slerp(V& x, V& y, V& z, V& w, V x1, V y1, V z1, V w1, V amount, int terms) {
    const V one = hn::Set(D, 1);
    const V cosine = hn::MulAdd(x, x1, y * y1) + hn::MulAdd(z, z1, w * w1);
    V weight0 = one - amount;
    V weight1 = amount;
    if (terms <= HalfArcSlerpTerms) {
        WeighArc(hn::Abs(cosine) - one, terms, weight0, weight1);
    } else {
        const V half = hn::Set(D, 0.5F);
        const V halfCosine = hn::Sqrt(hn::MulAdd(hn::Abs(cosine), half, half));
        const V scale = half / halfCosine;
        weight0 = weight0 + weight0;
        weight1 = weight1 + weight1;
        WeighArc(halfCosine - one, HalfArcSlerpTerms, weight0, weight1);
        weight0 = hn::IfThenElse(amount == hn::Zero(D), one, weight0 * scale);
        weight1 = hn::IfThenElse(amount == one, one, weight1 * scale);
    }
    weight1 = hn::CopySign(weight1, cosine);
    x = hn::MulAdd(x, weight0, x1 * weight1);
    y = hn::MulAdd(y, weight0, y1 * weight1);
    z = hn::MulAdd(z, weight0, z1 * weight1);
    w = hn::MulAdd(w, weight0, w1 * weight1);
}

/// The same in place, for a pose's rotations, whose components lie `stride` floats apart.
HWY_INLINE void SlerpPlanes(float* to, const float* from, std::size_t stride, V amount) {
    V x = hn::Load(D, to), y = hn::Load(D, to + stride);
    V z = hn::Load(D, to + 2 * stride), w = hn::Load(D, to + 3 * stride);
    Slerp(x, y, z, w, hn::Load(D, from), hn::Load(D, from + stride), hn::Load(D, from + 2 * stride),
          hn::Load(D, from + 3 * stride), amount, MaxSlerpTerms);
    hn::Store(x, D, to);
    hn::Store(y, D, to + stride);
    hn::Store(z, D, to + 2 * stride);
    hn::Store(w, D, to + 3 * stride);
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

struct FloatKeys {
    static constexpr bool AreUnitRotations = true;
    const float* Values;

    HWY_INLINE V At(std::size_t index) const { return hn::LoadU(D, Values + index); }
};

struct QuantisedKeys {
    static constexpr bool AreUnitRotations = false;
    const std::byte* Values;
    KeyFormat Format;

    HWY_INLINE V At(std::size_t index) const {
        const hn::RebindToSigned<decltype(D)> d;
        const hn::Rebind<std::uint8_t, decltype(D)> bytes;
        const hn::Rebind<std::uint16_t, decltype(D)> shorts;
        const auto whole =
            Format.Size == 1
                ? hn::PromoteTo(d, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(Values) + index))
                : hn::PromoteTo(d, hn::LoadU(shorts, reinterpret_cast<const std::uint16_t*>(Values) + index));
        return (hn::ConvertTo(D, whole) - hn::Set(D, Format.Bias)) / hn::Set(D, Format.Divisor);
    }
};

/// Writes vectors of a table's targets to their places in a pose.
struct Targets {
    float* Plane;
    std::size_t Stride;
    std::size_t Count;
    const std::uint32_t* Bones;  ///< Null for a run, which then starts at Plane.

    /// Where the vector that starts at this target goes, or null if it cannot be stored whole.
    HWY_INLINE float* FindWhole(std::size_t index) const {
        const std::size_t lanes = hn::Lanes(D);
        if (index + lanes > Count) return nullptr;
        if (Bones == nullptr) return Plane + index;
        return Bones[index + lanes - 1] - Bones[index] == lanes - 1 ? Plane + Bones[index] : nullptr;
    }

    HWY_INLINE void Scatter(V values, std::size_t index, std::size_t component) const {
        HWY_ALIGN float lanes[hn::MaxLanes(D)] = {};
        hn::Store(values, D, lanes);
        float* const plane = Plane + component * Stride;
        for (std::size_t i = index; i < std::min(Count, index + hn::Lanes(D)); ++i) {
            plane[Bones == nullptr ? i : Bones[i]] = lanes[i - index];
        }
    }

    /// For one component or three. `get` gives the vector that starts at a column.
    template <class Get>
    HWY_INLINE void Fill(std::size_t components, const Get& get) const {
        for (std::size_t i = 0; i < Count; i += hn::Lanes(D)) {
            float* const whole = FindWhole(i);
            if (components == 1) {
                whole != nullptr ? hn::StoreU(get(i), D, whole) : Scatter(get(i), i, 0);
                continue;
            }
            const V x = get(i), y = get(Count + i), z = get(2 * Count + i);
            if (HWY_LIKELY(whole != nullptr)) {
                hn::StoreU(x, D, whole);
                hn::StoreU(y, D, whole + Stride);
                hn::StoreU(z, D, whole + 2 * Stride);
            } else {
                Scatter(x, i, 0), Scatter(y, i, 1), Scatter(z, i, 2);
            }
        }
    }

    /// `get` gives the four vectors that start at a target.
    template <class Get>
    HWY_INLINE void FillRotations(const Get& get) const {
        for (std::size_t i = 0; i < Count; i += hn::Lanes(D)) {
            V x, y, z, w;
            get(i, x, y, z, w);
            if (float* const whole = FindWhole(i); HWY_LIKELY(whole != nullptr)) {
                hn::StoreU(x, D, whole);
                hn::StoreU(y, D, whole + Stride);
                hn::StoreU(z, D, whole + 2 * Stride);
                hn::StoreU(w, D, whole + 3 * Stride);
            } else {
                Scatter(x, i, 0), Scatter(y, i, 1), Scatter(z, i, 2), Scatter(w, i, 3);
            }
        }
    }
};

/// The Hermite spline of the glTF specification's appendix on interpolation, between two keys of a table.
template <class Keys>
HWY_NOINLINE void SampleSpline(Keys keys, const PackedClip::Table& table, const Interval& interval, Targets targets) {
    const std::size_t count = table.Count;
    const std::size_t width = table.GetWidth();
    const std::size_t from = (3 * interval.Key + 1) * width;
    const std::size_t to = (3 * interval.NextKey + 1) * width;
    const float t = interval.Fraction;
    const float toWeight = t * t * (3 - 2 * t);
    const float outWeight = interval.Seconds * t * (t - 1) * (t - 1);
    const float inWeight = interval.Seconds * t * t * (t - 1);
    const auto at = [&](std::size_t column) HWY_ATTR {
        V value = Lerp(keys.At(from + column), keys.At(to + column), hn::Set(D, toWeight));
        value = hn::MulAdd(keys.At(from + width + column), hn::Set(D, outWeight), value);
        return hn::MulAdd(keys.At(to - width + column), hn::Set(D, inWeight), value);
    };
    if (table.Plane != PoseLayout::Rotation) return targets.Fill(PackedClip::CountComponents(table.Plane), at);
    targets.FillRotations([&](std::size_t i, V& x, V& y, V& z, V& w) HWY_ATTR {
        x = at(i), y = at(count + i), z = at(2 * count + i), w = at(3 * count + i);
        Normalize(x, y, z, w);
    });
}

template <class Keys>
HWY_INLINE void LoadRotations(const Keys& keys, std::size_t index, std::size_t count, V& x, V& y, V& z, V& w) {
    x = keys.At(index), y = keys.At(index + count), z = keys.At(index + 2 * count), w = keys.At(index + 3 * count);
    if constexpr (!Keys::AreUnitRotations) Normalize(x, y, z, w);
}

template <class Keys>
HWY_INLINE void SampleTable(Keys keys, const PackedClip::Table& table, const Interval& interval, Targets targets) {
    if (table.Method == PackedClip::Method::Cubic) return SampleSpline(keys, table, interval, targets);
    const bool isStep = table.Method == PackedClip::Method::Step;
    const std::size_t count = table.Count;
    const std::size_t components = PackedClip::CountComponents(table.Plane);
    const std::size_t from = interval.Key * count * components;
    const std::size_t to = interval.NextKey * count * components;
    const V fraction = hn::Set(D, interval.Fraction);
    if (table.Plane == PoseLayout::Rotation) {
        const int terms = table.SlerpTerms;
        targets.FillRotations([&](std::size_t i, V& x, V& y, V& z, V& w) HWY_ATTR {
            LoadRotations(keys, from + i, count, x, y, z, w);
            if (isStep) return;
            V x1, y1, z1, w1;
            LoadRotations(keys, to + i, count, x1, y1, z1, w1);
            Slerp(x, y, z, w, x1, y1, z1, w1, fraction, terms);
        });
    } else if (isStep) {
        targets.Fill(components, [&](std::size_t i) HWY_ATTR { return keys.At(from + i); });
    } else {
        targets.Fill(components,
                     [&](std::size_t i) HWY_ATTR { return Lerp(keys.At(from + i), keys.At(to + i), fraction); });
    }
}

/// Copies from `beneath` all that the clip may leave alone.
HWY_INLINE void Underlay(const PackedClip& clip, const Pose& beneath, Pose& pose) {
    const std::span<const float> scalars = PoseLayout::GetScalars(beneath);
    if (!clip.FillsBones() || pose.GetBoneCount() != beneath.GetBoneCount() || pose.GetBoneCount() == 0 ||
        PoseLayout::GetScalars(pose).size() != scalars.size() ||
        pose.GetMorphWeights().size() != beneath.GetMorphWeights().size()) {
        pose = beneath;
        return;
    }
    const std::size_t stride = PoseLayout::GetStride(pose);
    const float* const from = PoseLayout::GetPlanes(beneath) + PoseLayout::Animated * stride;
    float* const to = PoseLayout::GetPlanes(pose) + PoseLayout::Animated * stride;
    for (std::size_t i = 0; i < stride; i += hn::Lanes(D)) hn::Store(hn::Load(D, from + i), D, to + i);
    std::ranges::copy(scalars, PoseLayout::GetScalars(pose).begin());
}

void SampleKernel(const PackedClip& clip, float seconds, const Pose& beneath, Pose& pose) {
    Underlay(clip, beneath, pose);
    const std::size_t stride = PoseLayout::GetStride(pose);
    const auto getPlane = [&](std::size_t plane) {
        return plane == PackedClip::Scalars ? PoseLayout::GetScalars(pose).data()
                                            : PoseLayout::GetPlanes(pose) + plane * stride;
    };
    const std::span<const PackedClip::Table> tables = clip.GetTables();
    for (auto table = tables.begin(); table != tables.end();) {
        const PackedClip::Timeline& timeline = clip.GetTimeline(*table);
        const Interval interval = Locate(timeline, clip.GetTimes(timeline).data(), seconds);
        // The clips of a crowd outgrow the near caches, and two rows are too short for the processor to see a pattern.
        auto end = table;
        for (; end != tables.end() && end->Timeline == table->Timeline; ++end) {
            if (end->Method != PackedClip::Method::Linear) continue;
            const std::size_t rowSize = end->GetWidth() * GetFormat(end->Encoding).Size;
            Prefetch(clip.GetKeys(*end) + interval.Key * rowSize, (interval.NextKey - interval.Key + 1) * rowSize);
        }
        for (; table != end; ++table) {
            const Targets targets{getPlane(table->Plane) + (table->IsRun ? table->First : 0), stride, table->Count,
                                  table->IsRun ? nullptr : &clip.GetBones()[table->First]};
            const std::byte* const keys = clip.GetKeys(*table);
            if (table->Encoding == KeyEncoding::Float) {
                SampleTable(FloatKeys{reinterpret_cast<const float*>(keys)}, *table, interval, targets);
            } else {
                SampleTable(QuantisedKeys{keys, GetFormat(table->Encoding)}, *table, interval, targets);
            }
        }
    }
    for (const PackedClip::Copy& copy : clip.GetCopies()) {
        for (std::size_t component = 0; component < PackedClip::CountComponents(copy.Plane); ++component) {
            float* const plane = getPlane(copy.Plane + component);
            for (std::size_t i = 0; i < copy.Count; ++i) plane[copy.To + i] = plane[copy.From + i];
        }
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
        SlerpPlanes(planes + i, otherPlanes + i, stride, hn::Set(D, amount));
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
        SlerpPlanes(to, from, stride, amounts);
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

}  // namespace
}  // namespace maquette::animation_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maquette::animation_kernels {

HWY_EXPORT(SampleKernel);
HWY_EXPORT(BlendKernel);
HWY_EXPORT(BlendMaskedKernel);
HWY_EXPORT(AddDifferenceKernel);

void Sample(const PackedClip& clip, float seconds, const Pose& beneath, Pose& pose) {
    HWY_DYNAMIC_DISPATCH(SampleKernel)(clip, seconds, beneath, pose);
}

void Blend(Pose& pose, const Pose& other, float amount) { HWY_DYNAMIC_DISPATCH(BlendKernel)(pose, other, amount); }

void BlendMasked(Pose& pose, const Pose& other, float amount, const float* mask) {
    HWY_DYNAMIC_DISPATCH(BlendMaskedKernel)(pose, other, amount, mask);
}

void AddDifference(Pose& pose, const Pose& sample, const Pose& reference) {
    HWY_DYNAMIC_DISPATCH(AddDifferenceKernel)(pose, sample, reference);
}

}  // namespace maquette::animation_kernels
#endif
