#include "fx/runtime/effect_values.hpp"

#include <algorithm>
#include <utility>

#include "fx/runtime/parameter_layout.hpp"

namespace maquette::fx {

EffectValues::EffectValues(std::shared_ptr<const EffectModule> module)
    : Module(std::move(module)),
      Constants(Module->Compiled.Constants),
      Objects(Module->Objects),
      AssignedAt(Module->Parameters.size()) {}

void EffectValues::Adopt(std::shared_ptr<const EffectModule> module) {
    EffectValues next(std::move(module));
    next.Transforms = Transforms;
    next.knownTransforms_ = knownTransforms_;
    next.Clock = Clock;
    const std::vector<Parameter>& before = Module->Compiled.Parameters;
    for (std::size_t index = 0; index < next.AssignedAt.size(); ++index) {
        const Parameter& parameter = next.Module->Compiled.Parameters[index];
        const Parameter* old = FindCounterpart(parameter, before);
        if (old == nullptr) continue;
        const auto oldIndex = static_cast<std::size_t>(old - before.data());
        next.AssignedAt[index] = AssignedAt[oldIndex];
        if (AssignedAt[oldIndex] == 0) continue;

        const EffectModule::ParameterPlan& from = Module->Parameters[oldIndex];
        const EffectModule::ParameterPlan& to = next.Module->Parameters[index];
        if (parameter.Class == EffectParameterClass::Object) {
            std::copy_n(Objects.data() + from.FirstObject, std::min(CountElements(*old), CountElements(parameter)),
                        next.Objects.data() + to.FirstObject);
            continue;
        }
        CopyNumbers(*old, Constants.data(), parameter, next.Constants.data());
        if (to.OwnTransform && to.OwnTransform != from.OwnTransform) {
            next.SetTransform(*to.OwnTransform, ReadMatrix(*old, Constants.data() + old->Offset));
        }
    }
    *this = std::move(next);
}

bool EffectValues::IsAssigned(std::size_t index, const detail::EffectTransforms& transforms) const {
    if (AssignedAt[index] == 0) return false;
    const auto& factors = Module->Parameters[index].Automatic.Factors;
    for (std::size_t factor = 0; factor < factors.size(); ++factor) {
        if (factors[factor] && GetFactor(transforms, factor) != GetFactor(knownTransforms_, factor)) return false;
    }
    return true;
}

void EffectValues::MarkAssigned(std::size_t index) {
    if (Module->Parameters[index].Automatic.Kind == AutomaticKind::Transform) {
        for (std::size_t other = 0; other < AssignedAt.size(); ++other) {
            if (!IsAssigned(other, Transforms)) AssignedAt[other] = 0;
        }
        knownTransforms_ = Transforms;
    }
    AssignedAt[index] = ++Clock;
}

void EffectValues::SetTransform(std::size_t factor, const Matrix& value) {
    GetFactor(Transforms, factor) = GetFactor(knownTransforms_, factor) = value;
}

Matrix ComputeTransform(const Automatic& automatic, const detail::EffectTransforms& transforms) {
    const auto& factors = automatic.Factors;
    auto factor = static_cast<std::size_t>(std::ranges::find(factors, true) - factors.begin());
    Matrix product = GetFactor(transforms, factor);
    for (++factor; factor < factors.size() && factors[factor]; ++factor) product *= GetFactor(transforms, factor);
    if (automatic.Inverse) product = Matrix::Invert(product);
    return automatic.Transpose ? Matrix::Transpose(product) : product;
}

}  // namespace maquette::fx
