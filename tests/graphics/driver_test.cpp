// The Vulkan back end on a driver that fails, or that is less generous than lavapipe.

#include "graphics/canvas.hpp"
#include "graphics/device_state.hpp"
#include "graphics/fake_driver.hpp"
#include "graphics/steps.hpp"
#include "graphics/vulkan/memory.hpp"
#include "maquette/scene/scene.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

constexpr VkDeviceSize MiB = 1 << 20;

/// Makes each kind of Vulkan object, with shaders that are quick to compile.
struct SmallProgram {
    Steps GetSteps() {
        return {[this] { Device = MakeValidatedDevice({.Width = 4, .Height = 4}); },
                [this] {
                    Texture = Texture2D(*Device, Image{2, 2, std::vector(4, Color::Orange)});
                },
                [this] { Vertices = VertexBuffer(*Device, MakeQuad(Color::White)); },
                [this] { Target = RenderTarget2D(*Device, 2, 2); }, [this] { Device->SetRenderTarget(Target); },
                [this] { DrawWith(Texture); }, [this] { Device->SetRenderTarget(nullptr); }, [this] { Pose(); },
                [this] { DrawWith(Target); },
                // Enough to come round to the first frame's resources.
                [this] { Device->Present(); }, [this] { Device->Present(); }, [this] { Device->Present(); },
                [this] { Seen = Picture(*Device).Center(); }};
    }

    void DrawWith(const Texture2D& texture) {
        Device->SetTexture(0, texture);
        Device->SetVertexBuffer(Vertices);
        Apply(*Device, Source::Flat);
        Device->DrawPrimitives(PrimitiveType::TriangleStrip, 0, 2);
    }

    void Pose() const {
        const detail::BufferState& buffer = detail::Access::Get(Vertices);
        buffer.Backend->Pose({.Vertices = {buffer.Buffer.get(), 0, &buffer.Declaration.value()}, .VertexCount = 4});
    }

    void ExpectLost() {
        EXPECT_EQ(GetFailure([this] { Device->Present(); }), GraphicsFailure::DeviceLost);
        EXPECT_EQ(GetFailure([this] { Fill(*Device, Color::Red); }), GraphicsFailure::DeviceLost);
        EXPECT_EQ(GetFailure([this] { ReadTexel(Texture); }), GraphicsFailure::DeviceLost);
        EXPECT_EQ(GetFailure([this] { Vertices.SetData(MakeQuad(Color::Red)); }), GraphicsFailure::DeviceLost);
        EXPECT_EQ(GetFailure([this] { return Texture2D(*Device, 1, 1); }), GraphicsFailure::DeviceLost);
    }

    /// Repeats a step that runs out of memory. Returns whether the device was lost instead.
    bool Run() {
        for (const auto& step : GetSteps()) {
            const std::optional<GraphicsFailure> failure = GetFailure(step);
            if (failure == GraphicsFailure::DeviceLost) return true;
            if (!failure) continue;
            EXPECT_EQ(failure, GraphicsFailure::OutOfMemory);
            step();
        }
        EXPECT_EQ(Seen, Color::Orange);
        return false;
    }

    void Release(int seed) {
        RunShuffled(
            {[this] { Device.reset(); }, [this] { Texture = {}; }, [this] { Vertices = {}; }, [this] { Target = {}; }},
            seed);
    }

    std::optional<GraphicsDevice> Device;
    Texture2D Texture;
    VertexBuffer Vertices;
    RenderTarget2D Target;
    Color Seen;
};

/// Runs the program once for each of the calls that `canFail` picks, and gives that one `error`. The validation layer
/// reports any object that is leaked, or destroyed while in use. Returns how many runs that took.
template <class CanFail>
int SweepDriver(VkResult error, const CanFail& canFail) {
    for (int doomed = 0;; ++doomed) {
        FakeDriver driver;
        std::string_view failed;
        driver.OnCall = [&, count = 0](std::string_view call) mutable {
            if (!canFail(call) || count++ != doomed) return VK_SUCCESS;
            failed = call;
            return error;
        };
        SCOPED_TRACE(doomed);
        SmallProgram program;
        const bool lost = program.Run();
        if (failed.empty()) return doomed;
        // Commands that could not be recorded are beyond recovery.
        EXPECT_EQ(lost, error == VK_ERROR_DEVICE_LOST || failed == "vkEndCommandBuffer") << failed;
        if (lost) program.ExpectLost();
        program.Release(doomed);
        EXPECT_EQ(driver.GetMemoryUsed(), 0U) << failed;
    }
}

TEST(DriverFaults, AnyCallMayRunOutOfMemory) {
    EXPECT_GT(SweepDriver(VK_ERROR_OUT_OF_DEVICE_MEMORY, [](std::string_view) { return true; }), 100);
}

// The driver reports it just once, as the specification allows.
TEST(DriverFaults, ALossIsThrownByEveryLaterUse) {
    const auto canReport = [](std::string_view call) { return call == "vkQueueSubmit2" || call == "vkWaitForFences"; };
    EXPECT_EQ(SweepDriver(VK_ERROR_DEVICE_LOST, canReport), 8);
}

TEST(DriverFaults, AFrameThatCannotBeSubmittedLosesTheDeviceWhichGivesBackItsMemory) {
    FakeDriver driver;
    GraphicsDevice device = MakeCanvas();
    VertexBuffer large(device, Vertex::GetVertexDeclaration(), 1 << 21);
    device.Clear(Color::Red);
    driver.Answer("vkQueueSubmit2", VK_ERROR_OUT_OF_DEVICE_MEMORY, 2);
    EXPECT_EQ(GetFailure([&] { device.Present(); }), GraphicsFailure::DeviceLost);
    const VkDeviceSize before = driver.GetMemoryUsed();
    large = {};
    EXPECT_EQ(before - driver.GetMemoryUsed(), 56 * MiB);
}

TEST(DriverFaults, AfterRunningOutOnePresentFreesWhatWasReleased) {
    FakeDriver driver;
    driver.MemoryLimit = 200 * MiB;
    GraphicsDevice device = MakeCanvas();
    std::vector<Texture2D> textures;
    const auto fillUp = [&] {
        for (;;) {
            textures.emplace_back(device, 1024, 1024);
            device.SetTexture(0, textures.back());
            Apply(device, Source::Flat);
            Draw(device, MakeQuad(Color::White));
        }
    };
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(GetFailure(fillUp), GraphicsFailure::OutOfMemory);
        // What is left when no whole block fits gets used too.
        EXPECT_GT(driver.GetMemoryUsed(), 195 * MiB);
        EXPECT_GT(textures.size(), 20U);
        textures.clear();
        device.SetTexture(0, {});
        device.Present();
    }
    Fill(device, Color::Lime);
    EXPECT_EQ(Picture(device).Center(), Color::Lime);
}

TEST(Pipelines, GoWithTheirProgramOnceItsFramesHaveRun) {
    const FakeDriver driver;
    GraphicsDevice device = MakeCanvas();
    detail::DeviceState& state = detail::Access::Get(device);
    for (int round = 0; round < 3; ++round) {
        state.BeginPass().Program = state.Backend->CreateProgram(DescribeFourOutputs());
        Draw(device, MakeQuad(Color::Red));
        state.BeginPass();
        EXPECT_EQ(driver.LivePipelines, 1);
        EXPECT_EQ(Picture(device).Center(), Color::Red);
        EXPECT_EQ(driver.LivePipelines, 0);
    }
}

TEST(Pipelines, AProgramWithManyLetsGoOfTheIdleOnes) {
    FakeDriver driver;
    GraphicsDevice device = MakeCanvas();
    // Each mask takes a pipeline, and an empty scissor spares the driver compiling it.
    device.SetScissorRectangle({});
    device.SetRasterizerState({.ScissorTestEnable = true});
    const auto drawWithMask = [&](int mask) {
        device.SetBlendState({.MultiSampleMask = mask});
        ApplyFourOutputs(device);
        Draw(device, MakeQuad(Color::Red));
    };
    for (int mask = 0; mask < 260; ++mask) drawWithMask(mask);
    EXPECT_EQ(driver.LivePipelines, 260);
    for (int frame = 0; frame < 130; ++frame) {
        drawWithMask(7);
        device.Present();
    }
    drawWithMask(1000);
    drawWithMask(7);
    EXPECT_EQ(driver.LivePipelines, 2);
    EXPECT_EQ(driver.Calls["vkCreateGraphicsPipelines"], 261);
}

/// A card that lacks the formats which Vulkan leaves optional and real GPUs do without.
void PoseAsPlainCard(FakeDriver& driver) {
    driver.EditProperties = [](VkPhysicalDeviceProperties& properties) {
        properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
        properties.limits.maxFramebufferWidth = 4096;
    };
    driver.EditFormat = [](VkFormat format, VkFormatProperties& properties) {
        if (format == VK_FORMAT_D24_UNORM_S8_UINT || format == VK_FORMAT_X8_D24_UNORM_PACK32 ||
            format == VK_FORMAT_R8G8B8A8_USCALED) {
            properties = {};
        }
        if (format == VK_FORMAT_R32_SFLOAT) {
            properties.optimalTilingFeatures &= ~VkFormatFeatureFlags{
                VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT | VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT};
        }
    };
}

Picture DrawShadowedPuppet() {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakePuppet();
    const std::size_t wall = AddSquare(data, White, 1, AddBone(data, "Wall", 0, {0, 0, -0.4F}));
    AddConstant(data.VertexSets[wall], VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::Backward);
    Scene scene(device, {.ShadowMapSize = 64});
    scene.AddLight({.Direction = {1, 0, -1}, .Intensity = 3, .CastsShadows = true});
    scene.Spawn(Model(device, data)).Play("Slide");
    scene.Update(0.25F);
    scene.Draw(Matrix::CreateTranslation(0, 0, -2), Matrix::CreateOrthographic(2, 2, 1, 3));
    return Picture(device);
}

TEST(PlainCard, DrawsASkinAndItsShadowAlike) {
    const Picture expected = DrawShadowedPuppet();
    EXPECT_GT(expected.AtClip(0.4F, 0).R, expected.AtClip(0.4F, 0).G + 100);
    EXPECT_LT(expected.AtClip(0.7F, 0).G, expected.AtClip(-0.7F, 0).G);
    FakeDriver driver;
    PoseAsPlainCard(driver);
    EXPECT_LE(DrawShadowedPuppet().DistanceTo(expected), 1);
}

TEST(PlainCard, WhatItCannotDoIsRefusedBeforeTheDriverSeesIt) {
    FakeDriver driver;
    PoseAsPlainCard(driver);
    GraphicsDevice device = MakeCanvas();
    EXPECT_EQ(Texture2D(device, 4097, 1).GetWidth(), 4097);
    EXPECT_EQ(GetFailure([&] { return RenderTarget2D(device, 4097, 1); }), GraphicsFailure::Other);
    EXPECT_EQ(GetFailure([&] { return VertexBuffer(device, VertexDeclaration(2048, {{}}), 1 << 30); }),
              GraphicsFailure::Other);
    const RenderTarget2D floats(device, 1, 1, false, SurfaceFormat::Single);
    device.SetRenderTarget(floats);
    device.SetBlendState(BlendState::Additive);
    EXPECT_EQ(GetFailure([&] { Fill(device, Color::Red); }), GraphicsFailure::Other);
    device.SetRenderTarget(nullptr);
    device.SetTexture(0, floats);
    EXPECT_EQ(GetFailure([&] { Fill(device, Color::Red); }), GraphicsFailure::Other);
}

TEST(MemoryTypes, OfACardWithASmallWindow) {
    constexpr VkMemoryPropertyFlags onGpu = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    constexpr VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    constexpr VkMemoryPropertyFlags coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    constexpr VkMemoryPropertyFlags cached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    // The heaps are the card's memory, the computer's, and the CPU's window into the card.
    const VkPhysicalDeviceMemoryProperties card{6,
                                                {{onGpu, 0},
                                                 {coherent, 1},
                                                 {visible | cached, 1},
                                                 {onGpu | coherent, 2},
                                                 {coherent | cached, 1},
                                                 {onGpu | VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD, 0}},
                                                3,
                                                {{8192 * MiB}, {16384 * MiB}, {256 * MiB}}};
    using Types = std::vector<std::uint32_t>;
    using enum vulkan::MemoryUse;
    EXPECT_EQ(ListMemoryTypes(card, ~0U, Images, 32 * MiB), (Types{0, 3, 1, 2, 4}));
    EXPECT_EQ(ListMemoryTypes(card, 0b101001, Images, 512 * MiB), Types{0});
    // The CPU gets no memory that would have to be flushed.
    EXPECT_EQ(ListMemoryTypes(card, ~0U, Staging, 32 * MiB), (Types{1, 3, 4}));
    EXPECT_EQ(ListMemoryTypes(card, ~0U, ReadBack, 32 * MiB), (Types{4, 1, 3}));
    EXPECT_EQ(ListMemoryTypes(card, ~0U, PerFrame, 32 * MiB), (Types{3, 1, 4}));
    EXPECT_EQ(ListMemoryTypes(card, ~0U, PerFrame, 128 * MiB), (Types{1, 3, 4}));
}

}  // namespace
}  // namespace maquette::test
