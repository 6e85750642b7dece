#include "graphics/target_binder.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/access.hpp"

namespace maquette::detail {
namespace {

TextureState& StateOf(const RenderTargetBinding& binding) { return Access::Get(binding.GetRenderTarget()); }

int FaceOf(const RenderTargetBinding& binding) { return static_cast<int>(binding.GetCubeMapFace()); }

backend::Attachment GetAttachment(const TextureState& texture, int face) {
    const auto& samples = texture.Target->Samples;
    if (samples.empty()) return {texture.Image, face};
    return {samples[static_cast<std::size_t>(face)], 0};
}

void Resolve(const TextureState& texture, int face) {
    if (texture.Target->Samples.empty()) return;
    texture.Backend->Resolve(*GetAttachment(texture, face).Target, *texture.Image, face);
}

void MarkSet(std::span<const RenderTargetBinding> targets, bool isSet) {
    for (const RenderTargetBinding& binding : targets) Access::Share(binding.GetRenderTarget())->Target->IsSet = isSet;
}

}  // namespace

TargetBinder::TargetBinder(std::shared_ptr<backend::Backend> owner, Point size, int preferredSamples)
    : backend_(std::move(owner)), preferredSamples_(preferredSamples) {
    ResizeBackBuffer(size);
}

TargetBinder::~TargetBinder() { MarkSet(targets_, false); }

void TargetBinder::Set(std::span<const RenderTargetBinding> targets) {
    Check(targets);
    if (targets.empty() && targets_.empty()) return;
    Leave();
    // The old ones wait on the stack, so that changing targets allocates nothing.
    std::array<std::optional<RenderTargetBinding>, backend::MaxColorTargets> old;
    std::ranges::copy(targets_, old.begin());
    MarkSet(targets_, false);
    try {
        targets_.assign(targets.begin(), targets.end());
        Enter();
    } catch (...) {
        isBound_ = false;
        targets_.clear();
        for (const std::optional<RenderTargetBinding>& binding : old) {
            if (binding) targets_.push_back(*binding);
        }
        MarkSet(targets_, true);
        throw;
    }
    MarkSet(targets_, true);
}

Rectangle TargetBinder::GetBounds() const {
    const backend::ImageDescription& image = GetFirst().Image->Description;
    return {0, 0, image.Width, image.Height};
}

void TargetBinder::Clear(backend::ClearValues values) {
    const DepthFormat depthFormat = GetFirst().Target->DepthStencilFormat;
    if (depthFormat == DepthFormat::None) values.Depth.reset();
    if (depthFormat != DepthFormat::Depth24Stencil8) values.Stencil.reset();
    if (!values.Color && !values.Depth && !values.Stencil) return;
    EnsureBound();
    backend_->Clear(values);
    if (values.Color) clearColor_ = *values.Color;
}

void TargetBinder::ResizeBackBuffer(Point size) {
    std::shared_ptr<TextureState> old = std::exchange(
        backBuffer_, CreateTarget(backend_, {.Width = size.X, .Height = size.Y}, false, DepthFormat::Depth24Stencil8,
                                  preferredSamples_, RenderTargetUsage::PreserveContents));
    try {
        if (IsBackBufferSet()) Enter();
    } catch (...) {
        isBound_ = false;
        backBuffer_ = std::move(old);
        throw;
    }
}

backend::Image& TargetBinder::ResolveBackBuffer() {
    // A back buffer that was replaced while a render target was set has never been drawn to.
    if (backBuffer_->Target->ClearedFaces != 0) Resolve(*backBuffer_, 0);
    return *backBuffer_->Image;
}

void TargetBinder::Check(std::span<const RenderTargetBinding> targets) const {
    if (targets.size() > backend::MaxColorTargets) throw ArgumentException("At most four render targets can be set.");
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (!targets[index].GetRenderTarget()) throw ArgumentNullException("A render target in the list is null.");
        const TextureState& texture = StateOf(targets[index]);
        const backend::ImageDescription& image = texture.Image->Description;
        if (!texture.Target) throw ArgumentException("The texture is not a render target.");
        if (texture.Backend != backend_) throw ArgumentException("The render target belongs to another device.");
        if (FaceOf(targets[index]) < 0 || FaceOf(targets[index]) >= image.GetFaceCount()) {
            throw ArgumentOutOfRangeException("The cube map face is unknown.");
        }
        for (const RenderTargetBinding& binding : targets.first(index)) {
            const TextureState& earlier = StateOf(binding);
            if (&earlier == &texture) throw ArgumentException("A render target cannot be set twice at once.");
            if (earlier.Image->Description.Width != image.Width || earlier.Image->Description.Height != image.Height ||
                earlier.Target->SampleCount != texture.Target->SampleCount) {
                throw ArgumentException("Render targets that are set together need one size and sample count.");
            }
        }
    }
}

void TargetBinder::Leave() {
    for (const RenderTargetBinding& binding : targets_) {
        const TextureState& texture = StateOf(binding);
        Resolve(texture, FaceOf(binding));
        if (texture.Image->Description.Levels > 1) backend_->GenerateMipMaps(texture.Image);
    }
}

void TargetBinder::Divert(TextureState& target, const Vector4& color) {
    Send({.Colors = {GetAttachment(target, 0)}, .ColorCount = 1, .Depth = target.Target->Depth});
    backend_->Clear({.Color = color, .Depth = 1});
    diverted_ = &target;
    isBound_ = true;
}

void TargetBinder::Resume() {
    const TextureState& target = *std::exchange(diverted_, nullptr);
    Bind();
    if (target.Image->Description.Levels > 1) backend_->GenerateMipMaps(target.Image);
}

void TargetBinder::Bind() {
    backend::TargetSet set{.Depth = GetFirst().Target->Depth};
    if (IsBackBufferSet()) set.Colors[set.ColorCount++] = GetAttachment(*backBuffer_, 0);
    for (const RenderTargetBinding& binding : targets_) {
        set.Colors[set.ColorCount++] = GetAttachment(StateOf(binding), FaceOf(binding));
    }
    Send(set);
    isBound_ = true;
}

void TargetBinder::Send(const backend::TargetSet& set) {
    isBound_ = false;
    backend_->SetTargets(set);
}

void TargetBinder::Enter() {
    if (IsBackBufferSet()) ClearIfNew(*backBuffer_, 0);
    for (const RenderTargetBinding& binding : targets_) ClearIfNew(StateOf(binding), FaceOf(binding));
    Bind();

    TargetState& first = *GetFirst().Target;
    if (!first.DepthCleared || first.Usage == RenderTargetUsage::DiscardContents) Clear({.Depth = 1, .Stencil = 0});
    first.DepthCleared = true;
    clearColor_ = {};
}

void TargetBinder::ClearIfNew(TextureState& texture, int face) {
    TargetState& target = *texture.Target;
    const unsigned bit = 1U << face;
    const bool undefined = !target.Samples.empty() && (target.ClearedFaces & bit) == 0;
    if (undefined || target.Usage == RenderTargetUsage::DiscardContents) {
        // Set alone, because the targets beside it may have contents to keep.
        Send({.Colors = {GetAttachment(texture, face)}, .ColorCount = 1});
        backend_->Clear({.Color = Vector4()});
    }
    target.ClearedFaces |= bit;
}

TextureState& TargetBinder::GetFirst() const {
    if (diverted_ != nullptr) return *diverted_;
    return IsBackBufferSet() ? *backBuffer_ : StateOf(targets_.front());
}

}  // namespace maquette::detail
