#include "asset/array_scans.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "asset/array_scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maquette::scans::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
namespace hn = hwy::HWY_NAMESPACE;

/// Loads bytes, because even Highway's unaligned load wants the alignment of a lane.
template <class Tag>
hn::Vec<Tag> LoadLanes(Tag tag, const std::byte* source) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::BitCast(tag, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(source)));
}
#endif

/// `size` is in bytes, and a whole number of elements.
template <class T>
T FindMaskedMaximum(const std::byte* data, std::size_t size, T mask) {
    T result = 0;
#if HWY_TARGET != HWY_SCALAR
    constexpr std::size_t maxLanes = 32 / sizeof(T);  // Wider vectors only wait for memory.
    const hn::CappedTag<T, maxLanes> tag;
    const std::size_t step = hn::Lanes(tag) * sizeof(T);
    if (size >= step) {
        // The last two vectors, which may overlap others, take the place of a loop over the remainder.
        const auto masks = hn::Set(tag, mask);
        auto even = hn::And(LoadLanes(tag, data + size - std::min(size, 2 * step)), masks);
        auto odd = hn::And(LoadLanes(tag, data + size - step), masks);
        for (std::size_t offset = 0; offset + 2 * step < size; offset += 2 * step) {
            even = hn::Max(even, hn::And(LoadLanes(tag, data + offset), masks));
            odd = hn::Max(odd, hn::And(LoadLanes(tag, data + offset + step), masks));
        }
        if constexpr (sizeof(T) > 1) return hn::GetLane(hn::MaxOfLanes(tag, hn::Max(even, odd)));
        // Highway 1.0 cannot reduce bytes.
        std::array<T, maxLanes> lanes{};
        hn::StoreU(hn::Max(even, odd), tag, lanes.data());
        for (const T lane : lanes) result = std::max(result, lane);
        return result;
    }
#endif
    for (std::size_t offset = 0; offset < size; offset += sizeof(T)) {
        result = std::max(result, static_cast<T>(LoadUnaligned<T>(data + offset) & mask));
    }
    return result;
}

std::uint32_t MaximumKernel(const std::byte* data, std::size_t size, int elementSize, std::uint32_t mask) {
    if (elementSize == 1) return FindMaskedMaximum(data, size, static_cast<std::uint8_t>(mask));
    if (elementSize == 2) return FindMaskedMaximum(data, size, static_cast<std::uint16_t>(mask));
    return FindMaskedMaximum(data, size, mask);
}

Extent ExtentKernel(const std::byte* first, std::size_t stride, std::size_t count) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr std::uint32_t exponent = 0x7F800000;
    std::array<float, 4> low{infinity, infinity, infinity, infinity};
    std::array<float, 4> high{-infinity, -infinity, -infinity, -infinity};
    std::array<std::uint32_t, 4> exponents{};
    std::size_t index = 0;
#if HWY_TARGET != HWY_SCALAR
    // A load takes a fourth float, which is ignored. It exists for all but the last triple.
    if (stride >= sizeof(float)) {
        const hn::Full128<float> floats;
        const hn::Full128<std::uint32_t> words;
        const auto exponentMask = hn::Set(words, exponent);
        auto lows = hn::Set(floats, infinity);
        auto highs = hn::Set(floats, -infinity);
        auto largest = hn::Zero(words);
        for (; index + 2 < count; index += 2) {
            const auto a = LoadLanes(floats, first + index * stride);
            const auto b = LoadLanes(floats, first + (index + 1) * stride);
            lows = hn::Min(lows, hn::Min(a, b));
            highs = hn::Max(highs, hn::Max(a, b));
            largest = hn::Max(largest, hn::Max(hn::And(hn::BitCast(words, a), exponentMask),
                                               hn::And(hn::BitCast(words, b), exponentMask)));
        }
        hn::StoreU(lows, floats, low.data());
        hn::StoreU(highs, floats, high.data());
        hn::StoreU(largest, words, exponents.data());
    }
#endif
    Extent extent{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        bool finite = exponents[axis] != exponent;
        for (std::size_t rest = index; rest < count; ++rest) {
            const auto value = LoadUnaligned<float>(first + rest * stride + axis * sizeof(float));
            low[axis] = std::min(low[axis], value);
            high[axis] = std::max(high[axis], value);
            finite = finite && std::isfinite(value);
        }
        extent.Min[axis] = finite ? low[axis] : std::numeric_limits<float>::quiet_NaN();
        extent.Max[axis] = finite ? high[axis] : std::numeric_limits<float>::quiet_NaN();
    }
    return extent;
}

}  // namespace maquette::scans::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maquette::scans {

HWY_EXPORT(MaximumKernel);
HWY_EXPORT(ExtentKernel);

std::uint32_t FindMaximum(std::span<const std::byte> data, int elementSize) {
    return HWY_DYNAMIC_DISPATCH(MaximumKernel)(data.data(), data.size(), elementSize, ~0U);
}

bool AreFinite(std::span<const std::byte> floats) {
    constexpr std::uint32_t exponent = 0x7F800000;  // All ones only in infinities and NaNs.
    return HWY_DYNAMIC_DISPATCH(MaximumKernel)(floats.data(), floats.size(), sizeof(float), exponent) != exponent;
}

Extent FindExtent(const std::byte* first, std::size_t stride, std::size_t count) {
    return HWY_DYNAMIC_DISPATCH(ExtentKernel)(first, stride, count);
}

}  // namespace maquette::scans
#endif
