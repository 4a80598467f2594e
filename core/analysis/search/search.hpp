#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/search/trial.hpp"

// Tries every plan of up to so many faults on top of a scenario's own, the smaller plans first.
// A result depends on the scenario and the bounds, never on the number of threads.
namespace acklab::analysis {

inline constexpr std::uint32_t most_faults_searched = 10;
inline constexpr std::uint32_t most_messages_searched = 10'000;
inline constexpr std::uint64_t usual_run_budget = 5'000'000;

struct SearchProgress {
  std::uint32_t faults = 0;    // the size of the plans that are being tried
  std::uint64_t tried = 0;     // of those
  std::uint64_t plans = 0;     // all of that size
  std::uint64_t runs = 0;      // of every size, so far
  std::uint64_t requests = 0;  // in those runs: a measure of work that every machine agrees on
};

struct SearchOptions {
  std::uint32_t most_faults = 1;
  unsigned jobs = 1;
  std::uint64_t most_runs = usual_run_budget;
  // Told on the caller's thread after every run, so it must be quick. Returning false cancels.
  std::function<bool(const SearchProgress&)> watch;
  // What `search` looks for, if not a broken promise. Called on any thread.
  std::function<bool(const Report&)> is_break;
};

enum class Verdict : std::uint8_t { broken, holds, incomplete };

// Why some plans within the bounds have no answer.
enum class Shortfall : std::uint8_t { none, budget, cancelled, event_limit, too_many_messages };

// What a verdict does and does not cover.
struct SearchBounds {
  std::uint32_t most_faults = 0;
  std::vector<scenario::Promise> promises;
  std::vector<sim::Verb> kinds;            // that apply to this scenario
  std::vector<sim::Verb> kinds_ruled_out;  // asked for, but not faults that this broker has
  std::vector<sim::Duration> durations;    // of the delays and outages that were tried, ascending
  std::uint64_t seed = 0;
  std::size_t faults_in_file = 0;
  std::vector<std::string> judged;  // the groups at the end of a pipeline, if there are others
};

struct SearchResult {
  Verdict verdict = Verdict::incomplete;
  Shortfall shortfall{};
  // If broken, the first of the smallest plans that do it: empty if the file's own faults do.
  std::vector<sim::Fault> plan;
  Outcome outcome;  // of that plan

  std::uint64_t runs = 0;  // one for each plan, the empty one included
  std::uint64_t stuck = 0;
  std::uint64_t at_limit = 0;  // runs that met the event limit, and so decided nothing
  // Every plan of up to this many faults was tried, and kept the promise.
  std::optional<std::uint32_t> cleared;
  SearchBounds bounds;
};

SearchResult search(const scenario::Scenario& scenario, const SearchOptions& options = {});

struct SingleFault {
  sim::Fault fault;   // it means the same in every lane
  sim::Instant time;  // when it strikes
  Outcome outcome;
};

struct SingleFaults {
  Outcome without;  // of the scenario as it is
  // In the order of their points. Unlike the search, this lists a fault on a batch once for each
  // message, so that the lists of several lanes line up.
  std::vector<SingleFault> faults;
  Shortfall shortfall{};
};

// Every single fault at every point. It carries on past a break, and ignores `most_faults`.
SingleFaults try_single_faults(const scenario::Scenario& scenario,
                               const SearchOptions& options = {});

}  // namespace acklab::analysis
