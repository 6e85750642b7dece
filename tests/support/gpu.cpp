#include "support/gpu.hpp"

#include <algorithm>
#include <cstdlib>

namespace maquette::test {
namespace {

// Before 2024 the layer looks for hazards only within a command buffer, unless this asks it to look between them too.
[[maybe_unused]] const int SubmitChecksAsked =
    setenv("VK_LAYER_ENABLES", "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT", 0);

int Distance(Color left, Color right) {
    return std::max({std::abs(left.R - right.R), std::abs(left.G - right.G), std::abs(left.B - right.B),
                     std::abs(left.A - right.A)});
}

}  // namespace

GraphicsDevice MakeValidatedDevice(GraphicsDeviceOptions options) {
    options.OnValidationMessage = [](std::string_view message) { ADD_FAILURE() << message; };
    return GraphicsDevice(options);
}

GraphicsDevice MakeRecordingDevice() {
    return GraphicsDevice({.Width = 64, .Height = 64, .Backend = GraphicsBackend::Recording});
}

std::vector<RecordedCommand> GetDraws(const GraphicsDevice& device) {
    std::vector<RecordedCommand> commands = device.GetRecordedCommands();
    std::erase_if(commands, [](const RecordedCommand& command) { return command.Kind != CommandKind::Draw; });
    return commands;
}

Picture::Picture(GraphicsDevice& device)
    : Width(device.GetBackBufferWidth()),
      Height(device.GetBackBufferHeight()),
      Pixels(static_cast<std::size_t>(Width) * static_cast<std::size_t>(Height)) {
    device.GetBackBufferData(Pixels);
}

Color Picture::At(int x, int y) const {
    return Pixels.at(static_cast<std::size_t>(y) * static_cast<std::size_t>(Width) + static_cast<std::size_t>(x));
}

Color Picture::AtClip(float x, float y) const {
    return At(static_cast<int>((1 + x) / 2 * static_cast<float>(Width)),
              static_cast<int>((1 - y) / 2 * static_cast<float>(Height)));
}

int Picture::DistanceTo(const Picture& other) const {
    int largest = 0;
    for (std::size_t index = 0; index < Pixels.size(); ++index) {
        largest = std::max(largest, Distance(Pixels[index], other.Pixels.at(index)));
    }
    return largest;
}

int Picture::CountOtherThan(Color color) const {
    return Width * Height - static_cast<int>(std::count(Pixels.begin(), Pixels.end(), color));
}

testing::AssertionResult IsNear(Color actual, Color expected, int tolerance) {
    if (Distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual << " is not within " << tolerance << " of " << expected;
}

}  // namespace maquette::test
