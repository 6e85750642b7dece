#include "maquette/asset/environment_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "asset/environment/filter.hpp"

namespace maquette {

void environment::CheckCubeSize(int cubeSize) {
    if (cubeSize < 16 || cubeSize > 1024 || !std::has_single_bit(static_cast<unsigned>(cubeSize))) {
        throw ArgumentOutOfRangeException(
            fmt::format("An environment's CubeSize is a power of two from 16 to 1024, not {}.", cubeSize));
    }
}

std::size_t environment::CountHalves(const EnvironmentMap& map, int levels) {
    std::size_t texels = 0;
    for (int level = 0; level < levels; ++level) {
        texels += static_cast<std::size_t>(std::max(map.Width >> level, 1)) *
                  static_cast<std::size_t>(std::max(map.Height >> level, 1));
    }
    return 4 * texels * static_cast<std::size_t>(map.Faces);
}

std::span<const std::uint16_t> EnvironmentMap::GetTexels(int level, int face) const {
    constexpr int maxSide = 1 << 24;  // So that no count overflows.
    const int longest = std::max(Width, Height);
    if (std::min(Width, Height) < 1 || longest > maxSide || (Faces != 1 && Faces != environment::FaceCount) ||
        Levels > static_cast<int>(std::bit_width(static_cast<unsigned>(longest))) ||
        Texels.size() != environment::CountHalves(*this, Levels)) {
        throw ArgumentOutOfRangeException(
            fmt::format("An environment map of {} x {} texels, {} faces and {} levels cannot have {} half floats.",
                        Width, Height, Faces, Levels, Texels.size()));
    }
    if (level < 0 || level >= Levels || face < 0 || face >= Faces) {
        throw ArgumentOutOfRangeException(fmt::format("The environment map has no level {} of face {}.", level, face));
    }
    const std::size_t start = environment::CountHalves(*this, level);
    const std::size_t count = (environment::CountHalves(*this, level + 1) - start) / static_cast<std::size_t>(Faces);
    return {Texels.data() + start + count * static_cast<std::size_t>(face), count};
}

EnvironmentData FilterEnvironment(int width, int height, std::span<const Vector3> equirectangular,
                                  const EnvironmentFilterOptions& options) {
    environment::CheckCubeSize(options.CubeSize);
    if (width < 1 || height < 1 ||
        equirectangular.size() != static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height)) {
        throw ArgumentException(
            fmt::format("A panorama of {} x {} cannot have {} pixels.", width, height, equirectangular.size()));
    }
    const std::shared_ptr<const Executor> executor = options.Executor ? options.Executor : Executor::Parallel();
    const environment::Panorama panorama{width, height, equirectangular};
    EnvironmentMaps data = environment::BeginEnvironment(panorama, options.CubeSize, *executor);
    environment::FilterCubes(panorama, *executor, data);
    return ToEnvironmentData(std::move(data));
}

}  // namespace maquette
