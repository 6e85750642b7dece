#pragma once

#include <imgui.h>

namespace maquette::viewer {

inline constexpr ImU32 AccentColor = IM_COL32(240, 156, 72, 255);
inline constexpr ImU32 ErrorColor = IM_COL32(122, 32, 38, 255);
inline constexpr ImU32 WarningColor = IM_COL32(240, 200, 96, 255);

/// The fonts draw this character as '#', which ImGui would take for markup in a label.
inline constexpr ImWchar PlainHash = 0xE023;
inline constexpr const char* PlainHashUtf8 = "\xEE\x80\xA3";

/// Sets ImGui's style and builds its fonts, `scale` times as large as for 96 dpi. Call it between frames.
void ApplyTheme(float scale);

ImFont* GetTitleFont();

}  // namespace maquette::viewer
