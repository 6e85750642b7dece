#include "render_shadows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "maquette/effects/shadow_catcher_effect.hpp"
#include "maquette/graphics/vertex_types.hpp"

namespace maquette::command {

namespace {

constexpr Vector3 KeyDirection{0.4F, -1, -0.35F};

}  // namespace

int ChooseShadowMapSize(int instances, int pictureSide) {
    return static_cast<int>(std::min(std::max(384.0, pictureSide * 0.375) * std::pow(instances, 0.3), 2048.0));
}

bool TurnOnShadows(Model& model) {
    std::vector<LightData> lights = model.GetLights();
    bool anyCasts = false;
    for (LightData& carried : lights) {
        carried.Light.CastsShadows = carried.Light.Kind != LightKind::Point;
        anyCasts = anyCasts || carried.Light.CastsShadows;
    }
    model.SetLights(lights);
    return anyCasts;
}

void AddKeyLight(Scene& scene, const GraphicsDevice& device) {
    // The studio's own light casts no shadow, so the key takes over part of it.
    if (!scene.GetEnvironment()) scene.SetEnvironment(Environment::Studio(device).Scaled(0.7F));
    scene.AddLight({.Direction = KeyDirection, .Color = {1, 0.96F, 0.9F}, .Intensity = 1.7F, .CastsShadows = true});
}

BoundingBox LeaveRoomForShadow(const BoundingBox& box) {
    const Vector3 reach = Vector3(KeyDirection.X, 0, KeyDirection.Z) * (box.Max.Y - box.Min.Y);
    return BoundingBox::CreateMerged(box, {box.Min + reach, box.Max + reach});
}

BoundingBox AddGround(Scene& scene, const GraphicsDevice& device, const BoundingBox& subject) {
    const Vector3 size = subject.Max - subject.Min;
    const float reach = size.Y * 8 + std::max(size.X, size.Z) / 10;
    // Just below, so that it does not fight with a flat underside.
    const float height = subject.Min.Y - std::max({size.X, size.Y, size.Z}) / 5000;
    const BoundingBox ground({subject.Min.X - reach, height, subject.Min.Z - reach},
                             {subject.Max.X + reach, height, subject.Max.Z + reach});
    const auto corner = [height](float x, float z) {
        return VertexPositionNormalTexture({x, height, z}, Vector3::Up, {});
    };
    const std::array corners = {corner(ground.Min.X, ground.Min.Z), corner(ground.Max.X, ground.Min.Z),
                                corner(ground.Max.X, ground.Max.Z), corner(ground.Min.X, ground.Max.Z)};
    const IndexBuffer indices(device, std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 3});
    ModelMesh mesh("Ground", {ModelMeshPart(VertexBuffer(device, corners), indices, ShadowCatcherEffect(device))});
    mesh.SetBoundingSphere(BoundingSphere::CreateFromBoundingBox(ground));
    scene.Spawn(Model(device, {ModelBone("Root")}, {mesh}));
    return ground;
}

}  // namespace maquette::command
