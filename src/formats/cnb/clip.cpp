#include "formats/cnb/clip.hpp"

#include <span>

#include "formats/cnj/tracks.hpp"

namespace maquette::formats::cnb {
namespace {

struct ClipTrackRow {
    std::int32_t Target;
    std::uint32_t FirstKey;
    std::uint32_t KeyCount;
};

struct ModelClipRow {
    std::uint32_t Name;
    std::uint32_t Space;
    std::uint32_t FirstTrack;
    std::uint32_t TrackCount;
    double Seconds;
};

ClipAsset BuildStoredClip(LoadContext& context, const ModelClipRow& clip, const std::vector<ClipTrackRow>& rows,
                          const SharedArray<cnj::TransformKey>& keys, const Place& place) {
    if (clip.Space > 1) context.Fail("cnb-invalid", place, "{} is not a clip's target space", clip.Space);
    if (std::uint64_t{clip.FirstTrack} + clip.TrackCount > rows.size()) {
        context.Fail("cnb-invalid", place, "its {} tracks from {} are out of range: there are {}", clip.TrackCount,
                     clip.FirstTrack, rows.size());
    }
    context.Spend(clip.TrackCount, sizeof(cnj::TransformTrack), place);
    std::vector<cnj::TransformTrack> tracks;
    for (const ClipTrackRow& row : std::span(rows).subspan(clip.FirstTrack, clip.TrackCount)) {
        if (std::uint64_t{row.FirstKey} + row.KeyCount > keys.size()) {
            context.Fail("cnb-invalid", place, "a track's {} keys from {} are out of range: there are {}", row.KeyCount,
                         row.FirstKey, keys.size());
        }
        tracks.push_back({row.Target, keys.Slice(row.FirstKey, row.KeyCount)});
    }
    return cnj::BuildClip(context, clip.Seconds, clip.Space == 1 ? ClipSpace::Bones : ClipSpace::Joints, tracks, place);
}

}  // namespace

ClipAsset ReadAnimationClip(LoadContext& context, const Container& container) {
    if (container.GetType() != AssetType::AnimationClip) {
        context.Fail("not-a-clip", {}, "this CNB file holds {}, not an AnimationClip", container.DescribeType());
    }
    container.RequireSchema(1);
    container.RequireKnownChunks({"ACLH", "ACLT", "ACLK"});
    ChunkReader header = container.Open("ACLH");
    ModelClipRow clip{};
    clip.Seconds = header.Read<double>();
    clip.Space = header.Read<std::uint32_t>();
    clip.TrackCount = header.Read<std::uint32_t>();
    const auto keyCount = header.Read<std::uint32_t>();
    header.Finish();
    const auto rows = container.Open("ACLT").ReadRows<ClipTrackRow>(clip.TrackCount);
    return BuildStoredClip(context, clip, rows, container.Open("ACLK").ReadRows<cnj::TransformKey>(keyCount), {});
}

std::vector<ClipAsset> ReadModelClips(LoadContext& context, ChunkReader chunk, std::uint32_t count,
                                      const NameTable& names) {
    if (const auto stated = chunk.Read<std::uint32_t>(); stated != count) {
        chunk.Fail("cnb-invalid", "it has {} clips, but the header says {}", stated, count);
    }
    chunk.ReadZeros();
    const auto clipRows = chunk.ReadArray<ModelClipRow>(count);
    const auto trackRows = chunk.ReadArray<ClipTrackRow>(chunk.Read<std::uint32_t>());
    const SharedArray<cnj::TransformKey> keys = chunk.ReadRows<cnj::TransformKey>(chunk.Read<std::uint32_t>());

    context.Spend(count, sizeof(ClipAsset) + sizeof(ClipData), {"clips"});
    std::vector<ClipAsset> clips;
    for (const ModelClipRow& row : clipRows) {
        const Place place = At("clips", clips.size());
        clips.push_back(BuildStoredClip(context, row, trackRows, keys, place));
        clips.back().Clip.Name = names.CopyOptional(row.Name, place);
    }
    return clips;
}

}  // namespace maquette::formats::cnb
