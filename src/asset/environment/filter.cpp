// Blurs an environment by reflection lobes, with the view along the normal (Karis 2013, "Real Shading in Unreal
// Engine 4"). Samples are dense where the lobe matters, and each reads the mip level that fits its share of the sphere.
// They are the patches of a LightTree, so they tile the sphere exactly, and a sun gives neither noise nor blotches.

#include "asset/environment/filter.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "maquette/math/detail/packed.hpp"

namespace maquette::environment {
namespace {

constexpr float LargestHalf = 65504;
/// More would cost the dim parts their precision.
constexpr float LargestScale = 1024;
constexpr int SmallCubeSize = 32;
constexpr int LastLevelSize = 8;
/// Texels are filtered in squares that share one list of samples.
constexpr int TileSide = 4;
constexpr std::size_t TileTexels = std::size_t{TileSide} * TileSide;

// A lobe weighs light by the square of the distance between its unit direction and the lobe's axis. That is four times
// the squared sine of the half vector's angle, and unlike a cosine it is precise near the axis.

float GetFacing(float squaredDistance) {
    const float cosine = 1 - 0.5F * squaredDistance;
    return 0.5F * (cosine + std::abs(cosine));  // Unlike std::max, this is vectorised without fast maths.
}

struct GgxLobe {
    float Alpha;

    float operator()(float squaredDistance) const {
        const float spread = Alpha * Alpha + 0.25F * squaredDistance * (1 - Alpha * Alpha);
        return GetFacing(squaredDistance) / (spread * spread);
    }
    /// The widest patch over which the weight is nearly linear, at a distance from the axis.
    float GetPatchLimit(float distance) const { return std::min(0.5F * std::max(1.5F * Alpha, distance), 0.25F); }
};

/// The GGX lobe of roughness 1 is this too.
struct CosineLobe {
    float operator()(float squaredDistance) const { return GetFacing(squaredDistance); }
    static float GetPatchLimit(float /*distance*/) { return 0.125F; }
};

struct CharlieLobe {
    float Alpha;

    float operator()(float squaredDistance) const {
        if (squaredDistance >= 2) return 0;
        return GetFacing(squaredDistance) * std::pow(0.5F * squaredDistance, 0.5F / Alpha);
    }
    static float GetPatchLimit(float /*distance*/) { return 0.125F; }
};

void Store(const Vector3& light, std::span<std::uint16_t> halves, std::size_t texel) {
    const auto pack = [](float value) {
        return static_cast<std::uint16_t>(detail::PackHalf(std::min(value, LargestHalf)));
    };
    halves[4 * texel] = pack(light.X);
    halves[4 * texel + 1] = pack(light.Y);
    halves[4 * texel + 2] = pack(light.Z);
    halves[4 * texel + 3] = pack(1);
}

/// A texel of a cube, or the first of a tile.
struct Place {
    int Size;
    int Face;
    int X;
    int Y;

    Vector3 GetDirection(float right, float down) const {
        return GetCubeDirection(Face, static_cast<float>(X) + right, static_cast<float>(Y) + down, Size);
    }
    /// No texel of the cube spans a greater angle.
    float GetSide() const { return 2 / static_cast<float>(Size); }
    std::size_t GetIndex(int right, int down) const {
        const int index = (Face * Size + Y + down) * Size + X + right;
        return static_cast<std::size_t>(index);
    }
};

Place FindTile(int size, std::size_t index) {
    const int across = size / TileSide;
    const auto number = static_cast<int>(index);
    return {size, number / (across * across), number % across * TileSide, number / across % across * TileSide};
}

const Patch& GetPatch(const LightTree& tree, const Place& place) {
    return tree.At(std::countr_zero(static_cast<unsigned>(place.Size)), place.Face, place.X, place.Y);
}

/// The sums of a tile's texels, side by side so that the compiler vectorises over them.
class TileSums {
public:
    explicit TileSums(const Place& tile) {
        for (std::size_t texel = 0; texel < TileTexels; ++texel) {
            const std::size_t row = texel / TileSide;
            const Vector3 axis =
                tile.GetDirection(static_cast<float>(texel % TileSide) + 0.5F, static_cast<float>(row) + 0.5F);
            x_[texel] = axis.X;
            y_[texel] = axis.Y;
            z_[texel] = axis.Z;
        }
    }

    /// By value, so that neither can alias the sums.
    template <class Lobe>
    void Add(Patch patch, Lobe lobe) {
#pragma GCC unroll 1  // Once unrolled, the loop is no longer vectorised.
        for (std::size_t texel = 0; texel < TileTexels; ++texel) {
            const float x = x_[texel] - patch.Direction.X;
            const float y = y_[texel] - patch.Direction.Y;
            const float z = z_[texel] - patch.Direction.Z;
            const float weight = lobe(x * x + y * y + z * z);
            red_[texel] += weight * patch.Flux.X;
            green_[texel] += weight * patch.Flux.Y;
            blue_[texel] += weight * patch.Flux.Z;
            weight_[texel] += weight * patch.SolidAngle;
        }
    }

    Vector3 GetMean(int x, int y) const {
        const int texel = y * TileSide + x;
        const auto at = static_cast<std::size_t>(texel);
        return Vector3(red_[at], green_[at], blue_[at]) / weight_[at];
    }

private:
    using Lanes = std::array<float, TileTexels>;
    Lanes x_{}, y_{}, z_{}, red_{}, green_{}, blue_{}, weight_{};
};

/// `pending` is scratch memory, and is left empty.
template <class Lobe>
TileSums SumTile(const LightTree& tree, const Place& tile, Lobe lobe, std::vector<Place>& pending) {
    constexpr float horizon = 1.4143F;
    const Vector3 center = tile.GetDirection(0.5F * TileSide, 0.5F * TileSide);
    const float reach = 0.71F * (TileSide - 1) * tile.GetSide();
    const int leafSize = tree.GetSize();
    TileSums sums(tile);
    for (int face = 0; face < FaceCount; ++face) pending.push_back({1, face, 0, 0});
    while (!pending.empty()) {
        const Place place = pending.back();
        pending.pop_back();
        const Patch& patch = GetPatch(tree, place);
        const float distance = Vector3::Distance(patch.Direction, center) - reach - place.GetSide();
        if (distance > horizon) continue;
        if (place.Size == leafSize || place.GetSide() <= lobe.GetPatchLimit(distance)) {
            sums.Add(patch, lobe);
            continue;
        }
        for (int child = 0; child < 4; ++child) {
            pending.push_back({2 * place.Size, place.Face, 2 * place.X + child % 2, 2 * place.Y + child / 2});
        }
    }
    return sums;
}

/// Fills the levels of one cube.
class CubeWriter {
public:
    CubeWriter(const LightTree& tree, const Executor& executor, float scale, EnvironmentMap& map)
        : tree_(tree), executor_(executor), scale_(scale), map_(map), halves_(CountHalves(map, map.Levels)) {}

    void WriteUnblurred() {
        const std::span<const Vector3> lights = tree_.GetRadiances();
        for (std::size_t texel = 0; texel < lights.size(); ++texel) Store(lights[texel] / scale_, halves_, texel);
    }

    template <class Lobe>
    void Write(int level, Lobe lobe) {
        const std::size_t start = CountHalves(map_, level);
        const auto halves = std::span(halves_).subspan(start, CountHalves(map_, level + 1) - start);
        executor_.ParallelFor(halves.size() / (4 * TileTexels), 4, [&](std::size_t first, std::size_t last) {
            std::vector<Place> pending;
            for (std::size_t index = first; index < last; ++index) {
                const Place tile = FindTile(map_.Width >> level, index);
                const TileSums sums = SumTile(tree_, tile, lobe, pending);
                for (int y = 0; y < TileSide; ++y) {
                    for (int x = 0; x < TileSide; ++x) Store(sums.GetMean(x, y) / scale_, halves, tile.GetIndex(x, y));
                }
            }
        });
    }

    /// From 0 at the first level to 1 at the last.
    float GetShare(int level) const { return static_cast<float>(level) / static_cast<float>(map_.Levels - 1); }

    void Finish() { map_.Texels = std::move(halves_); }

private:
    const LightTree& tree_;
    const Executor& executor_;
    float scale_;
    EnvironmentMap& map_;
    std::vector<std::uint16_t> halves_;
};

EnvironmentMap ShapeCube(int size, int lastSize) {
    return {size, size, FaceCount, std::countr_zero(static_cast<unsigned>(size / lastSize)) + 1};
}

float ChooseScale(const Panorama& panorama) {
    float brightest = 0;
    for (std::size_t index = 0; index < panorama.Pixels.size(); ++index) {
        const Vector3 light = panorama.GetLight(index);
        brightest = std::max(brightest, std::max({light.X, light.Y, light.Z}));
    }
    float scale = 1;
    while (scale < LargestScale && brightest > scale * LargestHalf) scale *= 2;
    return scale;
}

}  // namespace

EnvironmentMaps BeginEnvironment(const Panorama& panorama, int cubeSize, const Executor& executor) {
    const float scale = ChooseScale(panorama);
    std::vector<std::uint16_t> halves(4 * panorama.Pixels.size());
    executor.ParallelFor(panorama.Pixels.size(), 16384, [&](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) Store(panorama.GetLight(index) / scale, halves, index);
    });
    const int smallSize = std::min(cubeSize, SmallCubeSize);
    return {.Scale = scale,
            .Panorama = {.Width = panorama.Width, .Height = panorama.Height, .Texels = std::move(halves)},
            .Diffuse = ShapeCube(smallSize, smallSize),
            .Specular = ShapeCube(cubeSize, LastLevelSize),
            .Sheen = ShapeCube(smallSize, LastLevelSize)};
}

void FilterCubes(const Panorama& panorama, const Executor& executor, EnvironmentMaps& data) {
    const LightTree tree(panorama, data.Specular.Width, executor);

    CubeWriter diffuse(tree, executor, data.Scale, data.Diffuse);
    diffuse.Write(0, CosineLobe{});
    diffuse.Finish();

    CubeWriter specular(tree, executor, data.Scale, data.Specular);
    specular.WriteUnblurred();
    for (int level = 1; level < data.Specular.Levels; ++level) {
        const float roughness = 1 - std::sqrt(1 - specular.GetShare(level));
        specular.Write(level, GgxLobe{roughness * roughness});
    }
    specular.Finish();

    CubeWriter sheen(tree, executor, data.Scale, data.Sheen);
    for (int level = 0; level < data.Sheen.Levels; ++level) {
        // A smoother sheen gathers from a ring that is thinner than the cube's texels.
        const float roughness = std::max(sheen.GetShare(level), 0.25F);
        sheen.Write(level, CharlieLobe{roughness * roughness});
    }
    sheen.Finish();
}

}  // namespace maquette::environment
