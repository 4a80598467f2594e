#include "app/gui/break_it/break_it_view.hpp"

#include <algorithm>

#include "app/gui/break_it/parts.hpp"

namespace acklab::gui {
namespace {

// In units.
constexpr float card_gap = 0.8F;
constexpr float search_height = 10.4F;
constexpr float own_faults_height = 1.4F;
constexpr float least_width_side_by_side = 90;
constexpr float least_lower_height = 34;

Rect inside_card(const Canvas& canvas, std::string_view name, const Rect& card) {
  canvas.anchor(name, card);
  canvas.panel(card, canvas.palette().card, 0.75F);
  return card.inset(canvas.u(1.3F), canvas.u(0.95F));
}

}  // namespace

void BreakItView::follow(const Session& session) {
  if (session.runs() == nullptr) return;
  if (followed_.lock() != session.runs()->together) {
    followed_ = session.runs()->together;
    search_.forget();
    grid_.forget();
    sweep_.forget();
  }
  // Nobody asked for these two, so they do not go on unseen.
  if (session.view() == View::break_it) return;
  if (grid_.is_busy()) grid_.forget();
  if (sweep_.is_busy()) sweep_.forget();
}

void BreakItView::draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect area) {
  // No instant is on show, so play would only keep the window awake.
  session.transport()->pause();
  const float gap = canvas.u(card_gap);
  const bool is_stacked = area.width() < canvas.u(least_width_side_by_side);
  const float upper = canvas.u(search_height * (is_stacked ? 1.3F : 1) +
                               (has_own_faults(session) ? own_faults_height : 0));
  const float lower =
      std::max(canvas.u(least_lower_height), is_stacked ? 0 : area.height() - upper - 3 * gap);
  {
    const ScrollArea scroll("cards", area,
                            upper + (lower + gap) * (is_stacked ? 2.0F : 1.0F) + 2 * gap);
    if (ImGui::GetScrollMaxY() > 0) scroll_by_keys(canvas, chrome);
    Rect rest = scroll.content().inset(gap, gap);
    search_.draw(canvas, session, inside_card(canvas, "search", rest.take_top(upper)));
    rest.take_top(gap);
    const auto lanes = static_cast<float>(session.runs()->together->lanes.size());
    // The other labs have longer names for their faults, and no table of costs.
    const float for_names = session.explored().lab() == scenario::Lab::messaging ? 0.31F : 0.38F;
    const float grid_width = rest.width() * std::clamp(for_names + 0.045F * lanes, 0.42F, 0.52F);
    grid_.draw(canvas, session, chrome,
               inside_card(canvas, "grid",
                           is_stacked ? rest.take_top(lower) : rest.take_left(grid_width)));
    (is_stacked ? rest.top : rest.left) += gap;
    sweep_.draw(canvas, session, chrome, inside_card(canvas, "sweep", rest));
  }
  chrome.is_waiting = chrome.is_waiting || search_.is_busy() || grid_.is_busy() || sweep_.is_busy();
}

}  // namespace acklab::gui
