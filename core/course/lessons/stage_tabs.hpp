#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/scenario/scenario.hpp"

// The tabs under the window's stage. They are here because a lesson names them.
namespace acklab::course {

enum class StageTab : std::uint8_t {
  sequence,
  plots,
  tables,
  events,
  runs,
  rows,
  job,
  files,
  query,
  cost,
  handler,
};

inline constexpr auto stage_tab_names =
    std::to_array<std::string_view>({"sequence", "plots", "tables", "events", "runs", "rows", "job",
                                     "files", "query", "cost", "handler"});

constexpr std::string_view name_of(StageTab tab) {
  return stage_tab_names.at(static_cast<std::size_t>(tab));
}

inline std::span<const StageTab> tabs_of(scenario::Lab lab) {
  using enum StageTab;
  static constexpr std::array of_messaging{sequence, plots, tables, events, handler};
  static constexpr std::array of_batch{runs, rows, job, sequence, events};
  static constexpr std::array of_lake{files, query, cost, sequence, events};
  if (lab == scenario::Lab::messaging) return of_messaging;
  return lab == scenario::Lab::batch ? of_batch : of_lake;
}

}  // namespace acklab::course
