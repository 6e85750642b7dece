#include "animation/kernels.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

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

/// Goes four lines at a time, so it may ask for a few more, which is harmless.
HWY_INLINE void Prefetch(const void* start, std::size_t size) {
    const auto first = reinterpret_cast<std::uintptr_t>(start);
    for (std::uintptr_t address = first; address < first + size; address += 256) {
        for (std::uintptr_t offset = 0; offset < 256; offset += 64) {
            hwy::Prefetch(reinterpret_cast<const char*>(address + offset));  // NOLINT(performance-no-int-to-ptr)
        }
    }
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

HWY_EXPORT(SampleKernel);
HWY_EXPORT(BlendKernel);
HWY_EXPORT(BlendMaskedKernel);
HWY_EXPORT(AddDifferenceKernel);
HWY_EXPORT(ComposeKernel);
HWY_EXPORT(ComputePaletteKernel);
HWY_EXPORT(BoundJointsKernel);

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
