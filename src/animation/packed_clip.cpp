#include "animation/packed_clip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "animation/pose_layout.hpp"
#include "animation/property_kinds.hpp"
#include "animation/property_layout.hpp"
#include "animation/slerp_series.hpp"
#include "animation/unit_quaternion.hpp"
#include "asset/channel_properties.hpp"
#include "maquette/animation/skeleton.hpp"
#include "maquette/asset/clip_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

using Method = PackedClip::Method;

/// The only key time of everything that never changes.
constexpr float ConstantTime[] = {0};
constexpr float FullyAnimated[] = {1};

/// The keys of one property.
struct Track {
    std::span<const float> Values;
    std::uint8_t Plane = 0;
    std::size_t First = 0;  ///< A bone or a scalar.
    std::size_t Count = 1;  ///< Only scalars come several to a track.
    bool IsFlag = false;    ///< Any value but 0 stands for 1.

    std::size_t GetWidth() const { return Count * PackedClip::CountComponents(Plane); }
};

/// What the tracks of a table have in common.
struct TableKey {
    std::size_t Timeline = 0;
    std::uint8_t Plane = 0;
    PackedClip::Method Method = Method::Step;
    KeyEncoding Encoding = KeyEncoding::Float;
    std::size_t FirstScalar = 0;  ///< Each track of scalars is a table of its own.

    auto operator<=>(const TableKey&) const = default;
};

Method ChooseMethod(Interpolation interpolation) {
    if (interpolation == Interpolation::Linear) return Method::Linear;
    return interpolation == Interpolation::CubicSpline ? Method::Cubic : Method::Step;
}

bool IsConstant(const Track& track) {
    const auto rest = track.Values.subspan(track.GetWidth());
    return std::equal(rest.begin(), rest.end(), track.Values.begin());
}

std::vector<float> ToUnitQuaternions(std::span<const float> values) {
    std::vector<float> units;
    units.reserve(values.size());
    for (const float* q = values.data(); q != values.data() + values.size(); q += 4) {
        for (const float value : ToUnitQuaternion(q[0], q[1], q[2], q[3])) units.push_back(value);
    }
    return units;
}

/// The least dot product, along the short arc, of two neighbours among unit quaternions.
float FindLeastCosine(std::span<const float> units) {
    float least = 1;
    for (const float* q = units.data() + 4; q != units.data() + units.size(); q += 4) {
        least = std::min(least, std::abs(q[0] * q[-4] + q[1] * q[-3] + q[2] * q[-2] + q[3] * q[-1]));
    }
    return least;
}

/// Writes a track as a table's target number `index`.
void FillColumns(const Track& track, std::size_t index, PackedClip::Table& table, std::byte* keys) {
    std::span<const float> values = track.Values;
    std::vector<float> changed;
    // A spline runs through its keys as they are, and only its result is brought to unit length.
    if (track.Plane == PoseLayout::Rotation && table.Method != Method::Cubic) {
        changed = ToUnitQuaternions(values);
        table.SlerpTerms = std::max<int>(table.SlerpTerms, CountSlerpTerms(FindLeastCosine(changed))) & 0x7F;
        if (table.Encoding == KeyEncoding::Float) values = changed;
    } else if (track.IsFlag) {
        changed.reserve(values.size());
        for (const float value : values) changed.push_back(value != 0 ? 1 : 0);
        values = changed;
    }
    const std::size_t width = track.GetWidth();
    const std::size_t tableWidth = table.GetWidth();
    const std::size_t step = track.Plane == PackedClip::Scalars ? 1 : table.Count;
    for (std::size_t row = 0; row < values.size() / width; ++row) {
        for (std::size_t i = 0; i < width; ++i) {
            WriteKey(table.Encoding, values[row * width + i], keys, row * tableWidth + i * step + index);
        }
    }
}

constexpr std::size_t AlignUp(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// Throws ArgumentException.
std::uint32_t ToOffset(std::size_t bytes) {
    if (bytes > std::numeric_limits<std::uint32_t>::max()) throw ArgumentException("A clip has over 4 GiB of keys.");
    return static_cast<std::uint32_t>(bytes);
}

class ClipPacker {
public:
    ClipPacker(const ClipData& clip, const Skeleton& skeleton) : clip_(clip), skeleton_(skeleton) {}

    void AddChannel(const ChannelData& channel) {
        Track track = Bind(channel);
        const std::size_t valuesPerKey = channel.Interpolation == Interpolation::CubicSpline ? 3 : 1;
        if (channel.Times.empty() || track.Values.size() != channel.Times.size() * valuesPerKey * track.GetWidth()) {
            Refuse("a channel whose values do not match its times");
        }
        if (track.Count == 0) return;

        if (track.Plane != PackedClip::Scalars) ++boneChannelCount_;
        if (IsPropertyChannel(channel.Kind)) SetToOne(PackedClip::Scalars, track.First + track.Count);
        const auto [original, isNew] =
            originals_.try_emplace({channel.Values.data(), channel.Times.data(), channel.Times.size(), track.Count,
                                    channel.Kind, channel.Interpolation},
                                   track.First);
        if (!isNew) {
            lists_.Copies.push_back(
                {ToOffset(original->second), ToOffset(track.First), ToOffset(track.Count), track.Plane});
        } else if (valuesPerKey == 1 && IsConstant(track)) {
            track.Values = track.Values.first(track.GetWidth());
            AddTrack(track, ConstantTime, Method::Step);
        } else {
            AddTrack(track, channel.Times, ChooseMethod(channel.Interpolation));
        }
    }

    void MarkAnimated(int bone) { SetToOne(PoseLayout::Animated, static_cast<std::size_t>(bone)); }

    PackedClip Finish() {
        for (auto& [key, tracks] : tables_) PlaceTable(key, tracks);
        // The times are most of the room that a vector needs past the last key.
        const std::size_t readable = size_ + PackedClip::LineBytes - sizeof(float);
        for (const std::span<const float> times : times_) {
            const float length = times.back() - times.front();
            const float keysPerSecond = length > 0 ? static_cast<float>(times.size() - 1) / length : 0;
            lists_.Timelines.push_back({ToOffset(size_), ToOffset(times.size()), keysPerSecond});
            size_ += times.size_bytes();
        }

        PackedClip packed(std::max(size_, readable), lists_, boneChannelCount_ == 3 * skeleton_.GetParents().size());
        for (std::size_t i = 0; i < times_.size(); ++i) {
            std::memcpy(packed.GetBlock() + lists_.Timelines[i].FirstByte, times_[i].data(), times_[i].size_bytes());
        }
        auto table = packed.GetTables().begin();
        for (const auto& [key, tracks] : tables_) {
            for (std::size_t i = 0; i < tracks.size(); ++i) {
                FillColumns(tracks[i], i, *table, packed.GetBlock() + table->FirstByte);
            }
            ++table;
        }
        return packed;
    }

private:
    [[noreturn]] void Refuse(std::string_view fault) const {
        throw ArgumentException(fmt::format("The clip \"{}\" has {}.", clip_.Name, fault));
    }

    void SetToOne(std::uint8_t plane, std::size_t target) {
        AddTrack({FullyAnimated, plane, target}, ConstantTime, Method::Step);
    }

    void AddTrack(const Track& track, std::span<const float> times, Method method) {
        // Files quantise only these. A narrow track of one key would gain less than a table of its own costs.
        const bool isScalars = track.Plane == PackedClip::Scalars;
        const bool mayBeQuantised = (isScalars || track.Plane == PoseLayout::Rotation) && track.Values.size() > 4;
        const KeyEncoding encoding = mayBeQuantised ? ChooseEncoding(track.Values) : KeyEncoding::Float;
        tables_[{FindTimeline(times), track.Plane, method, encoding, isScalars ? track.First : 0}].push_back(track);
    }

    Track BindProperty(const ChannelData& channel) const {
        const detail::AnimatedProperty* property = detail::PropertyLayout::Find(skeleton_.GetProperties(), channel);
        if (property == nullptr) Refuse("a channel for a property that no clip of the skeleton's model animates");
        return {.Values = channel.Values,
                .Plane = PackedClip::Scalars,
                .First = static_cast<std::size_t>(skeleton_.GetMorphWeightCount()) + property->FirstValue,
                .Count = property->ValueCount - 1,
                .IsFlag = channel.Kind == ChannelKind::Visibility};
    }

    Track Bind(const ChannelData& channel) const {
        if (IsPropertyChannel(channel.Kind)) return BindProperty(channel);
        const bool isMorphWeights = channel.Kind == ChannelKind::MorphWeights;
        if (channel.Target < 0 ||
            channel.Target >= (isMorphWeights ? skeleton_.GetMeshCount() : skeleton_.GetBoneCount())) {
            Refuse(fmt::format("a channel for {} {}, which the skeleton lacks", isMorphWeights ? "mesh" : "bone",
                               channel.Target));
        }
        const auto bone = static_cast<std::size_t>(channel.Target);
        switch (channel.Kind) {
            case ChannelKind::Translation: return {channel.Values, PoseLayout::Translation, bone};
            case ChannelKind::Scale: return {channel.Values, PoseLayout::Scale, bone};
            case ChannelKind::Rotation: return {channel.Values, PoseLayout::Rotation, bone};
            default: break;
        }
        return {channel.Values, PackedClip::Scalars,
                static_cast<std::size_t>(skeleton_.GetMorphWeightOffset(channel.Target)),
                static_cast<std::size_t>(skeleton_.GetMorphWeightCount(channel.Target))};
    }

    /// Timelines are matched by their values, since exporters often write one for each channel.
    std::size_t FindTimeline(std::span<const float> times) {
        const std::string_view bytes(reinterpret_cast<const char*>(times.data()), times.size_bytes());
        const auto [entry, isNew] = timelines_.try_emplace(bytes, times_.size());
        if (isNew) {
            const auto isTime = [](float time) { return std::isfinite(time) && time >= 0; };
            if (!std::all_of(times.begin(), times.end(), isTime) || !std::is_sorted(times.begin(), times.end())) {
                Refuse("key times that are negative, not finite or out of order");
            }
            times_.push_back(times);
        }
        return entry->second;
    }

    void PlaceTable(const TableKey& key, std::vector<Track>& tracks) {
        std::ranges::sort(tracks, {}, &Track::First);
        const bool isRun = tracks.back().First - tracks.front().First == tracks.size() - 1;
        const std::size_t count = tracks.size() * tracks.front().Count;
        const std::size_t keySize = GetFormat(key.Encoding).Size;
        if (tracks.size() % PoseLayout::LineLanes == 0) size_ = AlignUp(size_, PoseLayout::LineLanes * keySize);
        lists_.Tables.push_back({.FirstByte = ToOffset(size_),
                                 .Timeline = ToOffset(key.Timeline),
                                 .First = ToOffset(isRun ? tracks.front().First : lists_.Bones.size()),
                                 .Count = ToOffset(count),
                                 .Plane = key.Plane,
                                 .Method = key.Method,
                                 .Encoding = key.Encoding,
                                 .IsRun = isRun});
        for (const Track& track : tracks) {
            if (!isRun) lists_.Bones.push_back(ToOffset(track.First));
            size_ += track.Values.size() * keySize;
        }
        size_ = AlignUp(size_, sizeof(float));
    }

    using KeysIdentity = std::tuple<const float*, const float*, std::size_t, std::size_t, ChannelKind, Interpolation>;

    const ClipData& clip_;
    const Skeleton& skeleton_;
    std::unordered_map<std::string_view, std::size_t> timelines_;
    std::vector<std::span<const float>> times_;
    std::map<KeysIdentity, std::size_t> originals_;  // The target of the first channel with these keys.
    std::map<TableKey, std::vector<Track>> tables_;
    std::size_t boneChannelCount_ = 0;
    std::size_t size_ = 0;
    PackedClip::Lists lists_;
};

}  // namespace

PackedClip::PackedClip(std::size_t keyBytes, const Lists& lists, bool fillsBones)
    : tables_(ToOffset(keyBytes)),
      timelines_(ToOffset(tables_ + std::span(lists.Tables).size_bytes())),
      bones_(ToOffset(timelines_ + std::span(lists.Timelines).size_bytes())),
      copies_(ToOffset(bones_ + std::span(lists.Bones).size_bytes())),
      end_(ToOffset(copies_ + std::span(lists.Copies).size_bytes())),
      fillsBones_(fillsBones) {
    block_.reset(static_cast<std::byte*>(::operator new (end_, std::align_val_t{LineBytes})));
    std::memset(block_.get(), 0, keyBytes);
    std::ranges::uninitialized_copy(lists.Tables, GetTables());
    std::ranges::uninitialized_copy(lists.Timelines, GetList<Timeline>(timelines_, bones_));
    std::ranges::uninitialized_copy(lists.Bones, GetList<std::uint32_t>(bones_, copies_));
    std::ranges::uninitialized_copy(lists.Copies, GetList<Copy>(copies_, end_));
}

PackedClip PackClip(const ClipData& clip, const Skeleton& skeleton, const std::vector<int>& exactBones) {
    ClipPacker packer(clip, skeleton);
    std::vector<std::tuple<int, ChannelKind, PbrMap>> properties;
    for (const ChannelData& channel : clip.Channels) {
        packer.AddChannel(channel);
        properties.emplace_back(channel.Target, channel.Kind, MovesMap(channel.Kind) ? channel.Map : PbrMap{});
    }
    std::sort(properties.begin(), properties.end());
    if (std::adjacent_find(properties.begin(), properties.end()) != properties.end()) {
        throw ArgumentException(fmt::format("The clip \"{}\" has two channels for one property.", clip.Name));
    }
    int lastMarked = -1;
    for (const auto& [target, kind, map] : properties) {
        if (kind > ChannelKind::Scale || target == lastMarked) continue;
        if (!std::binary_search(exactBones.begin(), exactBones.end(), target)) continue;
        packer.MarkAnimated(target);
        lastMarked = target;
    }
    return packer.Finish();
}

}  // namespace maquette
