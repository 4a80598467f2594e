#include "core/analysis/sweep/sweep.hpp"

#include <atomic>
#include <optional>

namespace acklab::analysis::sweep {

std::vector<Tally> sweep(std::span<const scenario::Scenario> rows, Seeds seeds,
                         const SweepOptions& options) {
  const std::size_t count = rows.size() * seeds.count;
  std::vector<Tally> tallies(rows.size());
  std::vector<Digest> of_this_seed;
  std::size_t taken = 0;
  std::atomic<bool> is_stopped = false;

  const auto goes_on = [&](float of_next_run) {
    const float done = (static_cast<float>(taken) + of_next_run) / static_cast<float>(count);
    if (options.watch && !options.watch(done)) is_stopped = true;
    return !is_stopped;
  };
  const auto run_one = [&](std::size_t index, unsigned thread) -> std::optional<Digest> {
    if (is_stopped) return std::nullopt;
    scenario::Scenario seeded = rows[index % rows.size()];
    seeded.seed = seeds.first + index / rows.size();
    bool is_whole = true;
    const Watcher watch = [&](float done) {
      is_whole = thread == 0 ? goes_on(done) : !is_stopped;
      return is_whole;
    };
    const Run played = run(seeded, sim::Keep::nothing, watch, options.backend);
    return is_whole ? std::optional(Digest(seeded, played.report)) : std::nullopt;
  };
  run_jobs(count, options.jobs, run_one, [&](std::size_t index, std::optional<Digest> digest) {
    if (!digest) return false;
    of_this_seed.push_back(*digest);
    if (of_this_seed.size() == rows.size()) {
      for (std::size_t row = 0; row < rows.size(); ++row) {
        tallies[row].add(seeds.first + index / rows.size(), of_this_seed[row]);
      }
      of_this_seed.clear();
    }
    ++taken;
    return goes_on(0);
  });
  return tallies;
}

}  // namespace acklab::analysis::sweep
