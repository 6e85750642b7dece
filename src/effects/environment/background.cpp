#include "effects/background.hpp"

#include <cmath>
#include <utility>

#include "effects/environment_state.hpp"
#include "effects/pbr_state.hpp"

namespace maquette::detail {
namespace {

constexpr std::uint32_t VertexCode[] = {
#include "background.vert.inc"
};
constexpr std::uint32_t FragmentCode[] = {
#include "background.frag.inc"
};

/// The uniform block of shaders/environment/background.glsl.
struct Constants {
    Matrix ToDirection;
    float Brightness;
    float Padding[3];
};

backend::ProgramDescription DescribeProgram() {
    return {.VertexCode = VertexCode,
            .FragmentCode = FragmentCode,
            .Textures = {backend::TextureKind::Flat},
            .ConstantsSize = sizeof(Constants)};
}

/// Parallel rays would all see one colour, so they are spread over 45 degrees of height.
Matrix ToPerspective(const Matrix& projection) {
    if (projection.M14 != 0 || projection.M24 != 0 || projection.M34 != 0) return projection;
    const float zoom = 1 / (std::tan(MathHelper::Pi / 8) * std::hypot(projection.M12, projection.M22));
    Matrix perspective = projection * zoom;
    perspective.M34 = projection.M33 > 0 ? 1 : -1;
    return perspective;
}

/// From (x, y, 1) of the screen to a direction in the world. Depth has no part in it, so any far plane will do.
Matrix GetScreenToDirection(const Matrix& view, const Matrix& projection) {
    const Matrix toClip = view * ToPerspective(projection);
    return Matrix::Invert(Matrix(toClip.M11, toClip.M12, toClip.M14, 0,  //
                                 toClip.M21, toClip.M22, toClip.M24, 0,  //
                                 toClip.M31, toClip.M32, toClip.M34, 0,  //
                                 0, 0, 0, 1));
}

/// Gives the device back its states and its first texture, and ends the pass.
class BorrowedDevice {
public:
    explicit BorrowedDevice(DeviceState& device)
        : device_(device), states_(device.States), texture_(device.Textures[0]) {}
    BorrowedDevice(const BorrowedDevice&) = delete;
    BorrowedDevice& operator=(const BorrowedDevice&) = delete;
    ~BorrowedDevice() {
        device_.States = states_;
        device_.Textures[0] = std::move(texture_);
        device_.BeginPass();
    }

private:
    DeviceState& device_;
    backend::DrawStates states_;
    Texture texture_;
};

}  // namespace

void DrawBackground(const GraphicsDevice& device, const Environment& environment, const Matrix& view,
                    const Matrix& projection, ToneMapping toneMapping, float exposure) {
    PbrState::CheckToneMapping(static_cast<int>(toneMapping));
    PbrState::CheckExposure(exposure);
    const EnvironmentState& source = GetEnvironmentState(device, environment);
    DeviceState& state = Access::Get(device);
    const BorrowedDevice borrowed(state);
    state.States.Blend = BlendState::Opaque;
    state.States.DepthStencil = DepthStencilState::DepthRead;
    state.States.Rasterizer = {.CullMode = CullMode::None,
                               .ScissorTestEnable = state.States.Rasterizer.ScissorTestEnable};
    state.Textures[0] = source.Panorama;

    AppliedPass& pass = state.BeginPass();
    pass.Program = state.GetProgram(DescribeProgram);
    pass.Options.EffectName = "Background";
    pass.Options.Features = static_cast<std::uint64_t>(toneMapping);
    pass.Options.Slots[0].Sampler = SamplerState{.AddressV = TextureAddressMode::Clamp};
    pass.SetConstants(Constants{GetScreenToDirection(view, projection), exposure * source.Block.Scale});
    state.Draw({.ElementCount = 3});
}

}  // namespace maquette::detail
