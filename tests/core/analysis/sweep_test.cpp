#include "core/analysis/sweep/sweep.hpp"

#include <algorithm>
#include <cmath>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/analysis/sweep/fault_grid.hpp"
#include "core/analysis/sweep/figures.hpp"
#include "core/analysis/sweep/shrink.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::analysis::sweep {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
using scenario::Scenario;

constexpr auto twin = store::Backend::memory;

Scenario lossy_acks(std::string_view chance, int messages = 4) {
  return testing::load_text("broker = 'rabbitmq'\npromise = 'no-duplicates'\nworkload.messages = " +
                            std::to_string(messages) +
                            "\n[[fault]]\ndrop = 'publish-ack'\nchance = " + std::string(chance));
}

Sample sample_of(std::initializer_list<double> numbers) {
  Sample sample;
  for (const double number : numbers) sample.add(number);
  return sample;
}

bool breaks(const Scenario& scenario, scenario::Promise promise) {
  return std::ranges::count(try_plan(scenario, {}).broken, promise) > 0;
}

TEST_CASE("Intervals agree with the published ones") {
  // Newcombe's examples of Wilson's interval.
  CHECK(share_of(81, 263).low == Approx(0.2553).margin(1e-4));
  CHECK(share_of(81, 263).high == Approx(0.3662).margin(1e-4));
  CHECK(share_of(0, 20).low == 0);
  CHECK(share_of(0, 20).high == Approx(0.1611).margin(1e-4));
  CHECK(share_of(20, 20).high == 1);

  // Student's t is 4.303 with two degrees of freedom and 2.262 with nine.
  CHECK(*mean_of(sample_of({1, 2, 3}))->margin == Approx(4.303 / std::sqrt(3)).margin(1e-3));
  CHECK(*mean_of(sample_of({0, 0, 0, 0, 0, 6, 6, 6, 6, 6}))->margin == Approx(2.262).margin(1e-3));
  CHECK(mean_of(sample_of({0.1, 0.1, 0.1}))->margin == 0);
  CHECK_FALSE(mean_of(sample_of({7}))->margin);
  CHECK_FALSE(mean_of({}));
}

TEST_CASE("A rate's interval holds the truth 95 times in 100, though harm comes in batches") {
  constexpr std::uint32_t messages = 100;
  constexpr int sweeps = 400;
  for (const std::uint32_t batch : {1U, 50U}) {
    testing::Dice dice(batch);
    int covered = 0;
    int covered_if_independent = 0;
    for (int trial = 0; trial < sweeps; ++trial) {
      Sample counts;
      for (int seed = 0; seed < 100; ++seed) counts.add(dice.one_in(5) ? batch : 0);
      const double truth = batch / 5.0 / messages;
      const auto covers = [&](Estimate guess) { return guess.low <= truth && truth <= guess.high; };
      covered += covers(rate_of(counts, messages)) ? 1 : 0;
      covered_if_independent +=
          covers(share_of(static_cast<std::uint64_t>(counts.sum), counts.runs * messages)) ? 1 : 0;
    }
    CAPTURE(batch);
    CHECK(covered > sweeps * 0.92);
    CHECK(covered < sweeps * 0.99);
    if (batch > 1) CHECK(covered_if_independent < sweeps / 2);
  }
}

TEST_CASE("Seeing no harm bounds it by the number of runs, however many messages each had") {
  const Estimate none = rate_of(sample_of({0, 0, 0, 0}), 1'000'000);
  CHECK(none.value == 0);
  CHECK(none.high == Approx(share_of(0, 4).high));
  const Estimate always = rate_of(sample_of({1, 1}), 4);
  CHECK((always.low < 0.25 && always.high > 0.25));
}

TEST_CASE("Figures have three digits") {
  CHECK(share_words({0.010234, 0.000384, 0.1}) == "1.02% (0.0384 to 10)");
  CHECK(figure_words(99.97) == "100");
  CHECK(mean_words(Mean{30'016.4, 2.5}) == "30,016 ±3");
  CHECK(mean_words(Mean{1.6213, 0.000199}) == "1.62 ±0.01");
}

TEST_CASE("A sweep counts what the runs report, whatever the jobs, the store and the ranges") {
  const std::vector rows{lossy_acks("0.05"), lossy_acks("0.3")};
  const std::vector<Tally> whole = sweep(rows, {1, 40}, {.jobs = 1});
  CHECK(sweep(rows, {1, 40}, {.jobs = 3}) == whole);
  CHECK(sweep(rows, {1, 5}, {.backend = store::Backend::sqlite}) == sweep(rows, {1, 5}, {}));

  std::uint64_t duplicates = 0;
  std::uint64_t broken = 0;
  Scenario seeded = rows.back();
  for (seeded.seed = 1; seeded.seed <= 40; ++seeded.seed) {
    const Report report = run(seeded, sim::Keep::nothing, {}, twin).report;
    duplicates += report.last_group().duplicates;
    broken += report.last_group().broken.size();
  }
  CHECK(whole.back()[Anomaly::duplicates].sum == static_cast<double>(duplicates));
  CHECK(whole.back().broken_runs == broken);
  CHECK_FALSE(whole.back().only_trace);
  // Every lost confirm costs one more copy: 0.3 + 0.3² + … of each message.
  const Estimate rate = whole.back().rate(Anomaly::duplicates);
  CHECK((rate.low < 0.3 / 0.7 && 0.3 / 0.7 < rate.high));

  const Tally early = sweep(rows, {1, 15}, {}).back();
  const Tally late = sweep(rows, {16, 25}, {}).back();
  CHECK(early.broken_runs + late.broken_runs == broken);
  CHECK(early[Anomaly::duplicates].sum_of_squares + late[Anomaly::duplicates].sum_of_squares ==
        whole.back()[Anomaly::duplicates].sum_of_squares);
}

TEST_CASE("A sweep that is stopped has the first seeds of every row, and no others") {
  const std::vector rows{lossy_acks("0.05"), lossy_acks("0.3")};
  const std::vector<Tally> stopped =
      sweep(rows, {1, 200}, {.jobs = 2, .watch = [](float done) { return done < 0.1F; }});
  const std::uint64_t seeds = stopped.front().runs;
  REQUIRE((seeds > 0 && seeds < 200));
  CHECK(stopped == sweep(rows, {1, seeds}, {}));
}

TEST_CASE("Seeds and variations are read as people write them, or refused") {
  CHECK(read_seeds(" 5 .. 7 ").count == 3);
  CHECK(read_seeds("0..9223372036854775807").last() == 9'223'372'036'854'775'807U);
  for (const char* bad : {"", "100", "7..5", "-1..5", "1..", "1...5", "a..b", "1..1e99"}) {
    CAPTURE(bad);
    CHECK_THROWS_WITH(read_seeds(bad), ContainsSubstring("as in 1..10000"));
  }

  const auto variations = read_variations({"a = 1, 2", "promise='order,no-loss',order"});
  CHECK(combinations_of(variations) ==
        std::vector<std::vector<std::string>>{
            {"1", "order,no-loss"}, {"1", "order"}, {"2", "order,no-loss"}, {"2", "order"}});
  CHECK(combinations_of({}).size() == 1);
  for (const char* bad : {"a", "=1", "a=", "a=1,,2", "a='1"}) {
    CAPTURE(bad);
    CHECK_THROWS_WITH(read_variations({bad}), ContainsSubstring("KEY=A,B,C"));
  }
  CHECK_THROWS_WITH(read_variations({"a-b=1", "A_b=2"}), ContainsSubstring("twice"));
  CHECK_THROWS_WITH(read_variations({"seed=1,2"}), ContainsSubstring("--seeds"));
  const std::string six = "=1,2,3,4,5,6";
  CHECK_THROWS_WITH(read_variations({"a" + six, "b" + six, "c" + six, "d" + six}),
                    ContainsSubstring("1,000 combinations"));
  CHECK_NOTHROW(check_size({1, limits::runs}, 1, 100));
  CHECK_THROWS_WITH(check_size({1, limits::runs}, 2, 2), ContainsSubstring("100,000,000 runs"));
  CHECK_THROWS_WITH(check_size({1, limits::runs}, 1, 101), ContainsSubstring("messages"));
}

TEST_CASE("A fault's keys can be set like settings, and written into the file") {
  const scenario::SourceText source{"test", "[fault]\ndrop = 'ack' # often\nCHANCE = 0.5\n"};
  const scenario::LoadOptions options{{"Fault.1.chance=2%", "fault.1.attempt=1,2",
                                       "fault.2.cut=producer,broker", "fault.2.for=3s"}};
  const auto plan_of = [](const scenario::ScenarioFile& file) {
    std::string plan;
    for (const sim::Fault& fault : file.base.scenario.faults) plan += scenario::to_toml(fault);
    return plan;
  };
  const std::string plan = plan_of(load(source, options));
  CHECK_THAT(plan, ContainsSubstring("attempt = [1, 2]\nchance = 0.02\n") &&
                       ContainsSubstring("for = \"3s\""));
  CHECK(plan_of(load(with_options(source, options))) == plan);
  CHECK_THAT(with_options(source, options).text, ContainsSubstring("# often"));

  CHECK_THROWS_WITH(load(source, {{"fault.3.chance=1"}}), ContainsSubstring("fault.2 would add"));
  CHECK_THROWS_WITH(load(source, {{"fault.chance=1"}}), ContainsSubstring("fault.1.chance"));
  CHECK_THROWS_WITH(load(source, {{"fault.1.chanse=1"}}), ContainsSubstring("\"chance\""));
  CHECK_THROWS_WITH(load(source, {{"fault.1.chance=2"}}),
                    ContainsSubstring("--set fault.1.chance"));
}

TEST_CASE("Dozens of lost acks shrink to one, at its first attempt") {
  const std::optional<Shrunk> shrunk = shrink(lossy_acks("0.5", 40), twin);
  REQUIRE(shrunk);
  CHECK(shrunk->faults_before > 24);
  CHECK(shrunk->is_minimal);
  REQUIRE(shrunk->plan.size() == 1);
  CHECK(shrunk->plan.struck.front().attempts == std::vector<sim::Attempt>{1});
  CHECK_FALSE(shrink(lossy_acks("0"), twin));

  int looks = 0;
  const std::optional<Shrunk> stopped =
      shrink(lossy_acks("0.5", 40), twin, [&] { return ++looks < 3; });
  REQUIRE(stopped);
  CHECK_FALSE(stopped->is_minimal);
  CHECK(breaks(stopped->plan.applied_to(lossy_acks("0.5", 40)), stopped->promise));
}

TEST_CASE("Where chance struck makes the same run, and shrinks until no fault can go") {
  constexpr std::array lucks{"drop = 'publish-ack'", "drop = 'ack'", "drop = 'deliver'",
                             "crash = 'broker'\nstep = 'after-store'", "drop = 'replicate'"};
  std::size_t shrunk_plans = 0;
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(40); ++seed) {
    const std::string text = testing::random_scenario(seed, testing::Temper::anything) +
                             "\n[[fault]]\nchance = 0.2\n" + lucks.at(seed % lucks.size());
    CAPTURE(seed, text);
    Scenario scenario;
    try {
      scenario = testing::load_text(text);
    } catch (const scenario::BadInput&) {
      continue;  // in a pipeline, the fault would have to name its group
    }
    int looks = 0;
    const Run traced = run(scenario, sim::Keep::trace, [&](float) { return ++looks < 2; }, twin);
    if (looks >= 2) continue;
    const Run replayed =
        run(explicit_plan(scenario, traced).applied_to(scenario), sim::Keep::trace, {}, twin);
    CHECK(replayed.trace.size() == traced.trace.size());
    CHECK(replayed.report.end == traced.report.end);
    CHECK(replayed.report.last_group().effects == traced.report.last_group().effects);

    const std::optional<Shrunk> shrunk = shrink(scenario, twin);
    CHECK(shrunk.has_value() == Digest(scenario, traced.report).is_broken);
    if (!shrunk) continue;
    ++shrunk_plans;
    const Scenario minimal = shrunk->plan.applied_to(scenario);
    CHECK(breaks(minimal, shrunk->promise));
    CHECK(breaks(load(shrunk->plan.written_into({"test", text})).base.scenario, shrunk->promise));
    for (std::size_t position = 0; position < minimal.faults.size(); ++position) {
      CHECK_FALSE(minimal.faults[position].chance);
      ExplicitPlan fewer;
      for (std::size_t other = 0; other < minimal.faults.size(); ++other) {
        if (other != position) fewer.kept.push_back(other);
      }
      CHECK_FALSE(breaks(fewer.applied_to(minimal), shrunk->promise));
    }
  }
  CHECK(shrunk_plans > 5);
}

TEST_CASE("A cell of the grid is the worst of its runs, and its example makes that run") {
  const auto file = scenario::load({"test", "broker = 'rabbitmq'\nworkload.messages = 2"});
  const std::vector lanes{file.lanes[0].scenario, file.lanes[1].scenario, file.lanes[2].scenario};
  const FaultGrid grid = fault_grid(lanes);
  const auto fates_at = [&](sim::Verb verb, sim::Site site) {
    std::string fates;
    for (const GridRow& row : grid.rows) {
      if (row.kind.verb != verb || row.kind.site != site) continue;
      for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const std::optional<GridCell>& cell = row.cells[lane];
        fates.append(cell ? fate_names.at(static_cast<std::size_t>(cell->worst)) : "-") += ' ';
        if (cell) CHECK(fate_of(try_plan(lanes[lane], {&cell->example, 1})) == cell->worst);
      }
    }
    return fates;
  };
  CHECK(fates_at(sim::Verb::drop, sim::Site::publish) == "lost late late ");
  CHECK(fates_at(sim::Verb::drop, sim::Site::publish_ack) == "- twice safe ");
  CHECK(fates_at(sim::Verb::crash, sim::Site::before_effect) == "lost safe safe ");

  const FaultGrid cancelled = fault_grid(lanes, [](float) { return false; });
  CHECK((cancelled.rows.empty() && cancelled.shortfall == Shortfall::cancelled));
}

}  // namespace
}  // namespace acklab::analysis::sweep
