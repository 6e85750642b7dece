// Whole programs over a back end that runs out of memory, or is lost, at each of its calls in turn.

#include <atomic>
#include <map>

#include "graphics/device_state.hpp"
#include "graphics/recording/recording_backend.hpp"
#include "graphics/steps.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "maquette/scene/scene.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

using backend::Backend;

constexpr const char* InjectedMessage = "The injected fault.";

/// What the runs of one sweep share, so that no pipeline is compiled twice.
struct SharedGpu {
    std::shared_ptr<Backend> Real;
    std::map<std::vector<std::uint32_t>, std::shared_ptr<backend::Program>> Programs;
};

struct Fault {
    GraphicsFailure Kind = GraphicsFailure::Other;
    int Doomed = -1;  ///< The number of the call that fails. After a loss, so do all later ones.
    std::atomic<int> Calls = 0;
    std::vector<std::weak_ptr<const void>> Made;
    bool DropsDraws = false;  ///< After checking their target.
};

class FaultyBackend final : public Backend {
public:
    using BufferRef = std::shared_ptr<backend::Buffer>;
    using ImageRef = std::shared_ptr<backend::Image>;
    using ByteSpan = std::span<const std::byte>;

    FaultyBackend(SharedGpu& gpu, Fault& fault) : gpu_(gpu), fault_(fault) {}

    std::string GetAdapterName() const override { return gpu_.Real->GetAdapterName(); }
    int GetSampleCount(SurfaceFormat format, DepthFormat depth, int preferred) const override {
        return Call().GetSampleCount(format, depth, preferred);
    }
    bool CanSample(backend::TextureKind kind, SurfaceFormat format) const override {
        return gpu_.Real->CanSample(kind, format);
    }
    bool CanFetch(VertexElementFormat format) const override { return gpu_.Real->CanFetch(format); }
    bool CanDrawWireFrames() const override { return gpu_.Real->CanDrawWireFrames(); }
    std::size_t GetStorageLimit() const override { return gpu_.Real->GetStorageLimit(); }
    std::uint64_t GetFrameNumber() const override { return gpu_.Real->GetFrameNumber(); }
    std::optional<Point> GetWindowSize() const override { return std::nullopt; }
    bool HasWindow() const override { return false; }
    void SetVSync(bool /*enabled*/) override {}
    void ReleaseWindow() noexcept override {}

    BufferRef CreateBuffer(std::size_t size) override { return Watch(Call().CreateBuffer(size)); }
    ImageRef CreateImage(const backend::ImageDescription& image) override { return Watch(Call().CreateImage(image)); }
    std::shared_ptr<backend::Program> CreateProgram(const backend::ProgramDescription& description) override {
        Backend& real = Call();
        std::vector<std::uint32_t> code(description.VertexCode.begin(), description.VertexCode.end());
        code.insert(code.end(), description.FragmentCode.begin(), description.FragmentCode.end());
        std::shared_ptr<backend::Program>& program = gpu_.Programs[code];
        if (!program) program = real.CreateProgram(description);
        return Watch(program);
    }

    void ZeroBuffer(const BufferRef& buffer) override { Call().ZeroBuffer(Unwrap(buffer)); }
    void WriteBuffer(const BufferRef& buffer, std::size_t offset, ByteSpan bytes, backend::WriteOrder order,
                     backend::Spacing spacing) override {
        Call().WriteBuffer(Unwrap(buffer), offset, bytes, order, spacing);
    }
    void ZeroImage(const ImageRef& image) override { Call().ZeroImage(Unwrap(image)); }
    void WriteImage(const ImageRef& image, const backend::ImageRegion& region, ByteSpan bytes) override {
        Call().WriteImage(Unwrap(image), region, bytes);
    }
    void GenerateMipMaps(const ImageRef& image) override { Call().GenerateMipMaps(Unwrap(image)); }
    backend::FrameSlice AllocateFrameData(std::size_t size) override { return Call().AllocateFrameData(size); }
    void SetTargets(const backend::TargetSet& targets) override {
        backend::TargetSet real = targets;
        for (backend::Attachment& color : real.Colors) color.Target = Unwrap(color.Target);
        real.Depth = Unwrap(real.Depth);
        Call().SetTargets(real);
        targetWidth_ = targets.Colors[0].Target->Description.Width;
    }
    void Clear(const backend::ClearValues& values) override { Call().Clear(values); }
    void Draw(const backend::DrawGeometry& geometry, const backend::DrawShading& shading,
              const backend::DrawStates& states) override {
        if (!fault_.DropsDraws) Call().Draw(geometry, shading, states);
        EXPECT_EQ(states.Scissor.Width, targetWidth_) << "the draw went to another target";
    }
    backend::FrameSlice Pose(const backend::PoseJob& job) override { return Call().Pose(job); }
    void Resolve(backend::Image& from, backend::Image& to, int face) override { Call().Resolve(from, to, face); }
    void ReadBuffer(backend::Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) override {
        Call().ReadBuffer(buffer, offset, bytes);
    }
    void ReadImage(backend::Image& image, const backend::ImageRegion& region, std::span<std::byte> bytes) override {
        Call().ReadImage(image, region, bytes);
    }
    void Present(backend::Image& picture) override { Call().Present(picture); }

private:
    /// Holds the real resource for the front end's pointer, whose count thus shows what the front end leaks.
    template <class Resource>
    struct Holder {
        void operator()(Resource* /*resource*/) { Real.reset(); }
        std::shared_ptr<Resource> Real;
    };

    template <class Resource>
    std::shared_ptr<Resource> Watch(const std::shared_ptr<Resource>& real) {
        std::shared_ptr<Resource> watched(real.get(), Holder<Resource>{real});
        fault_.Made.emplace_back(watched);
        return watched;
    }

    template <class Resource>
    static std::shared_ptr<Resource> Unwrap(const std::shared_ptr<Resource>& watched) {
        return watched ? std::get_deleter<Holder<Resource>>(watched)->Real : nullptr;
    }

    Backend& Call() const {
        const int call = fault_.Calls++;
        if (call == fault_.Doomed || (fault_.Kind == GraphicsFailure::DeviceLost && call > fault_.Doomed)) {
            throw GraphicsException(fault_.Kind, InjectedMessage);
        }
        return *gpu_.Real;
    }

    SharedGpu& gpu_;
    Fault& fault_;
    int targetWidth_ = 0;
};

/// A textured puppet, before a wall that it shades and behind a pane of glass, and an effect that has to be posed for.
std::shared_ptr<MemorySource> MakeFiles() {
    ModelData data = MakePuppet();
    AddSquare(data, White, 1, AddBone(data, "Wall", 0, {0, 0, -0.4F}));
    AddSquare(data, Green, 0.2F, AddBone(data, "Pane", 0, {0, 0.2F, 0.2F}));
    data.Materials[2].Pbr.Transmission = 1;
    for (VertexData& vertices : data.VertexSets) {
        AddConstant(vertices, VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::Backward);
    }
    data.Images.push_back({"tile.png", EncodePng({2, 2, std::vector(4, Color::Orange)})});
    data.Materials[0].GetMap(PbrMap::BaseColor) = {.Image = 0};

    auto files = std::make_shared<MemorySource>();
    files->Add("puppet.glb", EncodeModelData(data, "puppet.glb").Files.at(0).Contents);
    files->Add("tile.png", data.Images[0].Encoded);
    files->Add("plain.fx", R"(
        float4x4 Transform : WORLDVIEWPROJECTION;
        texture Map : DIFFUSEMAP;
        sampler Maps = sampler_state { Texture = <Map>; };
        float4 Place(float4 position : POSITION) : POSITION { return mul(position, Transform); }
        float4 Paint() : COLOR { return tex2D(Maps, float2(0.5, 0.5)); }
        technique Plain { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 Paint(); } })");
    return files;
}

/// What must come out the same, whatever failed on the way.
struct Outcome {
    std::vector<Color> TargetPixels = std::vector<Color>(std::size_t{8} * 8);
    std::vector<Color> Pixels = std::vector<Color>(std::size_t{16} * 16);
    std::array<std::uint16_t, 3> Indices{};
    std::size_t Notes = 0;

    bool operator==(const Outcome&) const = default;
};

class Game {
public:
    Game(std::shared_ptr<Backend> owner, std::shared_ptr<MemorySource> files, LoadOptions options)
        : owner_(std::move(owner)), files_(std::move(files)), options_(std::move(options)) {}

    Steps GetSteps() {
        return {
            [this] { device_ = detail::DeviceState::Open(owner_, {.Width = 12, .Height = 12}); },
            [this] { content_.emplace(*device_, files_, options_); },
            [this] { model_ = content_->Load<Model>("puppet"); },
            [this] { texture_ = content_->Load<Texture2D>("tile.png"); },
            [this] { Seen.Notes = model_.GetReport().size(); },
            [this] { target_ = RenderTarget2D(*device_, 8, 8, true, SurfaceFormat::Color, DepthFormat::Depth24, 4); },
            [this] { device_->SetRenderTarget(target_); },
            [this] { DrawDirectly(); },
            [this] { device_->SetRenderTarget(nullptr); },
            [this] { target_.GetData(Seen.TargetPixels); },
            [this] { device_->ResizeBackBuffer(16, 16); },
            [this] { MakeScene(); },
            [this] { DrawScene(); },
            [this] { device_->GetBackBufferData(Seen.Pixels); },
            [this] { indices_ = IndexBuffer(*device_, IndexElementSize::SixteenBits, 3); },
            [this] {
                indices_.SetData(std::array<std::uint16_t, 3>{4, 5, 6});
            },
            [this] { indices_.GetData(Seen.Indices); },
            [this] { device_->Present(); }};
    }

    /// Draws with the device as a failed step left it, whose target and viewport must still agree.
    void DrawSomething() const {
        if (model_) model_.GetMeshes()[1].Draw();
    }

    void Release(int seed) {
        RunShuffled({[this] { owner_.reset(); }, [this] { device_.reset(); }, [this] { content_.reset(); },
                     [this] { model_ = {}; }, [this] { texture_ = {}; }, [this] { target_ = {}; },
                     [this] { scene_.reset(); }, [this] { indices_ = {}; }},
                    seed);
    }

    Outcome Seen;

private:
    static Matrix GetView() { return Matrix::CreateTranslation(0, 0, -2); }
    static Matrix GetProjection() { return Matrix::CreateOrthographic(2, 2, 1, 3); }

    void DrawDirectly() {
        device_->Clear(Color::Teal);
        model_.Draw(Matrix::Identity, GetView(), GetProjection());
    }

    void MakeScene() {
        scene_.emplace(*content_, SceneOptions{.ShadowMapSize = 64});
        scene_->AddLight({.Direction = {1, 0, -1}, .Intensity = 3, .CastsShadows = true});
        scene_->Spawn(model_).Play("Slide");
        scene_->Update(0.25F);
    }

    void DrawScene() {
        device_->Clear(Color::Teal);
        scene_->Draw(GetView(), GetProjection());
    }

    std::shared_ptr<Backend> owner_;
    std::shared_ptr<MemorySource> files_;
    LoadOptions options_;
    std::optional<GraphicsDevice> device_;
    std::optional<ContentManager> content_;
    Model model_;
    Texture2D texture_;
    RenderTarget2D target_;
    std::optional<Scene> scene_;
    IndexBuffer indices_;
};

/// Whether the step threw, which must then be the injected fault.
bool Fails(const std::function<void()>& step, GraphicsFailure kind) {
    try {
        step();
        return false;
    } catch (const GraphicsException& error) {
        EXPECT_EQ(error.GetFailure(), kind) << error.what();
    } catch (const ContentLoadException& error) {
        EXPECT_EQ(error.GetCode(), kind == GraphicsFailure::DeviceLost ? "device-lost" : "upload-failed");
        EXPECT_EQ(error.GetCause(), InjectedMessage);
        EXPECT_NE(error.GetFile(), "");
    }
    return true;
}

/// Repeats a step that runs out of memory, and stops at a loss.
Outcome Play(SharedGpu& gpu, Fault& fault, const std::shared_ptr<MemorySource>& files, const LoadOptions& options) {
    auto owner = std::make_shared<FaultyBackend>(gpu, fault);
    fault.Made.emplace_back(owner);
    Game game(std::move(owner), files, options);
    int failures = 0;
    for (const auto& step : game.GetSteps()) {
        if (!Fails(step, fault.Kind)) continue;
        ++failures;
        if (fault.Kind == GraphicsFailure::DeviceLost) {
            EXPECT_TRUE(Fails(step, fault.Kind));
            break;
        }
        fault.DropsDraws = true;
        game.DrawSomething();
        fault.DropsDraws = false;
        step();
    }
    EXPECT_EQ(failures, fault.Doomed >= 0 ? 1 : 0);
    game.Release(fault.Doomed);
    EXPECT_TRUE(std::ranges::all_of(fault.Made, [](const auto& made) { return made.expired(); }));
    return game.Seen;
}

/// Returns what a run without faults sees.
Outcome SweepBackend(SharedGpu gpu, const LoadOptions& options = {}) {
    const std::shared_ptr<MemorySource> files = MakeFiles();
    Fault none;
    Outcome expected = Play(gpu, none, files, options);
    testing::Test::RecordProperty("calls", none.Calls);
    EXPECT_GT(none.Calls, 60);
    for (int doomed = 0; doomed < none.Calls && !testing::Test::HasFailure(); ++doomed) {
        SCOPED_TRACE(doomed);
        Fault loss{GraphicsFailure::DeviceLost, doomed};
        Play(gpu, loss, files, options);
        Fault shortage{GraphicsFailure::OutOfMemory, doomed};
        EXPECT_TRUE(Play(gpu, shortage, files, options) == expected);
    }
    return expected;
}

TEST(BackendFaults, OnTheRecordingBackEnd) {
    EXPECT_EQ(SweepBackend({std::make_shared<backend::RecordingBackend>()}).Indices[2], 6);
}

TEST(BackendFaults, OnVulkan) {
    const Outcome seen = SweepBackend({detail::Access::Get(MakeValidatedDevice()).Backend});
    EXPECT_GT(seen.TargetPixels[4 * 8 + 3].R, seen.TargetPixels[4 * 8 + 3].G + 50);
    EXPECT_GT(seen.Pixels[9 * 16 + 10].R, seen.Pixels[9 * 16 + 10].G + 50);
}

#if MAQUETTE_WITH_FX
TEST(BackendFaults, WithACustomEffect) {
    const Outcome seen = SweepBackend({detail::Access::Get(MakeValidatedDevice()).Backend}, {.Effect = "plain"});
    EXPECT_EQ(seen.Pixels[9 * 16 + 10], Color::Orange);
}
#endif

}  // namespace
}  // namespace maquette::test
