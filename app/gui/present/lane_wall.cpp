#include "app/gui/present/lane_wall.hpp"

#include <array>
#include <span>

#include "app/gui/present/lane_result.hpp"
#include "app/gui/present/large_type.hpp"
#include "app/gui/stage/layout.hpp"
#include "app/gui/stage/stage.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

// In units.
constexpr float wall_gap = 0.6F;
constexpr ImVec2 wall_padding{1.2F, 0.55F};
constexpr float wall_name_height = 3.0F;
constexpr float wall_name_width = 15;
constexpr float wall_result_width = 21;
constexpr float hidden_result_width = 12;
constexpr float wall_banner_height = 3.9F;
constexpr float folded_lane_height = 3.7F;

constexpr float largest_wall_stage = 1.9F;
constexpr Type wall_name_type{Face::bold, 2.1F};
constexpr Type wall_trait_type{Face::regular, 1.4F};

// Where a card has its name and its result.
enum class WallStyle : std::uint8_t {
  name_above,
  name_beside,
  banner,  // both above the stage
};

struct WallCard {
  Rect name;
  Rect stage;
  Rect result;
};

struct WallPlan {
  WallStyle style{};
  std::size_t columns = 1;
  float scale = 0;  // of the stages
};

using WallLanes = std::span<const std::shared_ptr<const LaneRun>>;

WallCard divide_card(const Canvas& canvas, const Chrome& chrome, const Rect& card,
                     WallStyle style) {
  WallCard parts{.stage = card.inset(canvas.u(wall_padding.x), canvas.u(wall_padding.y))};
  if (style == WallStyle::banner) {
    parts.name = parts.stage.take_top(canvas.u(wall_banner_height));
    parts.name.take_bottom(canvas.u(0.3F));
    parts.result = parts.name.take_right(std::min(canvas.u(32), parts.name.width() * 0.52F));
    parts.name.take_right(canvas.u(1));
    return parts;
  }
  parts.result = parts.stage.take_right(
      canvas.u(chrome.hides_results ? hidden_result_width : wall_result_width));
  parts.stage.take_right(canvas.u(1.6F));
  if (style == WallStyle::name_above) {
    parts.name = parts.stage.take_top(canvas.u(wall_name_height));
  } else {
    parts.name = parts.stage.take_left(canvas.u(wall_name_width));
    parts.stage.take_left(canvas.u(0.8F));
  }
  return parts;
}

Rect wall_cell(const Canvas& canvas, const Rect& area, std::size_t columns, std::size_t count,
               std::size_t index) {
  const std::size_t rows = (count + columns - 1) / columns;
  const std::size_t row = index / columns;
  const ImVec2 gap = ImVec2(wall_gap, wall_gap) * canvas.u(1);
  const ImVec2 pitch =
      (area.size() + gap) / ImVec2(static_cast<float>(columns), static_cast<float>(rows));
  const ImVec2 place{static_cast<float>(index % columns), static_cast<float>(row)};
  return Rect::at(area.min() + pitch * place, pitch - gap);
}

// A narrow stage shows only the last rows of its table, which is enough while they are hidden.
float width_on_wall(const Chrome& chrome, const LaneRun& lane) {
  const bool needs_table = !chrome.hides_results && lane.lab() == scenario::Lab::messaging;
  return std::max(narrow_stage_width(lane), needs_table ? stage_width : 0);
}

// The plan that gives the largest stages, with a leaning to those that give the largest results.
WallPlan plan_wall(const Canvas& canvas, const Chrome& chrome, WallLanes lanes, const Rect& area) {
  const float leaning = chrome.hides_results || lanes.size() == 1 ? 1.1F : 1.35F;
  constexpr std::array plans{WallPlan{WallStyle::name_above}, WallPlan{WallStyle::name_beside},
                             WallPlan{WallStyle::banner}, WallPlan{WallStyle::banner, 2}};
  WallPlan best;
  for (WallPlan plan : plans) {
    const Rect cell = wall_cell(canvas, area, plan.columns, lanes.size(), 0);
    const Rect stage = divide_card(canvas, chrome, cell, plan.style).stage;
    plan.scale = largest_wall_stage;
    for (const auto& lane : lanes) {
      plan.scale = std::min({plan.scale, stage.width() / canvas.u(width_on_wall(chrome, *lane)),
                             stage.height() / canvas.u(stage_height(lane->run.topology))});
    }
    if (plan.scale > best.scale * leaning) best = plan;
  }
  return best;
}

std::string name_on_wall(const Comparison& comparison, std::size_t lane) {
  const std::string& name = comparison.lanes[lane]->lane.name;
  return name.empty() ? text::say("editing.lane.base") : name;
}

void draw_name_and_traits(const Canvas& canvas, const Comparison& comparison, std::size_t lane,
                          Rect row) {
  const std::string name = name_on_wall(comparison, lane);
  const Type type = fitted_to_line(canvas, name, wall_name_type, row.width());
  row.left = canvas.text(row, name, type, canvas.palette().ink).right + canvas.u(1.3F);
  Traits traits = comparison.traits[lane];
  const auto words = [&] { return scenario::join(traits, text::phrase("window.trait.separator")); };
  while (!traits.empty() && canvas.width_of(words(), wall_trait_type) > row.width()) {
    traits.pop_back();
  }
  canvas.text(row.moved(0, canvas.u(0.2F)), words(), wall_trait_type, canvas.palette().muted);
}

void draw_wall_card(const Scene& scene, std::size_t lane, const Rect& card, const WallPlan& plan) {
  const Canvas& canvas = scene.canvas;
  const Comparison& comparison = *scene.session.comparison();
  const WallCard parts = divide_card(canvas, scene.chrome, card, plan.style);
  canvas.panel(card, canvas.palette().card, 0.9F);
  if (plan.style == WallStyle::name_beside) {
    draw_fitted_paragraph(canvas, parts.name, name_on_wall(comparison, lane),
                          {wall_name_type.face, 1.9F}, canvas.palette().ink);
  } else {
    draw_name_and_traits(canvas, comparison, lane, parts.name);
  }
  (plan.style == WallStyle::banner ? draw_result_row : draw_result_column)(scene, parts.result);
  const Canvas enlarged = canvas.scaled(plan.scale);
  const float tallest = enlarged.u(stage_height(scene.topology) * 1.5F);
  ImGui::PushID(static_cast<int>(lane));
  draw_stage(scene.on(enlarged), parts.stage.with_height(std::min(parts.stage.height(), tallest)));
  ImGui::PopID();
}

void draw_folded_lane(const Scene& scene, std::size_t lane, const Rect& card) {
  const Canvas& canvas = scene.canvas;
  canvas.panel(card, canvas.palette().card, 0.9F);
  Rect row = card.inset(canvas.u(wall_padding.x), canvas.u(0.35F));
  draw_result_row(scene, row.take_right(canvas.u(32)));
  const std::string name = name_on_wall(*scene.session.comparison(), lane);
  canvas.text(row, name, fitted_to_line(canvas, name, {Face::medium, 1.7F}, row.width()),
              canvas.palette().muted);
}

}  // namespace

void draw_lane_alone(const Canvas& canvas, Session& session, Chrome& chrome, std::size_t lane,
                     const Rect& area) {
  const WallLanes alone = WallLanes(session.comparison()->lanes).subspan(lane, 1);
  draw_wall_card({canvas, session, chrome, *alone.front()}, lane, area,
                 plan_wall(canvas, chrome, alone, area));
}

void draw_lane_wall(const Canvas& canvas, Session& session, Chrome& chrome,
                    std::optional<std::size_t> singled_out, Rect area) {
  const WallLanes lanes = session.comparison()->lanes;
  if (!singled_out) {
    const WallPlan plan = plan_wall(canvas, chrome, lanes, area);
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      draw_wall_card({canvas, session, chrome, *lanes[lane]}, lane,
                     wall_cell(canvas, area, plan.columns, lanes.size(), lane), plan);
    }
    return;
  }
  const float others = static_cast<float>(lanes.size() - 1) * (folded_lane_height + wall_gap);
  const float large = area.height() - canvas.u(others);
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    if (lane == singled_out) {
      draw_lane_alone(canvas, session, chrome, lane, area.take_top(large));
    } else {
      draw_folded_lane({canvas, session, chrome, *lanes[lane]}, lane,
                       area.take_top(canvas.u(folded_lane_height)));
    }
    area.take_top(canvas.u(wall_gap));
  }
}

}  // namespace acklab::gui
