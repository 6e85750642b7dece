#include "formats/gltf/channel_values.hpp"

#include <utility>
#include <vector>

#include "asset/channel_properties.hpp"

namespace maquette::formats::gltf {
namespace {

Interpolation ReadInterpolation(LoadContext& context, std::string_view name, const Place& place) {
    if (name == "STEP") return Interpolation::Step;
    if (name == "CUBICSPLINE") return Interpolation::CubicSpline;
    if (!name.empty() && name != "LINEAR") {
        context.Warn("channel-repaired", place, "{} is not LINEAR, STEP or CUBICSPLINE; it is linear", Quote(name));
    }
    return Interpolation::Linear;
}

Shape GetValueShape(ChannelKind kind) {
    constexpr Shape byCount[] = {Shape::Scalar, Shape::Scalar, Shape::Vec2, Shape::Vec3, Shape::Vec4};
    return byCount[GetComponentCount(kind)];
}

SharedArray<float> ReadKeyValues(const Reading& reading, const ChannelRequest& request, bool isCubic) {
    const ChannelKind kind = request.Property.Kind;
    const int accessor = request.Sampler.Output;
    const bool morphs = kind == ChannelKind::MorphWeights;
    // KHR_animation_pointer gives integers that are not normalised their own values.
    const bool normalize = kind == ChannelKind::Rotation || (morphs && !request.IsFromPointer);
    SharedArray<float> values =
        reading.Accessors.ReadFloats(accessor, GetValueShape(kind), "the keys' values", request.Place, normalize);

    const std::size_t perKey = request.Width * (isCubic ? 3 : 1);
    const std::size_t keys = request.Times.size();
    if (values.size() / perKey == keys && values.size() % perKey == 0) return values;
    // Spare morph weights may belong to every key, so they cannot be cut from the end.
    if (values.size() / perKey < keys || morphs) {
        reading.Context.Fail("accessor-mismatch", request.Place,
                             "its {} keys need {} numbers each, but accessor {} has {} in all", keys, perKey, accessor,
                             values.size());
    }
    reading.Context.Warn("channel-repaired", request.Place,
                         "it has more values than its {} keys need; the rest are ignored", keys);
    return values.Slice(0, keys * perKey);
}

/// Where a key's value starts, among the tangents if there are any.
std::size_t FindKeyValue(const ChannelData& channel, std::size_t key, std::size_t width) {
    return (channel.Interpolation == Interpolation::CubicSpline ? key * 3 + 1 : key) * width;
}

/// Steps of 0 and 1.
void MakeSwitches(LoadContext& context, ChannelData& channel, const Place& place) {
    if (channel.Interpolation != Interpolation::Step) {
        context.Warn("channel-repaired", place, "visibility cannot be interpolated; its keys were made steps");
    }
    context.Spend(channel.Times.size(), sizeof(float), place);
    std::vector<float> switches(channel.Times.size());
    for (std::size_t key = 0; key < switches.size(); ++key) {
        switches[key] = channel.Values[FindKeyValue(channel, key, 1)] == 0 ? 0 : 1;
    }
    channel.Interpolation = Interpolation::Step;
    channel.Values = std::move(switches);
}

/// From `xmag` or `ymag` to a width or height, which starts positive as the camera's own does.
void DoubleMagnification(LoadContext& context, ChannelData& channel, const Place& place) {
    const float factor = channel.Values[FindKeyValue(channel, 0, 1)] < 0 ? -2 : 2;
    std::vector<float> values = CopyFloats(context, channel.Values, place);
    for (float& value : values) value *= factor;
    channel.Values = std::move(values);
}

void ClampKeys(LoadContext& context, ChannelData& channel, std::size_t width, const Place& place) {
    std::vector<float> repaired;
    for (std::size_t key = 0; key < channel.Times.size(); ++key) {
        for (std::size_t component = 0; component < width; ++component) {
            const std::size_t at = FindKeyValue(channel, key, width) + component;
            const float clamped = ClampComponent(channel.Kind, component, channel.Values[at]);
            if (clamped == channel.Values[at]) continue;
            if (repaired.empty()) repaired = CopyFloats(context, channel.Values, place);
            repaired[at] = clamped;
        }
    }
    if (repaired.empty()) return;
    context.Warn("channel-repaired", place, "a key is outside its property's range; it was brought inside");
    channel.Values = std::move(repaired);
}

}  // namespace

std::vector<float> CopyFloats(LoadContext& context, const SharedArray<float>& floats, const Place& place) {
    context.Spend(floats.size(), sizeof(float), place);
    return {floats.begin(), floats.end()};
}

std::optional<ChannelData> ReadChannelValues(const Reading& reading, const ChannelRequest& request) {
    LoadContext& context = reading.Context;
    const Place& place = request.Place;
    const ChannelKind kind = request.Property.Kind;
    if (request.IsFromPointer &&
        reading.Accessors.Describe(request.Sampler.Output, place).Shape != GetValueShape(kind)) {
        context.Warn("channel-dropped", place, "the values of {} should be {}", Quote(FormatPointer(request.Property)),
                     ShapeNames[static_cast<std::size_t>(GetValueShape(kind))]);
        return std::nullopt;
    }

    const Interpolation interpolation = ReadInterpolation(context, request.Sampler.Interpolation, place);
    ChannelData channel{kind,
                        interpolation,
                        0,
                        request.Times,
                        ReadKeyValues(reading, request, interpolation == Interpolation::CubicSpline),
                        request.Property.Map};
    if (kind == ChannelKind::CameraWidth || kind == ChannelKind::CameraHeight)
        DoubleMagnification(context, channel, place);
    if (!AreFinite(channel.Values)) {
        context.Warn("channel-dropped", place, "a key's value is infinite or not a number");
        return std::nullopt;
    }
    if (kind == ChannelKind::Visibility) MakeSwitches(context, channel, place);
    if (kind > ChannelKind::Visibility) ClampKeys(context, channel, request.Width, place);
    return channel;
}

}  // namespace maquette::formats::gltf
