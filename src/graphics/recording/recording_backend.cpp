#include "graphics/recording/recording_backend.hpp"

#include <cstring>

#include "graphics/texel_layout.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::backend {
namespace {

constexpr int LargestImageSide = 16384;

struct HeapBuffer final : Buffer {
    explicit HeapBuffer(std::size_t size) : Contents(size) {}
    std::vector<std::byte> Contents;
};

/// Each face's levels take memory when they are first touched.
class HeapImage final : public Image {
public:
    explicit HeapImage(const ImageDescription& description)
        : Image(description), levels_(static_cast<std::size_t>(description.GetFaceCount() * description.Levels)) {}

    /// Calls `visit(row, offsetInRegion, size)` for each row of blocks in the region.
    template <class Visit>
    void ForEachRow(const ImageRegion& region, const Visit& visit) {
        const SurfaceFormat format = Description.Format;
        const TextureBox whole = GetLevelBox(Description, region.Level);
        std::vector<std::byte>& level =
            levels_[static_cast<std::size_t>(region.Face) * GetLevelCount() + static_cast<std::size_t>(region.Level)];
        level.resize(GetByteSize(format, whole));

        const TextureBox& box = region.Box;
        const std::size_t pitch = CountBlocks(format, whole.Right) * GetBlockBytes(format);
        const std::size_t left = CountBlocks(format, box.Left) * GetBlockBytes(format);
        const std::size_t size = CountBlocks(format, box.Right - box.Left) * GetBlockBytes(format);
        std::size_t offset = 0;
        for (int slice = box.Front; slice < box.Back; ++slice) {
            const std::size_t firstRow = static_cast<std::size_t>(slice) * CountBlocks(format, whole.Bottom);
            for (std::size_t row = CountBlocks(format, box.Top); row < CountBlocks(format, box.Bottom); ++row) {
                visit(&level[(firstRow + row) * pitch + left], offset, size);
                offset += size;
            }
        }
    }

private:
    std::size_t GetLevelCount() const { return static_cast<std::size_t>(Description.Levels); }

    std::vector<std::vector<std::byte>> levels_;
};

}  // namespace

int RecordingBackend::GetSampleCount(SurfaceFormat /*format*/, DepthFormat /*depthFormat*/, int preferred) const {
    return preferred >= 4 ? 4 : 1;
}

bool RecordingBackend::CanSample(TextureKind kind, SurfaceFormat format) const {
    return kind != TextureKind::Volume || !IsCompressed(format);  // Like some GPUs.
}

std::shared_ptr<Buffer> RecordingBackend::CreateBuffer(std::size_t size) { return std::make_shared<HeapBuffer>(size); }

void RecordingBackend::WriteBuffer(const std::shared_ptr<Buffer>& buffer, std::size_t offset,
                                   std::span<const std::byte> bytes, WriteOrder /*order*/, Spacing spacing) {
    std::vector<std::byte>& contents = static_cast<HeapBuffer&>(*buffer).Contents;
    const std::size_t piece = spacing.PieceSize != 0 ? spacing.PieceSize : bytes.size();
    for (std::size_t done = 0; done < bytes.size(); done += piece, offset += spacing.Stride) {
        std::memcpy(&contents[offset], &bytes[done], piece);
    }
}

std::shared_ptr<Image> RecordingBackend::CreateImage(const ImageDescription& description) {
    if (std::max({description.Width, description.Height, description.Depth}) > LargestImageSide) {
        throw GraphicsException("The recording device's images are at most 16384 texels a side.");
    }
    return std::make_shared<HeapImage>(description);
}

void RecordingBackend::WriteImage(const std::shared_ptr<Image>& image, const ImageRegion& region,
                                  std::span<const std::byte> bytes) {
    static_cast<HeapImage&>(*image).ForEachRow(
        region, [&](std::byte* row, std::size_t offset, std::size_t size) { std::memcpy(row, &bytes[offset], size); });
}

std::shared_ptr<Program> RecordingBackend::CreateProgram(const ProgramDescription& description) {
    return std::make_shared<Program>(description);
}

FrameSlice RecordingBackend::AllocateFrameData(std::size_t size) {
    return frameData_.Allocate(size, [](std::size_t chunkSize) {
        auto buffer = std::make_shared<HeapBuffer>(chunkSize);
        return FrameAllocator::Chunk{buffer, buffer->Contents.data(), chunkSize};
    });
}

void RecordingBackend::SetTargets(const TargetSet& /*targets*/) {
    commands_.push_back({.Kind = CommandKind::SetTargets});
}

void RecordingBackend::Clear(const ClearValues& values) {
    commands_.push_back({.Kind = CommandKind::Clear, .ClearColor = Color(values.Color.value_or(Vector4()))});
}

void RecordingBackend::Draw(const DrawGeometry& geometry, const DrawShading& /*shading*/, const DrawStates& states) {
    commands_.push_back({.Kind = CommandKind::Draw,
                         .PrimitiveType = geometry.Type,
                         .Indexed = geometry.Indices.Source != nullptr,
                         .FirstElement = geometry.FirstElement,
                         .ElementCount = geometry.ElementCount,
                         .BaseVertex = geometry.BaseVertex,
                         .InstanceCount = geometry.InstanceCount,
                         .FrontFace = states.FrontFace,
                         .BlendState = states.Blend,
                         .DepthStencilState = states.DepthStencil,
                         .RasterizerState = states.Rasterizer,
                         .Viewport = states.Viewport});
}

FrameSlice RecordingBackend::Pose(const PoseJob& job) {
    commands_.push_back(
        {.Kind = CommandKind::Pose, .ElementCount = job.VertexCount, .BaseVertex = static_cast<int>(job.FirstVertex)});
    return {job.Vertices.Source};  // Nothing will read it.
}

void RecordingBackend::ReadBuffer(Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) {
    std::memcpy(bytes.data(), &static_cast<HeapBuffer&>(buffer).Contents[offset], bytes.size());
}

void RecordingBackend::ReadImage(Image& image, const ImageRegion& region, std::span<std::byte> bytes) {
    static_cast<HeapImage&>(image).ForEachRow(
        region, [&](std::byte* row, std::size_t offset, std::size_t size) { std::memcpy(&bytes[offset], row, size); });
}

void RecordingBackend::Present(Image& /*picture*/) {
    commands_.clear();
    frameData_.Reset();
    ++frameNumber_;
}

}  // namespace maquette::backend
