#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette::test {

/// Random values that depend only on the seed, which the standard distributions do not promise.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    /// From 0 to `count` - 1.
    int Below(std::size_t count) { return static_cast<int>(engine_() % count); }
    bool OneIn(std::size_t count) { return Below(count) == 0; }

    /// An enumerator up to and including `last`.
    template <class Enum>
    Enum UpTo(Enum last) {
        return static_cast<Enum>(Below(static_cast<std::size_t>(last) + 1));
    }

    float Between(float low, float high) { return low + (high - low) * static_cast<float>(Below(4096)) / 4096; }
    Vector3 Point(float low = -1, float high = 1) {
        return {Between(low, high), Between(low, high), Between(low, high)};
    }
    Vector3 Direction() { return Vector3::Normalize(Point() + Vector3(0, 0, 1e-4F)); }
    Quaternion Turn() {
        const Vector3 axis = Direction();
        return Quaternion::CreateFromAxisAngle(axis, Between(-3, 3));
    }
    std::string Name() { return OneIn(5) ? "" : "n\xC3\xA4me " + std::to_string(Below(1000)); }

    /// `count` results of `make`.
    template <class Make>
    auto Many(std::size_t count, const Make& make) {
        std::vector<decltype(make())> values;
        values.reserve(count);
        while (values.size() < count) values.push_back(make());
        return values;
    }

    /// From `least` to `most` results of `make`.
    template <class Make>
    auto Some(std::size_t least, std::size_t most, const Make& make) {
        return Many(least + static_cast<std::size_t>(Below(most - least + 1)), make);
    }

private:
    std::mt19937 engine_;
};

}  // namespace maquette::test
