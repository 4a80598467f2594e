#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <catch2/catch_test_macros.hpp>
#include <fmt/ranges.h>

#include "core/analysis/explain/explanation.hpp"
#include "core/analysis/parallel.hpp"
#include "core/analysis/timeline/timeline.hpp"
#include "core/export/share/share_line.hpp"
#include "tests/core/analysis/random_scenario.hpp"
#include "tests/optimised.hpp"
#include "tests/soak/probes.hpp"
#include "tests/soak/random_case.hpp"

namespace acklab::testing {
namespace {

constexpr std::uint64_t usual_cases = is_optimised ? 300 : 40;
// From this many cases on, every probe must have been reached.
constexpr std::uint64_t cases_that_reach_all = 100'000;

struct Tried {
  Probes reached;
  std::string trouble;
};

Tried try_case(const exports::RunInputs& inputs) {
  const scenario::Scenario scenario = scenario_of(inputs);
  const analysis::Run run = analysis::run(scenario, sim::Keep::trace);
  const analysis::Run again =
      analysis::run(scenario, sim::Keep::nothing, {}, store::Backend::memory);
  if (again.report.trace_hash != run.report.trace_hash) throw std::logic_error("a rerun differs");
  if (!std::ranges::is_sorted(run.trace, {}, &sim::Record::time))
    throw std::logic_error("time runs back");
  analysis::fold_trace(run);
  const std::vector<analysis::Question> questions = analysis::questions_of(run);
  if (!questions.empty() &&
      explain(analysis::Evidence(scenario, run), questions.front()).steps.empty()) {
    throw std::logic_error("a harm has no explanation");
  }
  return {probes_reached(scenario, run)};
}

TEST_CASE("Random scenarios of every broker and lab end, repeat themselves and are explained",
          "[scenarios]") {
  const std::uint64_t cases = seeds_to_try(usual_cases);
  const Probes probes = all_probes();
  Probes unreached = probes;
  const auto try_seed = [](std::size_t seed, unsigned /*thread*/) {
    std::optional<exports::RunInputs> inputs;
    try {
      inputs = random_case(seed);
      return try_case(*inputs);
    } catch (const std::exception& error) {
      return Tried{.trouble = fmt::format("seed {}: {}\nacklab run {}\n", seed, error.what(),
                                          inputs ? share_line(*inputs) : "")};
    }
  };
  analysis::run_jobs(cases, analysis::all_cores(), try_seed, [&](std::size_t, const Tried& tried) {
    // Past Catch2, which would break the shared line with hyphens.
    std::cerr << tried.trouble;
    CHECK(tried.trouble.empty());
    for (const std::string& probe : tried.reached) unreached.erase(probe);
    return true;
  });
  const std::string summary =
      fmt::format("{} cases; of {} probes, {} were not reached: {}", cases, probes.size(),
                  unreached.size(), fmt::join(unreached, ", "));
  if (cases > usual_cases) WARN(summary);
  CAPTURE(summary);
  CHECK(unreached.size() <= (cases < cases_that_reach_all ? probes.size() / 2 : 0));
}

// One build writes the file, a shared line and its hash for each case, and the others check it.
TEST_CASE("Another build gives the same trace hashes", "[.builds]") {
  const char* path = std::getenv("ACKLAB_HASHES");
  REQUIRE(path != nullptr);
  const auto hash_of = [](const std::string& line) {
    return analysis::run(scenario_of(exports::open_share_line(line))).report.trace_hash;
  };
  if (!std::filesystem::exists(path)) {
    std::ofstream file(path);
    for (std::uint64_t seed = 0; seed < seeds_to_try(2000); ++seed) {
      const std::string line = share_line(random_case(seed));
      file << hash_of(line) << ' ' << line << '\n';
    }
  }
  std::ifstream file(path);
  std::uint64_t hash = 0;
  for (std::string line; file >> hash >> line;) {
    CAPTURE(line);
    CHECK(hash_of(line) == hash);
  }
  CHECK(hash != 0);
}

}  // namespace
}  // namespace acklab::testing
