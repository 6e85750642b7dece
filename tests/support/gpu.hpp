#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "maquette/graphics/graphics_device.hpp"

namespace maquette::test {

/// A Vulkan device under the validation layer. Any message from the layer fails the running test.
GraphicsDevice MakeValidatedDevice(GraphicsDeviceOptions options = {.Width = 64, .Height = 64});

GraphicsDevice MakeRecordingDevice();

/// The draws among the recording back end's commands.
std::vector<RecordedCommand> GetDraws(const GraphicsDevice& device);

/// A copy of the back buffer.
struct Picture {
    explicit Picture(GraphicsDevice& device);

    Color At(int x, int y) const;
    /// The pixel at a point of clip space: -1 to 1, with +Y up.
    Color AtClip(float x, float y) const;
    Color Center() const { return AtClip(0, 0); }
    /// The largest difference in any channel of any pixel.
    int DistanceTo(const Picture& other) const;
    int CountOtherThan(Color color) const;

    int Width;
    int Height;
    std::vector<Color> Pixels;
};

testing::AssertionResult IsNear(Color actual, Color expected, int tolerance = 1);

}  // namespace maquette::test
