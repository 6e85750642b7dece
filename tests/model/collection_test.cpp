#include <gtest/gtest.h>

#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

template <class T>
std::vector<T> ToVector(const Collection<T>& items) {
    return {items.begin(), items.end()};
}

/// What all four collections promise, for one of three items.
template <class T>
void ExpectCommonBehaviour(const Collection<T>& items) {
    ASSERT_EQ(items.GetCount(), 3);
    const std::vector<T> expected{items[0], items[1], items[2]};
    EXPECT_EQ(ToVector(items), expected);
    EXPECT_THROW(items[-1], ArgumentOutOfRangeException);
    EXPECT_THROW(items[3], ArgumentOutOfRangeException);
    EXPECT_TRUE(items.Contains(expected[2]));
    EXPECT_FALSE(items.Contains(T()));

    auto enumerator = items.GetEnumerator();
    for (int round = 0; round < 2; ++round) {
        EXPECT_THROW(enumerator.GetCurrent(), InvalidOperationException);
        std::vector<T> met;
        while (enumerator.MoveNext()) met.push_back(enumerator.GetCurrent());
        EXPECT_EQ(met, expected);
        EXPECT_FALSE(enumerator.MoveNext());
        EXPECT_THROW(enumerator.GetCurrent(), InvalidOperationException);
        enumerator.Reset();
    }
}

/// For the names "Same", "Same" and "".
template <class T>
void ExpectNameLookUp(const Collection<T>& items) {
    T found;
    EXPECT_EQ(items["Same"], items[0]);
    EXPECT_TRUE(items.TryGetValue("Same", found));
    EXPECT_EQ(found, items[0]);
    EXPECT_FALSE(items.TryGetValue("same", found));
    EXPECT_FALSE(found);
    EXPECT_THROW(items["same"], KeyNotFoundException);
    EXPECT_THROW(items[""], ArgumentNullException);
    EXPECT_THROW(items.TryGetValue("", found), ArgumentNullException);
}

class Collections : public testing::Test {
protected:
    GraphicsDevice Device = MakeRecordingDevice();
    Effect First = PbrEffect(Device);
    Effect Second = PbrEffect(Device);
    std::vector<ModelMeshPart> Parts{ModelMeshPart(MeshPartGeometry{}, First),
                                     ModelMeshPart(MeshPartGeometry{}, Second),
                                     ModelMeshPart(MeshPartGeometry{}, PbrEffect(Device))};
    ModelMesh Mesh{"Same", Parts};
    Model Whole{Device, {ModelBone("Same"), ModelBone("Same"), ModelBone("")}, {Mesh, {"Same", {}}, {"", {}}}};
};

TEST_F(Collections, AllFourCheckIndicesAndEnumerate) {
    ExpectCommonBehaviour(Whole.GetBones());
    ExpectCommonBehaviour(Whole.GetMeshes());
    ExpectCommonBehaviour(Mesh.GetMeshParts());
    ExpectCommonBehaviour(Mesh.GetEffects());
}

TEST_F(Collections, NamesAreExactAndTheFirstMatchWins) {
    ExpectNameLookUp(Whole.GetBones());
    ExpectNameLookUp(Whole.GetMeshes());
    static_assert(!detail::Named<ModelMeshPart> && !detail::Named<Effect>);
}

TEST_F(Collections, AChildAddedDuringALoopIsNotVisited) {
    ModelBone parent("Parent");
    parent.AddChild(ModelBone("Elder"));
    const ModelBoneCollection children = parent.GetChildren();
    for (const ModelBone& child : children) parent.AddChild(ModelBone(child.GetName() + "'s twin"));
    EXPECT_EQ(children.size(), 2);
}

TEST_F(Collections, AMeshsEffectsAreItsPartsDistinctEffects) {
    const ModelEffectCollection effects = Mesh.GetEffects();
    Parts[2].SetEffect(First);
    EXPECT_EQ(ToVector(effects), (std::vector{First, Second}));
    Parts[0].SetEffect({});
    EXPECT_EQ(ToVector(effects), (std::vector{Second, First}));
    Parts[2].SetEffect(Second);
    EXPECT_EQ(ToVector(effects), (std::vector{Second}));
    Parts[1].SetEffect({});
    Parts[2].SetEffect({});
    EXPECT_TRUE(effects.empty());
}

TEST_F(Collections, ChangingTheEffectsEndsALoopOverThem) {
    auto enumerator = Mesh.GetEffects().GetEnumerator();
    Parts[0].SetEffect(First);
    EXPECT_TRUE(enumerator.MoveNext());
    Parts[0].SetEffect(Second);
    EXPECT_THROW(enumerator.MoveNext(), InvalidOperationException);
    EXPECT_THROW(enumerator.Reset(), InvalidOperationException);
    const auto replaceInLoop = [this] {
        for (const Effect& effect : Mesh.GetEffects()) Parts[0].SetEffect(effect.Clone());
    };
    EXPECT_THROW(replaceInLoop(), InvalidOperationException);
}

}  // namespace
}  // namespace maquette::test
