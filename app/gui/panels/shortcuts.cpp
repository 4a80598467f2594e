#include "app/gui/panels/shortcuts.hpp"

#include <algorithm>
#include <array>

#include "app/gui/explore/hand_menu.hpp"
#include "app/gui/files/clipboard.hpp"
#include "app/gui/files/scenario_files.hpp"
#include "app/gui/look/fields.hpp"
#include "core/scenario/data_labs/orders.hpp"
#include "core/text/language.hpp"

namespace acklab::gui {
namespace {

constexpr float shortcut_height = 2.3F;

enum class Held : bool { once, repeats };

struct Shortcut {
  std::string_view name;  // under [keys] in the catalogue
  std::array<ImGuiKeyChord, 5> chords;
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

void next_lane(Session& session, Chrome& /*chrome*/) {
  const Runs& runs = *session.runs();
  const std::size_t next = runs.find(session.explored().lane.name).value_or(0) + 1;
  if (session.view() == View::compare) return session.show(View::explore);
  session.explore_lane(runs.lane(next % runs.alone.size()).lane.name);
}

void go_to_difference(Session& session, Chrome& /*chrome*/) {
  session.show(View::compare);
  if (!session.comparison()->divergence) return;
  session.transport()->pause_at(session.comparison()->divergence->time);
}

void show_tab(Session& session, Chrome& chrome) {
  for (int key = ImGuiKey_1; const Tab tab : tabs_of(chrome.lab)) {
    if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key++))) chrome.show(tab);
  }
  session.show(View::explore);
}

void search_events(Session& session, Chrome& chrome) {
  session.show(View::explore);
  chrome.show(Tab::events);
  chrome.wants_search = true;
}

void select_neighbouring_date(Session& session) {
  const std::vector<scenario::Date> dates =
      dates_of(*session.explored().lane.scenario.batch.orders);
  const auto now =
      static_cast<std::size_t>(std::ranges::find(dates, session.selected()) - dates.begin());
  const std::size_t next = now == dates.size() ? 0 : now + 1;
  session.select(
      dates[(ImGui::IsKeyDown(ImGuiKey_Comma) ? now + dates.size() - 1 : next) % dates.size()]);
}

void select_neighbour(Session& session, Chrome& /*chrome*/) {
  if (session.explored().lab() == scenario::Lab::batch) return select_neighbouring_date(session);
  const std::uint32_t count = session.explored().run.topology.messages.size();
  if (count == 0) return;
  const std::uint32_t now = session.selected() ? session.selected().value : 0;
  const std::uint32_t previous = now > 1 && now <= count ? now - 1 : count;
  session.select({ImGui::IsKeyDown(ImGuiKey_Comma) ? previous : now % count + 1});
}

void copy_latest(Session& session, Chrome& chrome) {
  session.wait_for_run();
  copy_share_line(session, chrome);
}

void zoom_in(Session& /*session*/, Chrome& chrome) {
  const auto* larger = std::ranges::upper_bound(zoom_levels, chrome.zoom);
  if (larger != zoom_levels.end()) chrome.zoom = *larger;
}

void zoom_out(Session& /*session*/, Chrome& chrome) {
  const auto* same = std::ranges::lower_bound(zoom_levels, chrome.zoom);
  if (same != zoom_levels.begin()) chrome.zoom = *std::prev(same);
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
    {"focus", {}, Held::once, nullptr},  // ImGui's own
    {"clear",
     {ImGuiKey_Escape},
     Held::once,
     [](Session& s, Chrome&) {
       s.select({});
       s.dismiss_error();
     }},
    {"help",
     {ImGuiKey_F1, shift(ImGuiKey_Slash)},
     Held::once,
     [](Session&, Chrome& c) { c.shortcuts_open = true; }},
    {"language", {ImGuiKey_I}, Held::once, [](Session&, Chrome& c) { switch_language(c); }},
    {"present", {ImGuiKey_F5, ImGuiKey_P}, Held::once, [](Session&, Chrome& c) { c.is_presenting = true; }},
    {"resume", {shift(ImGuiKey_F5)}, Held::once, [](Session&, Chrome& c) { c.is_presenting = c.resumes_presenting = true; }},
    {"scroll",
     {ImGuiKey_UpArrow, ImGuiKey_DownArrow},
     Held::repeats,
     [](Session&, Chrome& c) { c.scroll = ImGui::IsKeyDown(ImGuiKey_UpArrow) ? -1 : 1; }},
    {"select", {ImGuiKey_Comma, ImGuiKey_Period}, Held::repeats, select_neighbour},
    {"view", {ImGuiKey_V}, Held::once,
     [](Session& s, Chrome&) { s.show(s.view() == View::explore ? View::compare : View::explore); }},
    {"break_it", {ImGuiKey_K}, Held::once, [](Session& s, Chrome&) { s.show(View::break_it); }},
    {"learn", {ImGuiKey_G}, Held::once, [](Session& s, Chrome&) { s.show(View::learn); }},
    {"tab", {ImGuiKey_1, ImGuiKey_2, ImGuiKey_3, ImGuiKey_4, ImGuiKey_5}, Held::once, show_tab},
    {"search", {ImGuiKey_Slash, control(ImGuiKey_F)}, Held::once, search_events},
    {"enlarge_stage", {ImGuiKey_Z}, Held::once, [](Session&, Chrome& c) { c.toggle(Enlarged::stage); }},
    {"enlarge_panel", {ImGuiKey_X}, Held::once, [](Session&, Chrome& c) { c.toggle(Enlarged::panel); }},
    {"zoom_in", {control(ImGuiKey_Equal), control(shift(ImGuiKey_Equal)), control(ImGuiKey_KeypadAdd)}, Held::once, zoom_in},
    {"zoom_out", {control(ImGuiKey_Minus), control(ImGuiKey_KeypadSubtract)}, Held::once, zoom_out},
    {"zoom_reset", {control(ImGuiKey_0)}, Held::once, [](Session&, Chrome& c) { c.zoom = 1; }},
    {"lane", {ImGuiKey_L}, Held::once, next_lane},
    {"difference", {ImGuiKey_D}, Held::once, go_to_difference},
    {"theme", {ImGuiKey_T}, Held::once, [](Session&, Chrome& c) { c.switch_theme(); }},
    {"by_hand", {ImGuiKey_H}, Held::once, [](Session& s, Chrome& c) { c.by_hand = {&s.explored()}; }},
    {"send", {ImGuiKey_N}, Held::once, [](Session& s, Chrome&) { send_a_message(s); }},
    {"faults", {ImGuiKey_F}, Held::once, [](Session&, Chrome& c) { c.faults_open = true; }},
    {"settings", {ImGuiKey_S}, Held::once, [](Session&, Chrome& c) { c.settings_open = true; }},
    {"text", {control(ImGuiKey_T)}, Held::once, [](Session&, Chrome& c) { c.text_open = true; }},
    {"broker", {ImGuiKey_B}, Held::once, next_broker},
    {"expect", {ImGuiKey_E}, Held::once, [](Session& s, Chrome& c) { s.expect_outcome(); c.text_open = true; }},
    {"undo", {control(ImGuiKey_Z)}, Held::once, [](Session& s, Chrome&) { s.undo(); }},
    {"redo",
     {control(shift(ImGuiKey_Z)), control(ImGuiKey_Y)},
     Held::once,
     [](Session& s, Chrome&) { s.redo(); }},
    {"open",
     {ImGuiKey_O, control(ImGuiKey_O)},
     Held::once,
     [](Session&, Chrome& c) { c.library_open = true; }},
    {"save", {control(ImGuiKey_S)}, Held::once, [](Session& s, Chrome&) { s.files().save(); }},
    {"save_as", {control(shift(ImGuiKey_S))}, Held::once, [](Session& s, Chrome&) { s.files().save_as(); }},
    {"export", {control(ImGuiKey_E)}, Held::once, [](Session&, Chrome& c) { c.export_open = true; }},
    {"copy", {control(shift(ImGuiKey_C))}, Held::once, copy_latest},
    {"paste", {control(ImGuiKey_V)}, Held::once, paste_scenario},
    {"quit", {control(ImGuiKey_Q)}, Held::once, [](Session& s, Chrome&) { s.files().close(); }},
});

// A heading of the sheet, over the shortcuts from `first` on.
struct Section {
  std::string_view name;
  std::string_view first;
  std::size_t column;
};

constexpr auto sections = std::to_array<Section>({{"time", "play", 0},
                                                  {"general", "focus", 0},
                                                  {"looking", "scroll", 1},
                                                  {"changing", "by_hand", 2},
                                                  {"files", "open", 2}});

bool is_pressed(ImGuiKeyChord chord, Held held) {
  const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
  return key != ImGuiKey_None && ImGui::GetIO().KeyMods == (chord & ImGuiMod_Mask_) &&
         ImGui::IsKeyPressed(key, held == Held::repeats);
}

bool is_spare(ImGuiKeyChord chord, Keyboard keyboard) {
  const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
  if (keyboard == Keyboard::typing) {
    const bool edits_text = key == ImGuiKey_Z || key == ImGuiKey_Y || key == ImGuiKey_V;
    return key == ImGuiKey_F1 || key == ImGuiKey_F5 ||
           ((chord & ImGuiMod_Ctrl) != 0 && !edits_text);
  }
  // ImGui numbers the keys that move the focus together.
  return keyboard == Keyboard::free || key < ImGuiKey_Tab || key > ImGuiKey_Escape;
}

void obey(const Shortcut& shortcut, Session& session, Chrome& chrome, Keyboard keyboard) {
  for (const ImGuiKeyChord chord : shortcut.chords) {
    if (!is_pressed(chord, shortcut.held) || !is_spare(chord, keyboard)) continue;
    chrome.finish_typing(session);
    shortcut.act(session, chrome);
  }
}

const Shortcut& shortcut_named(std::string_view name) {
  return *std::ranges::find(shortcuts, name, &Shortcut::name);
}

}  // namespace

void obey_shortcuts(Session& session, Chrome& chrome, Keyboard keyboard) {
  for (const Shortcut& shortcut : shortcuts) obey(shortcut, session, chrome, keyboard);
}

void obey_general_shortcuts(Session& session, Chrome& chrome, Keyboard keyboard) {
  for (const std::string_view name :
       {"help", "theme", "language", "zoom_in", "zoom_out", "zoom_reset", "open", "quit"}) {
    obey(shortcut_named(name), session, chrome, keyboard);
  }
}

void obey_shortcuts_of_a_talk(Session& session, Chrome& chrome) {
  for (const std::string_view name : {"theme", "language", "quit"}) {
    obey(shortcut_named(name), session, chrome, Keyboard::free);
  }
}

void carry_out_shortcut(std::string_view name, Session& session, Chrome& chrome) {
  shortcut_named(name).act(session, chrome);
}

void switch_language(Chrome& chrome) {
  const auto next = static_cast<std::size_t>(text::language()) + 1;
  text::use_language(text::all_languages.at(next % text::all_languages.size()));
  chrome.toast = text::phrase("present.language.switched");
}

void draw_shortcuts_dialog(const Canvas& canvas, bool& open) {
  const Dialog dialog(canvas, "shortcuts", text::phrase("window.keys.heading"), {97, 48.5F}, open);
  if (!dialog) return;
  const float gap = canvas.u(2.2F);
  const float width = (dialog.body().width() - 2 * gap) / 3;
  const Rect first = Rect(dialog.body()).take_left(width);
  std::array columns{first, first.moved(width + gap, 0), first.moved(2 * (width + gap), 0)};
  Rect* column = columns.data();
  for (const Shortcut& shortcut : shortcuts) {
    const auto* section = std::ranges::find(sections, shortcut.name, &Section::first);
    if (section != sections.end()) {
      column = &columns.at(section->column);
      if (column->top > first.top) column->take_top(canvas.u(1.4F));
      draw_caption(canvas, *column,
                   text::phrase("window.keys.section." + std::string(section->name)));
    }
    Rect row = column->take_top(canvas.u(shortcut_height));
    canvas.line(row.min(), {row.right, row.top}, canvas.palette().border, 0);
    const std::string entry = "window.keys." + std::string(shortcut.name);
    const Rect keys = canvas.text(row, text::phrase(entry + ".keys"), type::control,
                                  canvas.strong(Tone::accent), Align::right);
    row.right = keys.left - canvas.u(0.6F);
    canvas.text(row, text::phrase(entry + ".does"), type::body, canvas.palette().ink);
  }
}

}  // namespace acklab::gui
