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

/// An array is read as this many runs side by side, because memory delivers several streams faster than one.
constexpr std::size_t RunCount = 4;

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
        // The runs overlap, which takes the place of a loop over the remainder.
        const std::size_t run = (size + RunCount * step - 1) / (RunCount * step) * step;
        const auto masks = hn::Set(tag, mask);
        const auto load = [&](std::size_t whichRun, std::size_t offset) HWY_ATTR {
            return hn::And(LoadLanes(tag, data + std::min(whichRun * run, size - run) + offset), masks);
        };
        auto even = hn::Zero(tag);
        auto odd = hn::Zero(tag);
        for (std::size_t offset = 0; offset < run; offset += step) {
            even = hn::Max(even, hn::Max(load(0, offset), load(2, offset)));
            odd = hn::Max(odd, hn::Max(load(1, offset), load(3, offset)));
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
    if (stride >= sizeof(float) && count > RunCount) {
        const hn::Full128<float> floats;
        const hn::Full128<std::uint32_t> words;
        const auto exponentMask = hn::Set(words, exponent);
        auto lows = hn::Set(floats, infinity);
        auto highs = hn::Set(floats, -infinity);
        auto largest = hn::Zero(words);
        const auto getExponents = [&](hn::Vec<decltype(floats)> values)
                                      HWY_ATTR { return hn::And(hn::BitCast(words, values), exponentMask); };
        const std::size_t run = (count - 1) / RunCount;
        for (std::size_t at = 0; at < run; ++at) {
            const auto a = LoadLanes(floats, first + at * stride);
            const auto b = LoadLanes(floats, first + (run + at) * stride);
            const auto c = LoadLanes(floats, first + (2 * run + at) * stride);
            const auto d = LoadLanes(floats, first + (3 * run + at) * stride);
            lows = hn::Min(lows, hn::Min(hn::Min(a, b), hn::Min(c, d)));
            highs = hn::Max(highs, hn::Max(hn::Max(a, b), hn::Max(c, d)));
            largest = hn::Max(
                largest, hn::Max(hn::Max(getExponents(a), getExponents(b)), hn::Max(getExponents(c), getExponents(d))));
        }
        index = RunCount * run;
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
