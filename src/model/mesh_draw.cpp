// The direct draw of one part.

#include <optional>
#include <utility>

#include "model/model_graph.hpp"

namespace maquette::detail {
namespace {

/// Swaps a value into an effect, for one draw.
template <class T>
class Loan {
public:
    Loan(T& lender, T& borrower) : lender_(lender), borrower_(borrower) { std::swap(lender_, borrower_); }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { std::swap(lender_, borrower_); }

private:
    T& lender_;
    T& borrower_;
};

}  // namespace

void MeshNode::Draw(const PartNode& part, bool mirrored, const DrawContext& context) const {
    EffectState& effect = Access::Get(part.Effect);
    DeviceState& device = effect.GetDevice();
    const AffineMatrix* joint = FindLeadingJoint(part);
    if (joint != nullptr && joint->Determinant() < 0) mirrored = !mirrored;
    std::optional<Loan<std::vector<AffineMatrix>>> palette;
    if (joint != nullptr && effect.Palette.empty()) {
        palette.emplace(Graph->Skins[static_cast<std::size_t>(Skin)]->Palette, effect.Palette);
    }

    const InstanceDraws::Run once{.Count = 1};
    std::span<const InstanceDraws::Run> runs(&once, 1);
    Matrix identity = Matrix::Identity;
    std::optional<Loan<Matrix>> world;
    if (Instances) {
        // Shaders take instances to be in the world already. Only a World that projects, as one for a flat shadow does,
        // has to stay in the effect.
        EffectTransforms* transforms = effect.FindTransforms();
        const bool movesWorld = transforms != nullptr && IsAffine(transforms->World);
        runs = Graph->InstanceDraws.Upload(
            device, *Instances, movesWorld ? AffineMatrix::FromMatrix(transforms->World) : AffineMatrix::Identity,
            effect.Blends() ? transforms : nullptr);
        if (movesWorld) world.emplace(identity, transforms->World);
    }

    backend::Deformation deform;
    if (part.Geometry.IsMorphed()) deform.MorphWeights = device.Upload(BytesOf(MorphWeights));
    for (const PassState& pass : effect.GetCurrentPasses()) {
        effect.Apply(pass, context);
        for (const InstanceDraws::Run& run : runs) {
            deform.Instances = run.Records;
            part.Geometry.Draw(device, deform, run.Count, mirrored != run.Mirrored);
        }
    }
}

}  // namespace maquette::detail
