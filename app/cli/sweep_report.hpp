#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/sweep/request.hpp"
#include "core/analysis/sweep/shrink.hpp"
#include "core/analysis/sweep/tally.hpp"

namespace acklab::cli {

struct SweepReport {
  struct Row {
    std::vector<std::string> values;  // one of each variation
    analysis::sweep::Tally tally;
  };

  // The first broken seed of the first row that has one.
  struct Failure {
    std::size_t row = 0;
    std::uint64_t seed = 0;
    bool is_too_long = false;  // to shrink
    std::optional<analysis::sweep::Shrunk> shrunk;
    std::vector<sim::Fault> faults;  // of its plan
    std::string file;                // a scenario that has that plan
  };

  analysis::sweep::Seeds seeds;  // as asked for
  std::vector<analysis::sweep::Variation> variations;
  std::vector<Row> rows;  // at least one, and each has had the same seeds
  std::optional<Failure> failure;
  scenario::Lab lab{};

  std::uint64_t seeds_done() const { return rows.front().tally.runs; }
  std::uint64_t total(std::uint64_t analysis::sweep::Tally::* count) const {
    std::uint64_t sum = 0;
    for (const Row& row : rows) sum += row.tally.*count;
    return sum;
  }
};

std::string sweep_text(const SweepReport& report);
std::string failure_text(const SweepReport& report);
std::string sweep_csv(const SweepReport& report);
std::string sweep_json(const SweepReport& report);

}  // namespace acklab::cli
