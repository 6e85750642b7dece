#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fx/effect/effect_layer.hpp"
#include "fx/preprocessor.hpp"
#include "fx/syntax/parse.hpp"
#include "support/load_failure.hpp"

namespace maquette::fx {

inline PreprocessedSource Tokenize(std::string_view text) {
    MemorySource files;
    files.Add("a.fx", text);
    return Preprocess(files, "a.fx", {});
}

/// All that the compiler does before it makes shaders.
struct FrontEnd {
    explicit FrontEnd(std::string_view text) : FrontEnd(Tokenize(text)) {}
    explicit FrontEnd(const PreprocessedSource& text)
        : Globals(std::make_shared<GlobalValues>(Parse(text.Tokens, text.Sources, {}), text.Sources, Limits{})),
          Layout(LayOutGlobals(*Globals, Report)) {
        Techniques = MakeTechniques(*Globals, Layout, Calls);
    }

    std::shared_ptr<GlobalValues> Globals;
    maquette::Report Report;
    EffectLayout Layout;
    std::vector<ShaderCalls> Calls;
    std::vector<Technique> Techniques;
};

inline std::string GetRefusal(std::string_view text) {
    return test::CatchLoadFailure([&] { return FrontEnd(text); }).what();
}

}  // namespace maquette::fx
