#include "graphics/device_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "graphics/recording/recording_backend.hpp"

namespace maquette::detail {
namespace {

std::shared_ptr<backend::Backend> CreateBackend(const GraphicsDeviceOptions& options) {
    if (options.Width <= 0 || options.Height <= 0) {
        throw ArgumentOutOfRangeException(
            fmt::format("A back buffer cannot be {} x {} pixels.", options.Width, options.Height));
    }
    if (options.Backend == GraphicsBackend::Recording) return std::make_shared<backend::RecordingBackend>();
    return backend::CreateVulkanBackend(options);
}

const char* GetName(VertexElementUsage usage) {
    constexpr std::array names = {"Position",  "Color",        "TextureCoordinate", "Normal", "Binormal",
                                  "Tangent",   "BlendIndices", "BlendWeight",       "Depth",  "Fog",
                                  "PointSize", "Sample",       "TessellateFactor"};
    return names.at(static_cast<std::size_t>(usage));
}

std::shared_ptr<backend::Image> CreateBlackImage(backend::Backend& owner, backend::TextureKind kind) {
    auto image = owner.CreateImage({.Kind = kind});
    const std::array<Color, 1> black = {Color::Black};
    for (int face = 0; face < image->Description.GetFaceCount(); ++face) {
        owner.WriteImage(image, {.Face = face, .Box = {.Right = 1, .Bottom = 1}}, BytesOf(black));
    }
    return image;
}

}  // namespace

DeviceState::DeviceState(const GraphicsDeviceOptions& options) : DeviceState(CreateBackend(options), options) {}

DeviceState::DeviceState(std::shared_ptr<backend::Backend> owner, const GraphicsDeviceOptions& options)
    : Backend(std::move(owner)),
      Targets(Backend, Backend->GetWindowSize().value_or(Point(options.Width, options.Height)),
              options.MultiSampleCount) {
    ResetViewport();
}

std::shared_ptr<backend::Program> DeviceState::GetProgram(backend::ProgramDescription (*describe)()) {
    const std::lock_guard lock(programsMutex_);
    std::shared_ptr<backend::Program>& program = programs_[describe];
    if (!program) program = Backend->CreateProgram(describe());
    return program;
}

AppliedPass& DeviceState::BeginPass() {
    pass_.Program = nullptr;
    pass_.Options = {};
    pass_.Textures.clear();
    pass_.Constants.clear();
    pass_.Palette.clear();
    uploadedFrame_ = 0;
    return pass_;
}

void DeviceState::OverrideSampler(std::size_t deviceRegister, const SamplerState& sampler) {
    for (std::size_t slot = 0; slot < backend::MaxTextures; ++slot) {
        if (GetRegister(slot) == deviceRegister) pass_.Options.Slots[slot].Sampler = sampler;
    }
}

void DeviceState::Draw(backend::DrawGeometry geometry, std::optional<Winding> modelFront) {
    if (!pass_.Program) throw InvalidOperationException("Apply a pass of an effect before drawing.");
    CheckInputs(geometry.Streams);
    Targets.EnsureBound();

    std::array<backend::TextureSlot, backend::MaxTextures> slots;
    const std::size_t slotCount = pass_.Program->Description.Textures.size();
    for (std::size_t index = 0; index < slotCount; ++index) slots[index] = GetSlot(index);

    if (uploadedFrame_ != Backend->GetFrameNumber()) {
        constants_ = Upload(pass_.Constants);
        palette_ = {};
        uploadedFrame_ = Backend->GetFrameNumber();
    }
    if (geometry.Deform.Palettes.Source == nullptr && !pass_.Palette.empty()) {
        if (palette_.Source == nullptr) palette_ = Upload(BytesOf(pass_.Palette));
        geometry.Deform.Palettes = palette_;
    }
    Backend->Draw(geometry, {pass_.Program.get(), pass_.Options.Features, constants_, {slots.data(), slotCount}},
                  GetStates(modelFront));
}

backend::FrameSlice DeviceState::Upload(std::span<const std::byte> bytes) const {
    const backend::FrameSlice slice = Backend->AllocateFrameData(bytes.size());
    if (!bytes.empty()) std::memcpy(slice.Data, bytes.data(), bytes.size());
    return slice;
}

void DeviceState::CheckOwns(const std::shared_ptr<backend::Backend>& owner, const char* noun) const {
    if (owner != Backend) throw ArgumentException(fmt::format("The {} belongs to another GraphicsDevice.", noun));
}

void DeviceState::ResetViewport() {
    States.Scissor = Targets.GetBounds();
    States.Viewport = {0, 0, States.Scissor.Width, States.Scissor.Height};
}

void DeviceState::CheckInputs(std::span<const backend::VertexStream> streams) const {
    const std::vector<backend::ProgramInput>& inputs = pass_.Program->Description.Inputs;
    for (std::size_t location = 0; location < inputs.size(); ++location) {
        if ((pass_.Options.RequiredInputs >> location & 1) == 0) continue;
        const backend::ProgramInput& input = inputs[location];
        const auto supplies = [&input](const backend::VertexStream& stream) {
            return stream.Declaration->Find(input.Usage, input.UsageIndex) != nullptr;
        };
        if (std::none_of(streams.begin(), streams.end(), supplies)) {
            throw InvalidOperationException(fmt::format("{} needs {}{}, which the vertex declaration lacks.",
                                                        pass_.Options.EffectName, GetName(input.Usage),
                                                        input.UsageIndex));
        }
    }
}

std::size_t DeviceState::GetRegister(std::size_t slot) const {
    const std::int8_t own = pass_.Options.Slots[slot].Register;
    return own >= 0 ? std::min(static_cast<std::size_t>(own), backend::MaxTextures - 1) : slot;
}

backend::TextureSlot DeviceState::GetSlot(std::size_t index) {
    const backend::TextureKind kind = pass_.Program->Description.Textures[index];
    const AppliedPass::Slot& slot = pass_.Options.Slots[index];
    const std::size_t fallback = GetRegister(index);
    const bool hasOwn = index < pass_.Textures.size() && pass_.Textures[index];
    const TextureState* texture = Access::Share(hasOwn ? pass_.Textures[index] : Textures[fallback]).get();
    if (texture == nullptr) {
        std::shared_ptr<backend::Image>& black = blackImages_[static_cast<std::size_t>(kind)];
        if (!black) black = CreateBlackImage(*Backend, kind);
        return {black.get()};
    }
    if (texture->Image->Description.Kind != kind) {
        throw InvalidOperationException(
            fmt::format("{} reads another kind of texture from slot {}.", pass_.Options.EffectName, index));
    }
    if (texture->Target && texture->Target->IsSet) {
        throw InvalidOperationException(
            fmt::format("The texture in slot {} is also the render target: set another target first.", index));
    }
    return {texture->Image.get(), slot.Sampler.value_or(Samplers[fallback]), slot.Srgb};
}

backend::DrawStates DeviceState::GetStates(std::optional<Winding> modelFront) const {
    const AppliedPass::Settings& options = pass_.Options;
    backend::DrawStates states = States;
    if (options.Blend) states.Blend = *options.Blend;
    if (options.DepthStencil) states.DepthStencil = *options.DepthStencil;
    if (options.Rasterizer) states.Rasterizer = *options.Rasterizer;
    if (!states.Rasterizer.ScissorTestEnable) states.Scissor = Targets.GetBounds();
    if (options.KeepsDepthUnwritten) states.DepthStencil.DepthBufferWriteEnable = false;

    const bool passCulls = options.Rasterizer && options.RasterizerSetsCullMode;
    if (!passCulls) states.Rasterizer.CullMode = States.Rasterizer.CullMode;
    if (modelFront) {
        states.FrontFace = *modelFront;
        // XNA code sets CullClockwise to say that it has mirrored the model, so the other side is now the front.
        if (States.Rasterizer.CullMode == CullMode::CullClockwiseFace && (!passCulls || options.WorldMirrors)) {
            states.FrontFace = *modelFront == Winding::Clockwise ? Winding::CounterClockwise : Winding::Clockwise;
            if (!passCulls) states.Rasterizer.CullMode = CullMode::CullCounterClockwiseFace;
        }
    }
    if (options.DoubleSided && !passCulls) states.Rasterizer.CullMode = CullMode::None;
    return states;
}

}  // namespace maquette::detail
