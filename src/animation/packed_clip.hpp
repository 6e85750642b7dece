#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace maquette {

struct ClipData;
class Skeleton;

/// A clip as the sampling kernel reads it. Channels keep their own keys. Those that share their times and their way of
/// interpolating form one table, with a row for each key and a column for each float that they animate, so one search
/// serves them all and a sample reads two adjacent rows.
struct PackedClip {
    enum class Method : std::uint8_t {
        Step,
        Linear,
        Slerp,          ///< Columns are all X, all Y, all Z, then all W, of unit quaternions.
        Cubic,          ///< A key has three rows: in-tangents, values, out-tangents.
        CubicRotation,  ///< Columns as for Slerp, rows as for Cubic.
    };

    struct Table {
        std::size_t FirstValue = 0;   ///< In Values.
        std::size_t FirstColumn = 0;  ///< In Destinations.
        std::uint32_t Width = 0;      ///< Columns.
        PackedClip::Method Method = Method::Step;
        std::uint8_t SlerpTerms = 0;
        bool IsScalars = false;  ///< Whether its columns are among a pose's scalars, and not its planes.
    };

    struct Timeline {
        std::size_t FirstTime = 0;  ///< In Times.
        std::size_t KeyCount = 0;
        float KeysPerSecond = 0;  ///< On average, which finds evenly spaced keys without a search.
        std::uint32_t TableCount = 0;
    };

    /// Stands in for the columns of a channel that has the very keys of another.
    struct Copy {
        std::uint32_t From = 0;
        std::uint32_t To = 0;
        std::uint32_t Count = 0;
    };

    std::vector<Timeline> Timelines;
    std::vector<Table> Tables;  ///< In the order of their timelines.
    std::vector<float> Times;
    /// A cache line longer than the tables, so that a whole vector can be read from any column.
    hwy::AlignedFreeUniquePtr<float[]> Values;
    std::size_t ValueCount = 0;
    /// For each column, its place in a pose's planes or scalars. They ascend within a table.
    std::vector<std::uint32_t> Destinations;
    std::vector<Copy> BoneCopies;
    std::vector<Copy> ScalarCopies;

    std::size_t GetSizeInBytes() const;
};

/// `exactBones` are those, in ascending order, whose Animated plane the clip must set if it moves them.
/// Throws ArgumentException.
PackedClip PackClip(const ClipData& clip, const Skeleton& skeleton, const std::vector<int>& exactBones);

}  // namespace maquette
