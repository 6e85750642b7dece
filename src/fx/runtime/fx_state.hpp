#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "effects/effect_state.hpp"
#include "fx/runtime/effect_file.hpp"
#include "fx/runtime/effect_values.hpp"

namespace maquette::fx {

/// What an FxEffect refers to.
class FxState final : public detail::EffectState {
public:
    FxState(const GraphicsDevice& device, std::shared_ptr<EffectFile> file, std::shared_ptr<const EffectModule> module);
    /// Only under the file's mutex.
    FxState(const FxState& other);
    ~FxState() override;

    std::shared_ptr<EffectState> Clone() const override;
    detail::EffectTransforms* FindTransforms() override { return &values_.Transforms; }
    bool BlendsIn(const detail::TechniqueState& technique) const override;
    detail::PassNeeds GetNeeds(const detail::PassState& pass, const RenderParameters* parameters) const override;
    detail::Skinning GetSkinning() const override { return detail::Skinning::WithPalette; }

    const EffectFile& GetFile() const { return *file_; }
    const EffectModule& GetModule() const { return *values_.Module; }
    /// For all the effects of its file. Throws ContentLoadException.
    void Reload();

private:
    void Describe(const detail::PassState& pass, const detail::DrawContext& context,
                  detail::AppliedPass& applied) const override;
    detail::ParameterList MakeParameters() override;

    /// For a ParameterLoan, which leaves the effect as it found it.
    FxState& Borrow() const { return const_cast<FxState&>(*this); }
    void BindTextures(const EffectModule::PassPlan& plan, std::size_t position, const DrawValues& values,
                      detail::AppliedPass& applied) const;
    void Adopt(const std::shared_ptr<const EffectModule>& module);
    void AdoptTechniques(std::vector<detail::TechniqueState> techniques);

    std::shared_ptr<EffectFile> file_;
    EffectValues values_;
    bool hasParameters_ = false;
    // What reloads have taken out, and handles may still point to.
    detail::ParameterList retiredParameters_;
    std::vector<std::vector<detail::TechniqueState>> retiredTechniques_;
};

}  // namespace maquette::fx
