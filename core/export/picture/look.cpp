#include "core/export/picture/look.hpp"

#include "core/text/embedded_file.hpp"

namespace acklab::embedded {
std::span<const text::EmbeddedFile> fonts();  // in the order of Face
}

namespace acklab::exports {
namespace {

constexpr Colour rgb(std::uint32_t hex, std::uint32_t alpha = 0xFF) {
  return (hex >> 16U) | (hex & 0xFF00U) | ((hex & 0xFFU) << 16U) | (alpha << 24U);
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

Colour faded(Colour colour, float opacity) {
  const auto alpha = static_cast<float>(colour >> 24U) * opacity;
  return (colour & 0xFFFFFFU) | (static_cast<Colour>(alpha) << 24U);
}

Colour mixed(Colour from, Colour to, float part) {
  Colour colour = 0;
  for (const unsigned shift : {0U, 8U, 16U, 24U}) {
    const auto start = static_cast<float>((from >> shift) & 0xFFU);
    const auto end = static_cast<float>((to >> shift) & 0xFFU);
    colour |= static_cast<Colour>(start + (end - start) * part) << shift;
  }
  return colour;
}

std::string_view font_file(Face face) {
  return embedded::fonts()[static_cast<std::size_t>(face)].content;
}

}  // namespace acklab::exports
