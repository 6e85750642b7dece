// Choosing and opening a GPU, the allocators, and all that is checked before a back end sees it.

#include <rapidcheck.h>

#include <climits>
#include <cstdlib>
#include <map>

#include "graphics/adapter_choice.hpp"
#include "graphics/canvas.hpp"
#include "graphics/frame_allocator.hpp"
#include "graphics/range_allocator.hpp"
#include "graphics/vulkan/buffer.hpp"
#include "graphics/vulkan/frames.hpp"
#include "support/files.hpp"

namespace maquette::test {
namespace {

using backend::AdapterKind;
using backend::ChooseAdapter;

class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        setenv(name, value.c_str(), 1);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

template <class Expected, class Action>
testing::AssertionResult Says(std::string_view text, const Action& action) {
    try {
        action();
    } catch (const Expected& error) {
        if (std::string_view(error.what()).find(text) != std::string_view::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it said: " << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

std::vector<backend::AdapterCandidate> MakeAdapters() {
    return {{"llvmpipe", AdapterKind::Software},          {"Virtual", AdapterKind::Other},
            {"Laptop Graphics", AdapterKind::Integrated}, {"Old Card", AdapterKind::Discrete, "it has only Vulkan 1.1"},
            {"Big Card 4090", AdapterKind::Discrete},     {"Second Card", AdapterKind::Discrete}};
}

TEST(AdapterChoice, PrefersDiscreteThenIntegratedThenSoftware) {
    const auto adapters = MakeAdapters();
    const std::array<std::size_t, 6> best = {0, 1, 2, 2, 4, 4};
    for (std::size_t count = 1; count <= adapters.size(); ++count) {
        EXPECT_EQ(ChooseAdapter(std::span(adapters).first(count), ""), best[count - 1]);
    }
}

TEST(AdapterChoice, TakesANameAnIndexOrCpuAndListsTheAdaptersOtherwise) {
    const auto adapters = MakeAdapters();
    EXPECT_EQ(ChooseAdapter(adapters, "LAPTOP"), 2U);
    EXPECT_EQ(ChooseAdapter(adapters, "card"), 4U);
    EXPECT_EQ(ChooseAdapter(adapters, "4090"), 4U);
    EXPECT_EQ(ChooseAdapter(adapters, "5"), 5U);
    EXPECT_EQ(ChooseAdapter(adapters, "Cpu"), 0U);
    EXPECT_TRUE(
        Says<GraphicsException>("3: Old Card (it has only Vulkan 1.1)", [&] { ChooseAdapter(adapters, "old"); }));
    EXPECT_TRUE(Says<GraphicsException>("\"9\"", [&] { ChooseAdapter(adapters, "9"); }));
}

TEST(AdapterChoice, TheOptionOverridesTheEnvironment) {
    {
        const ScopedVariable variable("MAQUETTE_DEVICE", "no such card");
        EXPECT_TRUE(Says<GraphicsException>("no such card", [] { MakeCanvas(); }));
        EXPECT_TRUE(
            MakeValidatedDevice({.Width = 1, .Height = 1, .Adapter = "cpu"}).GetAdapterName().starts_with("llvmpipe"));
    }
    const ScopedVariable variable("MAQUETTE_DEVICE", "cpu");
    EXPECT_TRUE(MakeCanvas().GetAdapterName().starts_with("llvmpipe"));
}

TEST(Driver, WithoutOneTheErrorSaysWhatToInstallAndRecordingStillWorks) {
    const TemporaryFolder folder;
    const std::string manifest = folder.Write("empty.json", "{}").string();
    const ScopedVariable oldName("VK_ICD_FILENAMES", manifest);
    const ScopedVariable newName("VK_DRIVER_FILES", manifest);
    EXPECT_TRUE(Says<GraphicsException>("apt install mesa-vulkan-drivers", [] { return GraphicsDevice(); }));
    EXPECT_TRUE(Says<GraphicsException>("apt install mesa-vulkan-drivers", [] { MakeCanvas(); }));
    EXPECT_EQ(MakeRecordingDevice().GetBackBufferWidth(), 64);
}

TEST(Validation, AMissingBarrierReachesTheCallback) {
    std::string messages;
    const auto context = std::make_shared<vulkan::Context>(
        GraphicsDeviceOptions{.OnValidationMessage = [&messages](std::string_view text) { messages += text; }});
    const auto buffer = context->Make<vulkan::Buffer>(std::size_t{16}, vulkan::MemoryUse::Buffers);
    vulkan::Frames frames(*context);
    // These are never submitted.
    VkCommandBuffer commands = frames.GetCommands(vulkan::Phase::Draws);
    vkCmdFillBuffer(commands, *buffer, 0, 16, 1);
    EXPECT_EQ(messages, "");
    vkCmdFillBuffer(commands, *buffer, 0, 16, 2);
    EXPECT_NE(messages.find("SYNC-HAZARD-WRITE"), std::string::npos) << messages;
}

TEST(Validation, SeesAMissingBarrierBetweenThePhasesOfAFrameAndBetweenFrames) {
    for (const bool sameFrame : {true, false}) {
        std::string messages;
        const auto context = std::make_shared<vulkan::Context>(
            GraphicsDeviceOptions{.OnValidationMessage = [&messages](std::string_view text) { messages += text; }});
        const auto buffer = context->Make<vulkan::Buffer>(std::size_t{16}, vulkan::MemoryUse::Buffers);
        vulkan::Frames frames(*context);
        vkCmdFillBuffer(frames.GetCommands(vulkan::Phase::Uploads), *buffer, 0, 16, 1);
        if (!sameFrame) frames.Submit();
        vkCmdFillBuffer(frames.GetCommands(vulkan::Phase::Draws), *buffer, 0, 16, 2);
        EXPECT_EQ(messages, "");
        frames.Submit();
        EXPECT_NE(messages.find("SYNC-HAZARD-WRITE"), std::string::npos) << sameFrame << messages;
    }
}

constexpr std::uint64_t BlockSize = 1024;

/// The lowest aligned offset at which `size` bytes touch nothing in `taken`, which maps offsets to sizes.
std::optional<std::uint64_t> FindRoom(const std::map<std::uint64_t, std::uint64_t>& taken, std::uint64_t size,
                                      std::uint64_t alignment) {
    for (std::uint64_t offset = 0; offset + size <= BlockSize; offset += alignment) {
        const auto overlaps = [&](const auto& range) {
            return range.first < offset + size && offset < range.first + range.second;
        };
        if (std::none_of(taken.begin(), taken.end(), overlaps)) return offset;
    }
    return std::nullopt;
}

TEST(RangeAllocator, GivesTheFirstRoomThatFitsAndJoinsWhatIsFreed) {
    EXPECT_TRUE(rc::check([] {
        const auto pick = [](std::uint64_t limit) {
            return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::uint64_t>(0, limit));
        };
        backend::RangeAllocator allocator(BlockSize);
        std::map<std::uint64_t, std::uint64_t> taken;
        for (int step = 0; step < 40; ++step) {
            if (!taken.empty() && pick(3) == 0) {
                const auto range = std::next(taken.begin(), static_cast<int>(pick(taken.size())));
                allocator.Free(range->first, range->second);
                taken.erase(range);
            } else {
                const std::uint64_t size = 1 + pick(200);
                const std::uint64_t alignment = std::uint64_t{1} << pick(8);
                const auto offset = allocator.Allocate(size, alignment);
                RC_ASSERT((offset == FindRoom(taken, size, alignment)));
                if (offset) taken[*offset] = size;
            }
            RC_ASSERT(allocator.IsUnused() == taken.empty());
        }
        for (const auto& range : taken) allocator.Free(range.first, range.second);
        RC_ASSERT(allocator.Allocate(BlockSize, 1).has_value());
    }));
}

TEST(FrameAllocator, ReusesItsChunksButNotOneTooLargeToBind) {
    backend::FrameAllocator allocator;
    int chunks = 0;
    std::array<std::byte, 512> memory{};
    const auto makeChunk = [&](std::size_t size) {
        ++chunks;
        return backend::FrameAllocator::Chunk{nullptr, memory.data(), size};
    };
    allocator.Allocate(backend::MaxStorageBytes + 1, makeChunk);
    for (int frame = 0; frame < 3; ++frame) {
        allocator.Reset();
        EXPECT_EQ(allocator.Allocate(0, makeChunk).Offset, 0U);
        EXPECT_EQ(allocator.Allocate(10, makeChunk).Offset, 256U);
    }
    EXPECT_EQ(chunks, 2);
}

TEST(VertexDeclaration, FindsItsStrideAndRefusesBadLayouts) {
    const VertexElement position{0, VertexElementFormat::Vector3};
    const auto withColorAt = [&](int offset) {
        return VertexDeclaration{position, {offset, VertexElementFormat::Color, VertexElementUsage::Color}};
    };
    EXPECT_EQ(withColorAt(16).GetVertexStride(), 20);
    EXPECT_TRUE(withColorAt(12) == withColorAt(12));
    EXPECT_FALSE(withColorAt(12) == withColorAt(16));
    EXPECT_EQ(withColorAt(12).Find(VertexElementUsage::Normal), nullptr);
    for (const int offset : {8, 14, -4, INT_MAX - 3}) EXPECT_THROW(withColorAt(offset), ArgumentException) << offset;
    EXPECT_THROW(VertexDeclaration(8, {position}), ArgumentException);
    EXPECT_THROW(VertexDeclaration({position, {12, VertexElementFormat::Vector3}}), ArgumentException);
    EXPECT_THROW(VertexDeclaration(std::span<const VertexElement>()), ArgumentException);
}

TEST(DrawChecks, ADrawThatLacksSomethingNeverReachesTheBackEnd) {
    GraphicsDevice device = MakeRecordingDevice();
    const VertexBuffer vertices(device, MakeQuad(Color::Red));
    const auto draw = [&] { device.DrawPrimitives(Triangles, 0, 1); };
    EXPECT_TRUE(Says<InvalidOperationException>("vertex buffer", draw));
    device.SetVertexBuffer(vertices);
    EXPECT_TRUE(Says<InvalidOperationException>("Apply a pass", draw));
    Apply(device);
    EXPECT_TRUE(Says<InvalidOperationException>("index buffer",
                                                [&] { device.DrawIndexedPrimitives(Triangles, 0, 0, 3, 0, 1); }));
    device.SetVertexBuffers(std::array{VertexBufferBinding{vertices, 0, 1}});
    EXPECT_TRUE(Says<InvalidOperationException>("instance frequency", draw));
    device.SetVertexBuffer(VertexBuffer(device, {{0, VertexElementFormat::Color, VertexElementUsage::Color}}, 3));
    EXPECT_TRUE(Says<InvalidOperationException>("Canvas needs Position0", draw));
    device.SetVertexBuffer(vertices);
    device.SetTexture(0, TextureCube(device, 1));
    EXPECT_TRUE(Says<InvalidOperationException>("another kind of texture", draw));
    const RenderTarget2D target(device, 1, 1);
    device.SetTexture(0, target);
    device.SetRenderTarget(target);
    EXPECT_TRUE(Says<InvalidOperationException>("also the render target", draw));
    EXPECT_TRUE(GetDraws(device).empty());
    device.SetRenderTarget(nullptr);
    draw();
    EXPECT_EQ(GetDraws(device).size(), 1U);
}

TEST(DrawChecks, ADrawThatOverrunsNeverReachesTheBackEnd) {
    using OutOfRange = ArgumentOutOfRangeException;
    GraphicsDevice device = MakeRecordingDevice();
    const Quad quad = MakeQuad(Color::Red);
    const std::array<std::uint16_t, 6> indices = {0, 1, 2, 2, 1, 3};
    const VertexBuffer vertices(device, quad);
    device.SetVertexBuffers(std::array{VertexBufferBinding{vertices}, VertexBufferBinding{vertices, 1, 2}});
    device.SetIndices(IndexBuffer(device, indices));
    Apply(device);
    for (const Point run : {Point(2, 1), {-1, 1}, {0, 2}, {0, 0}, {0, -1}, {0, INT_MAX}, {INT_MAX, 1}}) {
        EXPECT_THROW(device.DrawPrimitives(Triangles, run.X, run.Y), OutOfRange) << run;
        EXPECT_THROW(device.DrawUserPrimitives(Triangles, quad, run.X, run.Y), OutOfRange) << run;
    }
    // Base vertex, smallest index, vertices, first index, primitives and instances.
    const std::vector<std::array<int, 6>> overruns = {{1, 0, 4, 0, 2, 1},
                                                      {-1, 0, 4, 0, 2, 1},
                                                      {0, 1, 4, 0, 2, 1},
                                                      {1, -1, 4, 0, 2, 1},
                                                      {0, 0, 5, 0, 2, 1},
                                                      {0, 0, 0, 0, 2, 1},
                                                      {0, 0, 4, 1, 2, 1},
                                                      {0, 0, 4, -1, 2, 1},
                                                      {0, 0, 4, 0, 3, 1},
                                                      {0, 0, 4, 0, 2, 0},
                                                      {0, 0, 4, 0, 2, 7},
                                                      {INT_MAX, INT_MAX, 4, 0, 2, 1},
                                                      {0, 0, 4, INT_MAX, INT_MAX, 1}};
    for (const auto& a : overruns) {
        EXPECT_THROW(device.DrawInstancedPrimitives(Triangles, a[0], a[1], a[2], a[3], a[4], a[5]), OutOfRange)
            << &a - overruns.data();
    }
    EXPECT_THROW(device.DrawUserIndexedPrimitives(Triangles, quad, 1, 4, indices, 0, 2), OutOfRange);
    EXPECT_THROW(device.DrawUserIndexedPrimitives(Triangles, quad, 0, 4, indices, 1, 2), OutOfRange);
    EXPECT_TRUE(Says<OutOfRange>("Index 5 is 3",
                                 [&] { device.DrawUserIndexedPrimitives(Triangles, quad, 0, 3, indices, 0, 2); }));
    EXPECT_THROW(device.SetVertexBuffer(vertices, 4), OutOfRange);
    EXPECT_TRUE(GetDraws(device).empty());
    device.DrawInstancedPrimitives(Triangles, 0, 0, 4, 0, 2, 6);
    EXPECT_EQ(GetDraws(device).size(), 1U);
}

TEST(DeviceChecks, RefuseForeignResourcesAndBadStatesAndChangeNothing) {
    GraphicsDevice device = MakeRecordingDevice();
    const GraphicsDevice other = MakeRecordingDevice();
    EXPECT_THROW(device.SetVertexBuffer(VertexBuffer(other, MakeQuad(Color::Red))), ArgumentException);
    EXPECT_THROW(device.SetIndices(IndexBuffer(other, IndexElementSize::SixteenBits, 3)), ArgumentException);
    EXPECT_THROW(device.SetTexture(0, Texture2D(other, 1, 1)), ArgumentException);
    EXPECT_THROW(device.SetRenderTarget(RenderTarget2D(other, 1, 1)), ArgumentException);
    EXPECT_THROW(device.SetTexture(16, {}), ArgumentOutOfRangeException);
    EXPECT_THROW(device.SetViewport({1, 0, 64, 64}), ArgumentException);
    EXPECT_THROW(device.SetViewport({0, 0, 0, 64}), ArgumentException);
    EXPECT_THROW(device.SetViewport({0, 0, 8, 8, 0, 2}), ArgumentException);
    EXPECT_THROW(device.SetScissorRectangle({1, 1, INT_MAX, 1}), ArgumentException);
    EXPECT_THROW(device.SetBlendState({.ColorSourceBlend = static_cast<Blend>(99)}), ArgumentException);
    EXPECT_THROW(device.SetDepthStencilState({.StencilPass = static_cast<StencilOperation>(8)}), ArgumentException);
    EXPECT_THROW(device.SetRasterizerState({.FillMode = static_cast<FillMode>(2)}), ArgumentException);
    EXPECT_THROW(device.SetSamplerState(0, {.MaxMipLevel = -1}), ArgumentException);
    EXPECT_THROW(device.Clear(ClearOptions::DepthBuffer, Color::Red, 2, 0), ArgumentOutOfRangeException);
    EXPECT_THROW(device.ResizeBackBuffer(0, 1), ArgumentOutOfRangeException);
    EXPECT_THROW(GraphicsDevice({.Width = 0}), ArgumentOutOfRangeException);
    EXPECT_TRUE(device.GetViewport() == Viewport({0, 0, 64, 64}));
    EXPECT_TRUE(device.GetBlendState() == BlendState::Opaque);
    EXPECT_TRUE(device.GetRenderTargets().empty());
}

TEST(RecordingBackend, KeepsTheCommandsOfOneFrame) {
    GraphicsDevice device = MakeRecordingDevice();
    device.Present();
    device.Clear(Color::Teal);
    device.SetVertexBuffer(VertexBuffer(device, Vertex::GetVertexDeclaration(), 10));
    device.SetIndices(IndexBuffer(device, IndexElementSize::ThirtyTwoBits, 10));
    device.SetBlendState(BlendState::Additive);
    device.SetDepthStencilState(DepthStencilState::DepthRead);
    device.SetRasterizerState(RasterizerState::CullNone);
    device.SetViewport({1, 2, 3, 4});
    Apply(device);
    device.DrawInstancedPrimitives(PrimitiveType::LineStrip, 2, 0, 8, 3, 4, 7);

    const std::vector<RecordedCommand> commands = device.GetRecordedCommands();
    ASSERT_EQ(commands.size(), 2U);
    EXPECT_EQ(commands[0].Kind, CommandKind::Clear);
    EXPECT_EQ(commands[0].ClearColor, Color::Teal);
    const RecordedCommand& draw = commands[1];
    EXPECT_TRUE(draw.Kind == CommandKind::Draw && draw.Indexed && draw.PrimitiveType == PrimitiveType::LineStrip);
    EXPECT_EQ(draw.FirstElement, 3U);
    EXPECT_EQ(draw.ElementCount, 5U);
    EXPECT_EQ(draw.BaseVertex, 2);
    EXPECT_EQ(draw.InstanceCount, 7U);
    EXPECT_TRUE(draw.BlendState == BlendState::Additive);
    EXPECT_TRUE(draw.DepthStencilState == DepthStencilState::DepthRead);
    EXPECT_TRUE(draw.RasterizerState == RasterizerState::CullNone);
    EXPECT_TRUE(draw.Viewport == Viewport({1, 2, 3, 4}));
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Transparent), 0);
    device.Present();
    EXPECT_TRUE(device.GetRecordedCommands().empty());
}

TEST(Viewport, ProjectsToPixelsAndBack) {
    const Viewport viewport{10, 20, 200, 100, 0.25F, 0.75F};
    EXPECT_EQ(viewport.GetAspectRatio(), 2);
    EXPECT_EQ(Viewport().GetAspectRatio(), 0);
    // Two in front of the eye, where the view is 8 by 4, and depth is 3/4.
    const Matrix projection = Matrix::CreatePerspective(4, 2, 1, 3);
    const Matrix view = Matrix::CreateTranslation(0, 0, -2);
    const Matrix world = Matrix::CreateScale(2);
    const Vector3 point(1, 0.5F, 0);
    const Vector3 pixel(160, 45, 0.625F);
    EXPECT_LT(Vector3::Distance(viewport.Project(point, projection, view, world), pixel), 1e-4F);
    EXPECT_LT(Vector3::Distance(viewport.Unproject(pixel, projection, view, world), point), 1e-4F);
}

}  // namespace
}  // namespace maquette::test
