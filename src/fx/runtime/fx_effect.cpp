#include "maquette/fx/fx_effect.hpp"

#include <utility>

#include "fx/runtime/fx_state.hpp"

namespace maquette {
namespace {

std::shared_ptr<fx::FxState> CompileFxState(const GraphicsDevice& device, std::shared_ptr<const FileSource> source,
                                            std::string_view name, const EffectOptions& options) {
    if (!source) throw ArgumentNullException("The file source is null.");
    const auto file = std::make_shared<fx::EffectFile>(std::move(source), name, options);
    return std::make_shared<fx::FxState>(device, file, file->Compile(device));
}

}  // namespace

using detail::StateAs;

FxEffect::FxEffect(const GraphicsDevice& device, std::shared_ptr<const FileSource> source, std::string_view name,
                   const EffectOptions& options)
    : IEffectBones(CompileFxState(device, std::move(source), name, options)) {}

FxEffect::FxEffect(const Effect& effect) : IEffectBones(Cast(effect, Accepts, "FxEffect")) {}

bool FxEffect::Accepts(const Effect& effect) {
    return dynamic_cast<fx::FxState*>(&detail::Access::Get(effect)) != nullptr;
}

std::string FxEffect::GetFileName() const { return StateAs<fx::FxState>(*this).GetFile().Name; }
Report FxEffect::GetReport() const { return StateAs<fx::FxState>(*this).GetModule().Compiled.Report; }
bool FxEffect::HasChanged() const { return StateAs<fx::FxState>(*this).GetFile().HasChanged(); }
void FxEffect::Reload() { StateAs<fx::FxState>(*this).Reload(); }

}  // namespace maquette
