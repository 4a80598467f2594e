#include "app/gui/break_it/grid_card.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/analysis/search/search_words.hpp"
#include "core/analysis/sweep/shrink.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::gui {
namespace {

using analysis::sweep::Fate;
using analysis::sweep::fate_names;
using analysis::sweep::FaultGrid;
using analysis::sweep::GridCell;
using analysis::sweep::GridRow;
using text::arg;
using text::phrase;
using text::say;

// In units.
constexpr float grid_row_height = 2.05F;
constexpr float wrapped_row_height = 2.6F;
constexpr float widest_cell = 7.6F;
constexpr float narrowest_cell = 5;
constexpr float wanted_label_width = 18.5F;

constexpr Type lane_name_type{Face::bold, 0.9F};

constexpr std::array point_types{Type{Face::regular, 1.0F}, Type{Face::regular, 0.94F},
                                 Type{Face::regular, 0.88F}};

struct FateLook {
  Icon icon;
  Tone tone;
};

constexpr std::array<FateLook, fate_names.size()> fate_looks{{{Icon::lost, Tone::danger},
                                                              {Icon::duplicate, Tone::duplicate},
                                                              {Icon::warning, Tone::danger},
                                                              {Icon::bin, Tone::neutral},
                                                              {Icon::warning, Tone::neutral},
                                                              {Icon::late, Tone::late},
                                                              {Icon::unequal, Tone::danger},
                                                              {Icon::clock, Tone::neutral},
                                                              {Icon::tick, Tone::good}}};

std::string_view fate_words(std::size_t fate) {
  return phrase("break_it.fate." + std::string(fate_names.at(fate)));
}

std::string site_words_of(sim::Site site) {
  const sim::SiteInfo& info = sim::info_of(site);
  if (scenario::lab_of(site) == scenario::Lab::messaging)
    return scenario::step_words(site, "break_it.site.");
  return info.kind == sim::SiteKind::step ? say("window.step." + std::string(info.name))
                                          : scenario::site_words(site, {});
}

std::string point_words(const sim::Fault& kind) {
  using scenario::role_words;
  const std::string site = kind.site ? site_words_of(*kind.site) : "";
  std::string words =
      say("break_it.verb." + std::string(scenario::info_of(kind.verb).name), arg("site", site),
          arg("node", role_words(kind.target)), arg("other", role_words(kind.other_end)));
  const bool names_node = !kind.site || sim::info_of(*kind.site).kind == sim::SiteKind::step;
  // Only a name of the scenario's own adds anything to a packet's.
  const bool is_role = text::has_phrase("scenario.describe.role." + kind.target);
  const bool may_be_either = kind.site == sim::Site::commit || kind.site == sim::Site::commit_reply;
  if (names_node || (is_role && !may_be_either) || kind.target.empty()) return words;
  return say("scenario.describe.on", arg("fault", words), arg("node", role_words(kind.target)));
}

std::string cell_hint(const GridCell& cell, bool replaces) {
  const std::uint32_t runs = std::reduce(cell.runs.begin(), cell.runs.end());
  std::string words;
  for (std::size_t fate = 0; fate < cell.runs.size(); ++fate) {
    if (cell.runs.at(fate) == 0) continue;
    words += say("break_it.grid.share", arg("count", cell.runs.at(fate)), arg("runs", runs),
                 arg("fate", fate_words(fate))) +
             '\n';
  }
  return words + '\n' +
         say(replaces ? "break_it.grid.replace" : "break_it.grid.add",
             arg("fault", scenario::describe(cell.example)));
}

bool press_cell(const Canvas& canvas, const std::string& id, const Rect& box, const GridCell& cell,
                bool replaces) {
  const Touch state = touch(canvas, id, box, is_hovered(box) ? cell_hint(cell, replaces) : "");
  const auto fate = static_cast<std::size_t>(cell.worst);
  const auto [icon, tone] = fate_looks.at(fate);
  // Most cells are safe, and must not drown the others.
  const bool is_safe = cell.worst == Fate::safe;
  canvas.fill(box, is_safe && !state.hovered ? canvas.palette().inset : canvas.tint(tone), 0.4F);
  if (state.hovered) canvas.outline(box, canvas.strong(tone), 0.4F, 0.08F);
  icon_and_text(canvas, box.inset(canvas.u(0.25F), 0), icon, fate_words(fate),
                {is_safe ? Face::medium : Face::bold, 0.9F}, canvas.strong(tone));
  return state.clicked;
}

// On two lines if it needs them, and then broken at the space nearest its middle.
void draw_lane_name(const Canvas& canvas, Rect box, std::string_view name) {
  const std::size_t middle = name.size() / 2;
  const std::size_t before = name.rfind(' ', middle);
  std::size_t space = name.find(' ', middle);
  if (before != std::string_view::npos && middle - before < space - middle) space = before;
  const auto line = [&](std::string_view words) {
    canvas.text(box.take_bottom(canvas.u(1.15F)), words, lane_name_type, canvas.palette().ink,
                Align::centre);
  };
  box.take_bottom(canvas.u(0.25F));
  if (space == std::string_view::npos || canvas.width_of(name, lane_name_type) <= box.width()) {
    return line(name);
  }
  line(name.substr(space + 1));
  line(name.substr(0, space));
}

struct PointStyle {
  Type type;
  float row_height;  // units
};

// One size for all the rows. It shrinks a little to keep them on one line, and then they take two.
PointStyle style_of_points(const Canvas& canvas, const FaultGrid& grid, float width) {
  const auto all_fit = [&](Type type) {
    return std::ranges::all_of(grid.rows, [&](const GridRow& row) {
      return canvas.width_of(point_words(row.kind), type) <= width;
    });
  };
  for (const Type type : point_types) {
    if (all_fit(type)) return {type, grid_row_height};
  }
  return {point_types.back(), wrapped_row_height};
}

void draw_rows(const Canvas& canvas, Session& session, Chrome& chrome, const FaultGrid& grid,
               OwnFaults own, Rect area) {
  const Comparison& lanes = *session.runs()->together;
  const bool replaces = own == OwnFaults::left_out && has_own_faults(session);
  const auto count = static_cast<float>(lanes.lanes.size());
  const float width = std::min(std::clamp((area.width() - canvas.u(wanted_label_width)) / count,
                                          canvas.u(narrowest_cell), canvas.u(widest_cell)),
                               area.width() * 0.75F / count);
  const PointStyle style = style_of_points(
      canvas, grid,
      area.width() - width * count - canvas.u(0.4F) - ImGui::GetStyle().ScrollbarSize - 2);
  const float row_height = std::round(canvas.u(style.row_height));
  const float height = row_height * static_cast<float>(grid.rows.size());

  const bool wraps = std::ranges::any_of(lanes.lanes, [&](const auto& run) {
    return canvas.width_of(lane_label(run->lane), lane_name_type) > width - canvas.u(0.3F);
  });
  Rect names = area.take_top(canvas.u(wraps ? 2.8F : 1.7F));
  if (height > area.height()) names.take_right(ImGui::GetStyle().ScrollbarSize);
  names = names.take_right(width * count);
  for (const auto& run : lanes.lanes) {
    draw_lane_name(canvas, names.take_left(width).inset(canvas.u(0.15F), 0), lane_label(run->lane));
  }

  const ScrollArea scroll(
      "grid", area.take_top(row_height * std::floor(area.height() / row_height)), height);
  scroll_by_keys(canvas, chrome);
  Rect rest = scroll.content();
  for (std::size_t index = 0; index < grid.rows.size(); ++index) {
    const GridRow& row = grid.rows[index];
    Rect label = rest.take_top(row_height);
    Rect cells = label.take_right(width * count);
    label.take_right(canvas.u(0.4F));
    canvas.paragraph(label, point_words(row.kind), style.type, canvas.palette().ink);
    for (std::size_t lane = 0; lane < row.cells.size(); ++lane) {
      const Rect box = cells.take_left(width).inset(canvas.u(0.15F), canvas.u(0.13F));
      const std::optional<GridCell>& cell = row.cells[lane];
      if (!cell) {
        canvas.text(box, phrase("sweep.no_value"), type::note, canvas.palette().muted,
                    Align::centre);
        if (is_hovered(box)) canvas.hint(phrase("break_it.grid.no_point"));
      } else if (press_cell(canvas,
                            "grid." + std::to_string(index + 1) + "." + std::to_string(lane + 1),
                            box, *cell, replaces)) {
        open_in_explore(session, lanes.lanes[lane]->lane.name, {cell->example}, own);
      }
    }
  }
}

}  // namespace

void GridCard::start(const Session& session) {
  errand_.start([lanes = session.runs()->together, own = own_](const Watcher& watch) {
    std::vector<scenario::Scenario> scenarios = scenarios_of(*lanes);
    if (own == OwnFaults::left_out) {
      std::ranges::transform(scenarios, scenarios.begin(), analysis::sweep::without_faults);
    }
    return analysis::sweep::fault_grid(scenarios, watch);
  });
}

void GridCard::draw(const Canvas& canvas, Session& session, Chrome& chrome, Rect area) {
  Rect row = take_heading_row(canvas, area);
  if (has_own_faults(session)) {
    if (choose_own_faults(canvas, "grid.own", row.take_right(canvas.u(19)), own_)) errand_.forget();
    row.take_right(canvas.u(0.5F));
  }
  draw_card_heading(canvas, row, phrase("break_it.grid.heading"));

  if (!errand_.is_started()) start(session);
  errand_.update();
  const FaultGrid* grid = errand_.result();
  if (errand_.is_busy()) {
    if (draw_wait(canvas, "grid", area, phrase("break_it.grid.doing"), errand_.progress())) {
      errand_.cancel();
    }
  } else if (grid == nullptr || grid->shortfall != analysis::Shortfall::none) {
    const std::string words =
        grid == nullptr
            ? errand_.error()
            : say("break_it.grid.shortfall." + std::string(name_of(grid->shortfall)),
                  arg("messages", analysis::number_words(analysis::most_messages_searched)));
    if (draw_unfinished(canvas, "grid", area, words)) start(session);
  } else {
    draw_footnote(canvas, area,
                  say(analysis::key_in(session.explored().lab(), "break_it.grid.method"),
                      arg("runs", analysis::count_words(grid->runs))));
    draw_rows(canvas, session, chrome, *grid, own_, area);
  }
}

}  // namespace acklab::gui
