#include "maquette/scene/debug_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "scene/flat_color.hpp"
#include "scene/object_access.hpp"
#include "scene/skeleton_outline.hpp"

namespace maquette {

struct detail::DebugLinesState {
    explicit DebugLinesState(const GraphicsDevice& device) : Device(DeviceState::Borrow(device)) {}

    void Add(const Vector3& from, const Vector3& to, Color color) {
        Vertices.emplace_back(from, color);
        Vertices.emplace_back(to, color);
    }

    void Add(const BoundingBox& box, const Matrix& transform, Color color) {
        // Each bit of a corner's number chooses one coordinate, so the ends of an edge differ in one bit.
        std::array<Vector3, 8> corners;
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const auto end = [&](std::size_t bit) { return (corner & bit) != 0 ? box.Max : box.Min; };
            corners[corner] = Vector3::Transform(Vector3(end(1).X, end(2).Y, end(4).Z), transform);
            for (const std::size_t bit : {1U, 2U, 4U}) {
                if ((corner & bit) != 0) Add(corners[corner ^ bit], corners[corner], color);
            }
        }
    }

    GraphicsDevice Device;
    const VertexDeclaration Declaration = VertexPositionColor::GetVertexDeclaration();
    std::vector<VertexPositionColor> Vertices;
    SkeletonOutline Skeleton;
};

namespace {

constexpr int CircleSegments = 48;
constexpr std::size_t VerticesInADraw = backend::MaxStorageBytes / sizeof(VertexPositionColor);

template <class Value>
void CheckLineInput(const Value& value, std::string_view name) {
    // Zero times a number is zero, unless the number is infinite or NaN.
    if (value * 0 == Value() * 0) return;
    if constexpr (std::is_same_v<Value, float>) {
        throw ArgumentException(fmt::format("The {} is not finite: {}", name, value));
    } else {
        throw ArgumentException(fmt::format("The {} is not finite: {}", name, value.ToString()));
    }
}

}  // namespace

DebugLines::DebugLines(const GraphicsDevice& device) : Handle(std::make_shared<detail::DebugLinesState>(device)) {}

void DebugLines::AddLine(const Vector3& from, const Vector3& to, Color color) {
    CheckLineInput(from, "line's start");
    CheckLineInput(to, "line's end");
    GetState().Add(from, to, color);
}

void DebugLines::AddBox(const BoundingBox& box, Color color) { AddBox(box, Matrix::Identity, color); }

void DebugLines::AddBox(const BoundingBox& box, const Matrix& transform, Color color) {
    CheckLineInput(box.Min, "box's Min");
    CheckLineInput(box.Max, "box's Max");
    CheckLineInput(transform, "box's transform");
    GetState().Add(box, transform, color);
}

void DebugLines::AddSphere(const BoundingSphere& sphere, Color color) {
    CheckLineInput(sphere.Center, "sphere's centre");
    CheckLineInput(sphere.Radius, "sphere's radius");
    detail::DebugLinesState& state = GetState();
    const Vector3& center = sphere.Center;
    Vector2 from(sphere.Radius, 0);
    for (int segment = 1; segment <= CircleSegments; ++segment) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(segment) / CircleSegments;
        const Vector2 to = Vector2(std::cos(angle), std::sin(angle)) * sphere.Radius;
        state.Add(center + Vector3(from.X, from.Y, 0), center + Vector3(to.X, to.Y, 0), color);
        state.Add(center + Vector3(0, from.X, from.Y), center + Vector3(0, to.X, to.Y), color);
        state.Add(center + Vector3(from.Y, 0, from.X), center + Vector3(to.Y, 0, to.X), color);
        from = to;
    }
}

void DebugLines::AddAxes(const Matrix& transform, float length) {
    CheckLineInput(transform, "axes' transform");
    CheckLineInput(length, "axes' length");
    detail::DebugLinesState& state = GetState();
    const Vector3 origin = transform.GetTranslation();
    state.Add(origin, origin + transform.GetRight() * length, Color::Red);
    state.Add(origin, origin + transform.GetUp() * length, Color::Lime);
    state.Add(origin, origin + transform.GetBackward() * length, Color::Blue);
}

void DebugLines::AddSkeleton(const Object& object, Color color) {
    using detail::ObjectAccess;
    detail::DebugLinesState& state = GetState();
    state.Skeleton.Add(ObjectAccess::GetStore(object), ObjectAccess::GetSlot(object), color, state.Vertices);
}

void DebugLines::AddBounds(const Object& object, Color color) {
    detail::DebugLinesState& state = GetState();
    for (int mesh = 0; mesh < object.GetMeshCount(); ++mesh) {
        if (const auto bounds = object.GetMesh(mesh).GetBounds()) state.Add(*bounds, Matrix::Identity, color);
    }
}

void DebugLines::Draw(const Matrix& view, const Matrix& projection, const DebugLineOptions& options) const {
    CheckLineInput(view, "view matrix");
    CheckLineInput(projection, "projection matrix");
    detail::DebugLinesState& state = GetState();
    if (state.Vertices.empty()) return;
    ApplyFlatColor(detail::Access::Get(state.Device), {.ViewProjection = view * projection, .OnTop = options.OnTop});
    for (std::span<const VertexPositionColor> left = state.Vertices; !left.empty();) {
        const std::size_t count = std::min(left.size(), VerticesInADraw);
        state.Device.DrawUserPrimitives(PrimitiveType::LineList, left.first(count), 0, static_cast<int>(count / 2),
                                        state.Declaration);
        left = left.subspan(count);
    }
}

void DebugLines::Clear() { GetState().Vertices.clear(); }

}  // namespace maquette
