#include "fx/runtime/fx_parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <memory>

#include "fx/runtime/parameter_layout.hpp"
#include "graphics/resource_state.hpp"

namespace maquette::fx {
namespace {

using detail::ParameterList;
using detail::ParameterValue;

/// What holds some parameters: the effect, or one struct within a parameter.
struct ParameterHolder {
    std::span<const Parameter> Layouts;
    std::size_t Offset = 0;
    std::optional<std::size_t> Root{};  ///< The index of the effect's parameter that the struct lies in.
};

void ListHeld(detail::EffectState& effect, EffectValues& values, const ParameterHolder& holder, ParameterList& listed,
              ParameterList& retired);

detail::ParameterRole FindRole(const Automatic& automatic) {
    switch (automatic.Kind) {
        case AutomaticKind::Transform:
        case AutomaticKind::InstanceTransforms:
        case AutomaticKind::Bones: return detail::ParameterRole::Placement;
        case AutomaticKind::Map:
            return automatic.Map == 0 ? detail::ParameterRole::BaseColorMap : detail::ParameterRole::Plain;
        default: return detail::ParameterRole::Plain;
    }
}

/// A parameter or a member. While it is not bound it has no elements, reads as zeros and ignores what it is given.
class LaidOutParameter final : public detail::ParameterState {
public:
    LaidOutParameter(detail::EffectState& owner, EffectValues& values, const Parameter& layout)
        : ParameterState(owner, {layout.Name, layout.Semantic}, GetShape(layout)), values_(values) {}

    void Bind(const Parameter* layout, std::size_t base, std::size_t root) {
        layout_ = layout;
        base_ = base;
        root_ = root;
        if (layout != nullptr) {
            Label.Semantic = layout->Semantic;
            Role = FindRole(GetPlan().Automatic);
            Annotations = ShareAnnotations(layout->Annotations);
        }
        for (auto& [element, members] : members_) ListMembers(element, members);
    }

    std::size_t GetElementCount() const override { return layout_ != nullptr ? layout_->ElementCount : 0; }

    void PrepareElements(std::size_t count) override {
        if (layout_ == nullptr || count <= CountElements(*layout_)) return;
        throw InvalidOperationException(fmt::format("The parameter \"{}\" of {} cannot take {} elements: it has {}.",
                                                    Label.Name, Owner.Name, count, layout_->ElementCount));
    }

    ParameterValue Get(std::size_t element) const override {
        if (Shape.Class == EffectParameterClass::Object) {
            if (const ParameterValue* object = FindObject(element)) return *object;
            return Shape.Type == EffectParameterType::String ? ParameterValue(std::string()) : Texture();
        }
        if (!Has(element)) return detail::Assemble(Shape, {});
        const Automatic& automatic = GetPlan().Automatic;
        if (automatic.Kind != AutomaticKind::Bones && (automatic.Kind != AutomaticKind::Transform || IsAssigned())) {
            return detail::Assemble(Shape, ReadComponents(*layout_, Locate(element)));
        }
        // These are worked out only for a draw.
        std::array<std::byte, sizeof(Matrix)> scratch{};
        if (automatic.Kind == AutomaticKind::Transform) {
            WriteMatrix(*layout_, scratch.data(), ComputeTransform(automatic, values_.Transforms));
        } else {
            WriteMatrix(*layout_, scratch.data(), ReadMatrix(*layout_, Locate(element)));
            WriteBone(*layout_, scratch.data(),
                      element < Owner.Palette.size() ? Owner.Palette[element] : AffineMatrix::Identity,
                      values_.AssignedAt[root_] != 0);
        }
        return ReadMatrix(*layout_, scratch.data());
    }

    void Check(const ParameterValue& value) const override {
        const auto* texture = std::get_if<Texture>(&value);
        if (texture == nullptr || !*texture) return;
        for (const Program& program : values_.Module->Compiled.Programs) {
            for (const Sampler& sampler : program.Samplers) {
                if (static_cast<std::size_t>(sampler.Texture) != root_ || sampler.Shape == detail::GetShape(*texture))
                    continue;
                throw ArgumentException(fmt::format("The sampler \"{}\" reads another kind of texture.", sampler.Name));
            }
        }
    }

    void Set(std::size_t element, const ParameterValue& value) override {
        if (!Has(element)) return;
        values_.MarkAssigned(root_);
        if (Shape.Class != EffectParameterClass::Object) {
            WriteComponents(*layout_, Locate(element), detail::TakeApart(value));
        } else if (ParameterValue* object = FindObject(element)) {
            *object = value;
        }

        if (const std::optional<std::size_t> factor = GetPlan().OwnTransform) {
            values_.SetTransform(*factor, ReadMatrix(*layout_, Locate(element)));
        } else if (GetPlan().Automatic.Kind == AutomaticKind::Bones) {
            if (element >= Owner.Palette.size()) Owner.ResizePalette(element + 1);
            Owner.Palette[element] = AffineMatrix::FromMatrix(ReadMatrix(*layout_, Locate(element)));
        } else {
            ++Owner.Revision;
        }
    }

    ParameterList* FindMembers(std::size_t element) override {
        if (Shape.Class != EffectParameterClass::Struct) return nullptr;
        const auto [entry, isNew] = members_.try_emplace(element);
        if (isNew) ListMembers(element, entry->second);
        return &entry->second.Listed;
    }

    bool IsAssigned() const override {
        if (layout_ == nullptr) return false;
        if (GetPlan().Automatic.Kind == AutomaticKind::Bones) return !Owner.Palette.empty();
        return values_.IsAssigned(root_, values_.Transforms);
    }

    void Unassign() override {
        if (layout_ == nullptr) return;
        if (GetPlan().Automatic.Kind == AutomaticKind::Bones) Owner.Palette.clear();
        values_.AssignedAt[root_] = 0;
    }

private:
    struct Members {
        ParameterList Listed;
        ParameterList Retired;
    };

    bool Has(std::size_t element) const { return layout_ != nullptr && element < CountElements(*layout_); }
    const EffectModule::ParameterPlan& GetPlan() const { return values_.Module->Parameters[root_]; }

    std::byte* Locate(std::size_t element) const {
        return values_.Constants.data() + LocateElement(*layout_, element, base_);
    }

    /// A struct has no room for objects.
    ParameterValue* FindObject(std::size_t element) const {
        if (!Has(element) || layout_ != &values_.Module->Compiled.Parameters[root_]) return nullptr;
        return &values_.Objects[GetPlan().FirstObject + element];
    }

    void ListMembers(std::size_t element, Members& members) {
        ParameterHolder holder;
        if (Has(element)) holder = {layout_->Members, LocateElement(*layout_, element, base_), root_};
        ListHeld(Owner, values_, holder, members.Listed, members.Retired);
    }

    EffectValues& values_;
    const Parameter* layout_ = nullptr;
    std::size_t base_ = 0;
    std::size_t root_ = 0;
    std::map<std::size_t, Members> members_;  // By element, as far as they were asked for.
};

void ListHeld(detail::EffectState& effect, EffectValues& values, const ParameterHolder& holder, ParameterList& listed,
              ParameterList& retired) {
    std::ranges::move(listed, std::back_inserter(retired));
    listed.clear();
    for (std::size_t index = 0; index < holder.Layouts.size(); ++index) {
        const Parameter& layout = holder.Layouts[index];
        if (layout.Hidden) continue;
        const auto known = std::ranges::find_if(retired, [&layout](const auto& parameter) {
            return parameter->Label.Name == layout.Name && parameter->Shape == GetShape(layout);
        });
        if (known == retired.end()) {
            listed.push_back(std::make_unique<LaidOutParameter>(effect, values, layout));
        } else {
            listed.push_back(std::move(*known));
            retired.erase(known);
        }
        static_cast<LaidOutParameter&>(*listed.back()).Bind(&layout, holder.Offset, holder.Root.value_or(index));
    }
    for (const auto& parameter : retired) static_cast<LaidOutParameter&>(*parameter).Bind(nullptr, 0, 0);
}

}  // namespace

void ListParameters(detail::EffectState& effect, EffectValues& values, ParameterList& listed, ParameterList& retired) {
    ListHeld(effect, values, {values.Module->Compiled.Parameters}, listed, retired);
}

}  // namespace maquette::fx
