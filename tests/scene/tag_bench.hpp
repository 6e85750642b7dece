#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "maquette/scene/scene.hpp"
#include "scene/placing.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {

inline Texture2D MakeSwatch(const GraphicsDevice& device, Color color) {
    Texture2D texture(device, 1, 1);
    texture.SetData(std::array{color});
    return texture;
}

/// A white square that has every element that a stock effect may need.
inline ModelData MakeFullSquare() {
    using Usage = VertexElementUsage;
    ModelData data = MakePuppet();
    data.Materials[0].Pbr.BaseColor = White;
    data.Materials[0].Pbr.Shading = ShadingModel::Unlit;
    AddConstant(data.VertexSets[0], Usage::Normal, VertexElementFormat::Vector3, Vector3(0, 0, 1));
    AddConstant(data.VertexSets[0], Usage::TextureCoordinate, VertexElementFormat::Vector2, Vector2(), 1);
    return data;
}

/// With identity matrices.
inline std::size_t CountSceneDraws(Scene& scene) {
    scene.Draw(Matrix::Identity, Matrix::Identity);
    return scene.GetStatistics().DrawCalls;
}

inline Picture ShowScene(GraphicsDevice& device, Scene& scene) {
    device.Clear(Color::Black);
    CountSceneDraws(scene);
    return Picture(device);
}

template <class Error = ArgumentException, class Call>
testing::AssertionResult IsRefusedWith(std::string_view words, const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(words) != std::string_view::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it said: " << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace maquette::test
