#include "app/gui/break_it/parts.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace acklab::gui {
namespace {

constexpr Type card_heading_type{Face::bold, 1.3F};
constexpr Type footnote_type{Face::regular, 0.9F};
constexpr float widest_wait = 30;  // units

}  // namespace

Rect take_heading_row(const Canvas& canvas, Rect& area) {
  const Rect row = area.take_top(canvas.u(control_height));
  area.take_top(canvas.u(0.6F));
  return row;
}

void draw_card_heading(const Canvas& canvas, const Rect& row, std::string_view words) {
  canvas.text(row, words, card_heading_type, canvas.palette().ink);
}

void draw_footnote(const Canvas& canvas, Rect& area, std::string_view words) {
  canvas.paragraph(area.take_bottom(canvas.height_of(words, footnote_type, area.width())), words,
                   footnote_type, canvas.palette().muted);
  area.take_bottom(canvas.u(0.5F));
}

bool draw_wait(const Canvas& canvas, const std::string& id, const Rect& area,
               std::string_view words, float progress) {
  Rect box = Rect::around(area.centre(), {std::min(area.width(), canvas.u(widest_wait)),
                                          canvas.u(control_height + 0.4F)});
  const bool cancels =
      press_at_right(canvas, box, {.id = id + ".cancel", .label = text::phrase("break_it.cancel")});
  box.take_right(canvas.u(0.6F));
  Rect bar = box.take_bottom(canvas.u(0.7F)).take_top(canvas.u(0.5F));
  canvas.text(box, words, type::label, canvas.palette().muted);
  canvas.fill(bar, canvas.tint(Tone::neutral), 0.25F);
  canvas.fill(bar.take_left(std::max(bar.height(), bar.width() * progress)),
              canvas.strong(Tone::accent), 0.25F);
  return cancels;
}

bool draw_unfinished(const Canvas& canvas, const std::string& id, const Rect& area,
                     std::string_view words) {
  Rect box =
      Rect::around(area.centre(), {std::min(area.width(), canvas.u(widest_wait)), canvas.u(4.5F)});
  const bool restarts =
      press_at_right(canvas, box, {.id = id + ".again", .label = text::phrase("break_it.again")});
  canvas.paragraph(box, words, type::label, canvas.palette().muted);
  return restarts;
}

void scroll_by_keys(const Canvas& canvas, Chrome& chrome) {
  ScrollArea::scroll_down(canvas.u(6) * static_cast<float>(chrome.take_scroll()));
}

std::vector<scenario::Scenario> scenarios_of(const Comparison& comparison) {
  std::vector<scenario::Scenario> scenarios;
  scenarios.reserve(comparison.lanes.size());
  for (const auto& run : comparison.lanes) scenarios.push_back(run->lane.scenario);
  return scenarios;
}

std::string lane_label(const scenario::Lane& lane) {
  return lane.name.empty() ? text::say("break_it.base") : lane.name;
}

bool choose_own_faults(const Canvas& canvas, const std::string& id, const Rect& box,
                       OwnFaults& own) {
  const std::array labels{text::say("break_it.alone"), text::say("break_it.on_top")};
  const auto picked = segments(canvas, id, box, labels, own == OwnFaults::kept ? 1 : 0);
  if (picked) own = *picked == 1 ? OwnFaults::kept : OwnFaults::left_out;
  return picked.has_value();
}

void open_in_explore(Session& session, const std::string& lane, std::vector<sim::Fault> faults,
                     OwnFaults own) {
  // What is on show was worked out for the scenario as it was before that run.
  if (session.is_running()) return;
  const std::size_t unwanted =
      own == OwnFaults::kept ? 0 : session.comparison()->base.faults.size();
  session.explore_lane(lane);
  session.show(View::explore);
  session.select({});
  if (faults.empty() && unwanted == 0) return session.transport()->seek(sim::never);
  session.edit([unwanted, faults = std::move(faults)](scenario::SourceText source) {
    for (std::size_t left = unwanted; left > 0; --left) {
      source = without_fault(std::move(source), left - 1);
    }
    for (const sim::Fault& fault : faults) source = with_fault(std::move(source), fault);
    return source;
  });
}

}  // namespace acklab::gui
