// Also run under ThreadSanitizer. They use the recording back end and no oneTBB, since the sanitizer cannot see into a
// driver or that library.

#include <gtest/gtest.h>

#include <array>
#include <thread>

#include "formats/gltf/gltf_file.hpp"
#include "maquette/scene/scene.hpp"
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
