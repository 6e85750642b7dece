#include "model/custom_pass.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "effects/tint.hpp"
#include "graphics/index_mirror.hpp"

namespace maquette::detail {
namespace {

using Usage = VertexElementUsage;

/// Of an instance stream, which bounds the memory that one draw asks for.
constexpr std::size_t LongestStream = std::size_t{1} << 18;

/// An instance's tint, and what stands in for vertex elements. It is read once an instance, so it need not be as long
/// as the part.
struct InstanceElements {
    Color Joints{0, 0, 0, 0};
    Color Weights{255, 0, 0, 0};
    Color SecondJoints{0, 0, 0, 0};
    Color SecondWeights{0, 0, 0, 0};
    Color White{255, 255, 255, 255};
    Vector4 Tint;
};

bool PartHas(const PartGeometry& geometry, Usage usage, int usageIndex = 0) {
    return Access::Get(geometry.VertexBuffer).Declaration->Find(usage, usageIndex) != nullptr;
}

/// Whether the program reads that set of influences as a skin's, and not as an instance's matrix.
bool ReadsInfluences(const PassNeeds& needs, int set) {
    const bool isMatrix = needs.Instances == InstanceSource::Stream && needs.FirstStreamIndex <= set;
    return needs.BoneSlots > 0 && needs.Reads(Usage::BlendIndices, set) && !isMatrix;
}

std::size_t GetBatchLength(const PassNeeds& needs) {
    if (needs.Instances == InstanceSource::Stream) return LongestStream;
    return needs.Instances == InstanceSource::Array ? needs.InstanceSlots : 1;
}

}  // namespace

/// A device's working memory.
struct CustomScratch {
    const VertexDeclaration& GetMatrixDeclaration(int firstIndex) {
        std::optional<VertexDeclaration>& declaration = matrices_.at(static_cast<std::size_t>(firstIndex));
        if (!declaration) {
            std::array<VertexElement, 4> rows;
            for (int row = 0; row < 4; ++row) {
                rows[static_cast<std::size_t>(row)] = {row * 16, VertexElementFormat::Vector4, Usage::BlendWeight,
                                                       firstIndex + row};
            }
            declaration.emplace(std::span<const VertexElement>(rows));
        }
        return *declaration;
    }

    const VertexDeclaration RigidSkin{sizeof(InstanceElements),
                                      {{0, VertexElementFormat::Color, Usage::BlendIndices},
                                       {4, VertexElementFormat::Color, Usage::BlendWeight},
                                       {8, VertexElementFormat::Color, Usage::BlendIndices, 1},
                                       {12, VertexElementFormat::Color, Usage::BlendWeight, 1}}};
    static constexpr VertexElement WhiteElement{16, VertexElementFormat::Color, Usage::Color};
    static constexpr VertexElement TintElement{20, VertexElementFormat::Vector4, Usage::Color, TintUsageIndex};
    const VertexDeclaration White{sizeof(InstanceElements), {WhiteElement}};
    const VertexDeclaration Tint{sizeof(InstanceElements), {TintElement}};
    const VertexDeclaration WhiteAndTint{sizeof(InstanceElements), {WhiteElement, TintElement}};
    PoseCache Poses;
    std::vector<Matrix> Worlds;
    std::vector<InstanceElements> Elements;

private:
    std::array<std::optional<VertexDeclaration>, 16> matrices_;
};

PosedRange GetPosedRange(const PartRun& run, const RenderParameters* parameters) {
    const PartGeometry& geometry = run.Geometry;
    const bool hasFrame = PartHas(geometry, Usage::Tangent) || PartHas(geometry, Usage::Binormal);
    if (!hasFrame && !geometry.IsMorphed() && !geometry.HasWeights()) return {};

    PosedRange range{static_cast<std::uint32_t>(geometry.NumVertices)};
    for (const PassState& pass : run.Technique.Passes) {
        const PassNeeds needs = run.Effect.GetNeeds(pass, parameters);
        if (needs.Reads(Usage::Normal) && PartHas(geometry, Usage::Normal)) {
            range.Layout = std::max(range.Layout, backend::PosedLayout::Normal);
        }
        if (hasFrame && (needs.Reads(Usage::Tangent) || needs.Reads(Usage::Binormal))) {
            range.Layout = backend::PosedLayout::TangentFrame;
        }
    }
    if (geometry.IndexBuffer) {
        // As in XNA, NumVertices is only a hint: the indices may go beyond it.
        const std::uint64_t count =
            GetElementCount(geometry.PrimitiveType, static_cast<std::uint64_t>(geometry.PrimitiveCount));
        const std::uint32_t largest =
            Access::Get(geometry.IndexBuffer).Mirror->GetLargest(static_cast<std::size_t>(geometry.StartIndex), count);
        const auto last =
            static_cast<std::uint32_t>(geometry.VertexBuffer.GetVertexCount() - geometry.VertexOffset - 1);
        range.VertexCount = std::max(range.VertexCount, std::min(largest, last) + 1);
    }
    return range;
}

CustomPass::CustomPass(const PartRun& run, const PassState& pass, const PassNeeds& needs, const PosedRange& range)
    : run_(run),
      pass_(pass),
      needs_(needs),
      range_(range),
      device_(run.Effect.GetDevice()),
      scratch_(device_.GetScratch<CustomScratch>()) {
    const PartGeometry& geometry = run.Geometry;
    const std::size_t jointCount = run.Instances.GetPose(0).Palette.size();
    const bool hasWeights = geometry.HasWeights();
    const bool skins = ReadsInfluences(needs, 0);
    isSkinned_ = hasWeights && jointCount > 0;
    getsPalette_ = isSkinned_ && skins && jointCount <= needs.BoneSlots &&
                   (!PartHas(geometry, Usage::BlendWeight, 1) || ReadsInfluences(needs, 1));
    getsRigidSkin_ = skins && (isSkinned_ ? !getsPalette_ : !PartHas(geometry, Usage::BlendIndices));
    getsWhite_ = needs.Reads(Usage::Color) && !PartHas(geometry, Usage::Color);
    getsTints_ = needs.Reads(Usage::Color, TintUsageIndex) && !PartHas(geometry, Usage::Color, TintUsageIndex);
    getsBinormals_ = needs.Reads(Usage::Binormal) && !PartHas(geometry, Usage::Binormal) &&
                     PartHas(geometry, Usage::Tangent) && PartHas(geometry, Usage::Normal);
}

std::size_t CustomPass::Draw(const DrawContext& context, std::size_t first, std::size_t count) const {
    const std::size_t longest = GetBatchLength(needs_);
    const bool hasPoses = isSkinned_ || run_.Geometry.IsMorphed();
    std::vector<Matrix>& worlds = scratch_.Worlds;
    std::size_t draws = 0;
    for (const std::size_t end = first + count; first < end; ++draws) {
        const std::size_t start = first;
        const PartPose pose = GetPose(start);
        const auto joins = [&](std::size_t instance) {
            return (!hasPoses || GetPose(instance) == pose) &&
                   (!needs_.ReadsTintParameter || run_.Instances.GetTint(instance) == run_.Instances.GetTint(start));
        };
        worlds.clear();
        do {
            worlds.push_back(run_.Instances.GetWorld(first++));
        } while (first < end && worlds.size() < longest && joins(first));
        DrawBatch(context, start, worlds, pose);
    }
    return draws;
}

PartPose CustomPass::GetPose(std::size_t instance) const {
    PartPose pose = run_.Instances.GetPose(instance);
    if (!isSkinned_) pose.Palette = {};
    const auto isZero = [](float weight) { return weight == 0; };
    if (!run_.Geometry.IsMorphed() || std::ranges::all_of(pose.MorphWeights, isZero)) pose.MorphWeights = {};
    return pose;
}

void CustomPass::DrawBatch(DrawContext context, std::size_t first, std::span<const Matrix> worlds,
                           PartPose pose) const {
    // Each wins over those that follow it, and over the part's own vertices.
    std::array<backend::VertexStream, PartGeometry::MostOverrides> streams;
    std::size_t streamCount = 0;
    const auto addPerInstance = [&](const backend::FrameSlice& data, const VertexDeclaration& declaration) {
        streams[streamCount++] = {data.Source, data.Offset, &declaration, 1};
    };

    if (needs_.Instances != InstanceSource::World) {
        context.World = &Matrix::Identity;
    } else if (context.World != nullptr) {
        context.World = worlds.data();
    }
    if (needs_.Instances == InstanceSource::Array) context.Instances = worlds;
    if (needs_.Instances == InstanceSource::Stream) {
        addPerInstance(device_.Upload(std::as_bytes(worlds)), scratch_.GetMatrixDeclaration(needs_.FirstStreamIndex));
    }
    if (getsRigidSkin_ || getsWhite_ || getsTints_) {
        scratch_.Elements.resize(worlds.size());
        for (std::size_t index = 0; getsTints_ && index < worlds.size(); ++index) {
            scratch_.Elements[index].Tint = UnpackTint(run_.Instances.GetTint(first + index));
        }
        const backend::FrameSlice elements = device_.Upload(BytesOf(scratch_.Elements));
        if (getsRigidSkin_) addPerInstance(elements, scratch_.RigidSkin);
        if (getsTints_) {
            addPerInstance(elements, getsWhite_ ? scratch_.WhiteAndTint : scratch_.Tint);
        } else if (getsWhite_) {
            addPerInstance(elements, scratch_.White);
        }
    }
    if (const backend::PackedTint tint = run_.Instances.GetTint(first); tint != backend::NoTint) {
        context.Tint = UnpackTint(tint);
    }
    if (getsRigidSkin_) context.Bones = {&AffineMatrix::Identity, 1};
    if (getsPalette_) context.Bones = std::exchange(pose.Palette, {});
    if (getsBinormals_ || !pose.Palette.empty() || !pose.MorphWeights.empty()) {
        streams[streamCount++] = scratch_.Poses.Get(device_, run_.Geometry, range_.VertexCount, range_.Layout, pose);
    }

    run_.Effect.Apply(pass_, context);
    AppliedPass::Settings& options = device_.GetPassOptions();
    options.WorldMirrors = run_.WorldMirrors;
    if (context.Material != nullptr && context.Material->DoubleSided) options.DoubleSided = true;
    run_.Geometry.Draw(device_, {}, static_cast<std::uint32_t>(worlds.size()), run_.Mirrored,
                       {streams.data(), streamCount});
}

}  // namespace maquette::detail
