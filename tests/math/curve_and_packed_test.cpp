#include <limits>

#include "maquette/core/exception.hpp"
#include "math/samples.hpp"

namespace maquette::test {
namespace {

static_assert(Bgr565(1, 0, 0).GetPackedValue() == 0xF800 && Bgra5551(0, 0, 1, 1).GetPackedValue() == 0x801F);
static_assert(Rgba1010102(0, 1, 0, 1).GetPackedValue() == 0xC00FFC00 && Alpha8(1).ToVector4() == Vector4::UnitW);
static_assert(HalfVector2(1, -2).GetPackedValue() == 0xC0003C00 && HalfSingle(0.75F).ToSingle() == 0.75F);
static_assert(Short2(-3, 7).ToVector4() == Vector4{-3, 7, 0, 1});
static_assert(!IPackedVector<Vector4> && !std::is_constructible_v<Short2, Vector4>);
static_assert(CurveKey() == CurveKey(0, 0, 0, 0) && std::input_iterator<CurveKeyCollection::Iterator>);
static_assert(!std::is_assignable_v<decltype(CurveKeyCollection()[0]), CurveKey>);

template <IPackedVector T>
bool SurvivesAVector(const Vector4& vector) {
    T packed, again;
    packed.PackFromVector4(vector);
    again.PackFromVector4(packed.ToVector4());
    return T().GetPackedValue() == 0 && again == packed && std::hash<T>()(again) == packed.GetHashCode();
}

template <class... T>
bool AllSurviveAVector(const Vector4& vector) {
    return (SurvivesAVector<T>(vector) && ...);
}

TEST(PackedVector, PackingUndoesUnpacking) {
    CheckProperty([] {
        const Vector4 direction = Any<Vector4>(-1.2F, 1.2F);
        for (const float scale : {1.0F, 300.0F, 70000.0F}) {
            RC_ASSERT((AllSurviveAVector<Color, Alpha8, Bgr565, Bgra4444, Bgra5551, Rg32, Rgba1010102, Rgba64,
                                         NormalizedByte2, NormalizedByte4, NormalizedShort2, NormalizedShort4, Byte4,
                                         Short2, Short4, HalfSingle, HalfVector2, HalfVector4>(direction * scale)));
        }
    });
}

TEST(PackedVector, ClampsAndRoundsTiesToEven) {
    EXPECT_EQ(Short4(-2.5F, -3.5F, 2.5F, 3.5F).ToVector4(), Vector4(-2, -4, 2, 4));
    EXPECT_EQ(Short4(NaN, Infinity, -Infinity, 1e30F).ToVector4(), Vector4(0, 32767, -32768, 32767));
    EXPECT_EQ(Byte4(NaN, -1, 256, 0.5F).ToVector4(), Vector4(0, 0, 255, 0));
    EXPECT_EQ(NormalizedByte2(-2, 2).ToString(), "7F81");
    NormalizedByte2 lowest;
    lowest.SetPackedValue(0x8180);
    EXPECT_EQ(lowest.ToVector2(), Vector2(-1));
}

TEST(PackedVector, HalvesRoundToTheNearestAndTiesToEven) {
    for (std::uint16_t code = 0; code < 0x7BFF; ++code) {
        HalfSingle below, above;
        below.SetPackedValue(code);
        above.SetPackedValue(static_cast<std::uint16_t>(code + 1));
        const float tie = (below.ToSingle() + above.ToSingle()) / 2;
        ASSERT_TRUE(HalfSingle(below.ToSingle()) == below && HalfSingle(std::nextafter(tie, 0.0F)) == below &&
                    HalfSingle(tie) == (code % 2 == 0 ? below : above) &&
                    HalfSingle(std::nextafter(tie, Infinity)) == above)
            << code;
    }
}

TEST(PackedVector, HalvesOverflowToInfinityAndKeepNaN) {
    EXPECT_EQ(HalfVector4(65519, 65520, -1e9F, 0x1p-24F).ToVector4(), Vector4(65504, Infinity, -Infinity, 0x1p-24F));
    EXPECT_EQ(HalfSingle(NaN).ToString(), "NaN");
}

Curve MakeCurve(std::initializer_list<CurveKey> keys, CurveLoopType loop = CurveLoopType::Constant) {
    Curve curve;
    for (const CurveKey& key : keys) curve.GetKeys().Add(key);
    curve.SetPreLoop(loop);
    curve.SetPostLoop(loop);
    return curve;
}

std::vector<float> GetValues(const CurveKeyCollection& keys) {
    std::vector<float> values;
    for (const CurveKey& key : keys) values.push_back(key.Value);
    return values;
}

TEST(CurveKey, HashAgreesWithEqualityAndTextNamesEachField) {
    EXPECT_EQ(CurveKey(-0.0F, 1), CurveKey(0, 1));
    EXPECT_EQ(std::hash<CurveKey>()({-0.0F, 1}), CurveKey(0, 1).GetHashCode());
    EXPECT_EQ(CurveKey(1, 2, 3, 4, CurveContinuity::Step).ToString(),
              "{Position:1 Value:2 TangentIn:3 TangentOut:4 Continuity:Step}");
}

TEST(CurveKeys, StaySortedThroughAnyEdits) {
    CheckProperty([] {
        CurveKeyCollection keys;
        for (int edit = 0; edit < 30; ++edit) {
            const CurveKey key(static_cast<float>(AnyIndex(8)), static_cast<float>(edit));
            if (keys.GetCount() > 0 && AnyIndex(2) == 0) {
                keys.Set(AnyIndex(keys.GetCount()), key);
            } else {
                keys.Add(key);
            }
            RC_ASSERT(keys.Contains(key));
            for (int i = 1; i < keys.GetCount(); ++i) RC_ASSERT(keys[i - 1].CompareTo(keys[i]) <= 0);
        }
    });
}

TEST(CurveKeys, ANewcomerToAPositionGoesLastAndAReplacementStaysPut) {
    CurveKeyCollection keys = MakeCurve({{1, 10}, {0, 20}, {1, 30}}).GetKeys();
    keys.Set(1, {1, 40});
    EXPECT_EQ(GetValues(keys), (std::vector<float>{20, 40, 30}));
    keys.Set(0, {1, 50});
    EXPECT_EQ(GetValues(keys), (std::vector<float>{40, 30, 50}));
}

TEST(CurveKeys, RefuseBadIndicesAndPositionsAndStayUnchanged) {
    Curve curve = MakeCurve({{0, 1}, {1, 2}});
    CurveKeyCollection& keys = curve.GetKeys();
    std::array<CurveKey, 2> room;
    EXPECT_THROW(keys[-1], ArgumentOutOfRangeException);
    EXPECT_THROW(keys.RemoveAt(2), ArgumentOutOfRangeException);
    EXPECT_THROW(curve.ComputeTangent(2, CurveTangent::Flat), ArgumentOutOfRangeException);
    EXPECT_THROW(keys.Add({Infinity, 0}), ArgumentException);
    EXPECT_THROW(keys.Set(0, {NaN, 0}), ArgumentException);
    EXPECT_THROW(keys.CopyTo(room, 1), ArgumentException);
    keys.CopyTo(room);
    EXPECT_EQ(room, (std::array{CurveKey(0, 1), CurveKey(1, 2)}));
}

TEST(CurveKeys, WhatIsHandedOutSurvivesEdits) {
    CurveKeyCollection keys = MakeCurve({{0, 1}, {1, 2}}).GetKeys();
    const CurveKey& first = keys[0];
    auto enumerator = keys.GetEnumerator();
    for (const CurveKey& key : keys) keys.Add({key.Position + 10, key.Value});
    EXPECT_EQ(GetValues(keys), (std::vector<float>{1, 2, 1, 2}));
    for ([[maybe_unused]] const CurveKey& key : keys) keys.Clear();

    EXPECT_EQ(first, CurveKey(0, 1));
    EXPECT_THROW(enumerator.GetCurrent(), InvalidOperationException);
    EXPECT_TRUE(enumerator.MoveNext() && enumerator.MoveNext() && enumerator.GetCurrent() == CurveKey(1, 2));
    EXPECT_FALSE(enumerator.MoveNext());
    enumerator.Reset();
    EXPECT_TRUE(enumerator.MoveNext() && enumerator.GetCurrent() == first);
}

TEST(Curve, GoesOnBeyondItsKeysAsItsLoopsSay) {
    const auto beyond = [](CurveLoopType loop) {
        const Curve ramp = MakeCurve({{1, 0, 3, 8}, {3, 8, 8, 5}}, loop);
        return Vector3(ramp.Evaluate(0.5F), ramp.Evaluate(3.5F), ramp.Evaluate(5.5F));
    };
    EXPECT_EQ(beyond(CurveLoopType::Constant), Vector3(0, 8, 8));
    EXPECT_EQ(beyond(CurveLoopType::Cycle), Vector3(6, 2, 2));
    EXPECT_EQ(beyond(CurveLoopType::CycleOffset), Vector3(-2, 10, 18));
    EXPECT_EQ(beyond(CurveLoopType::Oscillate), Vector3(2, 6, 2));
    EXPECT_EQ(beyond(CurveLoopType::Linear), Vector3(-1.5F, 10.5F, 20.5F));
}

TEST(Curve, AStepHoldsUntilTheNextKey) {
    const Curve curve = MakeCurve({{0, 1, 0, 0, CurveContinuity::Step}, {4, 2}});
    EXPECT_EQ(curve.Evaluate(3.9F), 1);
    EXPECT_EQ(curve.Evaluate(4), 2);
}

TEST(Curve, NoKeysOnePositionOrAFarLapStillGiveAValue) {
    EXPECT_EQ(Curve().Evaluate(1), 0);
    Curve stacked = MakeCurve({{1, 5}, {1, 7}}, CurveLoopType::Cycle);
    stacked.ComputeTangents(CurveTangent::Smooth);
    EXPECT_EQ(Vector3(stacked.Evaluate(0), stacked.Evaluate(1), stacked.Evaluate(2)), Vector3(5, 5, 7));
    EXPECT_EQ(MakeCurve({{0, 5}, {1, 7}}, CurveLoopType::Oscillate).Evaluate(1e30F), 5);
}

}  // namespace
}  // namespace maquette::test
