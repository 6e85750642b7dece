#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "command/text.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

void DrawFileChoices(Session& session) {
    const ModelData& data = session.GetStage()->GetModel().Data;
    if (int scene = data.Scene; data.SceneNames.size() > 1 && scene >= 0) {
        Field("Scene");
        const auto getLabel = [&](int index) {
            return ToLabel(data.SceneNames[static_cast<std::size_t>(index)], "Scene", index);
        };
        if (Choice("##scene", scene, 0, static_cast<int>(data.SceneNames.size()), getLabel)) session.ChooseScene(scene);
    }
    if (!data.Variants.empty()) {
        Field("Variant");
        Choice("##variant", session.Look.Variant, -1, static_cast<int>(data.Variants.size()), [&](int index) {
            return index < 0 ? "Default"
                             : ToLabel(data.Variants[static_cast<std::size_t>(index)].Name, "Variant", index);
        });
    }
    if (!data.Cameras.empty()) {
        Field("Camera");
        Choice("##camera", session.FileCamera, -1, static_cast<int>(data.Cameras.size()), [&](int index) {
            return index < 0 ? "Orbit" : ToLabel(data.Cameras[static_cast<std::size_t>(index)].Name, "Camera", index);
        });
    }
}

void DrawSelection(Session& session, int placedMesh) {
    const Selection& selected = session.Selected;
    if (selected.Bone < 0) return Hint("Click the model or a row to select a bone, and double-click to frame it.");
    const Stage& stage = *session.GetStage();
    const ModelData& data = stage.GetModel().Data;
    const ObjectBone bone = stage.GetCopies()[selected.Copy].GetBone(selected.Bone);
    const Vector3 place = bone.GetWorld().GetTranslation();
    Fact("Bone", fmt::format("{}  ({})", ToLabel(bone.GetName(), 60), selected.Bone));
    Fact("Position", fmt::format("{:.3f}, {:.3f}, {:.3f}", place.X, place.Y, place.Z));
    const int index = selected.Mesh >= 0 ? selected.Mesh : placedMesh;
    if (index < 0) return;
    const MeshData& mesh = data.Meshes[static_cast<std::size_t>(index)];
    Fact("Mesh", ToLabel(mesh.Name, "Mesh", index));
    Fact("Has",
         command::JoinFacts({command::Count(mesh.PartCount, "part", "parts"), command::OnlyIf(mesh.Skin >= 0, "a skin"),
                             command::OnlyIf(!mesh.MorphWeights.empty(), "morph targets")}));
}

}  // namespace

void ModelPanel::Draw(Session& session) {
    const ModelData& data = session.GetStage()->GetModel().Data;
    if (loadCount_ != session.GetLoadCount()) {
        loadCount_ = session.GetLoadCount();
        session.Tree.SetFilter(filter_.data());
        meshOfBone_.assign(data.Bones.size(), -1);
        for (std::size_t index = data.Meshes.size(); index-- > 0;) {
            const MeshData& mesh = data.Meshes[index];
            const int bone = mesh.VisibilityBone < 0 ? mesh.Bone : mesh.VisibilityBone;
            meshOfBone_[static_cast<std::size_t>(bone)] = static_cast<int>(index);
        }
    }
    DrawFileChoices(session);

    Heading("Bones");
    ImGui::SetNextItemWidth(-Em(7.8F));
    if (ImGui::InputTextWithHint("##filter", "Find", filter_.data(), filter_.size())) {
        session.Tree.SetFilter(filter_.data());
        shown_ = {};
    }
    ImGui::SameLine();
    if (ImGui::Button("Unfold")) session.Tree.SetAllOpen(true);
    Tooltip("Open every branch");
    ImGui::SameLine(0, Em(0.2F));
    if (ImGui::Button("Fold")) session.Tree.SetAllOpen(false);
    Tooltip("Fold every branch");

    const float footer = ImGui::GetTextLineHeightWithSpacing() * 4.6F;
    DrawTree(session, std::max(ImGui::GetContentRegionAvail().y - footer, Em(6)));
    ImGui::Separator();
    const int bone = session.Selected.Bone;
    DrawSelection(session, bone < 0 ? -1 : meshOfBone_[static_cast<std::size_t>(bone)]);
}

void ModelPanel::DrawTree(Session& session, float height) {
    BoneTree& tree = session.Tree;
    ImGui::BeginChild("tree", {0, height});
    const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
    if (shown_ != session.Selected && session.Selected.Bone >= 0) {
        const int row = tree.Reveal(session.Selected.Bone);
        if (row >= 0) ImGui::SetScrollY(std::max(static_cast<float>(row) * rowHeight - height / 2, 0.0F));
    }

    // Deep rows slide left and close up, so that their names stay in view.
    const int count = static_cast<int>(tree.GetRows().size());
    const int top = std::clamp(static_cast<int>(ImGui::GetScrollY() / rowHeight), 0, count);
    int shallowest = top < count ? tree.GetDepth(tree.GetRows()[static_cast<std::size_t>(top)]) : 0;
    int deepest = shallowest;
    for (int row = top; row < std::min(count, top + static_cast<int>(height / rowHeight) + 2); ++row) {
        const int depth = tree.GetDepth(tree.GetRows()[static_cast<std::size_t>(row)]);
        shallowest = std::min(shallowest, depth);
        deepest = std::max(deepest, depth);
    }
    const int slide = std::max(shallowest - 2, 0);
    const float room = ImGui::GetContentRegionAvail().x * 0.45F;
    const float step = tree.IsFiltered() ? 0 : std::min(Em(0.7F), room / static_cast<float>(deepest - slide + 1));
    ForVisibleRows(count, [&](int row) {
        // A click on an earlier row may just have folded it away.
        if (std::cmp_greater_equal(row, tree.GetRows().size())) return ImGui::NewLine();
        const int bone = tree.GetRows()[static_cast<std::size_t>(row)];
        DrawRow(session, bone, step * static_cast<float>(std::max(tree.GetDepth(bone) - slide, 0)));
    });
    if (count == 0) Hint("No bone has such a name.");
    shown_ = session.Selected;
    ImGui::EndChild();
}

void ModelPanel::DrawRow(Session& session, int bone, float indent) {
    BoneTree& tree = session.Tree;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float left = corner.x + std::floor(indent);
    const bool isBranch = tree.HasChildren(bone) && !tree.IsFiltered();
    const bool isOnArrow =
        isBranch && ImGui::GetMousePos().x >= left - Em(0.4F) && ImGui::GetMousePos().x < left + Em(1);
    if (ImGui::Selectable("##row", bone == session.Selected.Bone)) {
        if (isOnArrow) {
            tree.SetOpen(bone, !tree.IsOpen(bone));
        } else {
            session.Selected = {.Bone = bone};
        }
    }
    if (!isOnArrow && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) session.FrameSelection();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    const auto at = [&](float x, float y) { return ImVec2(left + Em(x), corner.y + Em(y)); };
    if (isBranch && tree.IsOpen(bone)) list.AddTriangleFilled(at(0.1F, 0.35F), at(0.7F, 0.35F), at(0.4F, 0.75F), dim);
    if (isBranch && !tree.IsOpen(bone)) list.AddTriangleFilled(at(0.25F, 0.2F), at(0.65F, 0.5F), at(0.25F, 0.8F), dim);
    const auto index = static_cast<std::size_t>(bone);
    const std::string name = ToLabel(session.GetStage()->GetModel().Data.Bones[index].Name, "Bone", bone);
    list.AddText(at(1, 0), ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
    if (meshOfBone_[index] >= 0)
        list.AddText({at(1.6F, 0).x + ImGui::CalcTextSize(name.c_str()).x, corner.y}, dim, "mesh");
}

}  // namespace maquette::viewer
