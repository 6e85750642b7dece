#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "maquette/scene/scene.hpp"
#include "scene/placing.hpp"
#include "support/dice.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

template <class Error, class Action>
std::string CatchMessage(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

class ObjectTree : public testing::Test {
protected:
    SceneStatistics Draw() {
        Stage.Draw(Matrix::Identity, Matrix::Identity);
        return Stage.GetStatistics();
    }

    GraphicsDevice Device = MakeRecordingDevice();
    Model Puppet{Device, MakePuppet()};
    Model Square{Device, MakeSquareModel()};
    Scene Stage{Device};
};

TEST_F(ObjectTree, AChildMovesWithItsParent) {
    Object parent = Stage.Spawn(Square, At(10, 0));
    Object child = Stage.Spawn(Square, At(0.5F, 0));
    child.SetParent(parent);
    EXPECT_EQ(child.GetParent(), parent);
    EXPECT_FALSE(child.GetParentBone());
    EXPECT_EQ(parent.GetChildren(), std::vector{child});
    EXPECT_EQ(child.GetWorld(), At(10.5F, 0));
    EXPECT_EQ(Draw().VisibleObjects, 0);

    parent.SetPosition({});
    EXPECT_EQ(Draw().VisibleObjects, 2);
    parent.SetWorld(Matrix::CreateScale(2));
    child.SetWorld(At(4, 0));
    EXPECT_EQ(child.GetTransform(), At(4, 0) * Matrix::CreateScale(0.5F));

    child.Detach();
    parent.SetWorld(At(0, 7));
    EXPECT_FALSE(child.GetParent());
    EXPECT_EQ(child.GetWorld(), At(4, 0));
    EXPECT_EQ(child.GetTransform(), At(4, 0));
}

TEST_F(ObjectTree, AChildFollowsABoneOfAParentThatIsOutOfView) {
    Object puppet = Stage.Spawn(Puppet, At(0, 5));
    Object prop = Stage.Spawn(Square, At(-2, -5));
    prop.SetParent(puppet.GetBone("Joint"));
    EXPECT_EQ(prop.GetParentBone(), puppet.GetBone(1));
    puppet.Play("Slide", {.Loop = false});
    EXPECT_EQ(Draw().VisibleObjects, 0);
    Stage.Update(1);
    EXPECT_EQ(Draw().VisibleObjects, 1);
    EXPECT_EQ(prop.GetWorld(), At(-1, 0));
    puppet.Stop();
    EXPECT_EQ(prop.GetWorld(), At(-2, 0));
}

TEST_F(ObjectTree, RemovingAParentRemovesWhatHangsFromIt) {
    const Object root = Stage.Spawn(Puppet);
    std::vector<Object> objects;
    for (int copy = 0; copy < 4; ++copy) objects.emplace_back(Stage.Spawn(Puppet)).Play(0);
    objects[0].SetParent(root);
    objects[1].SetParent(objects[0].GetBone(1));
    objects[2].SetParent(objects[1]);
    objects[3].SetParent(root);
    const ObjectBone bone = objects[1].GetBone(0);
    const ObjectMesh mesh = objects[2].GetMesh(0);
    const ObjectAnimator animator = objects[2].GetAnimator();
    Stage.Remove(objects[0]);

    EXPECT_EQ(root.GetChildren(), std::vector{objects[3]});
    EXPECT_EQ(Draw().VisibleObjects, 2);
    EXPECT_FALSE(bone);
    EXPECT_THROW(bone.GetWorld(), InvalidOperationException);
    EXPECT_THROW(mesh.GetVisible(), InvalidOperationException);
    EXPECT_THROW(animator->Stop(), InvalidOperationException);
}

TEST_F(ObjectTree, BadInputThrowsWithTheNameAndChangesNothing) {
    Object cart = Stage.Spawn(Puppet, At(1, 0));
    Object wheel = Stage.Spawn(Puppet, At(0, 1));
    cart.SetName("Cart");
    wheel.SetName("Wheel");
    wheel.SetParent(cart);
    const auto mentions = [](const std::string& message, const char* name) {
        EXPECT_NE(message.find(name), std::string::npos) << message;
    };
    mentions(CatchMessage<ArgumentException>([&] { cart.SetParent(wheel.GetBone(1)); }), "\"Wheel\"");
    mentions(CatchMessage<ArgumentException>([&] { cart.SetParent(cart); }), "\"Cart\"");
    mentions(CatchMessage<ArgumentException>([&] { wheel.SetParent(Scene(Device).Spawn(Puppet)); }), "\"Wheel\"");
    mentions(CatchMessage<ArgumentException>([&] { wheel.SetTransform(At(NAN, 0)); }), "\"Wheel\"");
    mentions(CatchMessage<ArgumentException>([&] { cart.GetBone(1).SetTransform(At(NAN, 0)); }), "Joint");
    mentions(CatchMessage<KeyNotFoundException>([&] { cart.GetBone("Tail"); }), "\"Tail\"");
    mentions(CatchMessage<KeyNotFoundException>([&] { cart.GetMesh("Hat"); }), "\"Hat\"");
    EXPECT_THROW(cart.GetMesh(1), ArgumentOutOfRangeException);
    EXPECT_THROW(wheel.SetParent(Object()), InvalidOperationException);
    EXPECT_FALSE(cart.GetParent());
    EXPECT_EQ(wheel.GetParent(), cart);
    EXPECT_EQ(wheel.GetWorld(), At(1, 1));

    cart.SetWorld(Matrix::CreateScale(0));
    mentions(CatchMessage<InvalidOperationException>([&] { wheel.SetWorld(At(2, 2)); }), "\"Cart\"");
    EXPECT_EQ(wheel.GetTransform(), At(0, 1));
}

TEST_F(ObjectTree, HidingAnObjectHidesItsChildrenAndHidingAMeshDoesNot) {
    ModelData data = MakeSquareModel();
    AddSquare(data, Green);
    Object parent = Stage.Spawn(Model(Device, data));
    Object child = Stage.Spawn(Square);
    child.SetParent(parent);
    parent.GetMesh(0).SetVisible(false);
    EXPECT_EQ(Draw().VisibleMeshes, 2);
    EXPECT_FALSE(parent.GetMesh(0).GetBounds());

    parent.SetVisible(false);
    EXPECT_TRUE(child.GetVisible());
    EXPECT_FALSE(child.GetBounds());
    EXPECT_EQ(Draw().VisibleMeshes, 0);

    parent.SetVisible(true);
    parent.GetMesh(0).SetVisible(true);
    EXPECT_EQ(Draw().VisibleMeshes, 3);
}

TEST_F(ObjectTree, AVeryLongChainNeedsNoRecursion) {
    Object root = Stage.Spawn(Square);
    Object last = root;
    for (int link = 0; link < 100000; ++link) {
        Object next = Stage.Spawn(Square, At(1, 0));
        next.SetParent(last);
        last = next;
    }
    root.SetPosition({-100000, 0, 0});
    EXPECT_EQ(last.GetPosition(), Vector3::Zero);
    Stage.Remove(root);
    EXPECT_EQ(Stage.GetObjectCount(), 0);
}

/// From what the object itself holds, and none of what the scene has worked out.
Vector3 AddUpPosition(Object object) {
    Vector3 position;
    for (; object; object = object.GetParent()) {
        position += object.GetTransform().GetTranslation();
        const ObjectBone bone = object.GetParentBone();
        if (bone && bone.GetIndex() == 1 && bone.GetObject().GetClip() == 0) position.X += bone.GetObject().GetTime();
    }
    return position;
}

bool HangsFrom(Object object, const Object& ancestor) {
    while (object && object != ancestor) object = object.GetParent();
    return static_cast<bool>(object);
}

bool IsShown(Object object) {
    while (object && object.GetVisible()) object = object.GetParent();
    return !object;
}

TEST_F(ObjectTree, WorldsFollowAnySequenceOfChanges) {
    Dice dice(8);
    std::vector<Object> objects;
    const auto pick = [&] { return objects[static_cast<std::size_t>(dice.Below(objects.size()))]; };
    for (int step = 0; step < 4000; ++step) {
        std::erase_if(objects, [](const Object& object) { return !object; });
        while (objects.size() < 16) objects.push_back(Stage.Spawn(Puppet, Matrix::CreateTranslation(dice.Point())));
        Object object = pick();
        const Object other = pick();
        const int change = dice.Below(12);
        if (change < 4 && !HangsFrom(other, object)) {
            change < 2 ? object.SetParent(other) : object.SetParent(other.GetBone(change - 2));
        }
        if (change == 4) object.SetTransform(Matrix::CreateTranslation(dice.Point()));
        if (change == 5) object.SetPosition(dice.Point());
        if (change == 6) object.Detach();
        if (change == 7) object.Play(dice.Below(2), {.StartTime = dice.Between(0, 1)});
        if (change == 8) Stage.Update(dice.Between(0, 0.3F));
        if (change == 9) object.SetVisible(!dice.OneIn(3));
        if (change == 10) {
            Stage.Draw(Matrix::CreateTranslation(0, 0, -100), Matrix::CreateOrthographic(200, 200, 0, 200));
            ASSERT_EQ(Stage.GetStatistics().VisibleObjects, std::ranges::count_if(objects, IsShown)) << step;
            Device.Present();
        }
        if (dice.OneIn(3)) {
            ASSERT_LT(Vector3::Distance(other.GetPosition(), AddUpPosition(other)), 1e-4F) << step;
        }
        if (change == 11 && dice.OneIn(3)) Stage.Remove(object);
    }
}

TEST_F(ObjectTree, AChildWhoseWorldHasOverflowedStaysAttached) {
    Object parent = Stage.Spawn(Square, Matrix::CreateScale(1e30F));
    Object child = Stage.Spawn(Square, Matrix::CreateScale(1e30F));
    child.SetParent(parent);
    EXPECT_THROW(child.Detach(), InvalidOperationException);
    EXPECT_EQ(child.GetParent(), parent);

    parent.SetTransform(Matrix::Identity);
    child.Detach();
    EXPECT_EQ(child.GetTransform(), Matrix::CreateScale(1e30F));
}

TEST_F(ObjectTree, TakesTheNameThatItsMeshHasAtSpawn) {
    const Object early = Stage.Spawn(Square);
    Square.GetMeshes()[0].SetName("Renamed");
    EXPECT_EQ(Stage.Spawn(Square).GetMesh("Renamed").GetIndex(), 0);
    EXPECT_EQ(early.GetName(), "Square0");
}

}  // namespace
}  // namespace maquette::test
