#include "app/gui/look/theme.hpp"

#include <algorithm>
#include <cmath>

#include "core/text/embedded_file.hpp"

namespace acklab::embedded {
std::span<const text::EmbeddedFile> fonts();  // in the order of Face
}

namespace acklab::gui {
namespace {

constexpr ImU32 rgb(std::uint32_t hex, std::uint32_t alpha = 0xFF) {
  return IM_COL32(hex >> 16U, (hex >> 8U) & 0xFFU, hex & 0xFFU, alpha);
}

// The hues are Okabe and Ito's, made dark or light enough to be read as text.
constexpr Palette light{.page = rgb(0xF1F3F6),
                        .card = rgb(0xFFFFFF),
                        .inset = rgb(0xFAFBFC),
                        .border = rgb(0xDCE1E8),
                        .wire = rgb(0x8B96A9),
                        .ink = rgb(0x1A2030),
                        .muted = rgb(0x5A667C),
                        .on_strong = rgb(0xFFFFFF),
                        .veil = rgb(0x1A2030, 0x60),
                        .tones = {{{rgb(0x5A667C), rgb(0xEDEFF3)},
                                   {rgb(0x006BA8), rgb(0xE0F0FA)},
                                   {rgb(0x007655), rgb(0xDDF3EA)},
                                   {rgb(0x985C00), rgb(0xFDEFD0)},
                                   {rgb(0xBE2F17), rgb(0xFDE6E1)},
                                   {rgb(0x913F96), rgb(0xF4E4F5)}}}};

constexpr Palette dark{.page = rgb(0x10141C),
                       .card = rgb(0x1A202B),
                       .inset = rgb(0x151A24),
                       .border = rgb(0x323B4B),
                       .wire = rgb(0x6F7C93),
                       .ink = rgb(0xECEFF5),
                       .muted = rgb(0xA2AEC2),
                       .on_strong = rgb(0x0C1018),
                       .veil = rgb(0x000000, 0x98),
                       .tones = {{{rgb(0xA2AEC2), rgb(0x262E3C)},
                                  {rgb(0x62B9EC), rgb(0x15324A)},
                                  {rgb(0x4FD0A2), rgb(0x12382F)},
                                  {rgb(0xF2B93F), rgb(0x3F3115)},
                                  {rgb(0xFF8A70), rgb(0x46231F)},
                                  {rgb(0xE29BE0), rgb(0x3C2642)}}}};

}  // namespace

const Palette& palette_of(Theme theme) {
  return theme == Theme::light ? light : dark;
}

ImU32 faded(ImU32 colour, float opacity) {
  const auto alpha = static_cast<float>(colour >> IM_COL32_A_SHIFT) * opacity;
  return (colour & ~IM_COL32_A_MASK) | (static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT);
}

Fonts::Fonts() {
  for (std::size_t index = 0; index < faces_.size(); ++index) {
    const std::string_view file = embedded::fonts()[index].content;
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
