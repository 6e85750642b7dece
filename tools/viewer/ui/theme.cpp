#include "theme.hpp"

#include <cmath>
#include <fstream>
#include <initializer_list>

namespace maquette::viewer {
namespace {

/// Where the common distributions keep a sans-serif face with a wide range. Null if none is there.
const char* FindFontFile() {
    for (const char* path :
         {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
          "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/dejavu/DejaVuSans.ttf",
          "/usr/share/fonts/truetype/DejaVuSans.ttf", "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
          "/usr/share/fonts/noto/NotoSans-Regular.ttf",
          "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
          "/usr/share/fonts/liberation-sans/LiberationSans-Regular.ttf"}) {
        if (std::ifstream(path).is_open()) return path;
    }
    return nullptr;
}

void BuildFonts(float scale) {
    // Latin, Greek, Cyrillic, punctuation, arrows, symbols, and the replacement character.
    static constexpr ImWchar text[] = {0x20,   0x24F,  0x370,  0x4FF,  0x1E00, 0x1EFF, 0x2010, 0x2027,
                                       0x2190, 0x2193, 0x2600, 0x27BF, 0xFFFD, 0xFFFD, 0};
    static constexpr ImWchar title[] = {0x20, 0x7E, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    const char* file = FindFontFile();
    const auto add = [&](float size, const ImWchar* ranges) {
        ImFontConfig config;
        config.SizePixels = std::round(size * scale);
        config.OversampleH = scale < 2 ? 2 : 1;
        config.RasterizerMultiply = 1.15F;
        return file != nullptr ? atlas.AddFontFromFileTTF(file, config.SizePixels, &config, ranges)
                               : atlas.AddFontDefault(&config);
    };
    ImFont* body = add(file != nullptr ? 15 : 13, text);
    add(26, title);
    atlas.Build();
    body->AddRemapChar(PlainHash, '#');
}

void SetColors(ImGuiStyle& style) {
    const auto set = [&style](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set(IM_COL32(228, 230, 235, 255), {ImGuiCol_Text});
    set(IM_COL32(146, 152, 164, 255), {ImGuiCol_TextDisabled});
    set(IM_COL32(32, 34, 40, 255), {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    set(IM_COL32(24, 25, 30, 255), {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(IM_COL32(38, 41, 48, 255), {ImGuiCol_PopupBg});
    set(IM_COL32(50, 54, 64, 255), {ImGuiCol_FrameBg, ImGuiCol_Border, ImGuiCol_Separator});
    set(IM_COL32(60, 65, 77, 255), {ImGuiCol_Button, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive,
                                    ImGuiCol_FrameBgHovered, ImGuiCol_ScrollbarGrab});
    set(IM_COL32(76, 82, 97, 255), {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_HeaderHovered,
                                    ImGuiCol_FrameBgActive, ImGuiCol_ScrollbarGrabHovered});
    set(IM_COL32(112, 80, 48, 255),
        {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    set(IM_COL32(150, 96, 44, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    set(AccentColor, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_PlotLines, ImGuiCol_ScrollbarGrabActive,
                      ImGuiCol_NavHighlight});
    set(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void ApplyTheme(float scale) {
    ImGuiStyle style;
    SetColors(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 12;
    style.WindowBorderSize = 0;
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    ImGui::GetIO().MouseDragThreshold = 4 * scale;
    BuildFonts(scale);
}

ImFont* GetTitleFont() { return ImGui::GetIO().Fonts->Fonts[1]; }

}  // namespace maquette::viewer
