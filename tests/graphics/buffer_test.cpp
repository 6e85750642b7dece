// Buffers and draws, and how resources behave across frames, threads and lifetimes.

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <thread>

#include "graphics/canvas.hpp"

namespace maquette::test {
namespace {

using Colors = std::vector<Color>;

constexpr PrimitiveType Strip = PrimitiveType::TriangleStrip;

Color Numbered(int number) { return {number % 256, number / 256 % 256, 200}; }

Colors CountUpTo(int count) {
    Colors colors;
    colors.reserve(static_cast<std::size_t>(count));
    for (int number = 0; number < count; ++number) colors.push_back(Numbered(number));
    return colors;
}

Texture2D MakeTexel(const GraphicsDevice& device, Color color) { return {device, Image{1, 1, {color}}}; }

void DrawBuffer(GraphicsDevice& device, const VertexBuffer& buffer, int firstVertex = 0) {
    device.SetVertexBuffer(buffer);
    device.DrawPrimitives(Strip, firstVertex, 2);
}

void CheckBufferData(const GraphicsDevice& device) {
    VertexBuffer vertices(device, Vertex::GetVertexDeclaration(), 4);
    Quad read = MakeQuad(Color::Red);
    vertices.GetData(read);
    EXPECT_EQ(read[3].Tint, Color::Transparent);

    const Quad quad = MakeQuad(Color::Red);
    vertices.SetData(quad);
    vertices.SetData(sizeof(Vertex) + offsetof(Vertex, Tint), Colors{Color::Lime, Color::Blue}, sizeof(Vertex));
    Colors tints(4);
    vertices.GetData(offsetof(Vertex, Tint), tints, sizeof(Vertex));
    EXPECT_EQ(tints, (Colors{Color::Red, Color::Lime, Color::Blue, Color::Red}));
    vertices.GetData(read);
    EXPECT_EQ(read[2].Position, quad[2].Position);

    // An odd count of 16-bit indices ends in the middle of a word.
    using Shorts = std::vector<std::uint16_t>;
    IndexBuffer narrow(device, IndexElementSize::SixteenBits, 3);
    narrow.SetData(2, Shorts{7, 65535});
    Shorts shorts(3, 1);
    narrow.GetData(shorts);
    EXPECT_EQ(shorts, (Shorts{0, 7, 65535}));

    // Larger than a staging chunk.
    std::vector<int> many(700'000);
    std::iota(many.begin(), many.end(), 0);
    const IndexBuffer wide(device, many);
    EXPECT_EQ(wide.GetIndexElementSize(), IndexElementSize::ThirtyTwoBits);
    EXPECT_EQ(wide.GetIndexCount(), 700'000);
    std::vector<int> copy(many.size());
    wide.GetData(copy);
    EXPECT_TRUE(copy == many);

    EXPECT_THROW(narrow.SetData(2, shorts), ArgumentOutOfRangeException);
    EXPECT_THROW(narrow.GetData(-2, shorts), ArgumentOutOfRangeException);
    EXPECT_THROW(vertices.SetData(0, tints, 2), ArgumentOutOfRangeException);
    EXPECT_THROW(vertices.GetData(0, tints, 40), ArgumentOutOfRangeException);
    EXPECT_THROW(IndexBuffer(device, IndexElementSize::SixteenBits, 0), ArgumentOutOfRangeException);
    EXPECT_THROW(VertexBuffer().GetVertexCount(), InvalidOperationException);
}

TEST(Buffers, GiveBackWhatWasWrittenOnBothBackEnds) {
    CheckBufferData(MakeCanvas());
    CheckBufferData(MakeRecordingDevice());
}

TEST(Buffers, EachDrawSeesTheWritesBeforeItAndNoneAfter) {
    GraphicsDevice device = MakeCanvas(8, 1);
    Apply(device);
    using enum SetDataOptions;
    for (const auto& options : {std::array{None, None}, {Discard, Discard}, {None, Discard}}) {
        device.Clear(Color::Black);
        VertexBuffer buffer(device, Vertex::GetVertexDeclaration(), 4);
        for (int column = 0; column < 8; ++column) {
            const SetDataOptions option = options[static_cast<std::size_t>(column % 2)];
            buffer.SetData(MakeQuad(Color::Red), option);
            buffer.SetData(MakeColumn(column, 8, Numbered(column)), option);
            DrawBuffer(device, buffer);
        }
        buffer.SetData(MakeQuad(Color::Red));
        EXPECT_EQ(ReadRow(device), CountUpTo(8));
    }

    // Appending, where one write that has to wait is followed by one to the same bytes that need not.
    device.Clear(Color::Black);
    VertexBuffer ring(device, Vertex::GetVertexDeclaration(), 32);
    for (int column = 0; column < 8; ++column) {
        const int offset = column * static_cast<int>(sizeof(Quad));
        if (column == 5) ring.SetData(offset, MakeQuad(Color::Red));
        ring.SetData(offset, MakeColumn(column, 8, Numbered(column)), NoOverwrite);
        DrawBuffer(device, ring, column * 4);
    }
    EXPECT_EQ(ReadRow(device), CountUpTo(8));
}

TEST(Frames, TexturesAndIndicesRewrittenBetweenDrawsKeepTheirOrder) {
    GraphicsDevice device = MakeCanvas(8, 1);
    std::vector<Vertex> columns;
    for (int column = 0; column < 8; ++column) {
        for (const Vertex& vertex : MakeColumn(column, 8, Color::White)) columns.push_back(vertex);
    }
    Texture2D texture(device, 1, 1);
    IndexBuffer indices(device, IndexElementSize::ThirtyTwoBits, 4);
    device.SetVertexBuffer(VertexBuffer(device, columns));
    device.SetIndices(indices);
    device.SetTexture(0, texture);
    Apply(device, Source::Flat);
    for (int column = 0; column < 8; ++column) {
        texture.SetData(std::array{Numbered(column)});
        indices.SetData(std::array{column * 4, column * 4 + 1, column * 4 + 2, column * 4 + 3});
        device.DrawIndexedPrimitives(Strip, 0, 0, 32, 0, 2);
    }
    texture.SetData(std::array{Color::Red});
    EXPECT_EQ(ReadRow(device), CountUpTo(8));
}

TEST(Frames, ManyInFlightEachDrawTheirOwnData) {
    constexpr int total = 64;
    GraphicsDevice device = MakeCanvas(total, 1);
    VertexBuffer buffer(device, Vertex::GetVertexDeclaration(), 4);
    Texture2D texture(device, 1, 1);
    device.SetTexture(0, texture);
    Colors expected;
    for (int frame = 0; frame < total; ++frame) {
        // Red comes through the vertices, green through the texture and blue through the constants.
        const Quad quad = MakeColumn(frame, total, Color(frame, 255, 255));
        texture.SetData(std::array{Color(255, frame * 2, 255)});
        Apply(device, Source::Flat, Color(255, 255, frame * 3));
        if (frame % 3 == 0) {
            Draw(device, quad);
        } else {
            buffer.SetData(quad, frame % 3 == 1 ? SetDataOptions::None : SetDataOptions::Discard);
            DrawBuffer(device, buffer);
        }
        device.Present();
        expected.emplace_back(frame, frame * 2, frame * 3);
    }
    EXPECT_EQ(ReadRow(device), expected);

    // A pass outlasts the frame that its constants were first put in.
    Apply(device, Source::Vertices, Color::Teal);
    for (int frame = 0; frame < 5; ++frame) {
        Draw(device, MakeQuad(Color::White));
        device.Present();
    }
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Teal), 0);
}

TEST(Frames, OneMayUseHundredsOfTexturesAndSamplersThatAreReleasedAtOnce) {
    constexpr int total = 512;
    GraphicsDevice device = MakeCanvas(total, 1);
    Apply(device, Source::Flat);
    for (int column = 0; column < total; ++column) {
        device.SetTexture(0, MakeTexel(device, Numbered(column)));
        device.SetSamplerState(0, {.MipMapLevelOfDetailBias = static_cast<float>(column + 1) / 1024});
        DrawBuffer(device, VertexBuffer(device, MakeColumn(column, total, Color::White)));
    }
    EXPECT_EQ(ReadRow(device), CountUpTo(total));
}

TEST(Buffers, ThousandsOfSmallOnesKeepTheirContents) {
    constexpr int total = 5000;  // Some drivers allow only 4,096 allocations.
    const GraphicsDevice device = MakeCanvas();
    std::vector<IndexBuffer> buffers;
    buffers.reserve(total);
    for (int number = 0; number < total; ++number) buffers.emplace_back(device, std::array{number, number});
    std::array<int, 2> read{};
    buffers[0].GetData(read);
    for (std::size_t index = 0; index < total; index += 2) buffers[index] = IndexBuffer(device, std::vector(90, -1));
    for (int number = 1; number < total; number += 98) {
        buffers[static_cast<std::size_t>(number)].GetData(read);
        EXPECT_EQ(read, (std::array{number, number}));
    }
}

TEST(Resources, AreMadeAndReleasedOnOtherThreadsWhileDrawing) {
    constexpr int total = 256;
    constexpr int threadCount = 4;
    struct Job {
        VertexBuffer Vertices;
        Texture2D Texture;
    };
    GraphicsDevice device = MakeCanvas(total, 1);
    std::mutex mutex;
    std::vector<Job> made;
    std::vector<Job> drawn;
    std::atomic<int> drawnCount = 0;
    const auto take = [&mutex](std::vector<Job>& jobs) {
        const std::lock_guard lock(mutex);
        return std::exchange(jobs, {});
    };
    const auto work = [&](const std::stop_token& stop, int first) {
        for (int column = first; column < total; column += threadCount) {
            const Texture2D neverDrawn(device, Image{128, 128, Colors(128 * 128)});
            Job job{VertexBuffer(device, MakeColumn(column, total, Color::White)), MakeTexel(device, Numbered(column))};
            take(drawn);
            const std::lock_guard lock(mutex);
            made.push_back(std::move(job));
        }
        while (!stop.stop_requested()) {
            take(drawn);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    };
    std::vector<std::jthread> threads;
    threads.reserve(threadCount);
    for (int first = 0; first < threadCount; ++first) threads.emplace_back(work, first);
    Apply(device, Source::Flat);
    while (drawnCount < total) {
        for (Job& job : take(made)) {
            device.SetTexture(0, job.Texture);
            DrawBuffer(device, job.Vertices);
            device.SetTexture(0, {});
            device.SetVertexBuffer({});
            const std::lock_guard lock(mutex);
            drawn.push_back(std::move(job));
            ++drawnCount;
        }
        device.Present();
    }
    EXPECT_EQ(ReadRow(device), CountUpTo(total));
}

TEST(Resources, AndTheirDeviceMayBeReleasedInAnyOrderWhileInUse) {
    std::array order = {0, 1, 2};
    do {
        std::optional device = MakeCanvas();
        VertexBuffer buffer(*device, MakeQuad(Color::Lime));
        RenderTarget2D target(*device, 4, 4, true, SurfaceFormat::Color, DepthFormat::Depth16, 4);
        // One frame is in flight, and another is half recorded.
        Apply(*device);
        DrawBuffer(*device, buffer);
        device->Present();
        device->SetRenderTarget(target);
        DrawBuffer(*device, buffer);
        for (const int released : order) {
            if (released == 0) device.reset();
            if (released == 1) buffer = {};
            if (released == 2) target = {};
            if (device || released == order.front()) continue;
            // What is left last still works.
            if (target) {
                target.SetData(Colors(16, Color::Blue));
                EXPECT_EQ(ReadTexel(target), Color::Blue);
            }
            if (buffer) {
                Quad read;
                buffer.GetData(read);
                EXPECT_EQ(read[0].Tint, Color::Lime);
            }
        }
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST(Draws, IndexedAndUserDrawsHonourTheirOffsets) {
    GraphicsDevice device = MakeCanvas(8, 1);
    std::vector<Vertex> vertices;
    for (int column = 0; column < 8; ++column) {
        for (const Vertex& vertex : MakeColumn(column, 8, Numbered(column))) vertices.push_back(vertex);
    }
    const std::array<std::uint16_t, 9> narrow = {0, 0, 0, 4, 5, 6, 6, 5, 7};
    const std::array<std::uint32_t, 7> wide = {0, 4, 5, 6, 6, 5, 7};
    const VertexBuffer buffer(device, vertices);
    Apply(device);
    device.SetVertexBuffer(buffer);
    device.SetIndices(IndexBuffer(device, narrow));
    device.DrawIndexedPrimitives(Triangles, -4, 4, 4, 3, 2);
    device.DrawIndexedPrimitives(Triangles, 0, 4, 4, 3, 2);
    device.SetIndices(IndexBuffer(device, wide));
    device.DrawIndexedPrimitives(Triangles, 4, 4, 4, 1, 2);
    device.SetVertexBuffer(buffer, 4);
    device.DrawIndexedPrimitives(Triangles, 4, 4, 4, 1, 2);
    device.DrawPrimitives(Strip, 12, 2);
    device.DrawUserPrimitives(Strip, vertices, 20, 2);
    device.DrawUserIndexedPrimitives(Triangles, vertices, 20, 8, narrow, 3, 2);
    device.DrawUserIndexedPrimitives(Triangles, vertices, 24, 8, wide, 1, 2);
    std::fill(vertices.begin(), vertices.end(), Vertex{});
    EXPECT_EQ(ReadRow(device), CountUpTo(8));
}

TEST(Draws, InstancesStepTheirStreamsAtTheirFrequencies) {
    GraphicsDevice device = MakeCanvas(4, 1);
    const std::array<float, 5> shifts = {9, 0, 0.5F, 1, 1.5F};
    const std::array tints = {Color::Red, Color::Blue};
    const VertexDeclaration shift{{0, VertexElementFormat::Single, VertexElementUsage::Position, 1}};
    const VertexDeclaration tint{{0, VertexElementFormat::Color, VertexElementUsage::Color}};
    // The first stream that has an element supplies it.
    device.SetVertexBuffers(
        std::array<VertexBufferBinding, 3>{{{VertexBuffer(device, tint, std::as_bytes(std::span(tints))), 0, 2},
                                            {VertexBuffer(device, MakeColumn(0, 4, Color::White))},
                                            {VertexBuffer(device, shift, std::as_bytes(std::span(shifts))), 1, 1}}});
    device.SetIndices(IndexBuffer(device, std::array{0, 1, 2, 3}));
    Apply(device);
    device.DrawInstancedPrimitives(Strip, 0, 0, 4, 0, 2, 4);
    EXPECT_EQ(ReadRow(device), (Colors{Color::Red, Color::Red, Color::Blue, Color::Blue}));
}

TEST(Draws, LinesAndPointsCoverTheirPixels) {
    GraphicsDevice device = MakeCanvas();
    const auto at = [](float x, float y) { return Vertex{{x / 4 - 1, 1 - y / 4, 0}, Color::White}; };
    const std::array corners = {at(1.5F, 1.5F), at(6.5F, 1.5F), at(6.5F, 6.5F), at(1.5F, 6.5F)};
    const auto draw = [&](PrimitiveType type, int count) {
        device.Clear(Color::Black);
        Apply(device);
        device.DrawUserPrimitives(type, corners, 0, count);
        return Picture(device);
    };
    const Picture points = draw(PrimitiveType::PointList, 4);
    EXPECT_EQ(points.CountOtherThan(Color::Black), 4);
    EXPECT_EQ(points.At(6, 1), Color::White);
    const Picture list = draw(PrimitiveType::LineList, 2);
    EXPECT_EQ((Colors{list.At(3, 1), list.At(6, 3), list.At(3, 6)}),
              (Colors{Color::White, Color::Black, Color::White}));
    const Picture strip = draw(PrimitiveType::LineStrip, 3);
    EXPECT_EQ((Colors{strip.At(3, 1), strip.At(6, 3), strip.At(1, 3)}),
              (Colors{Color::White, Color::White, Color::Black}));
}

TEST(Draws, EachVertexElementFormatReadsAsItsValue) {
    struct Case {
        VertexElementFormat Format;
        std::array<std::uint32_t, 4> Words;
        Vector4 Expected;
    };
    const std::vector<Case> cases = {
        {VertexElementFormat::Single, {0x40000000}, {2, 0, 0, 1}},
        {VertexElementFormat::Vector2, {0x40000000, 0xBF800000}, {2, -1, 0, 1}},
        {VertexElementFormat::Vector4, {0, 0x3F800000, 0x40000000, 0x40400000}, {0, 1, 2, 3}},
        {VertexElementFormat::HalfVector2, {0xBC004000}, {2, -1, 0, 1}},
        {VertexElementFormat::HalfVector4, {0xBC004000, 0x42003800}, {2, -1, 0.5F, 3}},
        {VertexElementFormat::Byte4, {0xFF030201}, {1, 2, 3, 255}},
        {VertexElementFormat::Short2, {0xFFFE0005}, {5, -2, 0, 1}},
        {VertexElementFormat::Short4, {0xFFFE0005, 0x00080007}, {5, -2, 7, 8}},
        {VertexElementFormat::NormalizedShort2, {0x80017FFF}, {1, -1, 0, 1}},
        {VertexElementFormat::NormalizedShort4, {0x80017FFF, 0x00007FFF}, {1, -1, 1, 0}}};
    GraphicsDevice device = MakeCanvas();
    const RenderTarget2D target(device, 1, 1, false, SurfaceFormat::Vector4);
    const VertexBuffer quad(device, MakeQuad({}));
    Apply(device);
    for (const Case& each : cases) {
        const VertexDeclaration declaration(16, {{0, each.Format, VertexElementUsage::Color}});
        const VertexBuffer value(device, declaration, std::as_bytes(std::span(each.Words)));
        device.SetVertexBuffers(std::array<VertexBufferBinding, 2>{{{value, 0, 1}, {quad}}});
        device.SetRenderTarget(target);
        device.DrawPrimitives(Strip, 0, 2);
        device.SetRenderTarget(nullptr);
        std::array<Vector4, 1> read;
        target.GetData(read);
        EXPECT_LT((read[0] - each.Expected).Length(), 1e-3F) << read[0] << " is not " << each.Expected;
    }
}

}  // namespace
}  // namespace maquette::test
