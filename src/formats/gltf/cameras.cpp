#include "formats/gltf/cameras.hpp"

#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

namespace maquette::formats::gltf {
namespace {

std::optional<CameraData> ReadPerspective(const Projection& projection) {
    CameraData camera{.FieldOfView = projection.YFov, .NearPlane = projection.ZNear};
    // Exporters write 0 for "none".
    if (projection.AspectRatio > 0.0F) camera.AspectRatio = projection.AspectRatio;
    if (projection.ZFar != 0.0F) camera.FarPlane = projection.ZFar;
    const bool isUsable = camera.FieldOfView > 0 && camera.FieldOfView < std::numbers::pi_v<float> &&
                          camera.NearPlane > 0 && (!camera.FarPlane || *camera.FarPlane > camera.NearPlane);
    return isUsable ? std::optional(camera) : std::nullopt;
}

std::optional<CameraData> ReadOrthographic(const Projection& projection) {
    const CameraData camera{.Kind = ProjectionKind::Orthographic,
                            .Width = 2 * std::abs(projection.XMag),
                            .Height = 2 * std::abs(projection.YMag),
                            .NearPlane = projection.ZNear,
                            .FarPlane = projection.ZFar};
    const bool isUsable =
        std::isnormal(camera.Width) && std::isnormal(camera.Height) && camera.FarPlane > camera.NearPlane;
    return isUsable ? std::optional(camera) : std::nullopt;
}

}  // namespace

std::optional<CameraData> ConvertCamera(LoadContext& context, const Camera& source, const Place& place) {
    std::optional<CameraData> camera;
    if (source.Perspective && source.Type != "orthographic") {
        camera = ReadPerspective(*source.Perspective);
    } else if (source.Orthographic) {
        camera = ReadOrthographic(*source.Orthographic);
    }
    if (!camera)
        context.Warn("camera-dropped", place, "its field of view, size or planes make no projection; it was left out");
    return camera;
}

std::vector<Range> ReadCameras(const Reading& reading, const Hierarchy& hierarchy) {
    const Document& document = reading.Document;
    if (document.Cameras.empty()) return {};
    std::vector<Range> placed(document.Cameras.size());

    for (const auto& [index, node] : hierarchy.FindCarriers(&Node::Camera, "cameras", placed.size())) {
        const Camera& source = Get(document.Cameras, index);
        std::optional<CameraData> camera = ConvertCamera(reading.Context, source, At("cameras", index));
        if (!camera) continue;
        reading.Context.Spend(source.Name.size(), 1, At("cameras", index));
        camera->Name = source.Name.empty() ? Get(document.Nodes, node).Name : source.Name;
        camera->Bone = hierarchy.GetBone(node);
        Get(placed, index).Append(reading.Model.Cameras.size());
        reading.Model.Cameras.push_back(std::move(*camera));
    }
    return placed;
}

}  // namespace maquette::formats::gltf
