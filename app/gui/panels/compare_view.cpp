#include "app/gui/panels/compare_view.hpp"

#include <utility>

#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/lane_card.hpp"
#include "app/gui/stage/stage.hpp"

namespace acklab::gui {
namespace {

// In units.
constexpr float side_margin = 1.2F;
constexpr float lane_gap = 0.6F;
constexpr float least_card_height = 11.6F;
constexpr float least_strip_height = 6.4F;
constexpr float least_strip_width = 85;
constexpr float least_stage_scale = 0.76F;
constexpr float least_stage_unit_pixels = 11.5F;
// Cards shrink this far to keep their stages, and all stay in sight.
constexpr float least_card_scale = 0.85F;
// So many keep their stages, even if that takes scrolling.
constexpr std::size_t most_lanes_scrolled = 3;

struct Plan {
  Arrangement arrangement{};
  float card_height = 0;
  float scale = 1;
};

Plan plan_cards(const Canvas& canvas, const Comparison& comparison, const Rect& area) {
  float stage = 0;
  for (const auto& lane : comparison.lanes) {
    stage = std::max(stage, stage_height(lane->run.topology));
  }
  const auto count = static_cast<float>(comparison.lanes.size());
  const float share = (area.height() + canvas.u(lane_gap)) / count - canvas.u(lane_gap);
  const float frame = 2 * card_padding.y;
  if (share >= canvas.u(frame + card_banner_height + stage * 1.1F)) {
    const float most = canvas.u(frame + card_banner_height + std::max(stage * 1.6F, 22.0F));
    return {Arrangement::above, std::min(share, most)};
  }
  const float scale = std::clamp(least_stage_unit_pixels / canvas.u(1), least_stage_scale, 1.0F);
  const float least =
      canvas.u(std::max(least_card_height, frame + card_title_height + stage * scale));
  if (share >= least * least_card_scale) {
    return {Arrangement::beside, share, std::min(1.0F, share / least)};
  }
  if (comparison.lanes.size() > most_lanes_scrolled &&
      area.width() >= canvas.u(least_strip_width)) {
    return {Arrangement::strip, std::max(share, canvas.u(least_strip_height))};
  }
  return {Arrangement::beside, least};
}

}  // namespace

void draw_compare_view(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
  const Comparison& comparison = *session.runs()->together;
  Rect view = area;
  view.take_bottom(canvas.u(lane_gap));
  const Plan plan = plan_cards(canvas, comparison, view.inset(0, 1));
  const float pitch = plan.card_height + canvas.u(lane_gap);
  const ScrollArea scroll("lanes", view,
                          pitch * static_cast<float>(comparison.lanes.size()) - canvas.u(lane_gap));
  ScrollArea::scroll_down(static_cast<float>(chrome.take_scroll()) * pitch / 2);
  Rect card = scroll.content().across(area.inset(canvas.u(side_margin), 0));
  for (std::size_t position = 0; position < comparison.lanes.size(); ++position) {
    card.bottom = card.top + plan.card_height;
    if (card.overlaps(view)) {
      draw_lane_card(canvas.scaled(plan.scale), session, chrome, position, card, plan.arrangement);
    }
    card.top += pitch;
  }
}

}  // namespace acklab::gui
