// Takes the compiler's place in a build without it.

#include "fx/compiled_effect.hpp"
#include "fx/states/effect_states.hpp"

namespace maquette::fx {

CompiledEffect CompileEffect(const FileSource& source, std::string_view name, const EffectOptions& /*options*/) {
    throw ContentLoadException("fx-unavailable", source.Describe(name), "",
                               "Maquette was built without its .fx compiler; configure it with -DMAQUETTE_WITH_FX=ON");
}

EffectStates ResolveStates(const CompiledEffect& /*effect*/, const RenderStateManager& /*manager*/, Report& /*report*/,
                           bool /*strict*/) {
    throw InvalidOperationException("There are no compiled effects without the .fx compiler.");
}

}  // namespace maquette::fx
