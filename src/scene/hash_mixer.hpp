#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace maquette::detail {

/// One hash of several values.
class HashMixer {
public:
    template <class... Values>
    void Add(const Values&... values) {
        (Mix(std::hash<Values>()(values)), ...);
    }
    std::size_t Get() const { return static_cast<std::size_t>(hash_); }

private:
    void Mix(std::uint64_t value) {
        hash_ = (hash_ ^ value) * 0x9E3779B97F4A7C15;
        hash_ ^= hash_ >> 32;
    }

    std::uint64_t hash_ = 1;
};

}  // namespace maquette::detail
