#include "app/gui/look/theme.hpp"

#include <algorithm>
#include <cmath>

namespace acklab::gui {

Fonts::Fonts() {
  for (std::size_t index = 0; index < faces_.size(); ++index) {
    const std::string_view file = font_file(static_cast<Face>(index));
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    faces_.at(index) = ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<char*>(file.data()), static_cast<int>(file.size()), 0, &config);
  }
}

float unit_for(ImVec2 window_size) {
  return std::max(8.0F, std::min(window_size.x / 100, window_size.y / 56.25F));
}

void apply_style(const Palette& palette, float unit) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.FontSizeBase = std::round(type::body.size * line_in_ems * unit);
  style.WindowPadding = ImVec2(0.7F, 0.5F) * unit;
  style.FramePadding = ImVec2(0.75F, 0.45F) * unit;
  style.ItemSpacing = ImVec2(0.5F, 0.5F) * unit;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.FrameBorderSize = style.PopupBorderSize = 1;
  style.FrameRounding = style.PopupRounding = style.ScrollbarRounding = 0.5F * unit;
  style.WindowRounding = 0.5F * unit;
  style.ScrollbarSize = 0.9F * unit;

  const auto paint = [&style](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(palette.ink, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  paint(palette.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(palette.page, {ImGuiCol_WindowBg});
  paint(palette.card, {ImGuiCol_PopupBg, ImGuiCol_FrameBg});
  paint(palette.border, {ImGuiCol_Border, ImGuiCol_Separator});
  paint(faded(palette.wire, 0.6F), {ImGuiCol_ScrollbarGrab});
  paint(palette.wire, {ImGuiCol_ScrollbarGrabHovered});
  paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg});
  paint(palette[Tone::neutral].tint,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
  paint(palette[Tone::accent].tint, {ImGuiCol_Header, ImGuiCol_HeaderActive});
  paint(faded(palette[Tone::accent].strong, 0.3F), {ImGuiCol_TextSelectedBg});
  paint(palette[Tone::accent].strong, {ImGuiCol_NavCursor});
  paint(palette.veil, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace acklab::gui
