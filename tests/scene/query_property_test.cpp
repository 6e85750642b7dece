#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "maquette/scene/scene.hpp"
#include "support/dice.hpp"
#include "support/gpu.hpp"
#include "support/model_generator.hpp"

namespace maquette::test {
namespace {

struct WorldTriangle {
    std::size_t Actor;
    int Mesh, Part, Index, Instance;
    std::array<Vector3, 3> Corners;

    /// By Moller and Trumbore's test, with the triangle grown by `margin` of itself on each side.
    std::optional<float> Meet(const Ray& ray, float margin) const {
        const Vector3 first = Corners[1] - Corners[0];
        const Vector3 second = Corners[2] - Corners[0];
        const Vector3 across = Vector3::Cross(ray.Direction, second);
        const float determinant = Vector3::Dot(first, across);
        const Vector3 start = ray.Position - Corners[0];
        const Vector3 along = Vector3::Cross(start, first);
        const float u = Vector3::Dot(start, across) / determinant;
        const float v = Vector3::Dot(ray.Direction, along) / determinant;
        const float distance = Vector3::Dot(second, along) / determinant;
        if (std::abs(determinant) < 1e-7F || u < -margin || v < -margin || u + v > 1 + margin || distance < 0)
            return {};
        return distance;
    }
};

/// A random scene, and beside it the same as plain data: each actor is posed by an Animator of its own.
class Troupe {
public:
    Troupe(const GraphicsDevice& device, std::uint32_t seed) : dice_(seed), scene_(device) {
        for (std::uint32_t index = 0; index < 3; ++index) {
            data_.push_back(GenerateModel(3 * seed + index, ModelFeatures::Gltf));
            for (BoneData& bone : data_.back().Bones) bone.Visible = true;
            for (ClipData& clip : data_.back().Clips) {
                std::erase_if(clip.Channels,
                              [](const ChannelData& each) { return each.Kind == ChannelKind::Visibility; });
            }
            models_.emplace_back(device, data_.back());
        }
        for (int count = 0; count < 10; ++count) Spawn();
    }

    void Change() {
        for (int count = 0; count < 6; ++count) {
            const auto index = static_cast<std::size_t>(dice_.Below(actors_.size()));
            if (actors_[index].Handle) ChangeActor(index);
        }
        Spawn();
        const float seconds = dice_.Between(0, 0.4F);
        scene_.Update(seconds);
        for (Actor& actor : actors_) actor.Player.Advance(seconds);
        triangles_.clear();
        for (std::size_t index = 0; index < actors_.size(); ++index) {
            if (actors_[index].Handle && IsShown(index)) AddTriangles(index);
        }
    }

    /// Poses some of the objects.
    void Draw() { scene_.Draw(Matrix::Identity, Matrix::CreateOrthographic(3, 3, -9, 9)); }

    /// Returns whether it hit.
    bool CheckRay() {
        Vector3 aim = dice_.Point(-4, 4);
        if (!triangles_.empty() && !dice_.OneIn(4)) {
            const auto& corners = triangles_[static_cast<std::size_t>(dice_.Below(triangles_.size()))].Corners;
            aim = (corners[0] + corners[1] + corners[2]) / 3;
        }
        const Vector3 eye = dice_.Point(-8, 8);
        const Ray ray(eye, Vector3::Normalize(aim - eye));
        const float reach = dice_.OneIn(4) ? dice_.Between(2, 12) : 1000;
        const std::optional<RayHit> hit = scene_.Raycast({eye, aim - eye}, reach);

        // Nothing that is clearly met is clearly nearer, and the triangle that it names is met where it says.
        constexpr float doubt = 5e-3F;
        bool confirmed = false;
        for (const WorldTriangle& triangle : triangles_) {
            EXPECT_GE(triangle.Meet(ray, -doubt).value_or(2000), (hit ? hit->Distance : reach) - doubt);
            if (!hit || hit->Object != actors_[triangle.Actor].Handle || hit->Mesh.GetIndex() != triangle.Mesh ||
                hit->Part != triangle.Part || hit->Triangle != triangle.Index || hit->Instance != triangle.Instance) {
                continue;
            }
            confirmed = true;
            EXPECT_NEAR(triangle.Meet(ray, doubt).value_or(-1), hit->Distance, doubt);
            EXPECT_LE(hit->Distance, reach);
            EXPECT_LT(Vector3::Distance(hit->Position, eye + ray.Direction * hit->Distance), doubt);
            EXPECT_NEAR(hit->Normal.Length(), 1, 1e-5);
            EXPECT_LE(Vector3::Dot(hit->Normal, ray.Direction), 0);
            for (const Vector3& corner : triangle.Corners) {
                EXPECT_NEAR(Vector3::Dot(hit->Normal, corner - hit->Position), 0, doubt);
            }
        }
        EXPECT_EQ(confirmed, hit.has_value());
        return confirmed;
    }

    /// Returns how many meshes were found.
    std::size_t CheckShapes() {
        const Vector3 center = dice_.Point(-5, 5);
        const BoundingFrustum frustum(Matrix::CreateLookAt(dice_.Point(-8, 8), center, Vector3::Up) *
                                      Matrix::CreatePerspectiveFieldOfView(0.4F, 1.5F, 0.5F, 9));
        switch (dice_.Below(3)) {
            case 0: return CheckShape(BoundingSphere(center, dice_.Between(0, 3)));
            case 1: return CheckShape(BoundingBox(center, center + dice_.Point(0, 3)));
            default: return CheckShape(frustum);
        }
    }

private:
    struct Actor {
        Object Handle;
        std::size_t Kind;
        std::shared_ptr<const AnimationSet> Animations;
        Animator Player;
        Matrix Transform;
        std::optional<std::size_t> Parent;
        bool Visible = true;
        int HiddenMesh = -1;
    };

    Matrix MakeTransform() {
        Matrix shape = Matrix::CreateScale(dice_.Point(0.6F, 1.4F));
        if (dice_.OneIn(3)) shape.M11 = -shape.M11;
        if (dice_.OneIn(3)) shape.M21 = 0.5F;
        const Matrix turn = Matrix::CreateFromQuaternion(dice_.Turn());
        return shape * turn * Matrix::CreateTranslation(dice_.Point(-3, 3));
    }

    void Spawn() {
        const auto kind = static_cast<std::size_t>(dice_.Below(models_.size()));
        const auto animations = std::make_shared<const AnimationSet>(data_[kind]);
        const Matrix world = MakeTransform();
        actors_.push_back({scene_.Spawn(models_[kind], world), kind, animations, Animator(animations), world});
    }

    void ChangeActor(std::size_t index) {
        Actor& actor = actors_[index];
        const ModelData& data = data_[actor.Kind];
        const auto other = static_cast<std::size_t>(dice_.Below(actors_.size()));
        const int choice = dice_.Below(12);
        if (choice == 0) {
            scene_.Remove(actor.Handle);
        } else if (choice == 1) {
            actor.Handle.SetVisible(actor.Visible = !actor.Visible);
        } else if (choice == 2 && actor.HiddenMesh < 0) {
            actor.Handle.GetMesh(actor.HiddenMesh = dice_.Below(data.Meshes.size())).SetVisible(false);
        } else if (choice < 6 && other < index && actors_[other].Handle) {
            actor.Handle.SetParent(actors_[other].Handle);
            actor.Parent = other;
        } else if (choice < 8 || data.Clips.empty()) {
            actor.Handle.SetTransform(actor.Transform = MakeTransform());
        } else {
            const int clip = dice_.Below(data.Clips.size());
            actor.Handle.Play(clip, {.FadeIn = 0.3F});
            actor.Player.Play(clip, {.FadeIn = 0.3F});
        }
    }

    bool IsShown(std::size_t index) const {
        for (std::optional at = index; at; at = actors_[*at].Parent) {
            if (!actors_[*at].Visible) return false;
        }
        return true;
    }

    static Vector3 PoseVertex(const VertexData& vertices, std::uint32_t vertex, std::span<const float> weights,
                              std::span<const Matrix> palette) {
        const Vector4 stored = vertices.Find(VertexElementUsage::Position)->Get(vertex);
        Vector3 point(stored.X, stored.Y, stored.Z);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            point += vertices.MorphTargets[target].Positions[vertex] * weights[target];
        }
        if (palette.empty()) return point;
        const Vector4 joints = vertices.Find(VertexElementUsage::BlendIndices)->Get(vertex);
        const Vector4 shares = vertices.Find(VertexElementUsage::BlendWeight)->Get(vertex);
        return Vector3::Transform(point, palette[static_cast<std::size_t>(joints.X)]) * shares.X +
               Vector3::Transform(point, palette[static_cast<std::size_t>(joints.Y)]) * shares.Y;
    }

    void AddTriangles(std::size_t index) {
        const Actor& actor = actors_[index];
        const ModelData& data = data_[actor.Kind];
        const Skeleton& skeleton = actor.Animations->GetSkeleton();
        std::vector<AffineMatrix> bones(data.Bones.size());
        std::vector<float> allWeights(static_cast<std::size_t>(skeleton.GetMorphWeightCount()));
        PoseScratch scratch;
        actor.Player.Evaluate(scratch, bones, allWeights);
        const auto getBone = [&](int bone) { return bones[static_cast<std::size_t>(bone)].ToMatrix(); };
        Matrix world = Matrix::Identity;
        for (std::optional at = index; at; at = actors_[*at].Parent) world = world * actors_[*at].Transform;

        for (int number = 0; number < std::ssize(data.Meshes); ++number) {
            if (number == actor.HiddenMesh) continue;
            const MeshData& mesh = data.Meshes[static_cast<std::size_t>(number)];
            const auto weights =
                std::span(allWeights)
                    .subspan(static_cast<std::size_t>(skeleton.GetMorphWeightOffset(number)), mesh.MorphWeights.size());
            std::vector<Matrix> palette;
            if (mesh.Skin >= 0) {
                const SkinData& skin = data.Skins[static_cast<std::size_t>(mesh.Skin)];
                for (const int joint : skin.Joints) {
                    palette.push_back(skin.InverseBindMatrices[palette.size()] * getBone(joint));
                }
            }
            for (std::size_t instance = 0; instance < std::max<std::size_t>(mesh.Instances.size(), 1); ++instance) {
                Matrix placement = mesh.Skin >= 0 ? world : getBone(mesh.Bone) * world;
                if (!mesh.Instances.empty()) placement = mesh.Instances[instance].GetTransform() * placement;
                for (std::uint32_t part = 0; part < mesh.PartCount; ++part) {
                    AddPart({index, number, static_cast<int>(part), 0, static_cast<int>(instance)},
                            data.Parts[mesh.FirstPart + part], weights, palette, placement);
                }
            }
        }
    }

    void AddPart(WorldTriangle triangle, const PartData& part, std::span<const float> weights,
                 std::span<const Matrix> palette, const Matrix& placement) {
        if (!IsTriangles(part.PrimitiveType)) return;
        const ModelData& data = data_[actors_[triangle.Actor].Kind];
        const VertexData& vertices = data.VertexSets[static_cast<std::size_t>(part.Vertices)];
        for (std::uint32_t index = 0; index < part.PrimitiveCount; ++index, ++triangle.Index) {
            std::uint32_t element =
                part.StartIndex + index * (part.PrimitiveType == PrimitiveType::TriangleList ? 3 : 1);
            for (Vector3& corner : triangle.Corners) {
                const std::uint32_t vertex =
                    part.Indices < 0 ? element : data.IndexSets[static_cast<std::size_t>(part.Indices)].Get(element);
                corner =
                    Vector3::Transform(PoseVertex(vertices, part.VertexOffset + vertex, weights, palette), placement);
                ++element;
            }
            triangles_.push_back(triangle);
        }
    }

    template <class Shape>
    std::size_t CheckShape(const Shape& shape) {
        const std::vector<ObjectMesh> found = scene_.FindMeshes(shape);
        std::vector<ObjectMesh> expected;
        for (const Actor& actor : actors_) {
            for (int mesh = 0; actor.Handle && mesh < actor.Handle.GetMeshCount(); ++mesh) {
                const std::optional<BoundingBox> bounds = actor.Handle.GetMesh(mesh).GetBounds();
                if (bounds && shape.Intersects(*bounds)) expected.push_back(actor.Handle.GetMesh(mesh));
            }
        }
        EXPECT_TRUE(std::ranges::is_permutation(found, expected)) << found.size() << " for " << expected.size();
        for (const WorldTriangle& triangle : triangles_) {
            if (shape.Contains(triangle.Corners[0]) == ContainmentType::Disjoint) continue;
            EXPECT_EQ(std::ranges::count(found, actors_[triangle.Actor].Handle.GetMesh(triangle.Mesh)), 1);
        }
        return found.size();
    }

    Dice dice_;
    Scene scene_;
    std::vector<ModelData> data_;
    std::vector<Model> models_;
    std::vector<Actor> actors_;
    std::vector<WorldTriangle> triangles_;
};

void ExpectQueriesEqualBruteForce(const GraphicsDevice& device, std::uint32_t scenes, bool draws) {
    std::size_t hits = 0;
    std::size_t found = 0;
    for (std::uint32_t seed = 0; seed < scenes && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Troupe troupe(device, seed);
        for (int frame = 0; frame < 8; ++frame) {
            troupe.Change();
            if (draws && frame % 3 == 2) troupe.Draw();
            for (int query = 0; query < 6; ++query) {
                // Each kind of query takes its turn at finding the objects not yet posed.
                if (frame % 2 == 0) found += troupe.CheckShapes();
                hits += troupe.CheckRay() ? 1U : 0U;
            }
        }
    }
    EXPECT_GT(hits, 20U * scenes);
    EXPECT_GT(found, 20U * scenes);
}

TEST(QueryProperty, QueriesOnRandomAnimatedScenesEqualBruteForce) {
    ExpectQueriesEqualBruteForce(MakeRecordingDevice(), 40, true);
}

TEST(QueryProperty, TheSameHoldsOnVulkan) { ExpectQueriesEqualBruteForce(MakeValidatedDevice(), 3, false); }

}  // namespace
}  // namespace maquette::test
