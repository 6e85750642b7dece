#include "maquette/model/model_skin.hpp"

#include <algorithm>

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"

namespace maquette {

using detail::SkinNode;

void SkinNode::UpdatePalette(std::span<const AffineMatrix> absolute) {
    Palette.resize(Joints.size());
    Graph->Animations->GetSkins()[Index].ComputePalette(absolute, Palette);
    // A direct draw applies the root, which a skinned mesh hangs on, after the palette. So the palette leaves it out.
    const AffineMatrix& root = absolute[Graph->Root->Index];
    if (root != AffineMatrix::Identity && root.Determinant() != 0) {
        const AffineMatrix fromRoot = AffineMatrix::FromMatrix(Matrix::Invert(root.ToMatrix()));
        for (AffineMatrix& joint : Palette) joint = joint * fromRoot;
    }
    // An effect without a palette borrows the skin's for each draw, so it can be shared with other meshes. Emptying the
    // others lists each once, however many meshes have it.
    std::vector<EffectState*>& takers = Graph->PaletteTakers;
    takers.clear();
    for (const MeshNode* mesh : Meshes) {
        for (const Effect& effect : mesh->Effects) {
            EffectState& state = Access::Get(effect);
            if (state.Palette.empty()) continue;
            takers.push_back(&state);
            state.Palette.clear();
        }
    }
    for (EffectState* taker : takers) taker->Palette = Palette;
}

std::string ModelSkin::GetName() const { return GetState().Graph->Animations->GetSkins()[GetState().Index].GetName(); }

ModelBoneCollection ModelSkin::GetJoints() const {
    static constexpr auto source = detail::MembersOf<ModelBone, &SkinNode::Joints>("joint");
    return detail::Collect(*this, source);
}

ModelMeshCollection ModelSkin::GetMeshes() const {
    static constexpr auto source = detail::MembersOf<ModelMesh, &SkinNode::Meshes>("mesh");
    return detail::Collect(*this, source);
}

void ModelSkin::UpdatePalette() {
    const detail::ModelGraph& graph = *GetState().Graph;
    std::vector<Matrix> matrices(graph.Bones.size());
    graph.ComputeAbsoluteTransforms(matrices);
    std::vector<AffineMatrix> absolute(matrices.size());
    std::transform(matrices.begin(), matrices.end(), absolute.begin(), AffineMatrix::FromMatrix);
    GetState().UpdatePalette(absolute);
}

}  // namespace maquette
