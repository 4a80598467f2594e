#include "app/gui/panels/compare_view.hpp"

#include <utility>

#include "app/gui/look/widgets.hpp"
#include "app/gui/panels/scoreboard.hpp"
#include "app/gui/stage/stage.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::say;

// In units.
constexpr float margin = 1.2F;
constexpr float gap = 0.7F;
constexpr ImVec2 padding{1.3F, 0.85F};
constexpr float title_height = 2.35F;
constexpr float banner_height = 6.0F;
constexpr float least_card_height = 12.4F;
constexpr float least_stage_scale = 0.76F;
constexpr float least_stage_unit_pixels = 11.5F;

// A card's scoreboard stands beside its stage or, with height to spare, above it, so that the
// stage can be drawn larger.
enum class Arrangement : std::uint8_t { beside, above };

struct Plan {
  Arrangement arrangement{};
  float card_height = 0;
};

Plan plan_cards(const Canvas& canvas, const Comparison& comparison, const Rect& area) {
  float stage = 0;
  for (const auto& lane : comparison.lanes)
    stage = std::max(stage, stage_height(lane->run.topology));
  const auto count = static_cast<float>(comparison.lanes.size());
  const float share = (area.height() + canvas.u(gap)) / count - canvas.u(gap);
  if (share >= canvas.u(2 * padding.y + banner_height + stage * 1.15F)) {
    const float most = canvas.u(2 * padding.y + banner_height + std::max(stage * 1.6F, 22.0F));
    return {Arrangement::above, std::min(share, most)};
  }
  const float scale = std::clamp(least_stage_unit_pixels / canvas.u(1), least_stage_scale, 1.0F);
  const float least = std::max(least_card_height, 2 * padding.y + title_height + stage * scale);
  return {Arrangement::beside, std::max(share, canvas.u(least))};
}

// How a run ended, if there is more to say than that it drained.
std::string ending_of(const Scene& scene) {
  if (scene.cursor != scene.timeline.end()) return {};
  const analysis::Report& report = scene.lane.run.report;
  std::vector<std::string> parts;
  if (report.status == analysis::Status::stuck) parts.push_back(say("window.ending.stuck"));
  if (report.status == analysis::Status::stopped) parts.push_back(say("window.ending.stopped"));
  if (report.status == analysis::Status::limit) parts.push_back(say("window.ending.limit"));
  const auto count = [&](std::string_view key, const analysis::MessageIds& ids) {
    if (!ids.empty()) parts.push_back(say(key, arg("count", number_words(std::ssize(ids)))));
  };
  count("window.ending.pending", report.last_group().pending);
  count("window.ending.dead_lettered", report.last_group().dead_lettered);
  return scenario::join(parts);
}

void draw_subtitle(const Scene& scene, Rect row) {
  const Canvas& canvas = scene.canvas;
  const std::string subtitle = subtitle_of(scene.lane.lane.scenario);
  if (const std::string ending = ending_of(scene); !ending.empty()) {
    const float width =
        std::min(width_of(canvas, Icon::warning, ending, type::label), row.width() / 2);
    icon_and_text(canvas, row.take_right(width), Icon::warning, ending, type::label,
                  canvas.strong(Tone::danger));
    row.take_right(canvas.u(1));
  }
  canvas.text(row, subtitle, type::body, canvas.palette().muted);
}

void draw_fitted_stage(const Scene& scene, const Rect& area) {
  const float narrowed = std::min(scene.canvas.u(1), area.width() / narrow_stage_width(scene.lane));
  const float unit = std::min(std::max(area.width() / stage_width, narrowed),
                              area.height() / stage_height(scene.topology));
  const Canvas fitted = scene.canvas.scaled(unit / scene.canvas.u(1));
  draw_stage(Scene(fitted, scene.session, scene.chrome, scene.lane), area);
}

// Returns the space that it took.
Rect draw_title(const Scene& scene, const Rect& room, Type type) {
  const Canvas& canvas = scene.canvas;
  const std::string& name = scene.lane.lane.name;
  const Rect box = Rect(room).take_left(canvas.width_of(name, type));
  const Touch state = touch(canvas, "lane." + name, box, text::phrase("editing.lane.explore_hint"));
  if (state.clicked) {
    scene.session.explore_lane(name);
    scene.session.show(View::explore);
  }
  return canvas.text(room, name, type,
                     state.hovered ? canvas.strong(Tone::accent) : canvas.palette().ink);
}

void draw_card(const Scene& scene, const Rect& card, Arrangement arrangement) {
  const Canvas& canvas = scene.canvas;
  canvas.panel(card, canvas.palette().card, 0.75F);
  Rect rest = card.inset(canvas.u(padding.x), canvas.u(padding.y));
  if (arrangement == Arrangement::above) {
    Rect banner = rest.take_top(canvas.u(banner_height));
    banner.take_bottom(canvas.u(0.5F));
    draw_counts(scene, banner.take_right(canvas.u(scoreboard_width)));
    banner.take_right(canvas.u(0.6F));
    banner.take_bottom(canvas.u(1.3F));
    draw_money(scene, banner.take_right(canvas.u(scoreboard_width)));
    banner.take_right(canvas.u(2));
    draw_title(scene, banner.take_top(canvas.u(2.5F)), {Face::bold, 1.8F});
    draw_subtitle(scene, banner);
  } else {
    Rect board = rest.take_right(canvas.u(scoreboard_width));
    board = board.with_height(std::min(board.height(), canvas.u(12.4F)));
    draw_money(scene, board.take_top(canvas.u(4.3F)));
    board.take_top(canvas.u(0.6F));
    draw_counts(scene, board);
    rest.take_right(canvas.u(1.5F));
    Rect title = rest.take_top(canvas.u(title_height));
    title.take_bottom(canvas.u(0.55F));
    const Rect room{title.left, title.top, title.left + title.width() * 0.6F, title.bottom};
    title.left = draw_title(scene, room, type::heading).right + canvas.u(1);
    draw_subtitle(scene, title.moved(0, canvas.u(0.15F)));
  }
  draw_fitted_stage(scene, rest);
}

}  // namespace

void draw_compare_view(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area) {
  const Comparison& comparison = *session.comparison();
  Rect view = area;
  view.take_bottom(canvas.u(gap));
  const Plan plan = plan_cards(canvas, comparison, view.inset(0, 1));
  const float pitch = plan.card_height + canvas.u(gap);
  const ScrollArea scroll("lanes", view,
                          pitch * static_cast<float>(comparison.lanes.size()) - canvas.u(gap));
  if (const int steps = std::exchange(chrome.scroll, 0); steps != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>(steps) * pitch / 2);
  }
  Rect card = scroll.content();
  card.left = area.left + canvas.u(margin);
  card.right = area.right - canvas.u(margin);
  for (const auto& lane : comparison.lanes) {
    card.bottom = card.top + plan.card_height;
    if (card.overlaps(view))
      draw_card(Scene(canvas, session, chrome, *lane), card, plan.arrangement);
    card.top += pitch;
  }
}

}  // namespace acklab::gui
