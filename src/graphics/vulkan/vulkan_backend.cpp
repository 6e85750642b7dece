#include <cstring>

#include "graphics/backend.hpp"
#include "graphics/vulkan/barriers.hpp"
#include "graphics/vulkan/conversions.hpp"
#include "graphics/vulkan/draw_recorder.hpp"
#include "graphics/vulkan/poser.hpp"
#include "graphics/vulkan/resolver.hpp"
#include "graphics/vulkan/swapchain.hpp"
#include "graphics/vulkan/upload_queue.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

std::shared_ptr<Buffer> Native(const std::shared_ptr<backend::Buffer>& buffer) {
    return std::static_pointer_cast<Buffer>(buffer);
}

std::shared_ptr<Image> Native(const std::shared_ptr<backend::Image>& image) {
    return std::static_pointer_cast<Image>(image);
}

class VulkanBackend final : public backend::Backend {
public:
    explicit VulkanBackend(const GraphicsDeviceOptions& options)
        : context_(std::make_shared<Context>(options)),
          uploads_(*context_),
          frames_(*context_),
          pass_(frames_),
          zeros_(CreateZeros()),
          recorder_(*context_, frames_, pass_, zeros_),
          poser_(*context_, frames_, pass_, *zeros_),
          resolver_(*context_, frames_) {
        if (options.Surface) swapchain_.emplace(*context_, options.Surface, options.VSync);
    }

    std::string GetAdapterName() const override { return context_->Device.Properties.deviceName; }

    int GetSampleCount(SurfaceFormat format, DepthFormat depthFormat, int preferred) const override {
        const Device& device = context_->Device;
        VkSampleCountFlags counts = GetSampleCounts(device, {.Use = backend::ImageUse::ColorSamples, .Format = format});
        if (depthFormat != DepthFormat::None) {
            counts &= GetSampleCounts(device, {.Use = backend::ImageUse::Depth, .DepthStencilFormat = depthFormat});
        }
        int samples = VK_SAMPLE_COUNT_64_BIT;
        while (samples > 1 && (samples > preferred || (counts & static_cast<unsigned>(samples)) == 0)) samples /= 2;
        return samples;
    }

    bool CanSample(backend::TextureKind kind, SurfaceFormat format) const override {
        return IsImageSupported(context_->Device, {.Kind = kind, .Format = format});
    }

    bool CanFetch(VertexElementFormat format) const override { return context_->Device.CanFetch(ToVulkan(format)); }

    std::size_t GetStorageLimit() const override { return context_->Device.Properties.limits.maxStorageBufferRange; }

    bool IsSoftware() const override { return context_->Device.IsSoftware(); }

    bool CanDrawWireFrames() const override { return context_->Device.Features.fillModeNonSolid == VK_TRUE; }

    std::shared_ptr<backend::Buffer> CreateBuffer(std::size_t size) override {
        return context_->Make<Buffer>(size, MemoryUse::Buffers);
    }

    void ZeroBuffer(const std::shared_ptr<backend::Buffer>& buffer) override { uploads_.ZeroBuffer(Native(buffer)); }

    void WriteBuffer(const std::shared_ptr<backend::Buffer>& buffer, std::size_t offset,
                     std::span<const std::byte> bytes, backend::WriteOrder order, backend::Spacing spacing) override {
        uploads_.WriteBuffer(Native(buffer), offset, bytes, order, spacing);
    }

    std::shared_ptr<backend::Image> CreateImage(const backend::ImageDescription& description) override {
        return context_->Make<Image>(description);
    }

    void ZeroImage(const std::shared_ptr<backend::Image>& image) override { uploads_.ZeroImage(Native(image)); }

    void WriteImage(const std::shared_ptr<backend::Image>& image, const backend::ImageRegion& region,
                    std::span<const std::byte> bytes) override {
        uploads_.WriteImage(Native(image), region, bytes);
    }

    void GenerateMipMaps(const std::shared_ptr<backend::Image>& image) override {
        if (!Native(image)->Supports(VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT)) {
            throw GraphicsException("This GPU cannot generate mip maps in that format: set each level's data.");
        }
        uploads_.GenerateMipMaps(Native(image));
    }

    std::shared_ptr<backend::Program> CreateProgram(const backend::ProgramDescription& description) override {
        return context_->Make<Program>(description);
    }

    backend::FrameSlice AllocateFrameData(std::size_t size) override { return frames_.AllocateData(size); }
    std::uint64_t GetFrameNumber() const override { return frames_.GetNumber(); }

    void SetTargets(const backend::TargetSet& targets) override {
        RecordUploads();
        pass_.SetTargets(targets);
    }

    void Clear(const backend::ClearValues& values) override {
        RecordUploads();
        pass_.Clear(values);
    }

    void Draw(const backend::DrawGeometry& geometry, const backend::DrawShading& shading,
              const backend::DrawStates& states) override {
        RecordUploads();
        recorder_.Draw(geometry, shading, states);
    }

    backend::FrameSlice Pose(const backend::PoseJob& job) override {
        RecordUploads();
        if (poser_.IsLate(job)) recorder_.ForgetPushed();
        return poser_.Pose(job);
    }

    void Resolve(backend::Image& samples, backend::Image& destination, int face) override {
        VkCommandBuffer commands = BeginCopy();
        const Image& to = Prepare(commands, destination, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        if (IsResolvedByShader(context_->Device, samples.Description)) {
            resolver_.Record(Prepare(commands, samples, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL), to, face);
            recorder_.ForgetPushed();
            return;
        }
        const Image& from = Prepare(commands, samples, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        const VkImageResolve region{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, static_cast<unsigned>(face), 1},
                                    .extent = {static_cast<unsigned>(from.Description.Width),
                                               static_cast<unsigned>(from.Description.Height), 1}};
        vkCmdResolveImage(commands, from, from.GetLayout(), to, to.GetLayout(), 1, &region);
    }

    void ReadBuffer(backend::Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) override {
        ReadBack(bytes, [&](VkCommandBuffer commands, VkBuffer destination) {
            auto& source = static_cast<Buffer&>(buffer);
            source.MarkDrawn(frames_.GetNumber());
            const VkBufferCopy region{offset, 0, bytes.size()};
            vkCmdCopyBuffer(commands, source, destination, 1, &region);
        });
    }

    void ReadImage(backend::Image& image, const backend::ImageRegion& region, std::span<std::byte> bytes) override {
        ReadBack(bytes, [&](VkCommandBuffer commands, VkBuffer destination) {
            const Image& source = Prepare(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
            const VkBufferImageCopy copy = Image::DescribeCopy(region, 0);
            vkCmdCopyImageToBuffer(commands, source, source.GetLayout(), destination, 1, &copy);
        });
    }

    void Present(backend::Image& picture) override {
        BeginCopy();
        poser_.Trim();
        if (swapchain_) {
            swapchain_->Present(frames_, static_cast<Image&>(picture));
        } else {
            frames_.Submit();
        }
        if (context_->Memory.TakeShortage()) ReleaseMemory();
    }

    std::optional<Point> GetWindowSize() const override {
        return swapchain_ ? swapchain_->GetWindowSize() : std::nullopt;
    }

    bool HasWindow() const override { return swapchain_.has_value(); }

    void SetVSync(bool enabled) override {
        if (swapchain_) swapchain_->SetVSync(enabled);
    }

    void ReleaseWindow() noexcept override { swapchain_.reset(); }

private:
    std::shared_ptr<Buffer> CreateZeros() {
        auto zeros = context_->Make<Buffer>(sizeof(Vector4), MemoryUse::Buffers);
        uploads_.ZeroBuffer(zeros);
        return zeros;
    }

    /// Between frames: frees what the program has released, and all that is kept only for speed.
    void ReleaseMemory() {
        frames_.ReleaseMemory();
        uploads_.ReleaseMemory();
        poser_.ReleaseMemory();
        context_->Memory.ReleaseEmptyBlocks();
    }

    void RecordUploads() { uploads_.Record(frames_, pass_); }

    /// The frame's draw commands, after all that was asked for so far, and outside the pass.
    VkCommandBuffer BeginCopy() {
        RecordUploads();
        return pass_.Leave();
    }

    const Image& Prepare(VkCommandBuffer commands, backend::Image& image, VkImageLayout layout) {
        auto& native = static_cast<Image&>(image);
        native.MarkDrawn(frames_.GetNumber());
        native.Transition(commands, layout);
        return native;
    }

    template <class RecordCopy>
    void ReadBack(std::span<std::byte> bytes, const RecordCopy& recordCopy) {
        const auto destination = context_->Make<Buffer>(bytes.size(), MemoryUse::ReadBack);
        VkCommandBuffer commands = BeginCopy();
        destination->MarkDrawn(frames_.GetNumber());
        recordCopy(commands, *destination);
        RecordBarrier(commands, Copies, HostReads);
        frames_.Submit();
        frames_.WaitForSubmitted();
        std::memcpy(bytes.data(), destination->GetData(), bytes.size());
    }

    std::shared_ptr<Context> context_;
    UploadQueue uploads_;
    Frames frames_;
    RenderPass pass_;
    std::shared_ptr<Buffer> zeros_;
    DrawRecorder recorder_;
    Poser poser_;
    Resolver resolver_;
    std::optional<Swapchain> swapchain_;
};

}  // namespace
}  // namespace maquette::vulkan

std::shared_ptr<maquette::backend::Backend> maquette::backend::CreateVulkanBackend(
    const GraphicsDeviceOptions& options) {
    return std::make_shared<vulkan::VulkanBackend>(options);
}
