// Sampling a clip and composing the hierarchy for a crowd.

#include <fmt/core.h>
#include <hwy/targets.h>

#include <cmath>
#include <memory>
#include <random>
#include <span>
#include <vector>

#include "animate_glm.hpp"
#include "animate_ozz.hpp"
#include "animate_workload.hpp"
#include "harness.hpp"
#include "maquette/animation/animation_set.hpp"

namespace maquette::bench {
namespace {

constexpr std::size_t CharacterCount = 1000;
/// A run is this many frames, 1/60 s apart when playing forward.
constexpr std::size_t FrameCount = 10;

enum class Playback { Forward, Random };

/// A time for each character in each frame. Every character starts at a phase of its own.
std::vector<float> MakeTimes(Playback playback, std::size_t count, std::mt19937& random) {
    std::uniform_real_distribution<float> anyTime(0, ClipSeconds);
    std::vector<float> times(FrameCount * count);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const bool follows = playback == Playback::Forward && i >= count;
        times[i] = follows ? std::fmod(times[i - count] + 1.0F / 60, float{ClipSeconds}) : anyTime(random);
    }
    return times;
}

class Crowd {
public:
    Crowd(Playback playback, const Setting& setting, std::mt19937 random = std::mt19937(1))
        : model_(MakeRig(random)),
          count_(setting.Scaled(CharacterCount)),
          times_(MakeTimes(playback, count_, random)),
          executor_(setting.Executor),
          animations_(model_),
          absolute_(count_ * JointCount) {}

    const ModelData& GetModel() const { return model_; }
    std::size_t GetCount() const { return count_; }

    void RunOurs() {
        for (std::size_t frame = 0; frame < FrameCount; ++frame) {
            executor_->ParallelFor(count_, 64, [&](std::size_t first, std::size_t last) {
                Pose pose;
                for (std::size_t character = first; character < last; ++character) {
                    animations_.GetClips()[character % ClipCount].Sample(GetTime(frame, character), pose);
                    animations_.GetSkeleton().Compose(pose,
                                                      std::span(absolute_).subspan(character * JointCount, JointCount));
                }
            });
        }
    }

    template <class Peer>
    void RunPeer(Peer& peer, std::size_t firstFrame = 0, std::size_t endFrame = FrameCount) const {
        for (std::size_t frame = firstFrame; frame < endFrame; ++frame) {
            for (std::size_t character = 0; character < count_; ++character) {
                peer.Animate(character, character % ClipCount, GetTime(frame, character));
            }
        }
    }

    template <class Peer>
    void Check(const Peer& peer, float tolerance) const {
        for (std::size_t i = 0; i < absolute_.size(); ++i) {
            const AffineMatrix& ours = absolute_[i];
            const AffineMatrix theirs = AffineMatrix::FromMatrix(peer.GetAbsolute(i / JointCount, i % JointCount));
            const float error =
                (ours.X - theirs.X).Length() + (ours.Y - theirs.Y).Length() + (ours.Z - theirs.Z).Length();
            Require(error < tolerance, fmt::format("joint {} of character {} differs from the peer's by {}",
                                                   i % JointCount, i / JointCount, error));
        }
    }

private:
    float GetTime(std::size_t frame, std::size_t character) const { return times_[frame * count_ + character]; }

    ModelData model_;
    std::size_t count_;
    std::vector<float> times_;
    std::shared_ptr<const Executor> executor_;
    AnimationSet animations_;
    std::vector<AffineMatrix> absolute_;
};

Comparison RunAlone(const std::shared_ptr<Crowd>& crowd) {
    return {.Ours = {.Run = [crowd] { crowd->RunOurs(); }}, .Runs = 25, .Frames = FrameCount};
}

Comparison CompareWithGlm(Playback playback, const Setting& setting) {
    const auto crowd = std::make_shared<Crowd>(playback, setting);
    Comparison comparison = RunAlone(crowd);
    if (!setting.WithPeers) return comparison;
    const auto peer = std::make_shared<GlmCrowd>(crowd->GetModel(), crowd->GetCount());
    comparison.Peers = {{"GLM", [crowd, peer] { crowd->RunPeer(*peer); }}};
    comparison.Check = [crowd, peer] { crowd->Check(*peer, 2e-5F); };
    return comparison;
}

/// With our side held to the instructions that GLM is built for.
Comparison CompareOnAvx2(Playback playback, const Setting& setting) {
    Comparison comparison = CompareWithGlm(playback, setting);
    comparison.Ours.Run = [run = comparison.Ours.Run] {
        hwy::SetSupportedTargetsForTest(HWY_AVX2);
        run();
        hwy::SetSupportedTargetsForTest(0);
    };
    return comparison;
}

#ifdef MAQUETTE_HAS_OZZ
Comparison CompareWithOzz(Playback playback, const Setting& setting) {
    const auto crowd = std::make_shared<Crowd>(playback, setting);
    Comparison comparison = RunAlone(crowd);
    if (!setting.WithPeers) return comparison;
    std::vector<std::shared_ptr<OzzCrowd>> peers;
    for (const float interval : {0.0F, 0.5F, 0.1F, 1.0F / 30}) {
        // Playing forward never seeks, and seeking without iframes is slowest.
        if (playback == Playback::Forward ? interval != 0 && interval != 0.5F : interval == 0) continue;
        const auto peer =
            peers.emplace_back(std::make_shared<OzzCrowd>(crowd->GetModel(), crowd->GetCount(), interval));
        comparison.Peers.push_back({interval > 0 ? fmt::format("ozz, iframes {:.2f} s", interval) : "ozz",
                                    [crowd, peer] { crowd->RunPeer(*peer); },
                                    // So that it does not pay for going back to the start of a run.
                                    [crowd, peer, playback] {
                                        if (playback == Playback::Forward) crowd->RunPeer(*peer, 0, 1);
                                    }});
    }
    // ozz keeps keys in 16 bits a number, and the error of twelve joints adds up at a fingertip.
    comparison.Check = [crowd, peers] {
        for (const auto& peer : peers) crowd->Check(*peer, 2e-2F);
    };
    return comparison;
}
#endif

}  // namespace

void AddAnimationBenchmarks(Suite& suite) {
    for (const Playback playback : {Playback::Forward, Playback::Random}) {
        const std::string name = playback == Playback::Forward ? "animate_forward" : "animate_random";
        const auto with = [playback](Comparison (*compare)(Playback, const Setting&)) {
            return [=](const Setting& setting) { return compare(playback, setting); };
        };
        suite.Benchmarks.push_back(
            {.Name = name, .Prepare = with(CompareWithGlm), .Target = 6.5, .UsesExecutor = true});
        if ((hwy::SupportedTargets() & HWY_AVX3) != 0)
            suite.Benchmarks.push_back({name + "_avx2", with(CompareOnAvx2)});
#ifdef MAQUETTE_HAS_OZZ
        suite.Benchmarks.push_back({name + "_ozz", with(CompareWithOzz)});
#endif
    }
}

}  // namespace maquette::bench
