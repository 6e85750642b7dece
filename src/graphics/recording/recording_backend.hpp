#pragma once

#include <vector>

#include "graphics/backend.hpp"
#include "graphics/frame_allocator.hpp"
#include "maquette/graphics/recorded_command.hpp"

namespace maquette::backend {

/// Keeps the commands of a frame, and the data written to resources, and draws nothing.
class RecordingBackend final : public Backend {
public:
    const std::vector<RecordedCommand>& GetCommands() const { return commands_; }

    std::string GetAdapterName() const override { return "recording"; }
    int GetSampleCount(SurfaceFormat format, DepthFormat depthFormat, int preferred) const override;
    bool CanSample(TextureKind kind, SurfaceFormat format) const override;
    bool CanFetch(VertexElementFormat /*format*/) const override { return true; }
    std::size_t GetStorageLimit() const override { return MaxStorageBytes; }

    std::shared_ptr<Buffer> CreateBuffer(std::size_t size) override;
    void ZeroBuffer(const std::shared_ptr<Buffer>& /*buffer*/) override {}
    void WriteBuffer(const std::shared_ptr<Buffer>& buffer, std::size_t offset, std::span<const std::byte> bytes,
                     WriteOrder order, Spacing spacing) override;
    std::shared_ptr<Image> CreateImage(const ImageDescription& description) override;
    void ZeroImage(const std::shared_ptr<Image>& /*image*/) override {}
    void WriteImage(const std::shared_ptr<Image>& image, const ImageRegion& region,
                    std::span<const std::byte> bytes) override;
    void GenerateMipMaps(const std::shared_ptr<Image>& /*image*/) override {}
    std::shared_ptr<Program> CreateProgram(const ProgramDescription& description) override;

    FrameSlice AllocateFrameData(std::size_t size) override;
    std::uint64_t GetFrameNumber() const override { return frameNumber_; }
    void SetTargets(const TargetSet& targets) override;
    void Clear(const ClearValues& values) override;
    void Draw(const DrawGeometry& geometry, const DrawShading& shading, const DrawStates& states) override;
    FrameSlice Pose(const PoseJob& job) override;
    void Resolve(Image& /*samples*/, Image& /*destination*/, int /*face*/) override {}
    void ReadBuffer(Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) override;
    void ReadImage(Image& image, const ImageRegion& region, std::span<std::byte> bytes) override;
    void Present(Image& picture) override;

    std::optional<Point> GetWindowSize() const override { return std::nullopt; }
    bool HasWindow() const override { return false; }
    void SetVSync(bool /*enabled*/) override {}
    void ReleaseWindow() noexcept override {}

private:
    std::vector<RecordedCommand> commands_;
    FrameAllocator frameData_;
    std::uint64_t frameNumber_ = 1;
};

}  // namespace maquette::backend
