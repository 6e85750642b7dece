#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "fx/runtime/effect_bench.hpp"

namespace maquette::test {

class ShaderBench : public EffectBench {
protected:
    /// Place and Shade, as one technique.
    FxEffect LoadPass(const std::string& shaders) { return Load(shaders + "\ntechnique { pass { " + Shaders + " } }"); }

    /// An effect whose pixel shader runs `statements`, which return four whole numbers. `one` is a parameter that holds
    /// 1, so that what is made from it is computed when it is drawn.
    FxEffect LoadNumbers(const std::string& declarations, const std::string& statements) {
        return Load(Write("float one = 1;\n" + declarations + "\nfloat4 Numbers() {\n" + statements + "\n}",
                          "(Numbers() + 100) / 255"));
    }

    /// Each from -100 to 155.
    std::array<int, 4> ReadNumbers(const Effect& effect) {
        const Color color = Show(effect);
        return {color.R - 100, color.G - 100, color.B - 100, color.A - 100};
    }

    std::array<int, 4> Run(const std::string& declarations, const std::string& statements) {
        return ReadNumbers(LoadNumbers(declarations, statements));
    }
};

}  // namespace maquette::test
