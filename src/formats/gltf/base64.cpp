#include "formats/gltf/base64.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "core/huge_pages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/gltf/base64.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maquette::formats::gltf::HWY_NAMESPACE {

/// Decodes whole vectors of digits, and returns how many digits that was. It stops early at one that is invalid, and
/// writes nothing beyond the bytes that all `count` digits make.
///
/// After Muła and Lemire, "Faster Base64 Encoding and Decoding Using AVX2 Instructions", 2018.
std::size_t DecodeVectors([[maybe_unused]] const std::uint8_t* digits, [[maybe_unused]] std::size_t count,
                          [[maybe_unused]] std::uint8_t* bytes) {
#if HWY_TARGET == HWY_SCALAR
    return 0;
#else
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<std::uint8_t, 64> d8;
    const hn::Repartition<std::uint16_t, decltype(d8)> d16;
    const hn::Repartition<std::uint32_t, decltype(d8)> d32;

    // The high nibbles fall into five classes, a bit each. A low nibble has the bits of those in which it is no digit.
    alignas(16) static constexpr std::uint8_t classTable[16] = {16, 16, 1,  2,  4,  8,  4,  8,
                                                                16, 16, 16, 16, 16, 16, 16, 16};
    alignas(16) static constexpr std::uint8_t invalidTable[16] = {21, 17, 17, 17, 17, 17, 17, 17,
                                                                  17, 17, 19, 26, 27, 27, 27, 26};
    // What turns a digit into its value, by high nibble. '/' shares a nibble with '+', so it takes the entry before.
    alignas(16) static constexpr std::uint8_t offsetTable[16] = {0, 16, 19, 4, 191, 191, 185, 185};
    alignas(16) static constexpr std::uint8_t bigEndianTriples[16] = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
    alignas(64) static constexpr std::int32_t fullWords[16] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};

    const std::size_t lanes = hn::Lanes(d8);
    alignas(64) std::int32_t wordOrder[16] = {};
    for (std::size_t i = 0; i < lanes / 16 * 3; ++i) wordOrder[i] = fullWords[i];
    const auto packWords = hn::SetTableIndices(d32, wordOrder);
    const auto classOfHigh = hn::LoadDup128(d8, classTable);
    const auto invalidForLow = hn::LoadDup128(d8, invalidTable);
    const auto offsets = hn::LoadDup128(d8, offsetTable);
    const auto packBytes = hn::LoadDup128(d8, bigEndianTriples);

    std::size_t done = 0;
    for (; count - done >= 2 * lanes; done += lanes) {
        const auto text = hn::LoadU(d8, digits + done);
        const auto high = hn::ShiftRight<4>(text);
        const auto invalid = hn::And(hn::TableLookupBytes(classOfHigh, high),
                                     hn::TableLookupBytes(invalidForLow, hn::And(text, hn::Set(d8, 15))));
        if (!hn::AllTrue(d8, hn::Eq(invalid, hn::Zero(d8)))) break;

        const auto row = hn::Add(high, hn::VecFromMask(d8, hn::Eq(text, hn::Set(d8, '/'))));
        const auto sixes = hn::BitCast(d16, hn::Add(text, hn::TableLookupBytes(offsets, row)));
        const auto twelves =
            hn::BitCast(d32, hn::Or(hn::ShiftLeft<6>(hn::And(sixes, hn::Set(d16, 0x3F))), hn::ShiftRight<8>(sixes)));
        // The top byte of each word is left over, and is dropped by the shuffle.
        const auto triples = hn::Or(hn::ShiftLeft<12>(twelves), hn::ShiftRight<16>(twelves));
        const auto blocks = hn::BitCast(d32, hn::TableLookupBytes(hn::BitCast(d8, triples), packBytes));
        hn::StoreU(hn::BitCast(d8, hn::TableLookupLanes(blocks, packWords)), d8, bytes + done / 4 * 3);
    }
    return done;
#endif
}

}  // namespace maquette::formats::gltf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maquette::formats::gltf {

HWY_EXPORT(DecodeVectors);

namespace {

constexpr std::uint8_t NoDigit = 0xFF;

constexpr std::array<std::uint8_t, 256> DigitValues = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(NoDigit);
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
        values[static_cast<unsigned char>(alphabet[i])] = static_cast<std::uint8_t>(i);
    }
    return values;
}();

bool Decode(std::string_view text, std::uint8_t* bytes) {
    const auto* digits = reinterpret_cast<const std::uint8_t*>(text.data());
    const std::size_t done = HWY_DYNAMIC_DISPATCH(DecodeVectors)(digits, text.size(), bytes);
    bytes += done / 4 * 3;

    std::uint32_t bits = 0;
    int bitCount = 0;
    for (std::size_t i = done; i < text.size(); ++i) {
        const std::uint8_t value = DigitValues[digits[i]];
        if (value == NoDigit) return false;
        bits = bits << 6 | value;
        bitCount += 6;
        if (bitCount >= 8) {
            bitCount -= 8;
            *bytes++ = static_cast<std::uint8_t>(bits >> bitCount);
        }
    }
    return true;
}

}  // namespace

std::optional<Bytes> DecodeBase64(std::string_view text, const Executor& executor) {
    for (int i = 0; i < 2 && text.ends_with('='); ++i) text.remove_suffix(1);
    if (text.size() % 4 == 1) return std::nullopt;

    const std::size_t size = text.size() * 3 / 4;
    const std::shared_ptr<std::uint8_t[]> bytes = std::make_unique_for_overwrite<std::uint8_t[]>(size);
    PreferHugePages(bytes.get(), size);
    std::atomic<bool> isValid = true;
    constexpr std::size_t groupsInATask = 1 << 18;
    executor.ParallelFor((text.size() + 3) / 4, groupsInATask, [&](std::size_t first, std::size_t last) {
        if (!Decode(text.substr(first * 4, (last - first) * 4), bytes.get() + first * 3)) isValid = false;
    });
    if (!isValid) return std::nullopt;
    return Bytes(bytes, std::as_bytes(std::span(bytes.get(), size)));
}

}  // namespace maquette::formats::gltf
#endif
