#include "asset/mesh_processing.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "asset/attributes.hpp"
#include "maquette/math/vector2.hpp"

namespace maquette {
namespace {

using test::MakeAttribute;
using test::MakeIndices;
using Usage = VertexElementUsage;
using Format = VertexElementFormat;
using Indices = std::vector<std::uint32_t>;

/// With every normal +Z. Without indices if none are given.
Geometry MakeGeometry(const std::vector<Vector3>& positions, const std::vector<Vector2>& uvs, const Indices& indices) {
    Geometry geometry{{.Count = static_cast<std::uint32_t>(positions.size())}};
    geometry.Vertices.Attributes = {
        MakeAttribute(Usage::Position, Format::Vector3, positions),
        MakeAttribute(Usage::Normal, Format::Vector3, std::vector(positions.size(), Vector3(0, 0, 1))),
        MakeAttribute(Usage::TextureCoordinate, Format::Vector2, uvs)};
    if (!indices.empty()) geometry.Indices = MakeIndices(indices);
    return geometry;
}

/// A square that faces +Z and shows its texture upright.
Geometry MakeSquare() {
    return MakeGeometry({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                        {0, 1, 2, 0, 2, 3});
}

Vector4 GetAtCorner(const Geometry& geometry, Usage usage, std::uint32_t corner) {
    return geometry.Vertices.Find(usage)->Get(geometry.Indices ? geometry.Indices->Get(corner) : corner);
}

Indices List(const IndexData& indices) {
    Indices list;
    for (std::uint32_t position = 0; position < indices.GetCount(); ++position) list.push_back(indices.Get(position));
    return list;
}

void ExpectTangent(const Geometry& geometry, std::uint32_t corner, const Vector3& direction, float sign) {
    const Vector4 tangent = GetAtCorner(geometry, Usage::Tangent, corner);
    EXPECT_LT(Vector4::Distance(tangent, Vector4(Vector3::Normalize(direction), sign)), 1e-5F)
        << "corner " << corner << " has " << tangent;
}

TEST(ComputeBounds, HoldsTheFirstPositionsInAnyFormat) {
    const auto floats = MakeAttribute<float>(Usage::Position, Format::Vector3, {1, -2, 3, -4, 5, 6, 99, 99, 99});
    EXPECT_EQ(ComputeBounds(floats, 2), BoundingBox({-4, -2, 3}, {1, 5, 6}));
    EXPECT_EQ(ComputeBounds(floats, 0), BoundingBox());
    const auto shorts = MakeAttribute<std::int16_t>(Usage::Position, Format::Short2, {1, -2, -4, 5});
    EXPECT_EQ(ComputeBounds(shorts, 2), BoundingBox({-4, -2, 0}, {1, 5, 0}));
}

TEST(ComputeBounds, IsNotFiniteIfAPositionIsNot) {
    std::vector<Vector3> positions(9);
    positions[2].Y = std::numeric_limits<float>::quiet_NaN();
    EXPECT_FALSE(std::isfinite(ComputeBounds(MakeAttribute(Usage::Position, Format::Vector3, positions), 9).Max.Y));
}

TEST(ToTriangleList, KeepsTheFacingOfStripsAndFans) {
    EXPECT_EQ(List(ToTriangleList(nullptr, 5, false)), (Indices{0, 1, 2, 1, 3, 2, 2, 3, 4}));
    EXPECT_EQ(List(ToTriangleList(nullptr, 4, true)), (Indices{1, 2, 0, 2, 3, 0}));
    const IndexData indices = MakeIndices<std::uint32_t>({70000, 5, 6, 7, 8});
    EXPECT_EQ(List(ToTriangleList(&indices, 4, true)), (Indices{5, 6, 70000, 6, 7, 70000}));
}

TEST(ToTriangleList, HandlesTooFewAndTooManyElements) {
    for (const std::uint32_t count : {0U, 1U, 2U}) EXPECT_EQ(ToTriangleList(nullptr, count, false).GetCount(), 0U);
    const IndexData indices = MakeIndices<std::uint16_t>({0, 1, 2});
    EXPECT_THROW(ToTriangleList(&indices, 4, false), ArgumentOutOfRangeException);
    EXPECT_THROW(ToTriangleList(nullptr, UINT32_MAX, true), ArgumentOutOfRangeException);
}

TEST(ToTriangleList, NeverUsesTheRestartValueAsASixteenBitIndex) {
    EXPECT_EQ(ToTriangleList(nullptr, 65535, false).ElementSize, IndexElementSize::SixteenBits);
    EXPECT_EQ(ToTriangleList(nullptr, 65536, false).ElementSize, IndexElementSize::ThirtyTwoBits);
}

TEST(GenerateFlatNormals, SplitsSharedVerticesAndCarriesTheirAttributes) {
    Geometry folded = MakeGeometry({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{0, 0}, {1, 0}, {2, 0}, {3, 0}},
                                   {0, 1, 2, 0, 2, 3, 1});
    folded.Vertices.Attributes.push_back(MakeAttribute<std::uint8_t>(
        Usage::Color, MakeVertexElementFormat(ComponentType::Byte, 3), {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}));
    folded.Vertices.Attributes.push_back(MakeAttribute(Usage::Tangent, Format::Vector4, std::vector<Vector4>(4)));

    const Geometry flat = GenerateFlatNormals(folded);
    ASSERT_EQ(flat.Vertices.Count, 6U);
    EXPECT_EQ(flat.Vertices.Find(Usage::Tangent), nullptr);
    EXPECT_EQ(flat.Vertices.Attributes.size(), 4U);
    for (std::uint32_t corner = 0; corner < 6; ++corner) {
        EXPECT_EQ(GetAtCorner(flat, Usage::Normal, corner), corner < 3 ? Vector4(0, 0, 1, 1) : Vector4(1, 0, 0, 1));
        for (const Usage usage : {Usage::Position, Usage::TextureCoordinate, Usage::Color}) {
            EXPECT_EQ(GetAtCorner(flat, usage, corner), GetAtCorner(folded, usage, corner));
        }
    }
}

TEST(GenerateFlatNormals, GivesAMovingTargetItsChangeOfNormal) {
    Geometry square = MakeSquare();
    const std::vector<Vector3> ignored(4, {7, 7, 7});
    const std::vector<Vector3> layDown{{}, {}, {0, -1, -1}, {0, -1, -1}};
    const std::vector<Vector3> collapse{{}, {}, {0, -1, 0}, {0, -1, 0}};
    square.Vertices.MorphTargets = {{layDown, ignored, ignored}, {collapse}, {.Normals = ignored}};

    const std::vector<MorphTargetData> targets = GenerateFlatNormals(square).Vertices.MorphTargets;
    ASSERT_EQ(targets.size(), 3U);
    for (std::uint32_t corner = 0; corner < 6; ++corner) {
        EXPECT_EQ(targets[0].Positions[corner], layDown[square.Indices->Get(corner)]);
        EXPECT_EQ(targets[0].Normals[corner], Vector3(0, 1, -1));
        EXPECT_EQ(targets[1].Normals[corner], Vector3());
    }
    EXPECT_TRUE(targets[0].Tangents.empty());
    EXPECT_TRUE(targets[2].Normals.empty());
}

TEST(GenerateFlatNormals, GivesUnitNormalsToTinyAndDegenerateTrianglesWithoutCopyingUnindexedData) {
    const Geometry input =
        MakeGeometry({{}, {0, 1e-15F, 0}, {0, 0, 1e-15F}, {}, {1, 1, 1}, {2, 2, 2}}, std::vector<Vector2>(6), {});
    const Geometry flat = GenerateFlatNormals(input);
    EXPECT_EQ(GetAtCorner(flat, Usage::Normal, 0), Vector4(1, 0, 0, 1));
    EXPECT_EQ(GetAtCorner(flat, Usage::Normal, 3), Vector4(0, 0, 1, 1));
    EXPECT_EQ(flat.Vertices.Find(Usage::Position)->Data.data(), input.Vertices.Attributes[0].Data.data());
}

TEST(GenerateTangents, PointsTheBitangentUpAnUprightImageAndSplitsNothing) {
    const Geometry square = MakeSquare();
    const Geometry result = GenerateTangents(square, 0);
    for (std::uint32_t corner = 0; corner < 6; ++corner) ExpectTangent(result, corner, {1, 0, 0}, 1);
    EXPECT_EQ(result.Vertices.Count, 4U);
    EXPECT_EQ(result.Indices->Data.data(), square.Indices->Data.data());
}

TEST(GenerateTangents, UsesTheChosenSetAndReplacesOldTangents) {
    Geometry square = GenerateTangents(MakeSquare(), 0);
    EXPECT_THROW(GenerateTangents(square, 1), ArgumentException);
    square.Vertices.Attributes
        .emplace_back(
            MakeAttribute<Vector2>(Usage::TextureCoordinate, Format::Vector2, {{0, 0}, {0, 1}, {1, 1}, {1, 0}}))
        .UsageIndex = 1;
    ExpectTangent(GenerateTangents(square, 1), 0, {0, 1, 0}, 1);
}

TEST(GenerateTangents, SplitsOnlyTheVerticesOfAMirrorSeam) {
    Geometry mirrored = MakeGeometry({{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {-1, 1, 0}},
                                     {{0, 1}, {0, 0}, {1, 1}, {1, 1}, {1, 0}}, {0, 2, 1, 0, 1, 4, 0, 4, 3});
    const std::vector<Vector3> moves{{1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}, {5, 0, 0}};
    mirrored.Vertices.MorphTargets = {{moves}};

    const Geometry result = GenerateTangents(mirrored, 0);
    EXPECT_EQ(result.Vertices.Count, 7U);
    for (std::uint32_t corner = 0; corner < 9; ++corner) {
        const float side = corner < 3 ? 1 : -1;
        ExpectTangent(result, corner, {side, 0, 0}, side);
        EXPECT_EQ(GetAtCorner(result, Usage::Position, corner), GetAtCorner(mirrored, Usage::Position, corner));
        EXPECT_EQ(result.Vertices.MorphTargets[0].Positions[result.Indices->Get(corner)],
                  moves[mirrored.Indices->Get(corner)]);
    }
}

TEST(GenerateTangents, WeldsEqualVerticesAndWeighsCornersByAngle) {
    // At the origin, a right angle whose tangent is +X meets half of one whose tangent is (1, -1).
    const Geometry result =
        GenerateTangents(MakeGeometry({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-0.0F, 0, 0}, {0, 1, 0}, {-5, 5, 0}},
                                      {{0, 0}, {1, 0}, {0, -1}, {0, 0}, {0, -1}, {-1, 0}}, {}),
                         0);
    const Vector3 expected = Vector3(2, 0, 0) + Vector3::Normalize({1, -1, 0});
    ExpectTangent(result, 0, expected, 1);
    ExpectTangent(result, 3, expected, 1);
    ExpectTangent(result, 1, {1, 0, 0}, 1);
}

TEST(GenerateTangents, KeepsApartTrianglesThatShareOnlyAVertex) {
    const Geometry result =
        GenerateTangents(MakeGeometry({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
                                      {{0, 0}, {1, 0}, {0, -1}, {0, -1}, {-1, 0}}, {0, 1, 2, 0, 3, 4}),
                         0);
    EXPECT_EQ(result.Vertices.Count, 6U);
    ExpectTangent(result, 0, {1, 0, 0}, 1);
    ExpectTangent(result, 3, {0, 1, 0}, 1);
}

TEST(GenerateTangents, DegenerateTrianglesBorrowFromTheirNeighbours) {
    // One triangle has no area, and one has none in the texture.
    const Geometry result =
        GenerateTangents(MakeGeometry({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}, {{0, 0}, {0, 1}, {1, 0}, {0, 0}},
                                      {1, 1, 2, 0, 2, 3, 0, 1, 2}),
                         0);
    EXPECT_EQ(result.Vertices.Count, 4U);
    for (const std::uint32_t corner : {0U, 1U, 2U, 3U, 4U, 6U}) ExpectTangent(result, corner, {0, 1, 0}, 1);
}

TEST(GenerateTangents, HandlesAVertexOfVeryManyTriangles) {
    constexpr std::uint32_t count = 70000;
    std::vector<Vector3> positions(1);
    std::vector<Vector2> uvs(1);
    for (std::uint32_t step = 0; step < count; ++step) {
        const float angle = std::numbers::pi_v<float> * static_cast<float>(step) / count;
        positions.emplace_back(std::cos(angle), std::sin(angle), 0.0F);
        uvs.emplace_back(positions.back().X, -positions.back().Y);
    }
    const Geometry result =
        GenerateTangents(MakeGeometry(positions, uvs, List(ToTriangleList(nullptr, count + 1, true))), 0);
    ExpectTangent(result, 2, {1, 0, 0}, 1);
}

TEST(GenerateTangents, GivesAUnitTangentAcrossTheNormalForAnyTangleOfTriangles) {
    std::mt19937 random(1);
    const std::vector<float> values{0, 0, 0, 1, 1, -1, 2, 1e-30F, 3e38F, std::numeric_limits<float>::quiet_NaN()};
    const auto pick = [&] { return values[random() % values.size()]; };
    for (std::uint32_t count = 0; count < 200; ++count) {
        std::vector<Vector3> positions(count % 20);
        std::vector<Vector2> uvs(positions.size());
        Indices indices(positions.empty() ? 0 : count);
        for (Vector3& position : positions) position = {pick(), pick(), pick()};
        for (Vector2& uv : uvs) uv = {pick(), pick()};
        for (std::uint32_t& index : indices) index = static_cast<std::uint32_t>(random() % positions.size());

        const VertexData vertices = GenerateTangents(MakeGeometry(positions, uvs, indices), 0).Vertices;
        for (std::uint32_t vertex = 0; vertex < vertices.Count; ++vertex) {
            const Vector4 tangent = vertices.Find(Usage::Tangent)->Get(vertex);
            ASSERT_NEAR(std::hypot(tangent.X, tangent.Y), 1, 1e-5F);
            ASSERT_EQ(tangent.Z, 0);
            ASSERT_EQ(std::abs(tangent.W), 1);
        }
    }
}

}  // namespace
}  // namespace maquette
