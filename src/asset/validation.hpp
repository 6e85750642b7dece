#pragma once

#include <fmt/core.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "asset/array_scans.hpp"
#include "maquette/asset/model_data.hpp"

/// The pieces of ModelData::Validate. It runs on every load, so no text is made until something fails.
namespace maquette::validation {

/// The thing being checked, and what to call it if it fails.
struct Subject {
    const ModelData& Model;
    const char* Kind = "";  ///< Such as "bone". Empty for the model as a whole.
    std::size_t Index = 0;
    std::string_view Name;
    const Subject* Owner = nullptr;

    template <class... Values>
    [[noreturn]] void Fail(const char* code, fmt::format_string<Values...> cause, Values... values) const {
        Throw(code, cause, fmt::make_format_args(values...));
    }

    /// Requires that `index` names one of the model's `count` things of a kind.
    void CheckReference(const char* kind, int index, std::size_t count) const {
        if (index >= 0 && static_cast<std::size_t>(index) < count) return;
        Fail("reference-out-of-range", "{} {} is out of range: the model has {}", kind, index, count);
    }

    /// Requires that a value made only of floats has no infinity or NaN.
    template <class Floats>
    void CheckFinite(const char* what, const Floats& value) const {
        static_assert(sizeof(Floats) % sizeof(float) == 0);
        constexpr std::uint32_t exponent = 0x7F800000;
        bool finite = true;
        for (const std::uint32_t bits : std::bit_cast<std::array<std::uint32_t, sizeof(Floats) / 4>>(value)) {
            finite &= (bits & exponent) != exponent;
        }
        if (!finite) FailNotFinite(what);
    }

    template <class Array>
    void CheckAllFinite(const char* what, const Array& values) const {
        if (!values.empty() && !scans::AreFinite(std::as_bytes(std::span(values.data(), values.size())))) {
            FailNotFinite(what);
        }
    }

private:
    [[noreturn]] void Throw(const char* code, fmt::string_view cause, fmt::format_args values) const;
    [[noreturn]] void FailNotFinite(const char* what) const;
};

/// Vertex sets, index sets, parts, meshes and variants.
void CheckGeometry(const ModelData& model);

void CheckClips(const ModelData& model);

void CheckTags(const ModelData& model);

}  // namespace maquette::validation
