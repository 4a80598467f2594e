#include "app/gui/look/canvas.hpp"

#include <cfloat>
#include <cmath>

#include "app/gui/look/line_breaks.hpp"

namespace acklab::gui {
namespace {

constexpr std::string_view ellipsis = "…";
constexpr float smallest_shrink = 0.8F;

ImDrawList& list() {
  return *ImGui::GetWindowDrawList();
}

Rect clip_rect() {
  return Rect::at(list().GetClipRectMin(), list().GetClipRectMax() - list().GetClipRectMin());
}

ImVec2 snapped(ImVec2 point) {
  return {std::round(point.x), std::round(point.y)};
}

float distance(ImVec2 from, ImVec2 to) {
  return std::hypot(to.x - from.x, to.y - from.y);
}

ImVec2 measure(ImFont& font, float pixels, std::string_view text) {
  if (text.empty()) return {};
  return font.CalcTextSizeA(pixels, FLT_MAX, 0, text.data(), text.data() + text.size());
}

std::string wrapped(ImFont& font, float pixels, std::string_view text, float width) {
  // No box holds more than this, so a huge text costs no more than a long one.
  constexpr std::size_t longest = 4000;
  return with_line_breaks(text.substr(0, longest), width,
                          [&](std::string_view piece) { return measure(font, pixels, piece).x; });
}

std::string cut_to_width(ImFont& font, float pixels, std::string_view text, float width) {
  const char* begin = text.data();
  const char* end = begin + text.size();
  font.CalcTextSizeA(pixels, width - measure(font, pixels, ellipsis).x, 0, begin, end, &end);
  return std::string(begin, end).append(ellipsis);
}

// Keeps as many of its lines as fit, and at least one.
std::string cut_to_box(ImFont& font, float pixels, std::string_view lines, const Rect& box) {
  std::size_t last = 0;
  for (int kept = 2; static_cast<float>(kept) * pixels <= box.height() + 0.5F; ++kept) {
    last = lines.find('\n', last) + 1;
  }
  const std::string_view line = lines.substr(last, lines.find('\n', last) - last);
  return std::string(lines.substr(0, last)) + cut_to_width(font, pixels, line, box.width());
}

}  // namespace

bool is_hovered(const Rect& box) {
  return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(box.min(), box.max());
}

float Canvas::pixels_of(Type type) const {
  return std::round(u(type.size) * line_in_ems);
}

float Canvas::width_of(std::string_view text, Type type) const {
  return std::ceil(measure(*(*fonts_)[type.face], pixels_of(type), text).x);
}

float Canvas::height_of(std::string_view text, Type type, float wrap_width) const {
  ImFont& font = *(*fonts_)[type.face];
  return measure(font, pixels_of(type), wrapped(font, pixels_of(type), text, wrap_width)).y;
}

Rect Canvas::text(const Rect& box, std::string_view text, Type type, ImU32 colour,
                  Align align) const {
  if (text.empty() || box.width() <= 0) return {box.left, box.top, box.left, box.bottom};
  ImFont& font = *(*fonts_)[type.face];
  const float room = box.width() + 0.5F;
  const std::string_view first_line = text.substr(0, text.find('\n'));
  float pixels = pixels_of(type);
  float width = measure(font, pixels, first_line).x;
  if (width > room) {
    pixels = std::max(std::floor(pixels * room / width), std::ceil(pixels * smallest_shrink));
    width = measure(font, pixels, first_line).x;
  }
  const bool shortened = width > room || first_line != text;
  const std::string cut = shortened ? cut_to_width(font, pixels, first_line, room) : std::string();
  const std::string_view shown = shortened ? cut : text;
  if (shortened) width = measure(font, pixels, shown).x;
  if (shortened && is_hovered(box)) hint(text);

  float x = box.left;
  if (align == Align::centre) x += (box.width() - width) / 2;
  if (align == Align::right) x += box.width() - width;
  const ImVec2 corner = snapped({x, box.centre().y - pixels * 0.52F});
  list().AddText(&font, pixels, corner, colour, shown.data(), shown.data() + shown.size());
  const Rect taken = Rect::at(corner, {width, pixels});
  transcribe(text, taken.inset(0, pixels * 0.2F), shortened);
  return taken;
}

void Canvas::paragraph(const Rect& box, std::string_view text, Type type, ImU32 colour) const {
  if (text.empty()) return;
  ImFont& font = *(*fonts_)[type.face];
  const float pixels = pixels_of(type);
  std::string shown = wrapped(font, pixels, text, box.width());
  const bool shortened = measure(font, pixels, shown).y > std::max(box.height() + 0.5F, pixels);
  if (shortened) shown = cut_to_box(font, pixels, shown, box);
  if (shortened && is_hovered(box)) hint(text);
  const ImVec2 size = measure(font, pixels, shown);
  const ImVec2 corner = snapped({box.left, box.centre().y - size.y / 2});
  list().AddText(&font, pixels, corner, colour, shown.c_str());
  transcribe(text, Rect::at(corner, size).inset(0, pixels * 0.2F), shortened);
}

void Canvas::fill(const Rect& box, ImU32 colour, float rounding_units) const {
  list().AddRectFilled(snapped(box.min()), snapped(box.max()), colour, u(rounding_units));
}

void Canvas::outline(const Rect& box, ImU32 colour, float rounding_units, float thickness_units,
                     Stroke stroke) const {
  const float thickness = std::max(1.0F, u(thickness_units));
  if (stroke == Stroke::solid) {
    list().AddRect(snapped(box.min()), snapped(box.max()), colour, u(rounding_units), 0, thickness);
    return;
  }
  const ImVec2 half_pixel{0.5F, 0.5F};
  list().PathRect(snapped(box.min()) + half_pixel, snapped(box.max()) - half_pixel,
                  u(rounding_units));
  ImVector<ImVec2> path = list()._Path;
  list().PathClear();
  const ImVec2 start = path.front();
  path.push_back(start);
  dash(path, colour, thickness);
}

void Canvas::panel(const Rect& box, ImU32 colour, float rounding_units) const {
  fill(box, colour, rounding_units);
  outline(box, palette_->border, rounding_units, 0);
}

void Canvas::line(ImVec2 from, ImVec2 to, ImU32 colour, float thickness_units,
                  Stroke stroke) const {
  const float thickness = std::max(1.0F, u(thickness_units));
  if (stroke == Stroke::solid) {
    list().AddLine(snapped(from), snapped(to), colour, thickness);
    return;
  }
  ImVector<ImVec2> path;
  path.push_back(snapped(from) + ImVec2(0.5F, 0.5F));
  path.push_back(snapped(to) + ImVec2(0.5F, 0.5F));
  dash(path, colour, thickness);
}

void Canvas::dash(const ImVector<ImVec2>& path, ImU32 colour, float thickness) const {
  bool pen_down = true;
  float left = u(0.32F);
  ImVec2 pen = path.front();
  list().PathLineTo(pen);
  for (const ImVec2 target : path) {
    while (distance(pen, target) >= left) {
      pen += (target - pen) * (left / distance(pen, target));
      list().PathLineTo(pen);
      if (pen_down) list().PathStroke(colour, 0, thickness);
      pen_down = !pen_down;
      left = u(pen_down ? 0.32F : 0.22F);
    }
    left -= distance(pen, target);
    if (pen_down && distance(pen, target) > 0) list().PathLineTo(target);
    pen = target;
  }
  list().PathStroke(colour, 0, thickness);
}

void Canvas::arrow(ImVec2 from, ImVec2 to, ImU32 colour, Stroke stroke) const {
  from = snapped(from);
  to = snapped(to);
  if (distance(from, to) < u(0.7F)) return;
  const ImVec2 along = (to - from) / distance(from, to);
  const ImVec2 across = ImVec2(-along.y, along.x) * u(0.3F);
  const ImVec2 base = to - along * u(0.65F);
  const ImVec2 centre{0.5F, 0.5F};
  line(from, base, colour, 0.1F, stroke);
  list().AddTriangleFilled(to + centre, base + across + centre, base - across + centre, colour);
}

void Canvas::push_font(Type type) const {
  ImGui::PushFont((*fonts_)[type.face], pixels_of(type));
}

void Canvas::hint(std::string_view text) const {
  if (text.empty() || !ImGui::BeginTooltip()) return;
  ImGui::PushTextWrapPos(u(36));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void Canvas::name_control(std::string_view id, const Rect& box) const {
  if (transcript_ != nullptr) transcript_->controls[std::string(id)] = box;
  anchor(id, box);
}

void Canvas::anchor(std::string_view name, const Rect& box) const {
  if (transcript_ == nullptr) return;
  const Rect seen = box.within(clip_rect());
  if (seen.width() > 0 && seen.height() > 0) transcript_->anchors.emplace(name, seen);
}

void Canvas::transcribe(std::string_view text, const Rect& box, bool shortened) const {
  if (transcript_ == nullptr) return;
  transcript_->texts.push_back({std::string(text), box, clip_rect(), shortened});
}

}  // namespace acklab::gui
