#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

// What the cards of the Break it view have in common.
namespace acklab::gui {

// Takes a heading off the top of the area. Controls may have taken the right of its row.
Rect take_heading_row(const Canvas& canvas, Rect& area);
void draw_card_heading(const Canvas& canvas, const Rect& row, std::string_view words);
// Small print, off the foot of the area.
void draw_footnote(const Canvas& canvas, Rect& area, std::string_view words);

// In the middle of the area: what is being done, a bar and a button. True if that is pressed.
bool draw_wait(const Canvas& canvas, const std::string& id, const Rect& area,
               std::string_view words, float progress);
// Likewise for work that did not finish, with a button to start it again.
bool draw_unfinished(const Canvas& canvas, const std::string& id, const Rect& area,
                     std::string_view words);

// Scrolls the current ScrollArea by what Up and Down have asked for.
void scroll_by_keys(const Canvas& canvas, Chrome& chrome);

// Copies, for work that outlasts a frame.
std::vector<scenario::Scenario> scenarios_of(const Comparison& comparison);
std::string lane_label(const scenario::Lane& lane);

enum class OwnFaults : bool { kept, left_out };

inline bool has_own_faults(const Session& session) {
  return !session.comparison()->base.faults.empty();
}
// The switch between the two. True if it was thrown.
bool choose_own_faults(const Canvas& canvas, const std::string& id, const Rect& box,
                       OwnFaults& own);

// Shows that lane in Explore with these faults added, as one step of undo.
void open_in_explore(Session& session, const std::string& lane, std::vector<sim::Fault> faults,
                     OwnFaults own = OwnFaults::kept);

}  // namespace acklab::gui
