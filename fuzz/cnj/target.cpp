// An input is a CNJ model, a skinned model, a clip or an effect document, and the files that it names.

#include "harness/target.hpp"

#include "harness/exercise.hpp"
#include "harness/packed_files.hpp"
#include "maquette/content/content_manager.hpp"

namespace maquette::fuzz {

void RunTarget(std::string_view input) {
    // In a folder, so that paths may start at the root or beside it.
    const std::string name = "models/main.cnj";
    const std::shared_ptr<MemorySource> source = UnpackFiles(input, name);
    ContentManager content(GetDevice(), source, GetLoadOptions(), GetEffectOptions());
    const std::string_view start = input.substr(0, 48);
    if (start.find("AnimationClip") != std::string_view::npos) {
        content.Load<ClipAsset>(name);
    } else if (start.find("Effect") != std::string_view::npos) {
        content.Load<Effect>(name);
    } else {
        PoseAndDraw(content.Load<Model>(name));
        if (start.find("parts") != std::string_view::npos) content.Load<SkinnedModel>(name);
    }
}

}  // namespace maquette::fuzz
