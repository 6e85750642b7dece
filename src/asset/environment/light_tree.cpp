#include "asset/environment/light_tree.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace maquette::environment {
namespace {

struct FaceAxes {
    Vector3 Out;
    Vector3 Right;
    Vector3 Down;
};

/// The Vulkan specification's "Cube map face selection".
constexpr std::array<FaceAxes, FaceCount> Axes = {{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                                   {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                                   {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                                   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                                   {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                                   {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

/// A row or a column of samples: its angle, and the two rows or columns of pixels that it lies between.
struct Line {
    float Cosine;
    float Sine;
    std::size_t Before;
    std::size_t After;
    float Blend;
};

enum class Axis { Around, Down };

/// At least `least` lines, and the same number for each pixel.
std::vector<Line> MakeLines(Axis axis, int pixels, int least) {
    const int perPixel = (least - 1) / pixels + 1;
    const int count = pixels * perPixel;
    const auto toPixel = [axis, pixels](int index) {
        if (axis == Axis::Down) return static_cast<std::size_t>(std::clamp(index, 0, pixels - 1));
        return static_cast<std::size_t>(index < 0 ? pixels - 1 : index % pixels);
    };
    std::vector<Line> lines;
    lines.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) {
        const double share = (index + 0.5) / count;
        const double angle = std::numbers::pi * (axis == Axis::Down ? share : 2 * share - 1);
        const double place = (index + 0.5) / perPixel - 0.5;
        const auto before = static_cast<int>(std::floor(place));
        lines.push_back({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)), toPixel(before),
                         toPixel(before + 1), static_cast<float>(place - before)});
    }
    return lines;
}

/// Pours samples of the panorama into the patches that they fall in. Unlike looking the panorama up from each patch,
/// this cannot miss a small sun or count it twice.
class Projector {
public:
    /// Several samples reach even the small patches in a face's corners.
    Projector(const Panorama& panorama, int size)
        : panorama_(panorama),
          size_(size),
          columns_(MakeLines(Axis::Around, panorama.Width, 16 * size)),
          rows_(MakeLines(Axis::Down, panorama.Height, 8 * size)) {}

    /// Leaves each direction multiplied by its patch's brightness.
    void Fill(int face, std::span<Patch> patches, std::span<Vector3> lights) const {
        const FaceAxes& axes = Axes[static_cast<std::size_t>(face)];
        const std::vector<Line> columns = GetColumnsFacing(axes.Out);
        const float cell = 2 * std::numbers::pi_v<float> * std::numbers::pi_v<float> /
                           static_cast<float>(columns_.size() * rows_.size());
        std::vector<Vector3> pixels(static_cast<std::size_t>(panorama_.Width));
        std::fill(lights.begin(), lights.end(), Vector3(std::numeric_limits<float>::max()));
        for (const Line& row : rows_) {
            if (axes.Out.Y == 0 ? std::abs(row.Cosine) > row.Sine : row.Cosine * axes.Out.Y < 0.5F) continue;
            BlendRows(row, pixels);
            const float solidAngle = cell * row.Sine;
            for (const Line& column : columns) {
                const Vector3 direction(row.Sine * column.Cosine, row.Cosine, row.Sine * column.Sine);
                const bool onCap = std::abs(direction.Y) > std::max(std::abs(direction.X), std::abs(direction.Z));
                if (onCap != (axes.Out.Y != 0)) continue;
                const Vector3 light = pixels[column.Before] * (1 - column.Blend) + pixels[column.After] * column.Blend;
                const std::size_t index = FindPatch(axes, direction);
                lights[index] = Vector3::Min(lights[index], light);
                Patch& patch = patches[index];
                patch.Flux += light * solidAngle;
                patch.SolidAngle += solidAngle;
                patch.Direction += direction * ((light.X + light.Y + light.Z + Darkest) * solidAngle);
            }
        }
        FitToTexels(patches, lights);
    }

private:
    /// Gives a black patch a direction.
    static constexpr float Darkest = 1e-12F;

    std::vector<Line> GetColumnsFacing(const Vector3& out) const {
        std::vector<Line> facing = columns_;
        if (out.Y != 0) return facing;
        std::erase_if(facing, [&out](const Line& column) {
            const bool alongX = std::abs(column.Cosine) > std::abs(column.Sine);
            return (alongX ? column.Cosine * out.X : column.Sine * out.Z) <= 0;
        });
        return facing;
    }

    void BlendRows(const Line& row, std::span<Vector3> pixels) const {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            pixels[x] = panorama_.GetLight(row.Before * pixels.size() + x) * (1 - row.Blend) +
                        panorama_.GetLight(row.After * pixels.size() + x) * row.Blend;
        }
    }

    /// Turns each patch's dimmest sample into its texel's radiance. The samples cover a little more or less than the
    /// texel. The difference is made up with their mean, so that a smooth surround stays smooth, but with no more than
    /// twice the dimmest, so that a small sun keeps its energy.
    void FitToTexels(std::span<const Patch> patches, std::span<Vector3> lights) const {
        const auto side = static_cast<std::size_t>(size_);
        const float step = 2 / static_cast<float>(size_);
        const auto toFace = [step](std::size_t texel) { return (static_cast<float>(texel) + 0.5F) * step - 1; };
        for (std::size_t index = 0; index < patches.size(); ++index) {
            const Patch& patch = patches[index];
            const float distance = Vector3(toFace(index % side), toFace(index / side), 1).Length();
            const float covered = patch.SolidAngle * distance * distance * distance / (step * step);
            const Vector3 mean = patch.Flux / patch.SolidAngle;
            lights[index] = Vector3::Lerp(Vector3::Min(mean, lights[index] * 2), mean, covered);
        }
    }

    std::size_t FindPatch(const FaceAxes& axes, const Vector3& direction) const {
        const float half = 0.5F * static_cast<float>(size_);
        const float scale = half / Vector3::Dot(direction, axes.Out);
        const auto along = [&](const Vector3& axis) {
            const auto texel = static_cast<int>(Vector3::Dot(direction, axis) * scale + half);
            return static_cast<std::size_t>(std::clamp(texel, 0, size_ - 1));
        };
        return along(axes.Down) * static_cast<std::size_t>(size_) + along(axes.Right);
    }

    Panorama panorama_;
    int size_;
    std::vector<Line> columns_;
    std::vector<Line> rows_;
};

/// The squares of a very dark or very bright patch's direction do not fit a float.
Vector3 ToUnit(const Vector3& vector) {
    const double x = vector.X;
    const double y = vector.Y;
    const double z = vector.Z;
    return vector * static_cast<float>(1 / std::max(std::sqrt(x * x + y * y + z * z), 1e-35));
}

}  // namespace

Vector3 GetCubeDirection(int face, float x, float y, int size) {
    const FaceAxes& axes = Axes[static_cast<std::size_t>(face)];
    const float step = 2 / static_cast<float>(size);
    return Vector3::Normalize(axes.Out + axes.Right * (x * step - 1) + axes.Down * (y * step - 1));
}

LightTree::LightTree(const Panorama& panorama, int size, const Executor& executor) {
    const int leaves = std::countr_zero(static_cast<unsigned>(size));
    for (int depth = 0; depth <= leaves; ++depth) levels_.emplace_back(GetIndex(depth, FaceCount, 0, 0));
    const auto getFace = [this](int depth, int face) {
        return std::span(levels_[static_cast<std::size_t>(depth)])
            .subspan(GetIndex(depth, face, 0, 0), GetIndex(depth, 1, 0, 0));
    };
    radiances_.resize(levels_.back().size());
    const Projector projector(panorama, size);
    executor.ParallelFor(FaceCount, 1, [&](std::size_t first, std::size_t last) {
        for (auto face = static_cast<int>(first); face < static_cast<int>(last); ++face) {
            const std::span<Patch> patches = getFace(leaves, face);
            projector.Fill(face, patches, std::span(radiances_).subspan(GetIndex(leaves, face, 0, 0), patches.size()));
            for (int depth = leaves - 1; depth >= 0; --depth) SumLevel(depth, face);
            for (int depth = 0; depth <= leaves; ++depth) {
                for (Patch& patch : getFace(depth, face)) patch.Direction = ToUnit(patch.Direction);
            }
        }
    });
}

void LightTree::SumLevel(int depth, int face) {
    for (int y = 0; y < 2 << depth; ++y) {
        for (int x = 0; x < 2 << depth; ++x) {
            const Patch& child = At(depth + 1, face, x, y);
            Patch& parent = levels_[static_cast<std::size_t>(depth)][GetIndex(depth, face, x / 2, y / 2)];
            parent.Flux += child.Flux;
            parent.SolidAngle += child.SolidAngle;
            parent.Direction += child.Direction;
        }
    }
}

}  // namespace maquette::environment
