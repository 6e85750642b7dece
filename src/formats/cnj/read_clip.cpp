#include "formats/cnj/read_clip.hpp"

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "formats/cnj/binaries.hpp"
#include "formats/cnj/envelope.hpp"
#include "formats/cnj/tracks.hpp"
#include "formats/detect_format.hpp"
#include "formats/text.hpp"

namespace maquette::formats::cnj {
namespace {

constexpr std::size_t BinaryClipHeaderSize = 12;

ClipAsset ReadBinaryClip(LoadContext& context, const Bytes& file, const Place& place) {
    ByteReader reader(context, file);
    const auto seconds = reader.Read<double>();
    const auto trackCount = reader.Read<std::uint32_t>();
    reader.CheckRoom(trackCount, 8);
    context.Spend(trackCount, sizeof(TransformTrack), place);
    std::vector<TransformTrack> tracks(trackCount);
    for (TransformTrack& track : tracks) {
        track.Target = reader.Read<std::int32_t>();
        track.Keys = reader.ReadArray<TransformKey>(reader.Read<std::uint32_t>());
    }
    RequireSidecarEnd(reader);
    return BuildClip(context, seconds, ClipSpace::Joints, tracks, place);
}

void ParseTransformKey(JsonValue& json, TransformKey& transform) {
    bool hasTime = false;
    json.GetContext().Spend(1, sizeof(TransformKey), {});
    json.ForEachMember([&](Key key, JsonValue& value) {
        hasTime |= key == "time";
        if (key == "time") return Set(transform.Time, value.GetFloat());
        if (key == "translation") return ReadVector(value, transform.Translation);
        if (key == "rotation") return ReadVector(value, transform.Rotation);
        if (key == "scale") return ReadVector(value, transform.Scale);
        value.Skip();
    });
    RequireMember(json, hasTime, "time");
}

void ParseTransformTrack(JsonValue& json, TransformTrack& track) {
    std::optional<int> target;
    std::optional<std::vector<TransformKey>> keys;
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "boneIndex") return Set(target, value.GetInteger());
        if (key == "keys") return json::ReadList<ParseTransformKey>(value, keys.emplace());
        value.Skip();
    });
    RequireMember(json, target.has_value(), "boneIndex");
    RequireMember(json, keys.has_value(), "keys");
    if (target && keys) track = {*target, std::move(*keys)};
}

ClipAsset ReadClipDocument(LoadContext& context, const Bytes& file, Sidecars& sidecars, const Place& place) {
    static constexpr std::array<std::string_view, 1> types{"AnimationClip"};
    std::optional<float> seconds;
    std::optional<std::string> clipFile;
    std::optional<std::vector<TransformTrack>> tracks;
    bool movesBones = false;
    VisitDocument(context, file, {types, 1, "not-a-clip"}, [&](Key key, JsonValue& value) {
        if (key == "duration") return Set(seconds, value.GetFloat());
        if (key == "targetSpace") return Set(movesBones, value.GetString() == "SceneNode");
        if (key == "clipFile") return Set(clipFile, value.GetString());
        if (key == "tracks") return json::ReadList<ParseTransformTrack>(value, tracks.emplace());
        value.Skip();
    });
    if (clipFile && tracks) context.Fail("property-invalid", {}, R"(it has both "clipFile" and "tracks"; keep one)");
    if (clipFile) {
        const Bytes binary = sidecars.Read(*clipFile, {"clipFile"});
        return ReadWithin(*clipFile, [&] { return ReadBinaryClip(context, binary, place); });
    }
    if (!tracks) context.Fail("property-missing", {}, R"(it has neither "clipFile" nor "tracks")");
    if (!seconds) context.Fail("property-missing", {}, "it has no \"duration\"");
    return BuildClip(context, *seconds, movesBones ? ClipSpace::Bones : ClipSpace::Joints, *tracks, place);
}

}  // namespace

ClipAsset ReadClip(LoadContext& context, const Bytes& file, Sidecars& sidecars, const Place& place) {
    // A binary clip has no signature, and may start with a brace. But its count of tracks ends in a zero byte.
    const std::string_view header = AsText(file).substr(0, BinaryClipHeaderSize);
    const bool isText = header.find('\0') == std::string_view::npos;
    if (isText && TrimStart(SkipByteOrderMark(AsText(file))).starts_with('{')) {
        return ReadClipDocument(context, file, sidecars, place);
    }
    if (header.size() == BinaryClipHeaderSize && (header.back() != '\0' || header.starts_with("glTF"))) {
        context.Fail("not-a-clip", {}, "this is not a CNB clip, a CNJ clip document or a binary clip");
    }
    return ReadBinaryClip(context, file, place);
}

ClipAsset ReadClip(LoadContext& context, const Bytes& file) {
    if (file.empty()) context.Fail("file-empty", {}, "the file is empty");
    RefuseFailedDownload(context, file, context.GetName(), {});
    Sidecars sidecars(context, PathOrigin::ContentRoot);
    return ReadClip(context, file, sidecars, {});
}

}  // namespace maquette::formats::cnj
