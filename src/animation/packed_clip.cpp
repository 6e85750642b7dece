#include "animation/packed_clip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <new>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "animation/pose_layout.hpp"
#include "animation/property_kinds.hpp"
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

/// The keys of one property, and where in a pose its components go.
struct Track {
    std::span<const float> Values;
    std::size_t Components = 0;
    std::size_t Destination = 0;
    std::size_t DestinationStride = 0;
    bool IsRotation = false;
    bool IsFlag = false;  ///< Any value but 0 stands for 1.
};

/// What the tracks of a table have in common: the timeline, whether they are scalars, and the method.
using TableKey = std::tuple<std::size_t, bool, Method>;

Method ChooseMethod(Interpolation interpolation, bool isRotation) {
    switch (interpolation) {
        case Interpolation::Linear: return isRotation ? Method::Slerp : Method::Linear;
        case Interpolation::CubicSpline: return isRotation ? Method::CubicRotation : Method::Cubic;
        case Interpolation::Step: break;
    }
    return Method::Step;
}

bool IsConstant(const Track& track) {
    const auto rest = track.Values.subspan(track.Components);
    return std::equal(rest.begin(), rest.end(), track.Values.begin());
}

/// The least dot product, along the short arc, of two neighbouring keys in a table of unit quaternions.
float FindLeastCosine(const float* table, std::size_t rows, std::size_t width) {
    const std::size_t count = width / 4;
    float least = 1;
    for (const float* row = table; row != table + (rows - 1) * width; row += width) {
        for (std::size_t track = 0; track < count; ++track) {
            float dot = 0;
            for (std::size_t column = track; column < width; column += count) dot += row[column] * row[width + column];
            least = std::min(least, std::abs(dot));
        }
    }
    return least;
}

class ClipPacker {
public:
    ClipPacker(const ClipData& clip, const Skeleton& skeleton)
        : clip_(clip), skeleton_(skeleton), stride_(PoseLayout::GetStride(skeleton.GetRestPose())) {}

    void AddChannel(const ChannelData& channel) {
        Track track = Bind(channel);
        const std::size_t valuesPerKey = channel.Interpolation == Interpolation::CubicSpline ? 3 : 1;
        if (channel.Times.empty() || track.Values.size() != channel.Times.size() * valuesPerKey * track.Components) {
            Refuse("a channel whose values do not match its times");
        }
        if (track.Components == 0) return;

        const bool isScalars = channel.Kind == ChannelKind::MorphWeights || IsPropertyChannel(channel.Kind);
        if (IsPropertyChannel(channel.Kind)) SetToOne(track.Destination + track.Components, true);
        const auto [original, isNew] =
            originals_.try_emplace({channel.Values.data(), channel.Times.data(), channel.Times.size(), track.Components,
                                    channel.Kind, channel.Interpolation},
                                   track.Destination);
        if (!isNew) {
            AddCopy(original->second, track, isScalars);
        } else if (valuesPerKey == 1 && IsConstant(track)) {
            track.Values = track.Values.first(track.Components);
            tables_[{FindTimeline(ConstantTime), isScalars, Method::Step}].push_back(track);
        } else {
            const Method method = ChooseMethod(channel.Interpolation, track.IsRotation);
            tables_[{FindTimeline(channel.Times), isScalars, method}].push_back(track);
        }
    }

    void MarkAnimated(int bone) { SetToOne(PoseLayout::Animated * stride_ + static_cast<std::size_t>(bone), false); }

    PackedClip Finish() {
        for (const auto& [key, tracks] : tables_) PlaceTable(key, tracks);
        packed_.ValueCount += PoseLayout::LineLanes;
        packed_.Values = hwy::AllocateAligned<float>(packed_.ValueCount);
        if (!packed_.Values) throw std::bad_alloc();
        std::fill_n(packed_.Values.get(), packed_.ValueCount, 0.0F);

        auto table = packed_.Tables.begin();
        for (const auto& entry : tables_) FillTable(*table++, entry.second);
        packed_.Timelines.shrink_to_fit();
        packed_.Tables.shrink_to_fit();
        packed_.Times.shrink_to_fit();
        packed_.Destinations.shrink_to_fit();
        return std::move(packed_);
    }

private:
    [[noreturn]] void Refuse(std::string_view fault) const {
        throw ArgumentException(fmt::format("The clip \"{}\" has {}.", clip_.Name, fault));
    }

    void SetToOne(std::size_t destination, bool isScalars) {
        tables_[{FindTimeline(ConstantTime), isScalars, Method::Step}].push_back({FullyAnimated, 1, destination});
    }

    Track BindProperty(const ChannelData& channel) const {
        const AnimatedProperties::Property* property = skeleton_.GetProperties().Find(channel);
        if (property == nullptr) Refuse("a channel for a property that no clip of the skeleton's model animates");
        return {.Values = channel.Values,
                .Components = property->ValueCount - 1,
                .Destination = static_cast<std::size_t>(skeleton_.GetMorphWeightCount()) + property->FirstValue,
                .DestinationStride = 1,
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
        const auto inPlane = [&](std::size_t plane) {
            return plane * stride_ + static_cast<std::size_t>(channel.Target);
        };
        switch (channel.Kind) {
            case ChannelKind::Translation: return {channel.Values, 3, inPlane(PoseLayout::Translation), stride_};
            case ChannelKind::Scale: return {channel.Values, 3, inPlane(PoseLayout::Scale), stride_};
            case ChannelKind::Rotation: return {channel.Values, 4, inPlane(PoseLayout::Rotation), stride_, true};
            default: break;
        }
        return {channel.Values, static_cast<std::size_t>(skeleton_.GetMorphWeightCount(channel.Target)),
                static_cast<std::size_t>(skeleton_.GetMorphWeightOffset(channel.Target)), 1};
    }

    void AddCopy(std::size_t from, const Track& track, bool isScalars) {
        const auto copy = [&](std::size_t offset, std::size_t count) {
            return PackedClip::Copy{static_cast<std::uint32_t>(from + offset),
                                    static_cast<std::uint32_t>(track.Destination + offset),
                                    static_cast<std::uint32_t>(count)};
        };
        if (isScalars) {
            packed_.ScalarCopies.push_back(copy(0, track.Components));
        } else {
            for (std::size_t i = 0; i < track.Components; ++i) packed_.BoneCopies.push_back(copy(i * stride_, 1));
        }
    }

    /// Timelines are matched by their values, since exporters often write one for each channel.
    std::size_t FindTimeline(std::span<const float> times) {
        const std::string_view bytes(reinterpret_cast<const char*>(times.data()), times.size_bytes());
        const auto [entry, isNew] = timelines_.try_emplace(bytes, packed_.Timelines.size());
        if (isNew) {
            const auto isTime = [](float time) { return std::isfinite(time) && time >= 0; };
            if (!std::all_of(times.begin(), times.end(), isTime) || !std::is_sorted(times.begin(), times.end())) {
                Refuse("key times that are negative, not finite or out of order");
            }
            const float length = times.back() - times.front();
            const float keysPerSecond = length > 0 ? static_cast<float>(times.size() - 1) / length : 0;
            packed_.Timelines.push_back({packed_.Times.size(), times.size(), keysPerSecond});
            packed_.Times.insert(packed_.Times.end(), times.begin(), times.end());
        }
        return entry->second;
    }

    void PlaceTable(const TableKey& key, const std::vector<Track>& tracks) {
        const auto [timeline, isScalars, method] = key;
        std::vector<std::uint32_t>& destinations = packed_.Destinations;
        const std::size_t firstColumn = destinations.size();
        for (const Track& track : tracks) {
            for (std::size_t i = 0; i < track.Components; ++i) {
                destinations.push_back(static_cast<std::uint32_t>(track.Destination + i * track.DestinationStride));
            }
        }
        const auto columns = std::span(destinations).subspan(firstColumn);
        std::sort(columns.begin(), columns.end());

        constexpr std::size_t lanes = PoseLayout::LineLanes;
        if (columns.size() % lanes == 0) packed_.ValueCount = (packed_.ValueCount + lanes - 1) / lanes * lanes;
        packed_.Tables.push_back({.FirstValue = packed_.ValueCount,
                                  .FirstColumn = firstColumn,
                                  .Width = static_cast<std::uint32_t>(columns.size()),
                                  .Method = method,
                                  .IsScalars = isScalars});
        for (const Track& track : tracks) packed_.ValueCount += track.Values.size();
        ++packed_.Timelines[timeline].TableCount;
    }

    void FillTable(PackedClip::Table& table, const std::vector<Track>& tracks) {
        const auto columns = std::span(packed_.Destinations).subspan(table.FirstColumn, table.Width);
        float* const values = packed_.Values.get() + table.FirstValue;
        const std::size_t rows = tracks.front().Values.size() / tracks.front().Components;
        std::vector<float> unitValues;
        for (const Track& track : tracks) {
            const float* source = track.Values.data();
            // A spline runs through its keys as they are, and only its result is brought to unit length.
            if (track.IsRotation && table.Method != Method::CubicRotation) {
                unitValues.clear();
                for (const float* q = source; q != source + rows * 4; q += 4) {
                    for (const float value : ToUnitQuaternion(q[0], q[1], q[2], q[3])) unitValues.push_back(value);
                }
                source = unitValues.data();
            } else if (track.IsFlag) {
                unitValues.clear();
                for (const float value : track.Values) unitValues.push_back(value != 0 ? 1 : 0);
                source = unitValues.data();
            }
            for (std::size_t i = 0; i < track.Components; ++i) {
                const std::size_t destination = track.Destination + i * track.DestinationStride;
                float* column =
                    values + (std::lower_bound(columns.begin(), columns.end(), destination) - columns.begin());
                for (std::size_t row = 0; row < rows; ++row) {
                    column[row * table.Width] = source[row * track.Components + i];
                }
            }
        }
        if (table.Method == Method::Slerp) {
            table.SlerpTerms = static_cast<std::uint8_t>(CountSlerpTerms(FindLeastCosine(values, rows, table.Width)));
        }
    }

    using KeysIdentity = std::tuple<const float*, const float*, std::size_t, std::size_t, ChannelKind, Interpolation>;

    const ClipData& clip_;
    const Skeleton& skeleton_;
    std::size_t stride_;
    std::unordered_map<std::string_view, std::size_t> timelines_;
    std::map<KeysIdentity, std::size_t> originals_;  // The destination of the first channel with these keys.
    std::map<TableKey, std::vector<Track>> tables_;
    PackedClip packed_;
};

}  // namespace

std::size_t PackedClip::GetSizeInBytes() const {
    const auto size = [](const auto& vector) { return vector.capacity() * sizeof(vector[0]); };
    return sizeof(PackedClip) + size(Timelines) + size(Tables) + size(Times) + ValueCount * sizeof(float) +
           size(Destinations) + size(BoneCopies) + size(ScalarCopies);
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
