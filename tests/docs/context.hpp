#pragma once

// What the manual's fragments use without declaring it. They are compiled but never linked, so nothing is defined.

#include <cstdio>
#include <iostream>
#include <maquette/maquette.hpp>

namespace manual {

using namespace maquette;

extern GraphicsDevice device;
extern ContentManager content;
extern Scene scene;
extern Model model;
extern Model ship;
extern ModelMesh mesh;
extern ModelMeshPart part;
extern Effect effect;
extern Object fox;
extern Matrix world;
extern Matrix view;
extern Matrix projection;
extern Matrix aim;
extern std::vector<Matrix> worlds;
extern float seconds;

namespace animation_md {
extern Animator animator;
extern FolderSource folder;
extern ModelData data;
extern std::shared_ptr<const AnimationSet> animations;
extern const Skeleton& skeleton;
extern PoseScratch scratch;
extern std::vector<AffineMatrix> bones;
extern std::vector<float> weights;
extern Matrix transform;
extern float pace;
extern int bone;
extern std::size_t walk;
extern std::size_t run;
void PlaySound(std::string_view name);
}  // namespace animation_md

namespace content_md {
void DrawLoadingScreen();
}

namespace effects_md {
extern Texture2D texture;
}

namespace fx_md {
extern FxEffect toon;
extern float gain;
}  // namespace fx_md

namespace geometry_md {
extern std::vector<Vector3> path;
void AddRibbon(ProceduralMeshModel::Triangles& triangles, std::span<const Vector3> along, double time);
}  // namespace geometry_md

namespace gltf_md {
extern FolderSource content;
}

namespace math_md {
extern std::vector<Vector3> points;
extern std::vector<Vector3> normals;
extern std::vector<Vector3> turned;
extern std::vector<Matrix> inverseBinds;
extern std::vector<Matrix> bones;
extern std::vector<Matrix> palette;
extern Matrix viewProjection;
}  // namespace math_md

namespace models_md {
extern Model rock;
extern Model shoe;
extern VertexBuffer vertexBuffer;
extern IndexBuffer indexBuffer;
extern float angle;
void Fire(double damage);
}  // namespace models_md

namespace porting_from_xna_md {
extern std::vector<Matrix> transforms;
}

namespace queries_md {
extern Viewport viewport;
extern Vector2 mouse;
extern Vector3 blast;
extern Object player;
void Damage(const Object& object);
}  // namespace queries_md

namespace scenes_md {
extern Object knight;
extern Object sword;
extern Object tank;
extern Matrix grip;
}  // namespace scenes_md

namespace tutorial_md {
extern Object panda;
}

namespace xnb_md {
struct Path {
    Vector3 Start;
    std::string Name;
};
}  // namespace xnb_md

}  // namespace manual
