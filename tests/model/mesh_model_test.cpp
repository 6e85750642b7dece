#include "maquette/model/mesh_model.hpp"

#include <gtest/gtest.h>

#include "maquette/content/content_manager.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/allocation_counter.hpp"
#include "support/gpu.hpp"
#include "support/sheet_model.hpp"

namespace maquette::test {
namespace {

using Triangles = ProceduralMeshModel::Triangles;

/// At time n, a row of n squares of side 0.25 from the left of clip space.
void MakeRow(double time, Triangles& row) {
    row.Vertices.clear();
    row.Indices.clear();
    for (std::uint32_t square = 0; square < time; ++square) {
        for (const Vector2& corner : {Vector2(0, 1), Vector2(1, 1), Vector2(1, 0), Vector2(0, 0)}) {
            row.Vertices.push_back({{(corner.X + static_cast<float>(square)) / 4 - 1, corner.Y / 4, 0.5F},
                                    Vector3::UnitZ,
                                    {1, 0, 0, 1},
                                    corner});
        }
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) row.Indices.push_back(square * 4 + corner);
    }
}

/// Answers what a test tells it to.
struct Scripted : MeshModel {
    explicit Scripted(const MeshModel& like) : Levels{like.GetLevels().front()}, Bounds(like.GetBounds()) {}

    std::span<const MeshLevel> GetLevels() const override { return Levels; }
    BoundingBox GetBounds() const override { return Bounds; }
    bool IsChanging() const override { return true; }
    void OnUpdate(double /*time*/) override { ++Updates; }

    std::vector<MeshLevel> Levels;
    BoundingBox Bounds;
    int Updates = 0;
};

ModelMeshPart GetOnlyPart(const Model& model) { return model.GetMeshes()[0].GetMeshParts()[0]; }

TEST(MeshModel, LoadedPartsArePresentedThroughItOnEveryRoute) {
    const GraphicsDevice device = MakeRecordingDevice();
    const ModelData data = MakeSheetModel();
    EXPECT_TRUE(std::dynamic_pointer_cast<StaticMeshModel>(GetOnlyPart(Model(device, data)).GetMeshModel()));

    const auto files = std::make_shared<MemorySource>();
    files->Add("sheet.glb", EncodeModelData(data, "sheet.glb").Files.at(0).Contents);
    const LoadOptions options{.LevelsOfDetail = 3};
    for (const Model& model :
         {Model(device, data, options), ContentManager(device, files, options).Load<Model>("sheet").Clone()}) {
        const auto kind = std::dynamic_pointer_cast<MultiResolutionMeshModel>(GetOnlyPart(model).GetMeshModel());
        ASSERT_TRUE(kind);
        ASSERT_EQ(kind->GetLevels().size(), 4U);
        EXPECT_EQ(kind->GetLevels()[0].Geometry, GetOnlyPart(model).GetGeometry());
        EXPECT_EQ(kind->GetLevels()[3].Geometry.VertexBuffer, GetOnlyPart(model).GetVertexBuffer());
        EXPECT_EQ(kind->GetBounds().Max, data.VertexSets[0].Bounds.Max);
        DrawFlat(model);
        EXPECT_EQ(GetDraws(device).back().ElementCount, SheetTriangles * 3);
        GetOnlyPart(model).SetPrimitiveCount(5);
        EXPECT_EQ(GetOnlyPart(model).GetMeshModel()->GetLevels().size(), 1U);
    }
    EXPECT_THROW(Model(device, data, {.LevelsOfDetail = 17}), ContentLoadException);
}

TEST(MeshModel, LevelsFollowAVariantsVertices) {
    ModelData data = MakeSheetModel();
    data.VertexSets.push_back(data.VertexSets[0]);
    data.Variants = {{"Other", {{.Vertices = 1}}}};
    Model model(MakeRecordingDevice(), data, {.LevelsOfDetail = 1});
    ModelMeshPart part = GetOnlyPart(model);
    for (const int variant : {0, -1, 0}) {
        const VertexBuffer before = part.GetVertexBuffer();
        model.SetVariant(variant);
        EXPECT_NE(part.GetVertexBuffer(), before);
        EXPECT_EQ(part.GetMeshModel()->GetLevels().back().Geometry.VertexBuffer, part.GetVertexBuffer());
        part.SetSamplerState(0, SamplerState::PointClamp);
        EXPECT_EQ(part.GetMeshModel()->GetLevels().size(), 2U);
    }
}

TEST(MeshModel, BuiltInShapesFaceOutwardsAndTheirTangentsFollowTheTexture) {
    const GraphicsDevice device = MakeRecordingDevice();
    const std::pair<std::shared_ptr<MeshModel>, float> shapes[] = {
        {ProceduralMeshModel::CreateBox(device, {1, 2, 3}), 22.0F},
        {ProceduralMeshModel::CreateSphere(device, 2), 50.27F},
        {ProceduralMeshModel::CreatePlane(device, {2, 3}, 4), 6.0F}};
    for (const auto& [shape, trueArea] : shapes) {
        const MeshPartGeometry geometry = shape->GetLevels()[0].Geometry;
        std::vector<VertexPositionNormalTangentTexture> vertices(static_cast<std::size_t>(geometry.NumVertices));
        std::vector<std::uint32_t> indices(static_cast<std::size_t>(geometry.PrimitiveCount) * 3);
        geometry.VertexBuffer.GetData(vertices);
        geometry.IndexBuffer.GetData(indices);
        float area = 0;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto& a = vertices[indices[first]];
            const auto& b = vertices[indices[first + 1]];
            const auto& c = vertices[indices[first + 2]];
            const Vector3 front = Vector3::Cross(c.Position - a.Position, b.Position - a.Position);
            area += front.Length() / 2;
            ASSERT_GT(Vector3::Dot(Vector3::Normalize(front), a.Normal), 0.99F);
            ASSERT_GE(Vector3::Dot(a.Position, a.Normal), 0);
            const Vector3 tangent(a.Tangent.X, a.Tangent.Y, a.Tangent.Z);
            const Vector3 up = Vector3::Cross(a.Normal, tangent) * a.Tangent.W;
            const Vector2 step = b.TextureCoordinate - a.TextureCoordinate;
            ASSERT_GT(Vector3::Dot(Vector3::Normalize(b.Position - a.Position), step.Y == 0 ? tangent : -up), 0.99F);
        }
        EXPECT_NEAR(area, trueArea, trueArea / 100);
        EXPECT_FALSE(shape->IsChanging());
    }
    EXPECT_EQ(shapes[0].first->GetBounds(), BoundingBox({-0.5F, -1, -1.5F}, {0.5F, 1, 1.5F}));
    EXPECT_THROW(ProceduralMeshModel::CreateBox(device, {1, 0, 1}), ArgumentOutOfRangeException);
    EXPECT_THROW(ProceduralMeshModel::CreateSphere(device, 1, 2), ArgumentOutOfRangeException);
    EXPECT_THROW(ProceduralMeshModel::CreatePlane(device, Vector2(std::nanf(""))), ArgumentOutOfRangeException);
}

TEST(MeshModel, APlaneShowsFromAboveOnlyUnderEitherEffect) {
    GraphicsDevice device = MakeValidatedDevice();
    BasicEffect basic(device);
    basic.EnableDefaultLighting();
    for (const Effect& effect : {Effect(), Effect(basic)}) {
        const Model model(device, ProceduralMeshModel::CreatePlane(device), effect);
        for (const float height : {2.0F, -2.0F}) {
            device.Clear(Color::Black);
            model.Draw(Matrix::Identity, Matrix::CreateLookAt({0, height, 1}, {}, Vector3::Up),
                       Matrix::CreatePerspectiveFieldOfView(1, 1, 1, 9));
            EXPECT_EQ(Picture(device).Center().G > 80, height > 0);
        }
    }
}

TEST(MeshModel, EachDirectDrawShowsTheGeometryOfItsMoment) {
    GraphicsDevice device = MakeValidatedDevice();
    const auto row = std::make_shared<ProceduralMeshModel>(device, MakeRow);
    const Model model(device, row, BasicEffect(device));
    device.Clear(Color::Black);
    float y = -1;
    for (const int squares : {0, 2, 7, 1, 5, 0, 8}) {
        row->Update(squares);
        DrawFlat(model, Matrix::CreateTranslation(0, y += 0.25F, 0));
        EXPECT_EQ(GetOnlyPart(model).GetPrimitiveCount(), squares * 2);
    }
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Black), 23 * 8 * 8);
    EXPECT_NEAR(model.GetBoundingSphere()->Radius, 1.01F, 0.01F);
    EXPECT_EQ(GetOnlyPart(model).GetMeshModel(), row);
}

TEST(MeshModel, FramesInFlightKeepTheirOwnVertices) {
    GraphicsDevice device = MakeValidatedDevice();
    const auto square = std::make_shared<ProceduralMeshModel>(device, [](double time, Triangles& triangles) {
        MakeRow(1, triangles);
        for (auto& vertex : triangles.Vertices) vertex.Position.X += static_cast<float>(time) / 4;
    });
    const Model model(device, square, BasicEffect(device));
    device.Clear(Color::Black);
    for (int step = 0; step < 8; ++step) {
        square->Update(step);
        DrawFlat(model);
        if (step % 2 == 1) device.Present();
    }
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Black), 8 * 8 * 8);
}

TEST(MeshModel, ChangingCountsAllocateNothingOnceThereIsRoom) {
    GraphicsDevice device = MakeRecordingDevice();
    const auto row = std::make_shared<ProceduralMeshModel>(device, MakeRow);
    const Model model(device, row);
    const auto runFrame = [&](int squares) {
        row->Update(squares);
        DrawFlat(model);
        device.Present();
    };
    runFrame(9);
    runFrame(8);
    const std::size_t before = CountAllocations();
    for (const int squares : {3, 0, 9, 1}) runFrame(squares);
    EXPECT_EQ(CountAllocations(), before);
}

TEST(MeshModel, ASteadyFrameReusesStagingMemoryAndAnIdleOneGivesItBack) {
    // The validation layer allocates.
    GraphicsDevice device({.Width = 64, .Height = 64});
    // Writes that share a block of staging memory, and writes that have one each.
    for (const std::size_t vertexCount : {5'000U, 50'000U}) {
        const auto square = std::make_shared<ProceduralMeshModel>(device, [&](double /*time*/, Triangles& triangles) {
            MakeRow(1, triangles);
            triangles.Vertices.resize(vertexCount);
        });
        const Model model(device, square, BasicEffect(device));
        double time = 0;
        const auto countAllocations = [&](int frames, double step) {
            const std::size_t before = CountAllocations();
            for (int frame = 0; frame < frames; ++frame) {
                square->Update(time += step);
                DrawFlat(model);
                device.Present();
            }
            return CountAllocations() - before;
        };
        // Long enough to give back what only the first upload needed.
        countAllocations(130, 1);
        EXPECT_EQ(countAllocations(130, 1), 0U) << vertexCount;
        countAllocations(130, 0);
        EXPECT_GT(countAllocations(1, 1), 0U) << vertexCount;
    }
}

TEST(MeshModel, StagingMemoryIsNotReusedWhileAFrameStillNeedsIt) {
    GraphicsDevice device = MakeValidatedDevice();
    for (const std::size_t vertexCount : {4U, 20'000U}) {
        const auto square = std::make_shared<ProceduralMeshModel>(device, [&](double time, Triangles& triangles) {
            MakeRow(1, triangles);
            const Vector3 cell(static_cast<float>(std::fmod(time, 8)), static_cast<float>(std::floor(time / 8) - 4), 0);
            for (auto& vertex : triangles.Vertices) vertex.Position += cell / 4;
            triangles.Vertices.resize(vertexCount);
        });
        const Model model(device, square, BasicEffect(device));
        device.Clear(Color::Black);
        for (int step = 0; step < 64; ++step) {
            square->Update(step);
            DrawFlat(model);
            if (step % 3 == 2) device.Present();
        }
        EXPECT_EQ(Picture(device).CountOtherThan(Color::Black), 64 * 64) << vertexCount;
    }
}

TEST(MeshModel, BadTrianglesAreRefusedAndTheLastGoodOnesStay) {
    const GraphicsDevice device = MakeRecordingDevice();
    ProceduralMeshModel kind(device, [](double time, Triangles& triangles) {
        MakeRow(time + 1, triangles);
        if (time == 1) triangles.Indices.pop_back();
        if (time == 2) triangles.Indices[0] = 12;
        if (time == 3) triangles.Vertices[1].Position.Y = std::nanf("");
    });
    for (const double time : {1.0, 2.0, 3.0, 3.0, std::nan("")}) EXPECT_THROW(kind.Update(time), ArgumentException);
    EXPECT_EQ(kind.GetLevels()[0].Geometry.PrimitiveCount, 2);
    EXPECT_THROW(ProceduralMeshModel(device, ProceduralMeshModel::Generator()), ArgumentNullException);
}

TEST(MeshModel, AnImplementationsAnswersAreChecked) {
    const GraphicsDevice device = MakeRecordingDevice();
    const auto box = ProceduralMeshModel::CreateBox(device);
    const auto foreign = ProceduralMeshModel::CreateBox(MakeRecordingDevice());
    const std::pair<const char*, std::function<void(Scripted&)>> faults[] = {
        {"0 levels", [](Scripted& kind) { kind.Levels.clear(); }},
        {"33 levels", [](Scripted& kind) { kind.Levels.resize(33); }},
        {"bounds", [](Scripted& kind) { kind.Bounds.Max.Y = std::nanf(""); }},
        {"bounds", [](Scripted& kind) { kind.Bounds.Min.Z = 9; }},
        {"error",
         [](Scripted& kind) {
             kind.Levels = {{{}, 2}, {{}, 1}};
         }},
        {"indices", [](Scripted& kind) { kind.Levels[0].Geometry.StartIndex = 3; }},
        {"vertices", [](Scripted& kind) { kind.Levels[0].Geometry.NumVertices = 25; }},
        {"no vertex buffer", [](Scripted& kind) { kind.Levels[0].Geometry.VertexBuffer = {}; }},
        {"another GraphicsDevice", [&](Scripted& kind) { kind.Levels[0] = foreign->GetLevels()[0]; }},
        {"triangles", [](Scripted& kind) { kind.Levels[0].Geometry.PrimitiveType = PrimitiveType::LineList; }}};
    for (const auto& [words, spoil] : faults) {
        const auto kind = std::make_shared<Scripted>(*box);
        const Model model(device, kind);
        model.GetMeshes()[0].SetName("Rock");
        spoil(*kind);
        std::string message;
        try {
            DrawFlat(model);
        } catch (const ArgumentException& error) {
            message = error.what();
        }
        EXPECT_TRUE(message.find("Rock") != message.npos && message.find(words) != message.npos)
            << words << ": " << message;
    }

    EXPECT_THROW(Model(device, foreign), ArgumentException);
    EXPECT_THROW(Model(device, std::shared_ptr<MeshModel>()), ArgumentNullException);
    const Model model(device, box);
    EXPECT_THROW(GetOnlyPart(model).SetMeshModel(foreign), ArgumentException);
    EXPECT_EQ(GetOnlyPart(model).GetMeshModel(), box);
    EXPECT_THROW(MultiResolutionMeshModel({box->GetLevels()[0], foreign->GetLevels()[0]}, {}), ArgumentException);
}

TEST(MeshModel, UpdatesOnceForOneTime) {
    Scripted kind(*ProceduralMeshModel::CreateBox(MakeRecordingDevice()));
    for (const double time : {0.0, 0.0, 2.0, 2.0, 1.0}) kind.Update(time);
    EXPECT_EQ(kind.Updates, 3);
}

}  // namespace
}  // namespace maquette::test
