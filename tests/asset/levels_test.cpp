#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "asset/mesh_processing.hpp"
#include "asset/mesh_tools.hpp"
#include "support/load_failure.hpp"
#include "support/sheet_model.hpp"

namespace maquette::test {
namespace {

using LevelCorners = std::array<std::uint32_t, 3>;

ModelData Leveled(ModelData model, int count = 4) {
    model.Validate();
    model.GenerateLevels(count);
    model.Validate();
    return model;
}

/// As places in the vertex set.
std::vector<LevelCorners> ListLevel(const ModelData& model, const PartData& part, const LevelData& level) {
    const IndexData& indices = model.IndexSets.at(static_cast<std::size_t>(level.Indices));
    std::vector<LevelCorners> triangles(level.PrimitiveCount);
    for (std::uint32_t corner = 0; corner < level.PrimitiveCount * 3; ++corner) {
        triangles[corner / 3][corner % 3] = part.VertexOffset + indices.Get(level.StartIndex + corner);
    }
    return triangles;
}

Vector3 ReadSheet(const ModelData& model, std::uint32_t vertex,
                  VertexElementUsage usage = VertexElementUsage::Position) {
    return mesh_tools::GetVector3(*model.VertexSets[0].Find(usage), vertex);
}

/// Twice its area long.
Vector3 GetFront(const ModelData& model, const LevelCorners& corners) {
    const Vector3 origin = ReadSheet(model, corners[0]);
    return Vector3::Cross(ReadSheet(model, corners[1]) - origin, ReadSheet(model, corners[2]) - origin);
}

/// Each level should have fewer triangles than the last, and still cover that area, facing +Z.
void ExpectSheetLevels(const ModelData& model, float area = 4, std::size_t part = 0) {
    ASSERT_EQ(model.Parts[part].Levels.size(), 4U);
    std::uint32_t last = model.Parts[part].PrimitiveCount;
    for (const LevelData& level : model.Parts[part].Levels) {
        EXPECT_LE(level.PrimitiveCount * 4, last * 3);
        last = level.PrimitiveCount;
        float covered = 0;
        for (const LevelCorners& corners : ListLevel(model, model.Parts[part], level)) {
            covered += GetFront(model, corners).Z / 2;
        }
        EXPECT_NEAR(covered, area, area * 0.02F);
    }
}

TEST(Levels, EachHalvesTheTrianglesOverTheSameVertices) {
    const ModelData model = Leveled(MakeSheetModel());
    ExpectSheetLevels(model);
    EXPECT_EQ(model.VertexSets.size(), 1U);
    EXPECT_NEAR(model.Parts[0].Levels[3].PrimitiveCount, SheetTriangles / 16.0, 4);
    EXPECT_EQ(model.IndexSets.back().ElementSize, IndexElementSize::SixteenBits);
    EXPECT_EQ(Leveled(MakeSheetModel()).Parts[0].Levels, model.Parts[0].Levels);
}

TEST(Levels, AnErrorIsAboutTheTrueHeightOfThePartAboveTheLevel) {
    const ModelData model = Leveled(MakeSheetModel());
    for (const LevelData& level : model.Parts[0].Levels) {
        float highest = 0;
        for (const LevelCorners& corners : ListLevel(model, model.Parts[0], level)) {
            const Vector3 front = GetFront(model, corners);
            for (std::uint32_t vertex = 0; vertex < model.VertexSets[0].Count && front.Z > 1e-6F; ++vertex) {
                const auto isInside = [&](std::size_t edge) {
                    return GetFront(model, {corners[edge], corners[(edge + 1) % 3], vertex}).Z >= 0;
                };
                if (!isInside(0) || !isInside(1) || !isInside(2)) continue;
                const Vector3 offset = ReadSheet(model, vertex) - ReadSheet(model, corners[0]);
                highest = std::max(highest, std::abs(Vector3::Dot(offset, Vector3::Normalize(front))));
            }
        }
        EXPECT_GT(level.Error, highest * 0.9F);
        EXPECT_LT(level.Error, highest * 3);
    }
}

TEST(Levels, AFlatSheetIsFreeUnlessSomethingBendsOrPaintsIt) {
    const auto getError = [](const auto& change) {
        ModelData model = MakeSheetModel(0);
        change(model);
        return Leveled(model, 8).Parts[0].Levels.back().Error;
    };
    const auto paint = [&](VertexElementUsage usage, const auto& function) {
        return getError([&](ModelData& model) {
            AddAttribute(model.VertexSets[0], usage, VertexElementFormat::Vector2, MapSheet(function));
        });
    };
    using enum VertexElementUsage;
    EXPECT_LT(getError([](ModelData&) {}), 1e-3F);
    EXPECT_LT(paint(TextureCoordinate, [](float x, float y) { return Vector2(x, y); }), 1e-3F);
    EXPECT_GT(paint(TextureCoordinate, [](float x, float y) { return Vector2(x * x * x, y); }), 0.1F);
    EXPECT_GT(paint(Color, [](float x, float y) { return Vector2(GetHill(x, y), 0); }), 0.1F);
    EXPECT_GT(getError([](ModelData& model) { SkinSheet(model); }), 0.05F);
    EXPECT_GT(getError([](ModelData& model) {
                  model.Meshes[0].MorphWeights = {0};
                  model.VertexSets[0].MorphTargets = {
                      {MapSheet([](float x, float y) { return Vector3(0, 0, GetHill(x, y)); })}};
              }),
              0.2F);
}

TEST(Levels, ASkinsErrorsAreInMeshSpaceWhateverItsBindScale) {
    const auto getErrors = [](float scale, float rightScale) {
        ModelData model = MakeSheetModel();
        SkinSheet(model, scale);
        model.Bones[2].Scale = Vector3(rightScale);
        return Leveled(model).Parts[0].Levels.at(2).Error;
    };
    EXPECT_NEAR(getErrors(100, 1), getErrors(1, 1), 1e-3F);
    EXPECT_GT(getErrors(1, 10), getErrors(1, 1) * 4);
}

TEST(Levels, TrianglesWithoutIndicesAreWelded) {
    ModelData model = MakeSheetModel();
    model.VertexSets[0] = mesh_tools::GatherVertices(
        model.VertexSets[0], mesh_tools::ListCorners({model.VertexSets[0], model.IndexSets[0]}));
    model.IndexSets.clear();
    model.Parts[0] = {.NumVertices = SheetTriangles * 3, .PrimitiveCount = SheetTriangles};
    ExpectSheetLevels(Leveled(model));
}

TEST(Levels, AFacetedMeshKeepsNormalsThatSuitItsTriangles) {
    ModelData model = MakeSheetModel();
    model.VertexSets[0] = GenerateFlatNormals({model.VertexSets[0], model.IndexSets[0]}).Vertices;
    model.Parts[0] = {.NumVertices = SheetTriangles * 3, .PrimitiveCount = SheetTriangles};
    model = Leveled(model);
    ExpectSheetLevels(model);
    float agreement = 0;
    float area = 0;
    for (const LevelCorners& corners : ListLevel(model, model.Parts[0], model.Parts[0].Levels.at(1))) {
        agreement += Vector3::Dot(GetFront(model, corners), ReadSheet(model, corners[0], VertexElementUsage::Normal));
        area += GetFront(model, corners).Length();
    }
    EXPECT_GT(agreement / area, 0.995F);
}

TEST(Levels, NoTriangleCrossesATextureSeam) {
    ModelData model = MakeSheetModel();
    const std::vector corners = mesh_tools::ListCorners({model.VertexSets[0], model.IndexSets[0]});
    model.VertexSets[0] = mesh_tools::GatherVertices(model.VertexSets[0], corners);
    std::vector<Vector2> coordinates(corners.size(), Vector2(0));
    std::fill_n(coordinates.begin(), corners.size() / 2, Vector2(1));
    AddAttribute(model.VertexSets[0], VertexElementUsage::TextureCoordinate, VertexElementFormat::Vector2, coordinates);
    model.Parts[0] = {.NumVertices = SheetTriangles * 3, .PrimitiveCount = SheetTriangles};
    model = Leveled(model);
    ExpectSheetLevels(model);
    for (const LevelCorners& triangle : ListLevel(model, model.Parts[0], model.Parts[0].Levels.back())) {
        EXPECT_EQ(coordinates[triangle[0]], coordinates[triangle[1]]);
        EXPECT_EQ(coordinates[triangle[0]], coordinates[triangle[2]]);
    }
}

TEST(Levels, AStripBecomesListsThatFaceTheSameWay) {
    ModelData model = MakeSheetModel();
    std::vector<std::uint16_t> strip;
    for (std::uint32_t low = 0; low < SheetCells * (SheetCells + 1); ++low) {
        const auto high = static_cast<std::uint16_t>(low + SheetCells + 1);
        if (low > 0 && low % (SheetCells + 1) == 0) strip.insert(strip.end(), {strip.back(), high});
        strip.insert(strip.end(), {high, static_cast<std::uint16_t>(low)});
    }
    model.Parts[0].PrimitiveType = PrimitiveType::TriangleStrip;
    model.Parts[0].PrimitiveCount = static_cast<std::uint32_t>(strip.size() - 2);
    model.IndexSets[0] = {.Data = ToBytes(strip)};
    ExpectSheetLevels(Leveled(model));
}

TEST(Levels, QuantisedPositionsHaveErrorsInTheirOwnUnits) {
    ModelData model = MakeSheetModel();
    const float plain = Leveled(model).Parts[0].Levels.back().Error;
    model.VertexSets[0].Attributes.clear();
    model.VertexSets[0].Bounds = {Vector3(-12000), Vector3(12000)};
    AddAttribute(model.VertexSets[0], VertexElementUsage::Position, MakeVertexElementFormat(ComponentType::Short, 3),
                 MapSheet([](float x, float y) {
                     const auto pack = [](float value) {
                         return static_cast<std::int16_t>(std::lround(value * 12000));
                     };
                     return std::array{pack(x), pack(y), pack(GetHill(x, y) / 2)};
                 }));
    model = Leveled(model);
    ExpectSheetLevels(model, 4.0F * 12000 * 12000);
    EXPECT_NEAR(model.Parts[0].Levels.back().Error / 12000, plain, plain / 2);
}

TEST(Levels, PartsThatShareBuffersKeepTheEdgeWhereTheyMeet) {
    ModelData model = MakeSheetModel();
    constexpr std::uint32_t middle = SheetCells / 2 * (SheetCells + 1);
    model.Parts[0].PrimitiveCount /= 2;
    model.Parts[0].NumVertices -= middle;
    model.Parts.push_back(model.Parts[0]);
    model.Parts[1].VertexOffset = middle;
    model.Meshes[0].PartCount = 2;
    model = Leveled(model, 3);
    for (const PartData& part : model.Parts) {
        ASSERT_EQ(part.Levels.size(), 3U);
        std::set<std::uint32_t> used;
        for (const LevelCorners& corners : ListLevel(model, part, part.Levels.back()))
            used.insert(corners.begin(), corners.end());
        for (std::uint32_t vertex = middle; vertex <= middle + SheetCells; ++vertex) EXPECT_TRUE(used.contains(vertex));
    }
}

TEST(Levels, LinesAndPositionsThatAreNotFiniteGetNone) {
    ModelData lines = MakeSheetModel();
    lines.Parts[0].PrimitiveType = PrimitiveType::LineList;
    EXPECT_TRUE(Leveled(lines).Parts[0].Levels.empty());
    ModelData broken = MakeSheetModel();
    broken.VertexSets[0].Attributes[0].Data =
        ToBytes(MapSheet([](float x, float y) { return Vector3(x, y, std::sqrt(x)); }));
    EXPECT_TRUE(Leveled(broken).Parts[0].Levels.empty());
}

TEST(Levels, AreReplacedWithTheirIndicesAndScaledWithLengths) {
    ModelData model = Leveled(Leveled(MakeSheetModel()), 2);
    EXPECT_EQ(model.IndexSets.size(), 2U);
    const float error = model.Parts[0].Levels.at(1).Error;
    model.ScaleLengths(8);
    EXPECT_EQ(model.Parts[0].Levels[1].Error, error * 8);
    for (const int count : {-1, 17}) EXPECT_THROW(model.GenerateLevels(count), ArgumentOutOfRangeException);
    EXPECT_EQ(model.Parts[0].Levels.size(), 2U);
    model.GenerateLevels(0);
    EXPECT_TRUE(model.Parts[0].Levels.empty());
    EXPECT_EQ(model.IndexSets.size(), 1U);
}

TEST(Levels, ValidationRefusesEachFault) {
    const ModelData good = Leveled(MakeSheetModel(), 2);
    const auto getCode = [&good](const auto& change) {
        ModelData model = good;
        change(model.Parts[0]);
        return CatchLoadFailure([&] { model.Validate(); }).GetCode();
    };
    EXPECT_EQ(getCode([](PartData& part) { part.Levels[1].Indices = -1; }), "reference-out-of-range");
    EXPECT_EQ(getCode([](PartData& part) { part.Levels[1].PrimitiveCount += 1; }), "invalid-part");
    EXPECT_EQ(getCode([](PartData& part) { part.Levels[1].StartIndex = ~0U; }), "invalid-part");
    EXPECT_EQ(getCode([](PartData& part) { part.Levels[1].Error = 0; }), "invalid-level");
    EXPECT_EQ(getCode([](PartData& part) { part.Levels[0].Error = -1; }), "invalid-level");
    EXPECT_EQ(getCode([](PartData& part) { part.Levels[1].Error = std::nanf(""); }), "not-finite");
    EXPECT_EQ(getCode([](PartData& part) { part.Levels.resize(32, LevelData(part.Levels[1])); }), "invalid-level");
    EXPECT_EQ(getCode([](PartData& part) { part.PrimitiveType = PrimitiveType::PointList; }), "invalid-level");
    EXPECT_EQ(getCode([](PartData& part) { part = {.NumVertices = 3, .PrimitiveCount = 1, .Levels = part.Levels}; }),
              "index-out-of-range");
}

}  // namespace
}  // namespace maquette::test
