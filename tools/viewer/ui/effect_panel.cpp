#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <unordered_set>

#include "panels.hpp"
#include "parameter_editor.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

bool IsFilledByRenderer(const EffectParameter& parameter, const EffectDescription* description) {
    const std::string name = parameter.GetName();
    if (description == nullptr) return name == "World" || name == "View" || name == "Projection" || name == "Bones";
    const auto found = std::ranges::find(description->Parameters, name, &EffectDescription::Parameter::Name);
    return found != description->Parameters.end() && !found->Automatic.empty();
}

void EditEffect(Session& session, Effect effect) {
    const EffectTechniqueCollection techniques = effect.GetTechniques();
    int technique = std::max(techniques.IndexOf(effect.GetCurrentTechnique()), 0);
    Field("Technique");
    const auto getLabel = [&](int index) { return ToLabel(techniques[index].GetName(), "Technique", index); };
    bool isChanged = Choice("##technique", technique, 0, techniques.GetCount(), getLabel);
    if (isChanged) effect.SetCurrentTechnique(techniques[technique]);

    Heading("Parameters");
    const EffectDescription* description = session.Describe(effect);
    std::string filled;
    int index = 0;
    for (const EffectParameter& parameter : effect.GetParameters()) {
        ImGui::PushID(index++);
        if (IsFilledByRenderer(parameter, description)) {
            filled += (filled.empty() ? "" : ", ") + ToLabel(parameter.GetName());
        } else {
            isChanged =
                EditParameter(parameter, ToLabel(parameter.GetName()), description == nullptr, session.Problem) ||
                isChanged;
        }
        ImGui::PopID();
    }
    if (isChanged) session.GetStage()->NoteEffectChange();
    if (!filled.empty()) Hint("The renderer fills " + filled + ".");
    if (description != nullptr && !description->Report.empty()) {
        Heading("Report");
        DrawReport(description->Report);
    }
}

}  // namespace

Effect EffectPanel::ChooseOwnEffect(Session& session) {
    const Model& model = session.GetStage()->GetModel().Model;
    if (const std::array now = {session.GetLoadCount(), model.GetVariant()}; now != listedFor_) {
        listedFor_ = now;
        effects_.clear();
        std::unordered_set<Effect> seen;
        int meshIndex = 0;
        for (const ModelMesh& mesh : model.GetMeshes()) {
            const std::string name = ToLabel(mesh.GetName(), "Mesh", meshIndex++);
            const ModelMeshPartCollection parts = mesh.GetMeshParts();
            for (int part = 0; part < parts.GetCount(); ++part) {
                const Effect effect = parts[part].GetEffect();
                if (!effect || !seen.insert(effect).second) continue;
                effects_.push_back({effect, parts.size() == 1 ? name : fmt::format("{}, part {}", name, part)});
            }
        }
        if (std::cmp_greater_equal(chosen_, effects_.size())) chosen_ = 0;
    }
    if (effects_.empty()) return {};
    if (const Selection& selected = session.Selected; selected != followed_ && selected.Mesh >= 0) {
        const Effect picked = model.GetMeshes()[selected.Mesh].GetMeshParts()[selected.Part].GetEffect();
        const auto found = std::ranges::find(effects_, picked, &Entry::Effect);
        if (found != effects_.end()) chosen_ = static_cast<int>(found - effects_.begin());
    }
    followed_ = session.Selected;
    Field("Material of");
    Choice("##material", chosen_, 0, static_cast<int>(effects_.size()),
           [&](int index) { return effects_[static_cast<std::size_t>(index)].Label; });
    Tooltip("Or click a part of the model");
    return effects_[static_cast<std::size_t>(chosen_)].Effect;
}

bool EffectPanel::Draw(Session& session) {
    Heading("Effect");
    Field("Draw with");
    bool opens = false;
    const std::string file = ToFileLabel(session.EffectFile.GetFile());
    if (ImGui::BeginCombo("##effect", session.Look.Effect ? file.c_str() : "Its own materials")) {
        if (ImGui::Selectable("Its own materials", !session.Look.Effect)) session.CloseEffect();
        if (session.Look.Effect) ImGui::Selectable((file + "##file").c_str(), true);
        opens = ImGui::Selectable("Open an .fx...");
        ImGui::EndCombo();
    }
    if (const Effect effect = session.Look.Effect ? session.Look.Effect : ChooseOwnEffect(session)) {
        EditEffect(session, effect);
    }
    return opens;
}

}  // namespace maquette::viewer
