// From a GLB to a PNG, as whole processes: `maquette render` against f3d, whose X server is already running. Both look
// through one camera, so that they fill the same pixels, and Mesa's shader cache is warm for both.

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>

#include "child_process.hpp"
#include "harness.hpp"
#include "load_workloads.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::bench {
namespace {

constexpr int PictureSide = 512;
constexpr const char* OurPicture = "maquette.png";
constexpr const char* PeerPicture = "f3d.png";

/// An X server on a free display, which takes clients once this is made.
class VirtualDisplay {
public:
    VirtualDisplay() {
        std::array<int, 2> ends{};
        Require(pipe(ends.data()) == 0, "no pipe can be made");
        // Without -noreset it would start afresh after each client, while the next one waits.
        server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0",
                                                 "640x640x24", "-nolisten", "tcp", "-noreset"});
        close(ends[1]);
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) number_ += digit;
        close(ends[0]);
        Require(!number_.empty(), "Xvfb did not start: is it installed?");
    }

    std::string GetSetting() const { return "DISPLAY=:" + number_; }

private:
    std::optional<ChildProcess> server_;
    std::string number_;
};

/// 0, 1 or 2 for red, green or blue, and -1 for a pixel that is nearly grey.
int FindHue(Color pixel) {
    const std::array<int, 3> channels = {pixel.R, pixel.G, pixel.B};
    const auto [weakest, strongest] = std::minmax_element(channels.begin(), channels.end());
    return *strongest - *weakest < 12 ? -1 : static_cast<int>(strongest - channels.begin());
}

/// The two light the model differently, so only its outline and the hue of each pixel are compared.
void RequireSameModel(const Image& ours, const Image& peers) {
    for (const Image* image : {&ours, &peers}) {
        Require(image->Width == PictureSide && image->Height == PictureSide, "a picture has the wrong size");
    }
    std::size_t inEither = 0;
    std::size_t inBoth = 0;
    std::array<std::size_t, 3> sameHue{};
    for (std::size_t i = 0; i < ours.Pixels.size(); ++i) {
        const bool inOurs = ours.Pixels[i] != ours.Pixels[0];
        const bool inPeers = peers.Pixels[i] != peers.Pixels[0];
        inEither += inOurs || inPeers ? 1 : 0;
        if (!inOurs || !inPeers) continue;
        ++inBoth;
        const int hue = FindHue(ours.Pixels[i]);
        if (hue >= 0 && hue == FindHue(peers.Pixels[i])) ++sameHue.at(static_cast<std::size_t>(hue));
    }
    Require(inBoth > ours.Pixels.size() / 2 && inBoth > inEither * 98 / 100,
            fmt::format("the outlines differ: {} pixels are in both, and {} in either", inBoth, inEither));
    Require(sameHue[0] + sameHue[1] + sameHue[2] > inBoth * 95 / 100 && std::ranges::min(sameHue) > inBoth / 4,
            fmt::format("the textures differ: of {} pixels, {} are red in both, {} green and {} blue", inBoth,
                        sameHue[0], sameHue[1], sameHue[2]));
}

class Renderers {
public:
    explicit Renderers(const Setting& setting) : files_(GltfWorkload::Textured, setting.Scale) {
        if (setting.WithPeers) display_.emplace();
    }

    void RunOurs() {
        OurPeak = Run({MAQUETTE_COMMAND, "render", files_.GetPath(), "-o", Locate(OurPicture), "--size",
                       fmt::format("{0}x{0}", PictureSide), "--eye", "0,0,105.8", "--forward", "0,0,-1"},
                      {});
    }

    /// --dry-run leaves out the configuration that turns on a grid, anti-aliasing and more.
    void RunPeer() {
        PeerPeak = Run({"f3d", files_.GetPath(), "--dry-run", "--output=" + Locate(PeerPicture),
                        fmt::format("--resolution={0},{0}", PictureSide), "--camera-position=0,0,105.8",
                        "--camera-focal-point=0,0,100", "--camera-view-up=0,1,0", "--camera-view-angle=30"},
                       {display_.value().GetSetting()});
    }

    /// Removes a picture, so that only a run that draws can pass, and shrinks the heap that a child inherits.
    void Reset(const char* picture) const {
        std::filesystem::remove(Locate(picture));
        malloc_trim(0);
    }

    void Check() const {
        const FolderSource source(files_.GetFolder());
        const auto open = [&](const char* name) { return DecodeImage(source.Read(name, {}), name); };
        RequireSameModel(open(OurPicture), open(PeerPicture));
    }

    std::size_t OurPeak = 0;
    std::size_t PeerPeak = 0;

private:
    std::string Locate(const std::string& name) const { return files_.GetFolder() + "/" + name; }

    std::size_t Run(std::vector<std::string> command, std::vector<std::string> settings) const {
        settings.push_back("MESA_SHADER_CACHE_DIR=" + Locate("shaders"));
        settings.emplace_back("MESA_SHADER_CACHE_DISABLE=false");
        return ChildProcess(std::move(command), std::move(settings)).Wait();
    }

    GltfFiles files_;
    std::optional<VirtualDisplay> display_;
};

Comparison CompareRenderers(const std::shared_ptr<Renderers>& renderers) {
    return {.Ours = {.Run = [=] { renderers->RunOurs(); }, .Reset = [=] { renderers->Reset(OurPicture); }},
            .Peers = {{"f3d", [=] { renderers->RunPeer(); }, [=] { renderers->Reset(PeerPicture); }}},
            .Check = [=] { renderers->Check(); },
            .Clock = Clock::Wall,
            .GetPeakBytes =
                [=] {
                    // The first run fills the shader cache, which takes more.
                    renderers->RunOurs();
                    return renderers->OurPeak;
                }};
}

std::vector<Reading> ReadRendererMemory() {
    const auto renderers = std::make_shared<Renderers>(Setting());
    const Comparison comparison = CompareRenderers(renderers);
    TimeInTurn({comparison.Ours, comparison.Peers[0]}, 1, comparison.Clock);
    comparison.Check();
    const std::size_t inherited = ChildProcess({"true"}).Wait();
    Require(inherited < std::min(renderers->OurPeak, renderers->PeerPeak),
            "this process's heap hides its children's peaks");

    const auto toMebibytes = [](std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
    return {{"Peak of file_to_png, held to f3d's without its X server", toMebibytes(renderers->OurPeak), "MiB",
             toMebibytes(renderers->PeerPeak)}};
}

}  // namespace

void AddFileToPngBenchmarks(Suite& suite) {
    const auto prepare = [](const Setting& setting) { return CompareRenderers(std::make_shared<Renderers>(setting)); };
    suite.Benchmarks.push_back({.Name = "file_to_png", .Prepare = prepare, .Target = 2, .UsesKernels = false});
    suite.Gauges.push_back({"file_to_png_memory", ReadRendererMemory});
}

}  // namespace maquette::bench
