#include "view_area.hpp"

#include <cmath>

#include "widgets.hpp"

namespace maquette::viewer {
namespace {

void FollowMouse(Session& session, const Vector2& corner, const Vector2& size) {
    const ImGuiIO& io = ImGui::GetIO();
    const Vector2 pixel = Vector2(io.MousePos.x, io.MousePos.y) - corner;
    const auto isDrag = [&](int button) {
        return io.MouseDragMaxDistanceSqr[button] >= io.MouseDragThreshold * io.MouseDragThreshold;
    };
    const int button = io.MouseDown[0] ? 0 : io.MouseDown[1] ? 1 : 2;
    if (ImGui::IsItemActive() && isDrag(button) && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
        const Vector2 movement = Vector2(io.MouseDelta.x, -io.MouseDelta.y) / size.Y;
        OrbitCamera& camera = session.TakeCamera();
        if (button != 0 || io.KeyShift) {
            camera.Pan(movement);
        } else if (io.KeyCtrl) {
            camera.Zoom(std::exp(-3 * movement.Y));
        } else {
            camera.Orbit(-4.5F * movement.X, -4.5F * movement.Y);
        }
    }
    if (!ImGui::IsItemHovered()) return;
    if (io.MouseWheel != 0) {
        const Vector2 anchor = Vector2(pixel.X - size.X / 2, size.Y / 2 - pixel.Y) / size.Y;
        session.TakeCamera().Zoom(std::pow(0.85F, io.MouseWheel), anchor);
    }
    if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0) && !isDrag(0)) {
        session.Selected = Pick(*session.GetStage(), session.GetLens(), pixel, session.Look.Skeleton ? Em(0.6F) : 0);
        if (io.MouseClickedLastCount[0] == 2) session.FrameSelection();
    }
}

}  // namespace

void DrawViewArea(Session& session, const Picture& picture, const Rectangle& area) {
    const Vector2 corner(static_cast<float>(area.X), static_cast<float>(area.Y));
    const Vector2 size(static_cast<float>(area.Width), static_cast<float>(area.Height));
    // The texture is read only when the frame is drawn, by when it has this size.
    ImGui::GetBackgroundDrawList()->AddImage(const_cast<Texture2D*>(&picture.GetTexture()), {corner.X, corner.Y},
                                             {corner.X + size.X, corner.Y + size.Y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    BeginPane("view", {corner.X, corner.Y}, {size.X, size.Y}, ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    ImGui::InvisibleButton(
        "picture", {size.X, size.Y},
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    FollowMouse(session, corner, size);
    ImGui::End();
}

}  // namespace maquette::viewer
