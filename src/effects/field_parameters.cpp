#include "effects/field_parameters.hpp"

namespace maquette::detail {
namespace {

/// An array as long as the palette. The handle to an element may outlast that element, which is then the identity.
class PaletteParameter final : public ParameterState {
public:
    explicit PaletteParameter(EffectState& owner)
        : ParameterState(owner, {"Bones", "Bones"},
                         {EffectParameterClass::Matrix, EffectParameterType::Single, 4, 3, true}) {}

    std::size_t GetElementCount() const override { return Owner.Palette.size(); }
    void PrepareElements(std::size_t count) override { Owner.ResizePalette(count); }

    ParameterValue Get(std::size_t element) const override {
        return element < Owner.Palette.size() ? Owner.Palette[element].ToMatrix() : Matrix::Identity;
    }

    void Set(std::size_t element, const ParameterValue& value) override {
        if (element >= Owner.Palette.size()) Owner.ResizePalette(element + 1);
        Owner.Palette[element] = AffineMatrix::FromMatrix(std::get<Matrix>(value));
    }
};

}  // namespace

FieldParameters::FieldParameters(EffectState& owner) : owner_(owner) {
    const auto addTransform = [this](const char* name, Matrix& field) {
        list_.push_back(std::make_unique<Parameter<Matrix>>(owner_, ParameterLabel{name, name}, field, nullptr, false));
    };
    EffectTransforms& transforms = GetTransforms(owner);
    addTransform("World", transforms.World);
    addTransform("View", transforms.View);
    addTransform("Projection", transforms.Projection);
    list_.push_back(std::make_unique<PaletteParameter>(owner));
    for (const auto& parameter : list_) parameter->Role = ParameterRole::Placement;
}

}  // namespace maquette::detail
