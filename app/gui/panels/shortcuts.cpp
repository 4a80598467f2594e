#include "app/gui/panels/shortcuts.hpp"

#include <array>

#include "app/gui/look/widgets.hpp"

namespace acklab::gui {
namespace {

constexpr float row_height = 2.15F;

enum class Held : bool { once, repeats };

struct Shortcut {
  std::string_view name;  // under [keys] in the catalogue
  std::array<ImGuiKeyChord, 3> chords;
  Held held;
  void (*act)(Session&, Chrome&);
};

void next_broker(Session& session, Chrome& /*chrome*/) {
  using scenario::BrokerKind;
  const std::optional<BrokerKind> broker = session.comparison()->broker();
  BrokerKind next = BrokerKind::kafka;
  if (broker == BrokerKind::kafka) next = BrokerKind::rabbitmq;
  if (broker == BrokerKind::rabbitmq) next = BrokerKind::sqs;
  session.switch_broker(next);
}

constexpr ImGuiKeyChord shift(ImGuiKeyChord key) {
  return key | ImGuiMod_Shift;
}

constexpr ImGuiKeyChord control(ImGuiKeyChord key) {
  return key | ImGuiMod_Ctrl;
}

// Page Up and Page Down are what a presenter's clicker sends.
constexpr auto shortcuts = std::to_array<Shortcut>({
    {"play", {ImGuiKey_Space}, Held::once, [](Session& s, Chrome&) { s.transport()->toggle(); }},
    {"step_forward",
     {ImGuiKey_RightArrow},
     Held::repeats,
     [](Session& s, Chrome&) { s.transport()->step(Direction::forward); }},
    {"step_back",
     {ImGuiKey_LeftArrow},
     Held::repeats,
     [](Session& s, Chrome&) { s.transport()->step(Direction::back); }},
    {"jump_forward",
     {ImGuiKey_PageDown, shift(ImGuiKey_RightArrow)},
     Held::repeats,
     [](Session& s, Chrome&) { s.transport()->jump(Direction::forward); }},
    {"jump_back",
     {ImGuiKey_PageUp, shift(ImGuiKey_LeftArrow)},
     Held::repeats,
     [](Session& s, Chrome&) { s.transport()->jump(Direction::back); }},
    {"start",
     {ImGuiKey_Home},
     Held::once,
     [](Session& s, Chrome&) { s.transport()->seek(sim::Instant{}); }},
    {"end",
     {ImGuiKey_End},
     Held::once,
     [](Session& s, Chrome&) { s.transport()->seek(sim::never); }},
    {"faster",
     {ImGuiKey_Equal, shift(ImGuiKey_Equal), ImGuiKey_KeypadAdd},
     Held::once,
     [](Session& s, Chrome&) { s.transport()->change_speed(Direction::forward); }},
    {"slower",
     {ImGuiKey_Minus, ImGuiKey_KeypadSubtract},
     Held::once,
     [](Session& s, Chrome&) { s.transport()->change_speed(Direction::back); }},
    {"scroll",
     {ImGuiKey_UpArrow, ImGuiKey_DownArrow},
     Held::repeats,
     [](Session&, Chrome& c) { c.scroll = ImGui::IsKeyDown(ImGuiKey_UpArrow) ? -1 : 1; }},
    {"open",
     {ImGuiKey_O, control(ImGuiKey_O)},
     Held::once,
     [](Session&, Chrome& c) { c.library_open = true; }},
    {"faults", {ImGuiKey_F}, Held::once, [](Session&, Chrome& c) { c.faults_open = true; }},
    {"broker", {ImGuiKey_B}, Held::once, next_broker},
    {"undo", {control(ImGuiKey_Z)}, Held::once, [](Session& s, Chrome&) { s.undo(); }},
    {"redo",
     {control(shift(ImGuiKey_Z)), control(ImGuiKey_Y)},
     Held::once,
     [](Session& s, Chrome&) { s.redo(); }},
    {"clear",
     {ImGuiKey_Escape},
     Held::once,
     [](Session& s, Chrome&) {
       s.select({});
       s.dismiss_error();
     }},
    {"theme", {ImGuiKey_T}, Held::once, [](Session&, Chrome& c) { c.switch_theme(); }},
    {"help",
     {ImGuiKey_F1, shift(ImGuiKey_Slash)},
     Held::once,
     [](Session&, Chrome& c) { c.shortcuts_open = true; }},
});

bool is_pressed(ImGuiKeyChord chord, Held held) {
  const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
  return key != ImGuiKey_None && ImGui::GetIO().KeyMods == (chord & ImGuiMod_Mask_) &&
         ImGui::IsKeyPressed(key, held == Held::repeats);
}

}  // namespace

void obey_shortcuts(Session& session, Chrome& chrome) {
  for (const Shortcut& shortcut : shortcuts) {
    for (const ImGuiKeyChord chord : shortcut.chords) {
      if (is_pressed(chord, shortcut.held)) shortcut.act(session, chrome);
    }
  }
}

void draw_shortcuts_dialog(const Canvas& canvas, bool& open) {
  const Dialog dialog(canvas, "shortcuts", text::phrase("window.keys.heading"),
                      {46, 6.4F + row_height * shortcuts.size()}, open);
  if (!dialog) return;
  Rect rest = dialog.body();
  for (const Shortcut& shortcut : shortcuts) {
    Rect row = rest.take_top(canvas.u(row_height));
    canvas.line(row.min(), {row.right, row.top}, canvas.palette().border, 0);
    const std::string entry = "window.keys." + std::string(shortcut.name);
    canvas.text(row.take_right(canvas.u(17)), text::phrase(entry + ".keys"), type::label,
                canvas.strong(Tone::accent));
    canvas.text(row, text::phrase(entry + ".does"), type::body, canvas.palette().ink);
  }
}

}  // namespace acklab::gui
