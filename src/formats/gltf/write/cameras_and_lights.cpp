#include "formats/gltf/write/cameras_and_lights.hpp"

#include <algorithm>
#include <cmath>

#include "asset/mesh_tools.hpp"

namespace maquette::formats::gltf::write {
namespace {

JsonOutput DescribeProjection(const CameraData& camera) {
    JsonOutput projection = JsonOutput::Object();
    if (camera.Kind == ProjectionKind::Perspective) {
        projection.Set("yfov", camera.FieldOfView);
        if (camera.AspectRatio) projection.Set("aspectRatio", *camera.AspectRatio);
    } else {
        projection.Set("xmag", camera.Width / 2).Set("ymag", camera.Height / 2);
    }
    projection.Set("znear", camera.NearPlane);
    if (camera.FarPlane) projection.Set("zfar", *camera.FarPlane);
    return projection;
}

JsonOutput DescribeLight(std::string_view name, const Light& light) {
    constexpr const char* types[] = {"directional", "point", "spot"};
    JsonOutput object = ObjectNamed(name);
    object.Set("type", types[static_cast<int>(light.Kind)]).Set("color", light.Color).Set("intensity", light.Intensity);
    if (light.Kind != LightKind::Directional && std::isfinite(light.Range)) object.Set("range", light.Range);
    if (light.Kind == LightKind::Spot) {
        // glTF wants the outer angle no wider than a right angle, which the nearest float is, and the inner narrower.
        const float outer = std::min(light.OuterConeAngle, 1.5707963F);
        const float inner = std::min(light.InnerConeAngle, std::nextafter(outer, 0.0F));
        object.Set("spot", ObjectWith("innerConeAngle", inner).Set("outerConeAngle", outer));
    }
    return object;
}

/// From where glTF's lights are: at their node's origin, shining along its -Z.
InstanceData FindLightOffset(const Light& light) {
    InstanceData offset;
    if (light.Kind != LightKind::Directional) offset.Translation = light.Position;
    const Vector3 direction = mesh_tools::NormalizeOr(light.Direction, Vector3::Forward);
    if (light.Kind != LightKind::Point && direction != Vector3::Forward) {
        const Vector3 up = std::abs(direction.Y) < 0.9F ? Vector3::Up : Vector3::Backward;
        offset.Rotation = Quaternion::CreateFromRotationMatrix(Matrix::CreateWorld(Vector3::Zero, direction, up));
    }
    return offset;
}

int PlaceLight(const LightData& light, NodeTree& nodes) {
    const InstanceData offset = FindLightOffset(light.Light);
    if (offset.GetTransform() == Matrix::Identity) return nodes.Attach(light.Bone, NodeSlot::Light, light.Name);
    const int node = nodes.AddChild(nodes.GetNode(light.Bone), light.Name);
    nodes.SetTransform(node, offset);
    return node;
}

}  // namespace

JsonOutput WriteCameras(Writing& writing, NodeTree& nodes) {
    JsonOutput cameras = JsonOutput::Array();
    for (const CameraData& camera : writing.Model.Cameras) {
        const int index = cameras.GetCount();
        if (camera.NearPlane < 0) {
            writing.Context.Warn("value-nonstandard", At("cameras", index), "its negative near plane was kept");
        }
        const char* type = camera.Kind == ProjectionKind::Perspective ? "perspective" : "orthographic";
        cameras.Add(ObjectNamed(camera.Name).Set("type", type).Set(type, DescribeProjection(camera)));
        nodes.GetMembers(nodes.Attach(camera.Bone, NodeSlot::Camera, camera.Name)).Set("camera", index);
    }
    return cameras;
}

JsonOutput WriteLights(Writing& writing, NodeTree& nodes) {
    JsonOutput lights = JsonOutput::Array();
    for (const LightData& source : writing.Model.Lights) {
        const int index = lights.GetCount();
        const Place place = At("lights", index);
        Light light = source.Light;
        if (!writing.IsAnimated(ChannelKind::LightColor, index) &&
            !writing.IsAnimated(ChannelKind::LightIntensity, index)) {
            MoveExcessToStrength(light.Color, light.Intensity);
        }
        if (std::max({light.Color.X, light.Color.Y, light.Color.Z}) > 1) {
            writing.Context.Warn("value-nonstandard", place, "its colour exceeds glTF's limit of 1; it was kept");
        }
        if (light.CastsShadows)
            writing.Context.Warn("property-dropped", place, "glTF cannot say that it casts shadows");
        lights.Add(DescribeLight(source.Name, light));
        nodes.SetExtension(PlaceLight(source, nodes), "KHR_lights_punctual", ObjectWith("light", index));
    }
    return lights;
}

}  // namespace maquette::formats::gltf::write
