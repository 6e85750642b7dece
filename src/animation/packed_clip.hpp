#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "animation/key_encoding.hpp"
#include "animation/pose_layout.hpp"

namespace maquette {

struct ClipData;
class Skeleton;

namespace detail {
struct PackedClip;
}
using detail::PackedClip;

/// A clip as the sampling kernel reads it. Channels keep their own keys, in the form that their file had. Those that
/// share their times, kind and way of interpolating form one table, with a row for each key and a column for each float
/// that they animate, so one search serves them all and a sample reads two adjacent rows.
///
/// It all lies in one block, and no list has an entry for each column, so that a small clip is smaller than its JSON.
struct detail::PackedClip {
    enum class Method : std::uint8_t {
        Step,
        Linear,  ///< Spherical for rotations.
        Cubic,   ///< A key has three rows: in-tangents, values, out-tangents.
    };

    /// Stands for a pose's scalars where a plane is named.
    static constexpr std::uint8_t Scalars = PoseLayout::PlaneCount;

    static constexpr std::size_t CountComponents(std::size_t plane) {
        return plane == PoseLayout::Rotation ? 4 : plane < PoseLayout::Animated ? 3 : 1;
    }

    /// A row holds the first component of all its targets, then the second, and so on. Rotations that are floats are of
    /// unit length, unless they are a spline's.
    struct Table {
        std::uint32_t FirstByte = 0;
        std::uint32_t Timeline = 0;
        /// If IsRun, the first of its consecutive bones or scalars. If not, where its bones start in GetBones.
        std::uint32_t First = 0;
        std::uint32_t Count = 0;  ///< Of targets.
        std::uint8_t Plane = 0;   ///< Of the first component.
        PackedClip::Method Method = Method::Step;
        KeyEncoding Encoding = KeyEncoding::Float;
        std::uint8_t SlerpTerms : 7 = 0;
        bool IsRun : 1 = false;

        std::size_t GetWidth() const { return Count * CountComponents(Plane); }
    };

    struct Timeline {
        std::uint32_t FirstByte = 0;
        std::uint32_t KeyCount = 0;
        float KeysPerSecond = 0;  ///< On average, which finds evenly spaced keys without a search.
    };

    /// Stands in for a channel that has the very keys of another.
    struct Copy {
        std::uint32_t From = 0;
        std::uint32_t To = 0;
        std::uint32_t Count = 0;  ///< Of targets.
        std::uint32_t Plane = 0;
    };

    /// What goes into the block after the keys and times.
    struct Lists {
        std::vector<Table> Tables;
        std::vector<Timeline> Timelines;
        std::vector<std::uint32_t> Bones;
        std::vector<Copy> Copies;
    };

    static constexpr std::size_t LineBytes = PoseLayout::LineLanes * sizeof(float);

    /// The block starts with `keyBytes` of zeros, on a cache line. That must be a multiple of 4.
    PackedClip(std::size_t keyBytes, const Lists& lists, bool fillsBones);

    /// In the order of their timelines.
    std::span<const Table> GetTables() const { return GetList<Table>(tables_, timelines_); }
    std::span<Table> GetTables() { return GetList<Table>(tables_, timelines_); }
    const Timeline& GetTimeline(const Table& table) const {
        return GetList<Timeline>(timelines_, bones_)[table.Timeline];
    }
    std::span<const float> GetTimes(const Timeline& timeline) const {
        return {reinterpret_cast<const float*>(block_.get() + timeline.FirstByte), timeline.KeyCount};
    }
    /// Those of a table ascend.
    std::span<const std::uint32_t> GetBones() const { return GetList<std::uint32_t>(bones_, copies_); }
    std::span<const Copy> GetCopies() const { return GetList<Copy>(copies_, end_); }
    std::size_t GetTarget(const Table& table, std::size_t index) const {
        return table.IsRun ? table.First + index : GetBones()[table.First + index];
    }

    /// A whole vector can be read from any column of a table.
    const std::byte* GetKeys(const Table& table) const { return block_.get() + table.FirstByte; }
    float Read(const Table& table, std::size_t row, std::size_t column) const {
        return ReadKey(table.Encoding, GetKeys(table), row * table.GetWidth() + column);
    }
    std::byte* GetBlock() { return block_.get(); }

    /// Whether it moves, turns and scales every bone.
    bool FillsBones() const { return fillsBones_; }
    std::size_t GetSizeInBytes() const { return sizeof(PackedClip) + end_; }

private:
    struct Free {
        void operator()(std::byte* block) const { ::operator delete (block, std::align_val_t{LineBytes}); }
    };

    template <class T>
    std::span<T> GetList(std::uint32_t first, std::uint32_t end) const {
        return {reinterpret_cast<T*>(block_.get() + first), reinterpret_cast<T*>(block_.get() + end)};
    }

    std::unique_ptr<std::byte, Free> block_;
    std::uint32_t tables_ = 0;  // Each is where a list starts in the block.
    std::uint32_t timelines_ = 0;
    std::uint32_t bones_ = 0;
    std::uint32_t copies_ = 0;
    std::uint32_t end_ = 0;
    bool fillsBones_;
};

/// `exactBones` are those, in ascending order, whose Animated plane the clip must set if it moves them.
/// Throws ArgumentException.
PackedClip PackClip(const ClipData& clip, const Skeleton& skeleton, const std::vector<int>& exactBones);

}  // namespace maquette
