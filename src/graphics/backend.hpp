#pragma once

// The one interface behind GraphicsDevice. The front end checks every argument, so a back end trusts them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "maquette/asset/geometry_data.hpp"
#include "maquette/asset/surface_format.hpp"
#include "maquette/graphics/device_options.hpp"
#include "maquette/graphics/render_states.hpp"
#include "maquette/graphics/sampler_state.hpp"
#include "maquette/graphics/textures.hpp"
#include "maquette/graphics/vertex_declaration.hpp"
#include "maquette/graphics/viewport.hpp"
#include "maquette/math/point.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette::backend {

inline constexpr std::size_t MaxColorTargets = 4;
inline constexpr std::size_t MaxVertexStreams = 15;  // Vulkan promises 16, and one feeds absent inputs.
inline constexpr std::size_t MaxTextures = 24;       // PbrEffect has more than the 16 that programs can set.
/// The largest storage buffer that every Vulkan device can bind.
inline constexpr std::size_t MaxStorageBytes = std::size_t{128} << 20;

/// Resources may be released at any time, on any thread: the back end keeps what the GPU still uses.
class Buffer {
public:
    virtual ~Buffer() = default;
};

enum class TextureKind : std::uint8_t { Flat, Volume, Cube };

enum class ImageUse : std::uint8_t {
    Sampled,
    SampledTarget,  ///< Drawn to, then read.
    ColorSamples,   ///< Multisampled colour, which is only resolved.
    Depth,
};

struct ImageDescription {
    TextureKind Kind = TextureKind::Flat;
    ImageUse Use = ImageUse::Sampled;
    SurfaceFormat Format = SurfaceFormat::Color;
    DepthFormat DepthStencilFormat = DepthFormat::None;
    int Width = 1;
    int Height = 1;
    int Depth = 1;
    int Levels = 1;
    int Samples = 1;
    bool SrgbMipMaps = false;  ///< Whether GenerateMipMaps averages the texels as sRGB colours.

    int GetFaceCount() const { return Kind == TextureKind::Cube ? 6 : 1; }
};

class Image {
public:
    explicit Image(const ImageDescription& description) : Description(description) {}
    virtual ~Image() = default;

    const ImageDescription Description;
};

struct ImageRegion {
    int Face = 0;
    int Level = 0;
    TextureBox Box;
};

struct ProgramInput {
    VertexElementUsage Usage;
    int UsageIndex = 0;
};

/// SPIR-V, with the bindings and specialisation constants that shaders/common/interface.glsl declares.
struct ProgramDescription {
    std::span<const std::uint32_t> VertexCode;  ///< Read only while the program is created.
    std::span<const std::uint32_t> FragmentCode;
    std::vector<ProgramInput> Inputs;   ///< By location. One that the vertices lack reads as zeros.
    std::vector<TextureKind> Textures;  ///< By binding.
    std::uint32_t ConstantsSize = 0;
    std::uint32_t ColorOutputs = 1;
};

class Program {
public:
    explicit Program(ProgramDescription description) : Description(std::move(description)) {}
    virtual ~Program() = default;

    const ProgramDescription Description;
};

/// Memory that the CPU writes and this frame's draws read. It may be write-combined, so never read it.
struct FrameSlice {
    Buffer* Source = nullptr;
    std::uint32_t Offset = 0;
    std::byte* Data = nullptr;
};

struct VertexStream {
    Buffer* Source = nullptr;
    std::size_t Offset = 0;
    const VertexDeclaration* Declaration = nullptr;
    int InstanceFrequency = 0;
};

struct IndexStream {
    Buffer* Source = nullptr;  ///< Null if the draw is not indexed.
    std::size_t Offset = 0;
    IndexElementSize ElementSize = IndexElementSize::SixteenBits;
};

struct TextureSlot {
    Image* Source = nullptr;
    SamplerState Sampler;
    bool Srgb = false;  ///< Reads through the sRGB view, if the format has one.

    bool operator==(const TextureSlot&) const = default;
};

/// The deltas of a vertex buffer's morph targets: for each target, the kinds present, each as three floats a vertex.
struct MorphStream {
    Buffer* Source = nullptr;
    std::uint32_t TargetCount = 0;
    std::uint32_t VertexCount = 0;
    bool HasNormals = false;
    bool HasTangents = false;
};

/// What the vertex stage does before the effect sees a vertex. A part with a null source is not done.
struct Deformation {
    FrameSlice Instances;     ///< An InstanceRecord for each instance.
    FrameSlice Palettes;      ///< AffineMatrix values.
    FrameSlice MorphWeights;  ///< Floats.
    MorphStream Morphs;
};

/// What a posed vertex holds, as floats. Each has all that the one before it has.
enum class PosedLayout : std::uint8_t {
    Position,
    Normal,
    TangentFrame,  ///< A tangent of four floats, then a binormal.
};

constexpr std::size_t GetStride(PosedLayout layout) {
    return sizeof(float) * (layout == PosedLayout::Position ? 3 : layout == PosedLayout::Normal ? 6 : 13);
}

/// Vertices to morph and then skin, for a program that does neither. Both they and the result fit a storage buffer.
struct PoseJob {
    VertexStream Vertices;
    std::uint32_t FirstVertex = 0;
    std::uint32_t VertexCount = 0;
    PosedLayout Layout = PosedLayout::Position;
    std::uint32_t JointCount = 0;  ///< A joint beyond them is the identity.
    Deformation Deform;            ///< With no instances.
};

struct DrawGeometry {
    std::span<const VertexStream> Streams;
    IndexStream Indices;
    PrimitiveType Type = PrimitiveType::TriangleList;
    std::uint32_t FirstElement = 0;
    std::uint32_t ElementCount = 0;
    int BaseVertex = 0;
    std::uint32_t InstanceCount = 1;
    Deformation Deform;
};

struct DrawStates {
    BlendState Blend;
    DepthStencilState DepthStencil;
    RasterizerState Rasterizer;
    /// CullCounterClockwiseFace removes the faces that do not wind this way, and CullClockwiseFace those that do.
    Winding FrontFace = Winding::Clockwise;
    maquette::Viewport Viewport;
    Rectangle Scissor;  ///< Always applies.

    bool operator==(const DrawStates&) const = default;
};

struct DrawShading {
    backend::Program* Program = nullptr;
    std::uint64_t Features = 0;  ///< The effect's specialisation constants.
    FrameSlice Constants;
    std::span<const TextureSlot> Textures;
};

struct Attachment {
    std::shared_ptr<Image> Target;
    int Face = 0;
};

struct TargetSet {
    std::array<Attachment, MaxColorTargets> Colors;
    std::size_t ColorCount = 0;
    std::shared_ptr<Image> Depth;
};

struct ClearValues {
    std::optional<Vector4> Color;
    std::optional<float> Depth;
    std::optional<std::uint32_t> Stencil;
};

/// Whether a write must wait behind the draws that this frame has already made from the buffer.
enum class WriteOrder : std::uint8_t { AfterEarlierDraws, Independent };

/// Equal pieces of a write, `Stride` bytes apart in the buffer. A size of 0 means one piece.
struct Spacing {
    std::size_t PieceSize = 0;
    std::size_t Stride = 0;
};

/// A call may throw GraphicsException. After OutOfMemory the call has had no effect, except that Present and the two
/// reads may have ended the frame. After DeviceLost every call that makes, writes, draws or reads throws it too.
class Backend {
public:
    virtual ~Backend() = default;

    // On any thread. Writes are queued, and take effect before the next call on the drawing thread.

    virtual std::string GetAdapterName() const = 0;
    /// The largest sample count up to `preferred` that a target of these formats can have.
    virtual int GetSampleCount(SurfaceFormat format, DepthFormat depthFormat, int preferred) const = 0;
    /// Whether it can make a sampled image of this kind and format.
    virtual bool CanSample(TextureKind kind, SurfaceFormat format) const = 0;
    /// Whether a draw can read vertex elements of this format. Every device reads floats.
    virtual bool CanFetch(VertexElementFormat format) const = 0;
    /// The largest buffer that can be a MorphStream.
    virtual std::size_t GetStorageLimit() const = 0;
    /// Whether the driver draws on the CPU, so that handing it work saves none.
    virtual bool IsSoftware() const { return false; }
    /// Whether a draw may have FillMode::WireFrame.
    virtual bool CanDrawWireFrames() const { return true; }

    /// New buffers and images hold undefined values.
    virtual std::shared_ptr<Buffer> CreateBuffer(std::size_t size) = 0;
    virtual void ZeroBuffer(const std::shared_ptr<Buffer>& buffer) = 0;
    virtual void WriteBuffer(const std::shared_ptr<Buffer>& buffer, std::size_t offset,
                             std::span<const std::byte> bytes, WriteOrder order, Spacing spacing) = 0;
    virtual std::shared_ptr<Image> CreateImage(const ImageDescription& description) = 0;
    /// For uncompressed colour images.
    virtual void ZeroImage(const std::shared_ptr<Image>& image) = 0;
    virtual void WriteImage(const std::shared_ptr<Image>& image, const ImageRegion& region,
                            std::span<const std::byte> bytes) = 0;
    virtual void GenerateMipMaps(const std::shared_ptr<Image>& image) = 0;
    virtual std::shared_ptr<Program> CreateProgram(const ProgramDescription& description) = 0;

    // On the drawing thread.

    /// Aligned for any use. It lasts until GetFrameNumber changes, which Present and the two reads may cause.
    virtual FrameSlice AllocateFrameData(std::size_t size) = 0;
    virtual std::uint64_t GetFrameNumber() const = 0;
    virtual void SetTargets(const TargetSet& targets) = 0;
    virtual void Clear(const ClearValues& values) = 0;
    virtual void Draw(const DrawGeometry& geometry, const DrawShading& shading, const DrawStates& states) = 0;
    /// Returns the posed vertices, which this frame's later draws can read. The CPU cannot.
    virtual FrameSlice Pose(const PoseJob& job) = 0;
    virtual void Resolve(Image& samples, Image& destination, int face) = 0;
    virtual void ReadBuffer(Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) = 0;
    virtual void ReadImage(Image& image, const ImageRegion& region, std::span<std::byte> bytes) = 0;
    /// Ends the frame, and shows `picture` if there is a window.
    virtual void Present(Image& picture) = 0;

    /// Empty if there is no window, or it is minimised.
    virtual std::optional<Point> GetWindowSize() const = 0;
    virtual bool HasWindow() const = 0;
    virtual void SetVSync(bool enabled) = 0;
    virtual void ReleaseWindow() noexcept = 0;
};

std::shared_ptr<Backend> CreateVulkanBackend(const GraphicsDeviceOptions& options);

}  // namespace maquette::backend
