// Also run under ThreadSanitizer. They use the recording back end and no oneTBB, since the sanitizer cannot see into a
// driver or that library.

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <latch>
#include <thread>

#include "formats/gltf/gltf_file.hpp"
#include "maquette/scene/scene.hpp"
#include "support/dds_file.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

template <class Work>
void RunOnFourThreads(const Work& work) {
    std::array<std::jthread, 4> threads;
    for (std::size_t index = 0; index < threads.size(); ++index)
        threads[index] = std::jthread(work, static_cast<int>(index));
}

/// Holds a model and a texture, and makes every read wait until the test opens the gate.
class GatedSource final : public FileSource {
public:
    GatedSource() {
        files_.Add("ship.glb", GltfFile::Triangle().ToGlb());
        files_.Add("hull.dds", DdsParts{.Words = {0}}.Write());
    }

    bool Exists(std::string_view name) const override { return files_.Exists(name); }

    Bytes Read(std::string_view name, const Limits& limits) const override {
        ++Reads;
        Reads.notify_all();
        Gate.wait();
        return files_.Read(name, limits);
    }

    std::latch Gate{1};
    mutable std::atomic<int> Reads = 0;

private:
    MemorySource files_;
};

ContentManager MakeSerialManager(const std::shared_ptr<GatedSource>& source) {
    return {MakeRecordingDevice(), source, {.Executor = Executor::Serial()}};
}

TEST(Threads, AnAssetThatManyAskForIsReadOnce) {
    const auto source = std::make_shared<GatedSource>();
    ContentManager content = MakeSerialManager(source);
    const ContentFuture<Model> ship = content.LoadAsync<Model>("ship");
    source->Reads.wait(0);
    EXPECT_FALSE(ship.IsReady());
    RunOnFourThreads([&](int thread) {
        const ContentFuture<Texture2D> hull = content.LoadAsync<Texture2D>("hull");
        if (thread == 3) source->Gate.count_down();
        EXPECT_EQ(content.Load<Model>(thread % 2 == 0 ? "ship" : "ship.glb"), ship.Get());
        EXPECT_EQ(content.Load<Texture>("hull"), hull.Get());
    });
    EXPECT_TRUE(ship.IsReady());
    EXPECT_EQ(source->Reads, 2);
}

TEST(Threads, FuturesOutliveTheirManagerAndItsDevice) {
    const auto source = std::make_shared<GatedSource>();
    std::vector<ContentFuture<Model>> futures;
    {
        ContentManager content = MakeSerialManager(source);
        for (int round = 0; round < 8; ++round) {
            futures.push_back(content.LoadAsync<Model>("ship"));
            content.Unload();
        }
        futures.push_back(content.LoadAsync<Model>("ghost"));
    }
    source->Gate.count_down();
    for (int round = 0; round < 2; ++round) EXPECT_THROW(futures.back().Get(), ContentLoadException);
    futures.pop_back();
    for (const ContentFuture<Model>& future : futures) EXPECT_EQ(future.Get().GetMeshes().size(), 1);
}

TEST(Threads, ADroppedFutureStillLoadsAndNothingOutlastsTheManager) {
    const auto source = std::make_shared<GatedSource>();
    {
        ContentManager content = MakeSerialManager(source);
        content.LoadAsync<Model>("ship");
        source->Reads.wait(0);
        source->Gate.count_down();
        content.Load<Model>("ship");
        EXPECT_EQ(source->Reads, 1);
        for (int round = 0; round < 50; ++round) {
            content.Unload();
            content.LoadAsync<Model>("ship");
        }
    }
    EXPECT_EQ(source.use_count(), 1);
}

TEST(Threads, DrawingDifferentModelsOnTheirOwnDevicesSharesNoScratchState) {
    RunOnFourThreads([](int thread) {
        GraphicsDevice device = MakeRecordingDevice();
        ModelData data = MakePuppet();
        const int length = 2 + thread * 50;
        for (int link = 0; link < length; ++link) AddBone(data, "", link + 1, {0, 0, 1});
        AddSquare(data, {1, 1, 1, 0.5F}, 0.25F, length + 1);
        const Model model(device, data, {.Executor = Executor::Serial()});
        Scene scene(device, {Executor::Serial()});
        scene.Spawn(model).Play("Slide");

        for (int frame = 0; frame < 300; ++frame) {
            const Vector3 place(static_cast<float>(thread), static_cast<float>(frame), 0);
            DrawFlat(model, Matrix::CreateTranslation(place));
            ASSERT_EQ(GetEffect(model, 1).GetWorld().GetTranslation(),
                      place + Vector3(0, 0, static_cast<float>(length)));
            scene.Update(0.01F);
            scene.Draw(Matrix::Identity, Matrix::Identity);
            ASSERT_EQ(GetDraws(device).size(), 3);
            device.Present();
        }
    });
}

TEST(Threads, LoadingUnloadingAndSpawningGoOnWhileOneThreadDraws) {
    const auto source = std::make_shared<MemorySource>();
    source->Add("ship.glb", GltfFile::Triangle().ToGlb());
    GraphicsDevice device = MakeRecordingDevice();
    ContentManager content(device, source, {.Executor = Executor::Serial()});
    const Model drawn(device, MakePuppet(), {.Executor = Executor::Serial()});

    RunOnFourThreads([&](int thread) {
        Scene scene(content, {Executor::Serial()});
        for (int round = 0; round < 200; ++round) {
            if (thread == 0) {
                DrawFlat(drawn);
                device.Present();
                continue;
            }
            ASSERT_EQ(scene.Spawn(content.Load<Model>("ship")).GetBounds().value().Max, Vector3(1, 1, 0));
            if (round % 7 == thread) content.Unload();
        }
    });
}

}  // namespace
}  // namespace maquette::test
