#include "formats/gltf/lights.hpp"

#include <numbers>
#include <optional>
#include <utility>

#include "formats/gltf/range_repair.hpp"
#include "formats/text.hpp"

namespace maquette::formats::gltf {
namespace {

constexpr float NarrowestCone = 1e-6F;

std::optional<LightKind> FindKind(std::string_view type) {
    if (type == "directional") return LightKind::Directional;
    if (type == "point") return LightKind::Point;
    if (type == "spot") return LightKind::Spot;
    return std::nullopt;
}

std::optional<Light> ReadLight(LoadContext& context, const PunctualLight& source, const Place& place) {
    const std::optional<LightKind> kind = FindKind(source.Type);
    if (!kind) {
        context.Warn("light-dropped", place, "its type, {}, is not directional, point or spot; it was left out",
                     Quote(source.Type));
        return std::nullopt;
    }

    Light light{.Kind = *kind, .Color = source.Light.Color, .Intensity = source.Light.Intensity};
    RangeRepair repair;
    for (float* amount : {&light.Color.X, &light.Color.Y, &light.Color.Z, &light.Intensity}) repair.Clamp(*amount, 0);
    if (light.Kind != LightKind::Directional) {
        light.Range = source.Light.Range;
        repair.RepairDistance(light.Range);
    }
    if (light.Kind == LightKind::Spot) {
        light.InnerConeAngle = source.Light.InnerConeAngle;
        light.OuterConeAngle = source.Light.OuterConeAngle;
        repair.Clamp(light.OuterConeAngle, NarrowestCone, std::numbers::pi_v<float> / 2);
        repair.Clamp(light.InnerConeAngle, 0, light.OuterConeAngle);
    }
    if (repair.HasChangedAny()) {
        context.Warn("light-repaired", place,
                     "its colour, intensity, range or cone is out of range; it was brought inside");
    }
    return light;
}

}  // namespace

std::vector<Range> ReadLights(const Reading& reading, const Hierarchy& hierarchy) {
    const Document& document = reading.Document;
    if (document.Lights.empty()) return {};
    constexpr std::string_view array = "extensions.KHR_lights_punctual.lights";
    std::vector<Range> placed(document.Lights.size());

    int lastRead = None;
    std::optional<Light> light;
    for (const auto& [index, node] : hierarchy.FindCarriers(&Node::Light, array, placed.size())) {
        const PunctualLight& source = Get(document.Lights, index);
        const Place place = At(array, index);
        if (std::exchange(lastRead, index) != index) light = ReadLight(reading.Context, source, place);
        if (!light) continue;
        reading.Context.Spend(source.Name.size(), 1, place);
        Get(placed, index).Append(reading.Model.Lights.size());
        reading.Model.Lights.push_back(
            {source.Name.empty() ? Get(document.Nodes, node).Name : source.Name, hierarchy.GetBone(node), *light});
    }
    return placed;
}

}  // namespace maquette::formats::gltf
