#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "maquette/animation/pose.hpp"

namespace maquette {
struct PackedClip;
}

namespace maquette::detail {

struct ValueRange {
    float Low = 0;
    float High = 0;
};

/// What can be known of a clip without making a pose. A slot is one float of a pose: those of its planes come first,
/// then its scalars.
class ClipFacts {
public:
    ClipFacts(const PackedClip& clip, const Pose& rest);

    std::size_t GetSlot(std::size_t plane, int bone) const { return plane * stride_ + static_cast<std::size_t>(bone); }
    std::size_t GetScalarSlot(std::size_t scalar) const { return firstScalar_ + scalar; }

    bool Animates(std::size_t slot) const { return columns_[slot].Table != None; }
    /// Holds every value that the slot takes, which is that of the rest pose if the clip leaves it alone. For a
    /// rotation it says only whether it varies.
    ValueRange GetRange(std::size_t slot) const { return ranges_[slot]; }
    /// The clip at time 0.
    const Pose& GetStart() const { return start_; }
    float GetStart(std::size_t slot) const;

    // These give what AnimationClip::Sample would, for a time within the clip.

    float Sample(std::size_t slot, float seconds) const;
    Vector3 SampleTranslation(int bone, float seconds) const;
    Quaternion SampleRotation(int bone, float seconds) const;

private:
    static constexpr std::uint32_t None = ~0U;

    struct Column {
        std::uint32_t Timeline = 0;
        std::uint32_t Table = None;
        std::uint32_t Index = 0;
    };

    /// Where a time falls among a column's keys.
    struct Moment {
        std::size_t Key = 0;
        std::size_t NextKey = 0;
        float Seconds = 0;
        float Fraction = 0;
    };

    ValueRange Measure(const Column& column) const;
    Moment Locate(const Column& column, float seconds) const;
    float Read(const Column& column, std::size_t row) const;
    float Interpolate(const Column& column, const Moment& moment) const;

    const PackedClip& clip_;
    std::size_t stride_;
    std::size_t firstScalar_;
    Pose start_;
    std::vector<Column> columns_;
    std::vector<ValueRange> ranges_;
};

/// Most clips are only ever sampled, so their facts wait for the first use.
struct LazyClipFacts {
    std::once_flag Once;
    std::optional<ClipFacts> Facts;
};

}  // namespace maquette::detail
