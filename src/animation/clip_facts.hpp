#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "animation/packed_clip.hpp"
#include "maquette/animation/pose.hpp"

namespace maquette::detail {

struct ValueRange {
    float Low = 0;
    float High = 0;
};

/// What can be known of a clip without making a pose. A slot is one float of a pose: those of its planes come first,
/// then its scalars. Its memory grows with the clip, and not with the skeleton.
class ClipFacts {
public:
    /// Both must outlive it.
    ClipFacts(const PackedClip& clip, const Pose& rest);

    std::size_t GetSlot(std::size_t plane, int bone) const {
        return plane * PoseLayout::GetStride(rest_) + static_cast<std::size_t>(bone);
    }
    std::size_t GetScalarSlot(std::size_t scalar) const { return GetSlot(PackedClip::Scalars, 0) + scalar; }

    bool Animates(std::size_t slot) const { return Find(slot).has_value(); }
    /// Holds every value that the slot takes, which is that of the rest pose if the clip leaves it alone. For a
    /// rotation it says only whether it varies.
    ValueRange GetRange(std::size_t slot) const;

    // These give what AnimationClip::Sample would, for a time within the clip.

    /// Not for a rotation's slots.
    float Sample(std::size_t slot, float seconds) const;
    Vector3 SampleTranslation(int bone, float seconds) const;
    Quaternion SampleRotation(int bone, float seconds) const;
    float GetStart(std::size_t slot) const;

    /// Beyond the object itself.
    std::size_t CountHeapBytes() const {
        return runs_.capacity() * sizeof(Run) + ranges_.capacity() * sizeof(ValueRange);
    }

private:
    static constexpr std::uint32_t None = ~0U;

    /// Consecutive targets that are also consecutive in a table. Slots are those of their first components.
    struct Run {
        std::uint32_t Slot = 0;
        std::uint32_t Count = 0;
        std::uint32_t Table = 0;
        std::uint32_t Index = 0;
        std::uint32_t FirstRange = None;  ///< Of the table's columns, if they are kept.
    };

    struct Column {
        const PackedClip::Table* Table = nullptr;
        std::size_t Index = 0;
        const Run* Source = nullptr;
    };

    /// Where a time falls among a table's keys.
    struct Moment {
        std::size_t Key = 0;
        std::size_t NextKey = 0;
        float Seconds = 0;
        float Fraction = 0;
    };

    void AddRuns(std::uint32_t number);
    std::optional<Column> Find(std::size_t slot) const;
    float GetRest(std::size_t slot) const;
    ValueRange Measure(const PackedClip::Table& table, std::size_t column) const;
    Moment Locate(const PackedClip::Table& table, float seconds) const;
    float Interpolate(const PackedClip::Table& table, std::size_t column, const Moment& moment) const;

    const PackedClip& clip_;
    const Pose& rest_;
    std::vector<Run> runs_;  // By slot.
    std::vector<ValueRange> ranges_;
};

/// Most clips are only ever sampled, so their facts wait for the first use.
struct LazyClipFacts {
    std::once_flag Once;
    std::optional<ClipFacts> Facts;

    const ClipFacts& Get(const PackedClip& clip, const Pose& rest) {
        std::call_once(Once, [&] { Facts.emplace(clip, rest); });
        return *Facts;
    }
};

}  // namespace maquette::detail
