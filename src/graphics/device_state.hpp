#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <typeindex>
#include <vector>

#include "core/access.hpp"
#include "graphics/backend.hpp"
#include "graphics/target_binder.hpp"
#include "maquette/animation/affine_matrix.hpp"
#include "maquette/graphics/graphics_device.hpp"

namespace maquette::detail {

/// What applying an effect's pass leaves for the draws that follow. Its overrides end with it, so none leaks.
struct AppliedPass {
    struct Slot {
        std::optional<SamplerState> Sampler;  ///< Used instead of the device's.
        bool Srgb = false;
        /// Which of the device's samplers and textures it falls back to. -1 is the one of its own number.
        std::int8_t Register = -1;
    };
    /// All that needs no memory of its own, so that one assignment resets it.
    struct Settings {
        const char* EffectName = "";
        std::uint64_t Features = 0;
        std::uint32_t RequiredInputs = 0;  ///< A bit for each of the program's inputs that the vertices must have.
        std::array<Slot, backend::MaxTextures> Slots;
        // Each is used instead of the device's.
        std::optional<BlendState> Blend;
        std::optional<DepthStencilState> DepthStencil;
        std::optional<RasterizerState> Rasterizer;
        /// False if the pass does not state a cull mode. The device's then counts, or the material's two sides.
        bool RasterizerSetsCullMode = true;
        bool KeepsDepthUnwritten = false;
        bool DoubleSided = false;
        /// Whether a device that culls clockwise faces does so because a direct draw's World mirrors.
        bool WorldMirrors = false;
    };

    template <class Block>
    void SetConstants(const Block& block) {
        const auto bytes = std::as_bytes(std::span(&block, 1));
        Constants.assign(bytes.begin(), bytes.end());
    }

    std::shared_ptr<backend::Program> Program;
    Settings Options;
    std::vector<Texture> Textures;  ///< By slot. For one that is null or left out, the device's is read.
    std::vector<std::byte> Constants;
    std::vector<AffineMatrix> Palette;  ///< For skinned draws that bring none of their own.
};

/// Everything behind a GraphicsDevice. Only the back end, GetProgram and GetShared may be used off the drawing thread.
class DeviceState {
public:
    explicit DeviceState(const GraphicsDeviceOptions& options);
    DeviceState(std::shared_ptr<backend::Backend> owner, const GraphicsDeviceOptions& options);

    /// A device on a back end of the caller's, such as one that injects faults.
    static GraphicsDevice Open(std::shared_ptr<backend::Backend> owner, const GraphicsDeviceOptions& options) {
        return GraphicsDevice(std::make_shared<DeviceState>(std::move(owner), options));
    }

    /// A copy of the device for the library to keep: it does not hold on to the window.
    static GraphicsDevice Borrow(const GraphicsDevice& device) { return GraphicsDevice(Access::Share(device)); }

    /// The program that `describe` gives, which is created once for each device.
    std::shared_ptr<backend::Program> GetProgram(backend::ProgramDescription (*describe)());

    /// The one `T` of this device, made by `T(device)` at first use. It must not hold the device. Safe on any thread.
    template <class T>
    static const T& GetShared(const GraphicsDevice& device) {
        DeviceState& state = Access::Get(device);
        const std::lock_guard lock(state.sharedMutex_);
        std::shared_ptr<const void>& shared = state.shared_[typeid(T)];
        if (!shared) shared = std::make_shared<const T>(device);
        return *static_cast<const T*>(shared.get());
    }

    /// Forgets the applied pass, and returns a blank one for an effect to fill.
    AppliedPass& BeginPass();

    /// The applied pass's, for a model to add to.
    AppliedPass::Settings& GetPassOptions() { return pass_.Options; }
    /// For the slots that fall back to that register, until the next pass is applied.
    void OverrideSampler(std::size_t deviceRegister, const SamplerState& sampler);

    /// The one `T` of this device that drawing may change, made at first use. It must not hold the device.
    template <class T>
    T& GetScratch() {
        std::shared_ptr<void>& scratch = scratch_[typeid(T)];
        if (!scratch) scratch = std::make_shared<T>();
        return *static_cast<T*>(scratch.get());
    }

    /// Draws with the applied pass and the device's states. The ranges have been checked.
    /// `modelFront` is the winding of a model's front, and is absent for XNA's own draws.
    void Draw(backend::DrawGeometry geometry, std::optional<Winding> modelFront = std::nullopt);

    /// Copies bytes into this frame's memory.
    backend::FrameSlice Upload(std::span<const std::byte> bytes) const;

    /// Throws ArgumentException if a resource, named `noun`, was made by another device.
    void CheckOwns(const std::shared_ptr<backend::Backend>& owner, const char* noun) const;

    void ResetViewport();

    const std::shared_ptr<backend::Backend> Backend;
    TargetBinder Targets;
    backend::DrawStates States;
    std::array<SamplerState, backend::MaxTextures> Samplers;
    std::array<Texture, backend::MaxTextures> Textures;
    std::vector<VertexBufferBinding> VertexBuffers;
    IndexBuffer Indices;

private:
    void CheckInputs(std::span<const backend::VertexStream> streams) const;
    std::size_t GetRegister(std::size_t slot) const;
    backend::TextureSlot GetSlot(std::size_t index);
    backend::DrawStates GetStates(std::optional<Winding> modelFront) const;

    AppliedPass pass_;
    // The pass's data is uploaded by the first draw that needs it in each frame.
    std::uint64_t uploadedFrame_ = 0;
    backend::FrameSlice constants_;
    backend::FrameSlice palette_;
    std::array<std::shared_ptr<backend::Image>, 3> blackImages_;  // By TextureKind.
    std::map<std::type_index, std::shared_ptr<void>> scratch_;

    std::recursive_mutex sharedMutex_;
    std::map<std::type_index, std::shared_ptr<const void>> shared_;
    std::mutex programsMutex_;
    std::map<backend::ProgramDescription (*)(), std::shared_ptr<backend::Program>> programs_;
};

}  // namespace maquette::detail
