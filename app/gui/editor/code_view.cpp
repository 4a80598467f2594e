#include "app/gui/editor/code_view.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <optional>
#include <span>
#include <utility>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "app/gui/editor/toml_tokens.hpp"
#include "app/gui/look/fields.hpp"
#include "core/scenario/lua_tokens.hpp"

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

ImU32 colour_for(const Canvas& canvas, scenario::LuaToken kind) {
  switch (kind) {
    case scenario::LuaToken::keyword:
      return canvas.strong(Tone::accent);
    case scenario::LuaToken::string:
      return canvas.strong(Tone::good);
    case scenario::LuaToken::number:
      return canvas.strong(Tone::late);
    case scenario::LuaToken::comment:
      return canvas.palette().muted;
    default:
      return canvas.palette().ink;
  }
}

void draw_line_number(const Canvas& canvas, const CodeStyle& style, Rect row, std::int64_t line) {
  row.right = row.left + style.gutter_width - canvas.u(0.3F);
  const bool is_marked = line == style.wrong_line || line == style.lit_line;
  if (is_marked)
    canvas.fill(row, canvas.strong(line == style.wrong_line ? Tone::danger : style.lit_tone), 0.3F);
  canvas.text(row.inset(canvas.u(0.3F), 0), std::to_string(line), style.type,
              is_marked ? canvas.palette().on_strong : canvas.palette().muted, Align::right);
}

// The part of the text from `begin` to `end`.
void draw_spans(const Canvas& canvas, std::string_view text, std::span<const CodeSpan> spans,
                std::pair<std::size_t, std::size_t> part, Rect row, Type type) {
  const auto [begin, end] = part;
  const float left = row.left;
  for (auto span = std::ranges::upper_bound(spans, begin, {}, &CodeSpan::end);
       span != spans.end() && span->begin < end; ++span) {
    const std::size_t from = std::max(span->begin, begin);
    const std::string_view before = text.substr(begin, from - begin);
    row.left = left + ImGui::GetFont()
                          ->CalcTextSizeA(row.height(), FLT_MAX, 0, std::to_address(before.begin()),
                                          std::to_address(before.end()))
                          .x;
    canvas.text(row, text.substr(from, std::min(span->end, end) - from), type, span->colour);
  }
}

std::size_t length_of_row(std::string_view rest, float wrap_width) {
  const char* begin = std::to_address(rest.begin());
  const char* end = ImFontCalcWordWrapPositionEx(ImGui::GetFont(), ImGui::GetFontSize(), begin,
                                                 std::to_address(rest.end()), wrap_width,
                                                 ImDrawTextFlags_WrapKeepBlanks);
  return static_cast<std::size_t>(end - begin);
}

// Wrapped exactly as ImGui's text field wraps it, so that it can lie under one. Returns where the
// line to reveal is.
std::optional<Rect> draw_page(const Canvas& canvas, std::string_view text, const CodeStyle& style,
                              const CodePage& page) {
  const std::vector<CodeSpan> spans = style.spans_of(text);
  canvas.push_font(style.type);
  ImGui::PushClipRect(page.view.min(), page.view.max(), true);
  // With room to spare, so that the canvas never shrinks a word to fit.
  Rect row = Rect::at(page.corner, {2 * page.wrap_width, ImGui::GetFontSize()});
  std::optional<Rect> to_reveal;
  std::int64_t line = 0;
  for (std::size_t begin = 0;
       begin <= text.size() && (row.top < page.view.bottom || line <= style.line_to_reveal);) {
    const std::size_t end = begin + length_of_row(text.substr(begin), page.wrap_width);
    const bool starts_line = begin == 0 || text[begin - 1] == '\n';
    if (starts_line) ++line;
    if (line == style.line_to_reveal) to_reveal = {0, to_reveal.value_or(row).top, 0, row.bottom};
    if (row.bottom > page.view.top && row.top < page.view.bottom) {
      const Rect band{page.view.left + style.gutter_width + 1, row.top, page.view.right - 1,
                      row.bottom};
      if (line == style.wrong_line || line == style.lit_line)
        canvas.fill(band, canvas.tint(line == style.wrong_line ? Tone::danger : style.lit_tone), 0);
      if (starts_line && style.gutter_width > 0)
        draw_line_number(canvas, style, row.across(page.view), line);
      draw_spans(canvas, text, spans, {begin, end}, row, style.type);
    }
    begin = end == text.size() || text[end] == '\n' ? end + 1 : end;
    row = row.moved(0, row.height());
  }
  ImGui::PopClipRect();
  ImGui::PopFont();
  return to_reveal;
}

// A new line starts under the one before it.
int keep_indent(ImGuiInputTextCallbackData* field) {
  const std::string_view typed(field->Buf, static_cast<std::size_t>(field->CursorPos));
  if (!is_enter_pressed() || !typed.ends_with('\n')) return 0;
  const std::string_view rest = typed.substr(0, typed.size() - 1);
  const std::string_view line = rest.substr(rest.rfind('\n') + 1);
  const std::string indent(line.substr(0, line.find_first_not_of(" \t")));
  field->InsertChars(field->CursorPos, indent.c_str());
  return 0;
}

}  // namespace

std::vector<CodeSpan> toml_spans(const Canvas& canvas, std::string_view text) {
  std::vector<CodeSpan> spans;
  for (const TomlToken& token : tokens_of(text))
    spans.push_back({token.begin, token.end, colour_for(canvas, token.kind)});
  return spans;
}

std::vector<CodeSpan> lua_spans(const Canvas& canvas, std::string_view text) {
  std::vector<CodeSpan> spans;
  std::size_t at = 0;
  for (const scenario::LuaPiece& piece : scenario::lua_pieces(text)) {
    const std::size_t begin = std::exchange(at, at + piece.text.size());
    if (piece.kind == scenario::LuaToken::blank) continue;
    const ImU32 colour = colour_for(canvas, piece.kind);
    if (!spans.empty() && spans.back().end == begin && spans.back().colour == colour) {
      spans.back().end = at;
    } else {
      spans.push_back({begin, at, colour});
    }
  }
  return spans;
}

void draw_toml(const Canvas& canvas, std::string_view text, const CodePage& page) {
  draw_page(canvas, text, {[&](std::string_view toml) { return toml_spans(canvas, toml); }}, page);
}

CodeTyping code_field(const Canvas& canvas, const std::string& id, Rect area, std::string& text,
                      const CodeStyle& style) {
  const Rect view = area.inset(0, 1);
  area.take_left(style.gutter_width);
  canvas.name_control(id, area);
  ImGui::SetCursorScreenPos(area.min());
  canvas.push_font(style.type);
  const std::string label = "##" + id;
  // While it has the focus ImGui edits a copy, which would undo a reload or any other change.
  ImGuiInputTextState* copy = ImGui::GetInputTextState(ImGui::GetID(label.c_str()));
  if (copy != nullptr && text != copy->TextA.Data) copy->ReloadUserBufAndKeepSelection();
  // The field has one colour, so it shows only its cursor and selection, over the coloured text.
  ImGui::PushStyleColor(ImGuiCol_Text, ImVec4{});
  ImGui::PushStyleColor(ImGuiCol_FrameBg, ImVec4{});
  std::string typed = text;
  CodeTyping typing{ImGui::InputTextMultiline(
      label.c_str(), &typed, {std::max(area.width(), 1.0F), std::max(area.height(), 1.0F)},
      style.flags | ImGuiInputTextFlags_WordWrap, keep_indent)};
  typing.active = ImGui::IsItemActive();
  typing.left = ImGui::IsItemDeactivated();
  ImGui::PopStyleColor(2);
  ImGui::PopFont();
  // On Escape, ImGui takes back all that was typed.
  typing.changed = typing.changed && !ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (typing.changed) text = std::move(typed);

  const ImVector<ImGuiWindow*>& inner = ImGui::GetCurrentWindow()->DC.ChildWindows;
  if (inner.empty()) return typing;
  ImGuiWindow& field = *inner.back();
  const ImGuiStyle& look = ImGui::GetStyle();
  const ImVec2 corner = field.DC.CursorStartPos + look.FramePadding;
  // The field keeps room for its scroll bar even while it has none.
  const float right = field.ContentRegionRect.Max.x - (field.ScrollbarY ? 0 : look.ScrollbarSize);
  const std::optional<Rect> line =
      draw_page(canvas, text, style, {view, corner, std::max(right - corner.x, 1.0F)});
  if (line && (line->top < view.top || line->bottom > view.bottom))
    ImGui::SetScrollY(&field, field.Scroll.y + line->centre().y - view.centre().y);
  return typing;
}

}  // namespace acklab::gui
