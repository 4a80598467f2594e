#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "app/gui/look/theme.hpp"
#include "core/course/lessons/stage_tabs.hpp"
#include "core/scenario/lab.hpp"
#include "core/sim/ids.hpp"

namespace acklab::gui {

class Session;
struct LaneRun;

// What the by-hand menu opens on. With neither a packet nor a node, it lists those that there are.
struct HandTarget {
  const LaneRun* lane = nullptr;
  sim::RecordId packet;  // any of its records
  sim::NodeId node;
};

inline constexpr std::array zoom_levels{0.7F, 0.85F, 1.0F, 1.25F, 1.5F};

using Tab = course::StageTab;
using course::tabs_of;

enum class Enlarged : std::uint8_t { nothing, stage, panel };

// The state of the window itself, as opposed to the session's: none of it is undone or saved.
struct Chrome {
  Theme theme = Theme::light;
  float zoom = 1;  // of the view; the bars and dialogs never grow past what fills the window
  bool library_open = false;
  bool faults_open = false;
  bool settings_open = false;
  bool text_open = false;
  bool export_open = false;
  bool shortcuts_open = false;
  bool is_presenting = false;
  bool resumes_presenting = false;  // where the last talk was left; until Present has begun
  bool hides_results = false;       // whatever on a stage would give the outcome away
  bool hides_fixes = false;         // while a lesson waits for the learner's own
  std::string toast;                // says what was just done, until the next key or click
  int scroll = 0;  // steps down that the keyboard has asked for, until the view takes them

  Tab tab = Tab::sequence;
  scenario::Lab lab{};              // whose tab that is
  std::optional<std::size_t> file;  // of a lake, whose footer is shown
  Enlarged enlarged = Enlarged::nothing;
  bool favours_settings = false;  // over Why, where there is room for only one
  bool wants_search = false;      // until the event list takes the keyboard

  std::uint32_t sweep_seeds = 200;  // at each point of the plots in Break it

  // Set it to open the by-hand menu at the end of this frame.
  std::optional<HandTarget> by_hand;
  // Set it in each frame in which a panel awaits another thread, or the window will go to sleep.
  bool is_waiting = false;

  // Set it in each frame in which the field in use holds code that the scenario has not got yet.
  std::function<void(Session&)> apply_typing;

  // Before anything that saves, copies or drops the scenario.
  void finish_typing(Session& session) {
    if (apply_typing) std::exchange(apply_typing, nullptr)(session);
  }
  int take_scroll() { return std::exchange(scroll, 0); }
  void switch_theme() { theme = theme == Theme::light ? Theme::dark : Theme::light; }
  void toggle(Enlarged part) { enlarged = enlarged == part ? Enlarged::nothing : part; }
  void turn_to(scenario::Lab shown) {
    if (std::exchange(lab, shown) != shown) tab = tabs_of(lab).front();
  }
  void show(Tab wanted) {
    if (std::ranges::count(tabs_of(lab), wanted) > 0) tab = wanted;
    if (enlarged == Enlarged::stage) enlarged = Enlarged::nothing;
  }
};

}  // namespace acklab::gui
