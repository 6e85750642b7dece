#include "harness/target.hpp"

#include <functional>

#include "formats/hdr/radiance.hpp"
#include "harness/exercise.hpp"
#include "harness/packed_files.hpp"
#include "maquette/effects/environment.hpp"
#include "maquette/formats/load_environment.hpp"

namespace maquette::fuzz {

void RunTarget(std::string_view input) {
    // Filtering takes a thousand times as long as decoding, so most inputs end here.
    hdr::DecodeRadiance(input, "sky.hdr", GetLoadOptions().Limits);
    if (std::hash<std::string_view>()(input) % 64 != 0) return;

    const EnvironmentData data = LoadEnvironment(
        *UnpackFiles(input, "sky.hdr"), "sky.hdr",
        {.Limits = GetLoadOptions().Limits, .Executor = Executor::Serial(), .CacheFolder = "", .CubeSize = 16});
    GraphicsDevice device = GetDevice();
    Environment(device, data)
        .DrawBackground(device, Matrix::Identity, Matrix::CreatePerspectiveFieldOfView(1, 1, 1, 9));
    device.Present();
}

}  // namespace maquette::fuzz
