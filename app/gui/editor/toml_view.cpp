#include "app/gui/editor/toml_view.hpp"

#include <cfloat>
#include <span>

#include <imgui_internal.h>

#include "app/gui/editor/toml_tokens.hpp"

namespace acklab::gui {
namespace {

ImU32 colour_for(const Canvas& canvas, TomlToken::Kind kind) {
  switch (kind) {
    case TomlToken::Kind::key:
      return canvas.palette().ink;
    case TomlToken::Kind::value:
      return canvas.strong(Tone::good);
    case TomlToken::Kind::header:
      return canvas.strong(Tone::accent);
    case TomlToken::Kind::comment:
    case TomlToken::Kind::punctuation:
      break;
  }
  return canvas.palette().muted;
}

void draw_line_number(const Canvas& canvas, const TomlPage& page, Rect row, std::int64_t line) {
  row.left = page.view.left;
  row.right = row.left + page.gutter_width - canvas.u(0.3F);
  const bool is_wrong = line == page.wrong_line;
  if (is_wrong) canvas.fill(row, canvas.strong(Tone::danger), 0.3F);
  canvas.text(row.inset(canvas.u(0.3F), 0), std::to_string(line), type::code,
              is_wrong ? canvas.palette().on_strong : canvas.palette().muted, Align::right);
}

// The part of the text from `begin` to `end`.
void draw_tokens(const Canvas& canvas, std::string_view text, std::span<const TomlToken> tokens,
                 std::size_t begin, std::size_t end, Rect row) {
  const float left = row.left;
  for (auto token = std::ranges::upper_bound(tokens, begin, {}, &TomlToken::end);
       token != tokens.end() && token->begin < end; ++token) {
    const std::size_t from = std::max(token->begin, begin);
    const std::string_view before = text.substr(begin, from - begin);
    row.left = left + ImGui::GetFont()
                          ->CalcTextSizeA(row.height(), FLT_MAX, 0, std::to_address(before.begin()),
                                          std::to_address(before.end()))
                          .x;
    canvas.text(row, text.substr(from, std::min(token->end, end) - from), type::code,
                colour_for(canvas, token->kind));
  }
}

std::size_t length_of_row(std::string_view rest, float wrap_width) {
  const char* begin = std::to_address(rest.begin());
  const char* end = ImFontCalcWordWrapPositionEx(ImGui::GetFont(), ImGui::GetFontSize(), begin,
                                                 std::to_address(rest.end()), wrap_width,
                                                 ImDrawTextFlags_WrapKeepBlanks);
  return static_cast<std::size_t>(end - begin);
}

}  // namespace

void draw_toml(const Canvas& canvas, std::string_view text, const TomlPage& page) {
  const std::vector<TomlToken> tokens = tokens_of(text);
  canvas.push_font(type::code);
  ImGui::PushClipRect(page.view.min(), page.view.max(), true);
  // With room to spare, so that the canvas never shrinks a word to fit.
  Rect row = Rect::at(page.corner, {2 * page.wrap_width, ImGui::GetFontSize()});
  std::int64_t line = 0;
  for (std::size_t begin = 0; begin <= text.size() && row.top < page.view.bottom;) {
    const std::size_t end = begin + length_of_row(text.substr(begin), page.wrap_width);
    const bool starts_line = begin == 0 || text[begin - 1] == '\n';
    if (starts_line) ++line;
    if (row.bottom > page.view.top) {
      if (starts_line && page.gutter_width > 0) draw_line_number(canvas, page, row, line);
      draw_tokens(canvas, text, tokens, begin, end, row);
    }
    begin = end == text.size() || text[end] == '\n' ? end + 1 : end;
    row = row.moved(0, row.height());
  }
  ImGui::PopClipRect();
  ImGui::PopFont();
}

}  // namespace acklab::gui
