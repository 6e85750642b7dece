#pragma once

// Text from a file reaches ImGui only through ToLabel, never as a format, and never as an item's identity.

#include <imgui.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace maquette::viewer {

/// Printable, without ImGui's markup, and cut after `limit` bytes.
std::string ToLabel(std::string_view text, std::size_t limit = 120);
/// The same, or "Noun 3" for an empty name.
std::string ToLabel(std::string_view name, std::string_view noun, int index);
/// The label of a path's last part.
std::string ToFileLabel(const std::string& path);
/// "1,234".
std::string GroupDigits(std::uint64_t number);

/// A length in heights of the font, in pixels.
inline float Em(float count) { return ImGui::GetFontSize() * count; }

/// Begins a window with no title at a fixed place. End it with ImGui::End.
void BeginPane(const char* id, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags = 0);
/// Begins a window that fits its contents, with the point `pivot` of it at `position`. A width of 0 fits too.
void BeginCard(const char* id, ImVec2 position, ImVec2 pivot, float width, ImGuiWindowFlags flags = 0);

void Heading(const char* text);
/// Dim and wrapped.
void Hint(const std::string& text);
/// For the last item.
void Tooltip(const std::string& text);
/// A dim label on the left. The next item fills the rest of the line.
void Field(const std::string& label);
void Fact(const char* label, const std::string& value);

/// Calls `draw` for those of `count` rows of one height that are in view, each with an identity of its own.
void ForVisibleRows(int count, const std::function<void(int)>& draw);
/// A drop-down list of the numbers from `first` to before `end`. Returns whether `chosen` changed.
bool Choice(const char* id, int& chosen, int first, int end, const std::function<std::string(int)>& getLabel);

}  // namespace maquette::viewer
