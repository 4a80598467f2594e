#include "app/gui/look/widgets.hpp"

#include <cmath>

#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

constexpr float rounding = 0.5F;
constexpr float icon_gap = 0.35F;  // of the type's size

// Lays out the next ImGui item in that box.
void reserve(const Rect& box) {
  ImGui::SetCursorScreenPos(box.min());
  ImGui::Dummy(box.size());
}

std::optional<std::size_t> pick_from_list(const Canvas& canvas, const std::string& id,
                                          std::size_t count, std::optional<std::size_t> chosen,
                                          const std::function<ListEntry(std::size_t)>& entry_at) {
  std::optional<std::size_t> picked;
  const float row_height = std::round(canvas.u(2.1F));
  if (ImGui::IsWindowAppearing())
    ImGui::SetScrollY((static_cast<float>(chosen.value_or(0)) - 3) * row_height);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count), row_height);
  while (clipper.Step()) {
    const auto end = static_cast<std::size_t>(clipper.DisplayEnd);
    for (auto index = static_cast<std::size_t>(clipper.DisplayStart); index < end; ++index) {
      const Rect row =
          Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, row_height});
      const Touch state = touch(canvas, id + "." + std::to_string(index), row);
      const Tone tone = index == chosen ? Tone::accent : Tone::neutral;
      if (index == chosen || state.hovered) canvas.fill(row, canvas.tint(tone), 0.35F);
      if (index == chosen) ImGui::SetItemDefaultFocus();
      const ListEntry entry = entry_at(index);
      Rect words = row.inset(canvas.u(0.55F), 0);
      words.right =
          entry.aside.empty()
              ? words.right
              : canvas.text(words, entry.aside, type::note, canvas.palette().muted, Align::right)
                    .left;
      canvas.text(words, entry.label, type::control,
                  index == chosen ? canvas.strong(tone) : canvas.palette().ink);
      if (state.clicked) picked = index;
    }
  }
  return picked;
}

}  // namespace

Touch touch(const Canvas& canvas, const std::string& id, const Rect& box, std::string_view hint) {
  if (box.width() < 1 || box.height() < 1) return {};
  canvas.name_control(id, box);
  ImGui::SetCursorScreenPos(box.min());
  const bool clicked = ImGui::InvisibleButton(id.c_str(), box.size(), ImGuiButtonFlags_EnableNav);
  const Touch state{ImGui::IsItemHovered(), ImGui::IsItemActive(), clicked};
  if (state.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip) && !state.held) canvas.hint(hint);
  return state;
}

Touch touch_by_pointer(const Canvas& canvas, const std::string& id, const Rect& box,
                       std::string_view hint) {
  ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, true);
  const Touch state = touch(canvas, id, box, hint);
  ImGui::PopItemFlag();
  return state;
}

float width_of(const Canvas& canvas, Icon icon, std::string_view text, Type type) {
  const float icon_width = icon == Icon::none ? 0 : canvas.u(type.size * (1 + icon_gap));
  return icon_width + canvas.width_of(text, type);
}

void icon_and_text(const Canvas& canvas, const Rect& box, Icon icon, std::string_view text,
                   Type type, ImU32 colour, Align align) {
  Rect rest = box;
  const float spare = std::max(0.0F, box.width() - width_of(canvas, icon, text, type));
  if (align != Align::left) rest.take_left(align == Align::centre ? spare / 2 : spare);
  if (icon != Icon::none) {
    const float size = canvas.u(type.size);
    draw_icon(icon, rest.take_left(size).centre(), size * 0.95F, colour);
    rest.take_left(size * icon_gap);
  }
  canvas.text(rest, text, type, colour);
}

float width_of(const Canvas& canvas, const Button& button) {
  if (button.label.empty()) return canvas.u(control_height);
  return width_of(canvas, button.icon, button.label, type::control) + canvas.u(2.2F);
}

bool press(const Canvas& canvas, const Rect& box, const Button& button) {
  const Palette& palette = canvas.palette();
  const Touch state = button.enabled ? touch(canvas, button.id, box, button.hint) : Touch{};
  ImU32 ink = button.enabled ? palette.ink : faded(palette.wire, 0.7F);
  if (button.emphasis == Emphasis::primary && button.enabled) {
    canvas.fill(box, faded(canvas.strong(Tone::accent), state.hovered ? 0.86F : 1), rounding);
    ink = palette.on_strong;
  } else if (button.emphasis != Emphasis::bare) {
    canvas.panel(box, state.hovered ? canvas.tint(Tone::neutral) : palette.card, rounding);
  } else if (state.hovered) {
    canvas.fill(box, canvas.tint(Tone::neutral), rounding);
  }
  if (button.label.empty()) {
    draw_icon(button.icon, box.centre(), box.height() * 0.5F, ink);
  } else {
    icon_and_text(canvas, box.inset(canvas.u(0.4F), 0), button.icon, button.label, type::control,
                  ink);
  }
  return state.clicked;
}

bool press_at_right(const Canvas& canvas, Rect& row, const Button& button) {
  const Rect box = row.take_right(width_of(canvas, button)).with_height(canvas.u(control_height));
  row.take_right(canvas.u(0.5F));
  return press(canvas, box, button);
}

std::optional<std::size_t> segments(const Canvas& canvas, const std::string& id, const Rect& box,
                                    std::span<const std::string> labels,
                                    std::optional<std::size_t> chosen) {
  canvas.panel(box, canvas.tint(Tone::neutral), rounding + 0.1F);
  Rect rest = box.inset(canvas.u(0.15F), canvas.u(0.15F));
  float words = 0;
  float widest = 0;
  for (const std::string& label : labels) {
    words += canvas.width_of(label, type::control);
    widest = std::max(widest, canvas.width_of(label, type::control));
  }
  const float share = rest.width() / static_cast<float>(labels.size());
  const float air = (rest.width() - words) / static_cast<float>(labels.size());
  const bool is_even = widest + canvas.u(1.4F) <= share;
  std::optional<std::size_t> clicked;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const Rect segment =
        rest.take_left(is_even ? share : canvas.width_of(labels[index], type::control) + air);
    const Touch state = touch(canvas, id + "." + labels[index], segment);
    const bool is_chosen = index == chosen;
    if (is_chosen || state.hovered) {
      canvas.fill(segment, is_chosen ? canvas.strong(Tone::accent) : canvas.palette().card,
                  rounding);
    }
    canvas.text(segment.inset(canvas.u(0.2F), 0), labels[index], type::control,
                is_chosen ? canvas.palette().on_strong : canvas.palette().ink, Align::centre);
    if (state.clicked && !is_chosen) clicked = index;
  }
  return clicked;
}

std::optional<std::size_t> dropdown(const Canvas& canvas, const std::string& id, const Rect& box,
                                    std::string_view shown, std::size_t count, std::size_t chosen,
                                    const std::function<std::string(std::size_t)>& label_of) {
  // With one entry there is nothing to choose, so it is not a control.
  const Touch state = count > 1 ? touch(canvas, id, box) : Touch{};
  const Palette& palette = canvas.palette();
  canvas.panel(box, state.hovered ? canvas.tint(Tone::neutral) : palette.card, rounding);
  Rect inside = box.inset(canvas.u(0.65F), 0);
  if (count > 1) {
    draw_icon(Icon::chevron, (shown.empty() ? box : inside.take_right(canvas.u(0.8F))).centre(),
              canvas.u(0.75F), palette.muted);
  }
  canvas.text(inside, shown, type::control, palette.ink);
  if (state.clicked) ImGui::OpenPopup(id.c_str());
  return popup_list(canvas, id, box, std::max(box.width(), canvas.u(12)), count, chosen,
                    [&](std::size_t index) { return ListEntry{label_of(index)}; });
}

std::optional<std::size_t> popup_list(const Canvas& canvas, const std::string& id, const Rect& box,
                                      float width, std::size_t count,
                                      std::optional<std::size_t> chosen,
                                      const std::function<ListEntry(std::size_t)>& entry_at) {
  if (!ImGui::IsPopupOpen(id.c_str())) return std::nullopt;
  const float padding = std::round(canvas.u(0.3F));
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const auto rows = static_cast<float>(std::min<std::size_t>(count, 9));
  const ImVec2 size{width, rows * std::round(canvas.u(2.1F)) + 2 * padding};
  const bool fits_below = box.bottom + padding + size.y < screen.y;
  ImGui::SetNextWindowPos({box.left + size.x < screen.x ? box.left : box.right - size.x,
                           fits_below ? box.bottom + padding : box.top - padding - size.y});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  std::optional<std::size_t> picked;
  if (ImGui::BeginPopup(id.c_str(), ImGuiWindowFlags_NoMove)) {
    lift_popup(canvas);
    picked = pick_from_list(canvas, id, count, chosen, entry_at);
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
  return picked;
}

void lift_popup(const Canvas& canvas) {
  const Rect box = Rect::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
  ImGui::GetWindowDrawList()->PushClipRectFullScreen();
  const int depth = static_cast<int>(canvas.u(0.7F));
  for (int ring = 1; ring <= depth; ++ring) {
    const auto out = static_cast<float>(ring);
    const float nearness = 1 - out / static_cast<float>(depth + 1);
    canvas.outline(box.inset(-out, -out), faded(canvas.palette().veil, 0.35F * nearness * nearness),
                   rounding + out / canvas.u(1), 0);
  }
  canvas.outline(box, faded(canvas.palette().wire, 0.7F), rounding, 0);
  ImGui::GetWindowDrawList()->PopClipRect();
}

ScrollArea::ScrollArea(const char* id, const Rect& box, float content_height) {
  const bool scrolls = content_height > box.height() + 1;
  ImGui::SetCursorScreenPos(box.min());
  ImGui::SetNextWindowContentSize({0, scrolls ? content_height : 1});
  ImGui::BeginChild(
      id, {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)}, ImGuiChildFlags_NavFlattened,
      scrolls ? ImGuiWindowFlags_AlwaysVerticalScrollbar : ImGuiWindowFlags_NoScrollbar);
  const float bar = scrolls ? ImGui::GetStyle().ScrollbarSize : 0;
  // ImGui clips to whole pixels.
  content_ = Rect::at(ImGui::GetCursorScreenPos(),
                      {std::floor(box.width()) - std::ceil(bar), content_height});
}

void ScrollArea::scroll_down(float pixels) {
  if (pixels != 0) ImGui::SetScrollY(ImGui::GetScrollY() + pixels);
}

ScrollArea::~ScrollArea() {
  reserve(content_);
  ImGui::EndChild();
}

Dialog::Dialog(const Canvas& canvas, const char* id, std::string_view heading, ImVec2 size_units,
               bool& open)
    : open_(&open), was_open_(ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(id))) {
  // A dialog that another has replaced stays closed, or the two would take turns.
  if (*was_open_ && !ImGui::IsPopupOpen(id)) open = false;
  if (open && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return;
  const Rect card = Rect::around(ImGui::GetIO().DisplaySize / 2, size_units * canvas.u(1));
  ImGui::SetNextWindowPos(card.min());
  ImGui::SetNextWindowSize(card.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, canvas.u(0.9F));
  showing_ = ImGui::BeginPopupModal(
      id, nullptr,
      ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  if (!showing_) return;

  ImGui::GetWindowDrawList()->PushClipRectFullScreen();
  canvas.outline(card, canvas.palette().border, 0.9F, 0);
  ImGui::GetWindowDrawList()->PopClipRect();
  body_ = card.inset(canvas.u(1.8F), canvas.u(1.4F));
  Rect header = body_.take_top(canvas.u(2.6F));
  body_.take_top(canvas.u(0.9F));
  const Rect close = header.take_right(canvas.u(2)).with_height(canvas.u(2));
  canvas.text(header, heading, type::heading, canvas.palette().ink);
  const bool dismissed = ImGui::IsKeyPressed(ImGuiKey_Escape, false) ||
                         (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                          !ImGui::IsMouseHoveringRect(card.min(), card.max(), false));
  // A list that was open above the dialog takes that key or click for itself.
  ImGuiStorage& memory = *ImGui::GetStateStorage();
  const ImGuiID was_on_top = ImGui::GetID("was_on_top");
  if (dismissed && memory.GetBool(was_on_top, true)) open = false;
  memory.SetBool(was_on_top, !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId));
  if (press(canvas, close,
            {.id = "close",
             .icon = Icon::cross,
             .hint = text::phrase("window.dialog.close"),
             .emphasis = Emphasis::bare})) {
    open = false;
  }
}

Dialog::~Dialog() {
  *was_open_ = *open_;
  if (!showing_) return;
  if (!*open_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace acklab::gui
