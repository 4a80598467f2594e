#include "core/analysis/sweep/fault_grid.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/analysis/parallel.hpp"

namespace acklab::analysis::sweep {
namespace {

using sim::Verb;

// What most often does harm comes first.
constexpr std::array verb_order{Verb::drop, Verb::crash, Verb::duplicate, Verb::fail,
                                Verb::cut,  Verb::delay, Verb::pause};

auto row_key(const sim::Fault& fault) {
  return std::tuple(std::ranges::find(verb_order, fault.verb) - verb_order.begin(), fault.site,
                    fault.target, fault.other_end);
}

void add_to_cell(std::optional<GridCell>& cell, const SingleFault& single) {
  const Fate fate = fate_of(single.outcome);
  if (!cell) cell = GridCell{.worst = fate, .example = single.fault};
  ++cell->runs.at(static_cast<std::size_t>(fate));
  if (fate >= cell->worst) return;
  cell->worst = fate;
  cell->example = single.fault;
}

}  // namespace

Fate fate_of(const Outcome& outcome) {
  if (outcome.status == Status::limit) return Fate::undecided;
  if (outcome.lost > 0) return Fate::lost;
  if (outcome.duplicates > 0) return Fate::twice;
  if (outcome.status == Status::stuck) return Fate::stuck;
  if (outcome.dead_lettered > 0) return Fate::dead_lettered;
  if (outcome.failed > 0) return Fate::failed;
  if (outcome.order_breaks > 0) return Fate::late;
  if (outcome.pending > 0) return Fate::undecided;
  return outcome.broken.empty() ? Fate::safe : Fate::wrong;
}

FaultGrid fault_grid(std::span<const scenario::Scenario> lanes, const Watcher& watch) {
  FaultGrid grid;
  std::map<decltype(row_key({})), GridRow> rows;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const auto goes_on = [&](const SearchProgress& progress) {
      const float share = static_cast<float>(progress.tried) / static_cast<float>(progress.plans);
      return !watch || watch((static_cast<float>(lane) + share) / static_cast<float>(lanes.size()));
    };
    const SingleFaults found =
        try_single_faults(lanes[lane], {.jobs = all_cores(), .watch = goes_on});
    if (found.shortfall != Shortfall::none) return {.shortfall = found.shortfall};
    grid.runs += found.faults.size();
    for (const SingleFault& single : found.faults) {
      GridRow& row = rows[row_key(single.fault)];
      if (row.cells.empty())
        row = {single.fault, std::vector<std::optional<GridCell>>(lanes.size())};
      add_to_cell(row.cells[lane], single);
    }
  }
  for (auto& entry : rows) grid.rows.push_back(std::move(entry.second));
  return grid;
}

}  // namespace acklab::analysis::sweep
