#include "app/gui/explore/stage_card.hpp"

#include "app/gui/explore/hand_menu.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/stage/stage.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::phrase;

// In units.
constexpr ImVec2 stage_padding{1.1F, 0.45F};
constexpr float header_height = 2.8F;
constexpr float header_gap = 0.7F;
constexpr float roomy_height = 13.2F;
constexpr float bottom_margin = 0.5F;
// A stage that is taller than its card shrinks this far, and then scrolls.
constexpr float least_scale = 0.78F;
constexpr float most_scale = 1.6F;

float height_wanted(const messaging::Topology& topology) {
  return std::max(stage_height(topology),
                  topology.lab() == scenario::Lab::messaging ? roomy_height : roomy_height + 1.6F);
}

void draw_header(const Scene& scene, Rect row) {
  const Canvas& canvas = scene.canvas;
  draw_enlarge_button(canvas, scene.chrome, Enlarged::stage, row);
  if (press_at_right(canvas, row,
                     {.id = "by_hand",
                      .label = phrase("explore.stage.by_hand"),
                      .icon = Icon::bolt,
                      .hint = phrase("explore.stage.by_hand_hint")})) {
    scene.chrome.by_hand = {&scene.lane};
  }
  if (scene.lane.lab() == scenario::Lab::messaging &&
      press_at_right(canvas, row,
                     {.id = "send",
                      .label = phrase("explore.stage.send"),
                      .icon = Icon::envelope,
                      .hint = phrase("explore.stage.send_hint")})) {
    send_a_message(scene.session);
  }
  row.take_right(canvas.u(0.5F));
  canvas.paragraph(row, story_of(*scene.session.comparison()), {Face::regular, 0.95F},
                   canvas.palette().muted);
}

}  // namespace

float stage_card_height(const Canvas& canvas, const LaneRun& lane, float width) {
  const float unit =
      std::min(canvas.u(1), (width - canvas.u(2 * stage_padding.x)) / narrow_stage_width(lane));
  return canvas.u(2 * stage_padding.y + header_height + header_gap + bottom_margin) +
         unit * height_wanted(lane.run.topology);
}

void draw_stage_card(const Scene& scene, const Rect& card) {
  const Canvas& canvas = scene.canvas;
  Rect area = card.inset(canvas.u(stage_padding.x), canvas.u(stage_padding.y));
  draw_header(scene, area.take_top(canvas.u(header_height)));
  area.take_top(canvas.u(header_gap));
  area.take_bottom(canvas.u(bottom_margin));

  const float height = stage_height(scene.topology);
  const float by_height = area.height() / height_wanted(scene.topology);
  const float unit = std::min(area.width() / narrow_stage_width(scene.lane),
                              std::clamp(by_height, canvas.u(least_scale), canvas.u(most_scale)));
  const float tallest = unit * std::max(height * 1.6F, 20.0F);
  area = area.with_height(std::min(area.height(), tallest));
  // The scroll bar stands in the card's margin, and outlines reach a little past their boxes.
  const float margin = canvas.u(0.25F);
  const ScrollArea scroll("stage", area.inset(-canvas.u(stage_padding.x - 0.1F), -margin),
                          std::max(area.height(), unit * height) + 2 * margin);
  const Canvas fitted = canvas.scaled(unit / canvas.u(1));
  draw_stage(scene.on(fitted), scroll.content().inset(0, margin).across(area));
}

void draw_enlarge_button(const Canvas& canvas, Chrome& chrome, Enlarged part, Rect& row) {
  const bool is_enlarged = chrome.enlarged == part;
  const std::string id = part == Enlarged::stage ? "stage" : "panel";
  row.right += canvas.u(0.5F);
  if (press_at_right(canvas, row,
                     {.id = "enlarge." + id,
                      .icon = is_enlarged ? Icon::shrink : Icon::enlarge,
                      .hint = phrase((is_enlarged ? "explore.shrink." : "explore.enlarge.") + id),
                      .emphasis = Emphasis::bare})) {
    chrome.toggle(part);
  }
}

}  // namespace acklab::gui
