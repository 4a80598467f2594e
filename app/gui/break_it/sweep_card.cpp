#include "app/gui/break_it/sweep_card.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/gui/break_it/parts.hpp"
#include "app/gui/break_it/rate_chart.hpp"
#include "core/analysis/sweep/figures.hpp"
#include "core/analysis/sweep/hazards.hpp"
#include "core/analysis/sweep/sweep.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/durations.hpp"

namespace acklab::gui {
namespace {

namespace sweep = analysis::sweep;

using sweep::Cost;
using sweep::Tally;
using text::arg;
using text::phrase;
using text::say;

constexpr std::array swept_rates{0.0, 0.05, 0.1, 0.15, 0.2};
constexpr auto seed_counts = std::to_array<std::uint32_t>({20, 200, 2000, 20'000});
constexpr std::array shown_costs{Cost::latency_p50, Cost::latency_p99, Cost::throughput,
                                 Cost::requests};

// In units.
constexpr float cost_row_height = 2.5F;
constexpr float cost_names_height = 1.7F;
constexpr float chart_gap = 1.2F;

std::string hazard_words(std::size_t hazard, std::string_view part) {
  return say("break_it.hazard." + std::string(sweep::hazards.at(hazard).name) + "." +
             std::string(part));
}

// The first of its lab's is always among them.
std::vector<std::size_t> hazards_met(const Comparison& lanes) {
  const auto* first =
      std::ranges::find(sweep::hazards, lanes.base.lab,
                        [](const sweep::Hazard& hazard) { return scenario::lab_of(hazard.site); });
  std::vector met{static_cast<std::size_t>(first - sweep::hazards.begin())};
  for (std::size_t index = met.front() + 1; index < sweep::hazards.size(); ++index) {
    if (std::ranges::count(lanes.fault_spots, sweep::hazards.at(index).site, &FaultSpot::site) >
        0) {
      met.push_back(index);
    }
  }
  return met;
}

// The scenario's own first fault tells what it is about.
std::size_t likeliest_hazard(const Comparison& lanes, std::span<const std::size_t> met) {
  for (const sim::Fault& fault : lanes.base.faults) {
    const auto same = std::ranges::find_if(met, [&](std::size_t index) {
      return sweep::hazards.at(index).verb == fault.verb &&
             sweep::hazards.at(index).site == fault.site;
    });
    if (same != met.end()) return *same;
  }
  return met.front();
}

const Tally& tally_at(const std::vector<Tally>& tallies, std::size_t lane, std::size_t rate) {
  return tallies[lane * swept_rates.size() + rate];
}

std::vector<RateLine> lines_of(const Comparison& lanes, const std::vector<Tally>& tallies,
                               sweep::Anomaly kind) {
  std::vector<RateLine> lines;
  for (std::size_t lane = 0; lane < lanes.lanes.size(); ++lane) {
    RateLine& line = lines.emplace_back(lane_label(lanes.lanes[lane]->lane));
    for (std::size_t rate = 0; rate < swept_rates.size(); ++rate) {
      line.shares.push_back(tally_at(tallies, lane, rate).rate(kind));
    }
  }
  return lines;
}

void draw_legend(const Canvas& canvas, const Comparison& lanes, Rect row) {
  const float gap = canvas.u(1.4F);
  const float mark = canvas.u(1.2F);
  float wanted = -gap;
  for (const auto& run : lanes.lanes) {
    wanted += mark + canvas.width_of(lane_label(run->lane), type::note) + gap;
  }
  const float fair = row.width() / static_cast<float>(lanes.lanes.size());
  const bool fits = wanted <= row.width();
  if (fits) row.take_left((row.width() - wanted) / 2);
  for (std::size_t lane = 0; lane < lanes.lanes.size(); ++lane) {
    const std::string name = lane_label(lanes.lanes[lane]->lane);
    Rect entry = row.take_left(fits ? mark + canvas.width_of(name, type::note) + gap : fair);
    draw_lane_mark(canvas, lane, entry.take_left(mark).centre() - ImVec2(mark / 8, 0));
    entry.take_right(fits ? 0 : canvas.u(0.4F));
    canvas.text(entry, name, type::note, canvas.palette().ink);
  }
}

void draw_charts(const Canvas& canvas, const Comparison& lanes, const std::vector<Tally>& tallies,
                 std::size_t hazard, Rect area) {
  const std::array sides{lines_of(lanes, tallies, sweep::Anomaly::duplicates),
                         lines_of(lanes, tallies, sweep::Anomaly::lost)};
  // One scale for both, so that they can be set against each other.
  double highest = 0;
  for (const std::vector<RateLine>& lines : sides) {
    for (const RateLine& line : lines) {
      highest = std::max(highest, std::ranges::max(line.shares, {}, &sweep::Estimate::high).high);
    }
  }
  draw_legend(canvas, lanes, area.take_bottom(canvas.u(1.6F)));
  const float width = (area.width() - canvas.u(chart_gap)) / 2;
  for (const bool is_lost : {false, true}) {
    Rect box = is_lost ? area.take_right(width) : area.take_left(width);
    icon_and_text(canvas, box.take_top(canvas.u(1.5F)), is_lost ? Icon::lost : Icon::duplicate,
                  phrase(analysis::key_in(lanes.base.lab, is_lost ? "break_it.sweep.lost"
                                                                  : "break_it.sweep.duplicates")),
                  {Face::bold, 0.95F}, canvas.strong(is_lost ? Tone::danger : Tone::duplicate),
                  Align::left);
    box.take_top(canvas.u(0.3F));
    draw_rate_chart(canvas, box, swept_rates, sides.at(is_lost ? 1 : 0), highest,
                    hazard_words(hazard, "axis"));
  }
}

std::string cost_words(Cost cost, double value) {
  if (cost != Cost::latency_p50 && cost != Cost::latency_p99) return sweep::figure_words(value);
  return scenario::format_duration({std::llround(value * 1000)});
}

// A figure above a bar, and the interval as a paler end to the bar.
void draw_cost(const Canvas& canvas, Rect cell, std::size_t lane, Cost cost,
               const std::optional<sweep::Mean>& mean, double highest) {
  if (!mean) {
    canvas.text(cell, phrase("sweep.no_value"), type::control, canvas.palette().muted);
    return;
  }
  const auto [value, low, high] = mean->bounds();
  if (is_hovered(cell)) {
    canvas.hint(say("break_it.cost.hint", arg("value", cost_words(cost, value)),
                    arg("low", cost_words(cost, low)), arg("high", cost_words(cost, high))));
  }
  cell = cell.with_height(canvas.u(1.85F));
  const Rect bar = cell.take_bottom(canvas.u(0.45F));
  const auto part = [&](double number) {
    const auto share = static_cast<float>(highest > 0 ? number / highest : 0);
    return Rect(bar).take_left(std::max(canvas.u(0.25F), bar.width() * share));
  };
  canvas.fill(bar, canvas.tint(Tone::neutral), 0.2F);
  canvas.fill(part(high), faded(lane_colour(canvas, lane), 0.35F), 0.2F);
  canvas.fill(part(low), lane_colour(canvas, lane), 0.2F);
  canvas.text(cell, cost_words(cost, value), type::control, canvas.palette().ink);
}

}  // namespace

void SweepCard::start(const Session& session, const Chrome& chrome) {
  errand_.start([lanes = session.runs()->together, hazard = sweep::hazards.at(hazard_),
                 count = chrome.sweep_seeds](const Watcher& watch) {
    return sweep::sweep(exposed_to(hazard, swept_rates, scenarios_of(*lanes)), {1, count},
                        {.watch = watch});
  });
}

void SweepCard::draw_controls(const Canvas& canvas, const Comparison& lanes, Chrome& chrome,
                              Rect row) {
  const Rect seeds_box = row.take_right(canvas.u(9.4F));
  row.take_right(canvas.u(0.5F));
  const std::vector<std::size_t> met = hazards_met(lanes);
  hazard_ =
      picked_ && std::ranges::count(met, *picked_) > 0 ? *picked_ : likeliest_hazard(lanes, met);
  if (const auto picked = dropdown(
          canvas, "sweep.hazard", row.take_right(canvas.u(17)), hazard_words(hazard_, "name"),
          met.size(), static_cast<std::size_t>(std::ranges::find(met, hazard_) - met.begin()),
          [&](std::size_t index) { return hazard_words(met[index], "name"); })) {
    hazard_ = met[*picked];
    picked_ = hazard_;
    errand_.forget();
  }
  const auto seeds_words = [](std::uint32_t count) {
    return say("break_it.sweep.seeds", arg("count", analysis::number_words(count)));
  };
  if (const auto picked = dropdown(
          canvas, "sweep.seeds", seeds_box, seeds_words(chrome.sweep_seeds), seed_counts.size(),
          static_cast<std::size_t>(std::ranges::find(seed_counts, chrome.sweep_seeds) -
                                   seed_counts.begin()),
          [&](std::size_t index) { return seeds_words(seed_counts.at(index)); })) {
    chrome.sweep_seeds = seed_counts.at(*picked);
    errand_.forget();
  }
  row.take_right(canvas.u(0.5F));
  draw_card_heading(canvas, row, phrase("break_it.sweep.heading"));
}

void SweepCard::draw_costs(const Canvas& canvas, const Comparison& lanes, const Tallies& tallies,
                           Rect area) {
  Rect row = area.take_top(canvas.u(control_height));
  std::vector<std::string> labels(swept_rates.size());
  std::ranges::transform(swept_rates, labels.begin(), sweep::percent_words);
  cost_rate_ = segments(canvas, "cost.rate", row.take_right(canvas.u(17)), labels, cost_rate_)
                   .value_or(cost_rate_);
  row.take_right(canvas.u(0.6F));
  row.right =
      canvas
          .text(row, phrase("break_it.cost.rate"), type::note, canvas.palette().muted, Align::right)
          .left;
  draw_card_heading(canvas, row, phrase("break_it.cost.heading"));
  area.take_top(canvas.u(0.3F));

  const std::size_t count = lanes.lanes.size();
  Rect names = area.take_left(area.width() * 0.24F);
  names.take_top(canvas.u(cost_names_height));
  const float height = names.height() / static_cast<float>(count);
  for (std::size_t lane = 0; lane < count; ++lane) {
    Rect cell = names.take_top(height);
    draw_lane_mark(canvas, lane, cell.take_left(canvas.u(1)).centre());
    canvas.text(cell.inset(canvas.u(0.4F), 0), lane_label(lanes.lanes[lane]->lane), type::control,
                canvas.palette().ink);
  }
  const float width = area.width() / shown_costs.size();
  for (const Cost cost : shown_costs) {
    Rect column = area.take_left(width);
    column.take_left(canvas.u(0.9F));
    const std::string name(sweep::cost_fields.at(static_cast<std::size_t>(cost)));
    canvas.text(column.take_top(canvas.u(cost_names_height)),
                analysis::in_capitals(say("break_it.cost." + name)), type::caption,
                canvas.palette().muted);
    std::vector<std::optional<sweep::Mean>> means;
    double highest = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
      means.push_back(tally_at(tallies, lane, cost_rate_).mean(cost));
      if (means.back()) highest = std::max(highest, means.back()->bounds().high);
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
      draw_cost(canvas, column.take_top(height), lane, cost, means[lane], highest);
    }
  }
}

void SweepCard::draw(const Canvas& canvas, const Session& session, Chrome& chrome, Rect area) {
  const Comparison& lanes = *session.runs()->together;
  draw_controls(canvas, lanes, chrome, take_heading_row(canvas, area));
  if (!errand_.is_started()) start(session, chrome);
  errand_.update();
  const Tallies* tallies = errand_.result();
  if (errand_.is_busy()) {
    if (draw_wait(canvas, "sweep", area, phrase("break_it.sweep.doing"), errand_.progress())) {
      errand_.cancel();
    }
    return;
  }
  if (tallies == nullptr || tallies->front().runs == 0) {
    const std::string words = tallies == nullptr ? errand_.error() : say("break_it.cancelled");
    if (draw_unfinished(canvas, "sweep", area, words)) start(session, chrome);
    return;
  }

  const auto seeds = static_cast<std::int64_t>(tallies->front().runs);
  draw_footnote(canvas, area,
                say(std::cmp_less(seeds, chrome.sweep_seeds) ? "break_it.sweep.cut_short"
                                                             : "break_it.sweep.method",
                    arg("seeds", analysis::number_words(seeds))));
  if (lanes.base.lab != scenario::Lab::messaging)
    return draw_charts(canvas, lanes, *tallies, hazard_, area);
  const auto rows = static_cast<float>(lanes.lanes.size());
  const float row_height = rows > 3 ? 2.05F : cost_row_height;
  const Rect costs =
      area.take_bottom(canvas.u(control_height + 0.3F + cost_names_height + row_height * rows));
  const Rect rule = area.take_bottom(canvas.u(1.4F)).with_height(0);
  canvas.line(rule.min(), rule.max(), canvas.palette().border, 0);
  draw_charts(canvas, lanes, *tallies, hazard_, area);
  draw_costs(canvas, lanes, *tallies, costs);
}

}  // namespace acklab::gui
