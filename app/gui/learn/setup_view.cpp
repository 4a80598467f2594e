#include "app/gui/learn/setup_view.hpp"

#include <algorithm>

#include "app/gui/look/fields.hpp"
#include "app/gui/panels/compare_view.hpp"
#include "app/gui/panels/scoreboard.hpp"
#include "app/gui/session/setting_rows.hpp"
#include "app/gui/stage/stage.hpp"
#include "app/gui/words/event_words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::phrase;

// In units.
constexpr float setup_gap = 0.7F;
constexpr float setup_row_height = 2.3F;
constexpr float facts_height = 21;
constexpr float largest_stage_unit = 1.45F;
constexpr std::size_t most_plan_rows = 7;
constexpr Type setup_type{Face::medium, 1.2F};

Rect inside_setup_card(const Canvas& canvas, const Rect& card) {
  canvas.panel(card, canvas.palette().card, 0.75F);
  return card.inset(canvas.u(1.3F), canvas.u(1));
}

void draw_setup_heading(const Canvas& canvas, Rect& area, const std::string& name) {
  draw_caption(canvas.scaled(1.2F), area, phrase("learn.setup." + name));
}

// Unlike the settings panel's list, it does not tell whether a fault will strike.
std::vector<Sign> plan_of(const Comparison& comparison) {
  std::vector<Sign> plan;
  plan.reserve(comparison.base.faults.size() + comparison.actions.size());
  for (const sim::Fault& fault : comparison.base.faults) {
    plan.push_back({fault_words(comparison, fault), sign_of(fault.verb).icon, Tone::danger});
  }
  for (const scenario::WrittenAction& written : comparison.actions) {
    plan.push_back({describe(written.action), sign_of(written.action.verb).icon, Tone::accent});
  }
  if (plan.size() > most_plan_rows) {
    const std::size_t more = plan.size() - most_plan_rows + 1;
    plan.resize(most_plan_rows - 1);
    plan.push_back({text::say("learn.setup.more", text::arg("count", more))});
  }
  if (plan.empty()) plan.push_back({text::say("learn.setup.no_faults"), Icon::tick});
  return plan;
}

void draw_planned(const Canvas& canvas, Rect box, const Sign& sign) {
  canvas.fill(box, canvas.tint(sign.tone), 0.5F);
  draw_icon(sign.icon, box.take_left(canvas.u(2.6F)).centre(), canvas.u(1.15F),
            canvas.strong(sign.tone));
  box.take_right(canvas.u(0.5F));
  const bool fits = canvas.height_of(sign.words, setup_type, box.width()) <= box.height();
  canvas.paragraph(box, sign.words, fits ? setup_type : type::note, canvas.palette().ink);
}

void draw_plan_card(const Canvas& canvas, const Comparison& comparison, Rect area) {
  draw_setup_heading(canvas, area, "faults");
  const std::vector<Sign> plan = plan_of(comparison);
  const float pitch = std::min(canvas.u(4.2F), area.height() / static_cast<float>(plan.size()));
  canvas.anchor("plan", Rect(area).take_top(pitch * static_cast<float>(plan.size())));
  for (const Sign& sign : plan) {
    draw_planned(canvas, area.take_top(pitch).take_top(pitch - canvas.u(0.35F)), sign);
  }
}

void draw_plan_strip(const Canvas& canvas, const Comparison& comparison, Rect area) {
  const std::vector<Sign> plan = plan_of(comparison);
  const float pitch = std::min(
      canvas.u(40), (area.width() + canvas.u(setup_gap)) / static_cast<float>(plan.size()));
  canvas.anchor(
      "plan", Rect(area).take_left(pitch * static_cast<float>(plan.size()) - canvas.u(setup_gap)));
  for (const Sign& sign : plan) {
    draw_planned(canvas, area.take_left(pitch).take_left(pitch - canvas.u(setup_gap)), sign);
  }
}

// The few that decide most, and then those of the mechanisms that the scenario has written.
std::vector<SettingRow> telling_settings(const scenario::Lane& lane) {
  std::vector<SettingRow> rows;
  const auto add = [&rows](const SettingRow& row) {
    if (std::ranges::count(rows, row.key, &SettingRow::key) == 0) rows.push_back(row);
  };
  for (const SettingGroup& group : setting_groups(lane)) {
    if (group.id == "scenario" || group.id == "workload" || group.id == "search") continue;
    for (const SettingRow& row : group.rows) {
      const bool is_prose = row.setting->type.kind == scenario::ValueKind::text;
      if (row.is_written() && !is_prose) add(row);
    }
  }
  if (lane.scenario.lab == scenario::Lab::messaging) {
    for (const auto client : {scenario::Client::consumer, scenario::Client::producer}) {
      std::ranges::for_each(main_settings(lane, client), add);
    }
  } else {
    for (const SettingGroup& group : main_data_settings(lane))
      std::ranges::for_each(group.rows, add);
  }
  return rows;
}

void draw_settings_card(const Canvas& canvas, const scenario::Lane& lane, Rect area) {
  draw_setup_heading(canvas, area, "settings");
  for (const SettingRow& setting : telling_settings(lane)) {
    if (area.height() < canvas.u(setup_row_height)) break;
    Rect row = area.take_top(canvas.u(setup_row_height));
    canvas.line(row.min(), {row.right, row.top}, canvas.palette().border, 0);
    if (is_hovered(row)) canvas.hint(setting.setting->help());
    row.right =
        canvas.text(row, setting.value, setup_type, canvas.palette().ink, Align::right).left -
        canvas.u(0.8F);
    canvas.text(row, setting.key, {Face::mono, 1.1F}, canvas.palette().muted);
  }
}

void draw_setup_stage(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  Rect heading = area.take_top(canvas.u(2.6F));
  canvas.text(Rect(heading).take_top(canvas.u(1.7F)), analysis::clock_words(scene.now), type::clock,
              canvas.palette().muted, Align::right);
  draw_setup_heading(canvas, heading, "stage");
  const float height = stage_height(scene.topology);
  const float unit = std::min({area.width() / narrow_stage_width(scene.lane),
                               area.height() / height, canvas.u(largest_stage_unit)});
  const Canvas fitted = canvas.scaled(unit / canvas.u(1));
  draw_stage(Scene(fitted, scene.session, scene.chrome, scene.lane),
             area.with_height(std::min(area.height(), unit * std::max(height * 1.2F, 15.0F))));
}

void draw_one_setup(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const float gap = canvas.u(setup_gap);
  Rect facts = area.take_bottom(std::min(canvas.u(facts_height), area.height() * 0.45F));
  area.take_bottom(gap);
  draw_setup_stage(scene, inside_setup_card(canvas, area));

  Rect board = inside_setup_card(canvas, facts.take_right(canvas.u(scoreboard_width + 4)));
  facts.take_right(gap);
  draw_setup_heading(canvas, board, "so_far");
  board = board.with_height(std::min(board.height(), canvas.u(11.5F)));
  draw_money(scene, board.take_top(canvas.u(4.3F)));
  board.take_top(canvas.u(0.5F));
  draw_counts(scene, board);

  const Rect settings = facts.take_left(facts.width() * 0.54F);
  facts.take_left(gap);
  canvas.anchor("settings", settings);
  draw_settings_card(canvas, scene.lane.lane, inside_setup_card(canvas, settings));
  draw_plan_card(canvas, *scene.session.comparison(), inside_setup_card(canvas, facts));
}

}  // namespace

void draw_setup_view(const Canvas& canvas, Session& session, Chrome& chrome, Rect area) {
  const float gap = canvas.u(setup_gap);
  ImGui::BeginDisabled();
  if (session.view() == View::compare) {
    draw_plan_strip(canvas, *session.comparison(),
                    area.take_top(canvas.u(3.4F) + 2 * gap).inset(canvas.u(1.2F), gap));
    draw_compare_view(canvas, session, chrome, area);
  } else {
    draw_one_setup(Scene(canvas, session, chrome, session.explored()), area.inset(gap, gap));
  }
  ImGui::EndDisabled();
}

}  // namespace acklab::gui
