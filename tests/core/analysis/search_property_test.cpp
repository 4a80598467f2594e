#include <algorithm>
#include <set>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/search/search.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "tests/core/analysis/random_scenario.hpp"
#include "tests/optimised.hpp"

namespace acklab::analysis {
namespace {

// When a run ended, and all that its handlers did.
using Fate = std::vector<std::int64_t>;

Fate fate_of(const Report& report) {
  Fate fate{report.end.since_start.micros, static_cast<std::int64_t>(report.requests),
            static_cast<std::int64_t>(report.status)};
  for (const GroupReport& group : report.groups) {
    for (const MessageIds& ids :
         {*group.handled, *group.effects, group.lost, group.pending, group.dead_lettered}) {
      for (const MessageId id : ids) fate.push_back(id.value);
      fate.push_back(0);
    }
  }
  return fate;
}

// The search with no pruning, and none of its code: any fault at any point, added in any order.
class UnprunedSearch {
 public:
  explicit UnprunedSearch(scenario::Scenario scenario)
      : scenario_(std::move(scenario)), own_faults_(scenario_.faults.size()) {}

  std::set<Fate> fates(std::size_t most_faults) {
    const Run played = run(scenario_, sim::Keep::points, {}, store::Backend::memory);
    std::set<Fate> found;
    if (played.report.status == Status::limit) return found;
    if (is_within_bounds(played)) found.insert(fate_of(played.report));
    if (most_faults == 0) return found;
    for (const sim::Fault& fault : faults_at(played)) {
      scenario_.faults.push_back(fault);
      found.merge(fates(most_faults - 1));
      scenario_.faults.pop_back();
    }
    return found;
  }

 private:
  static bool moves_replicas(const sim::ReachedPoint& reached) {
    const sim::Site site = reached.point.site;
    return site == sim::Site::publish || site == sim::Site::replicate ||
           site == sim::Site::replica_fetch;
  }

  std::vector<sim::Fault> faults_at(const Run& played) const {
    const scenario::Cast& cast = played.topology.cast;
    const bool is_standard_queue = scenario_.broker == scenario::BrokerKind::sqs &&
                                   !scenario_.consumers.front().vendor.sqs.fifo;
    std::vector<sim::Fault> faults;
    for (const sim::ReachedPoint& reached : played.points) {
      for (const sim::Verb verb : scenario_.search.kinds) {
        if (verb == sim::Verb::cut && moves_replicas(reached)) add_cuts(faults, cast, reached.time);
        if (!scenario::can_strike(verb, reached.point.site)) continue;
        if (verb == sim::Verb::duplicate && !is_standard_queue) continue;
        faults.push_back({.verb = verb,
                          .site = reached.point.site,
                          .target = cast.roster[reached.node].name,
                          .subject = reached.point.subject,
                          .attempts = {reached.point.attempt},
                          .duration = scenario_.search.max_outage});
      }
    }
    return faults;
  }

  void add_cuts(std::vector<sim::Fault>& faults, const scenario::Cast& cast,
                sim::Instant time) const {
    if (scenario_.vendor.kafka.cluster.replication_factor == 1) return;
    const std::vector<sim::NodeId> brokers = cast.nodes_of(scenario::Role::broker);
    for (const sim::NodeId one : brokers) {
      for (const sim::NodeId other : brokers) {
        if (one >= other) continue;
        faults.push_back({.verb = sim::Verb::cut,
                          .target = cast.roster[one].name,
                          .other_end = cast.roster[other].name,
                          .at = time,
                          .duration = scenario_.search.max_outage});
      }
    }
  }

  // What is left out is the same fault twice, and timings that the search does not claim: two
  // delays of one packet, and a cut at an instant where, after another fault, nothing is sent.
  bool is_within_bounds(const Run& played) const {
    std::set<std::string> seen;
    for (const sim::Fault& fault : std::span(scenario_.faults).subspan(own_faults_)) {
      const auto point = std::ranges::find_if(played.points, [&](const sim::ReachedPoint& reached) {
        if (fault.at) return reached.time == *fault.at && moves_replicas(reached);
        return reached.point.site == fault.site && reached.point.subject == fault.subject &&
               reached.point.attempt == fault.attempts.front() &&
               played.topology.cast.roster[reached.node].name == fault.target;
      });
      if (point == played.points.end()) return false;
      const bool is_delay = fault.verb == sim::Verb::delay;
      if (!seen.insert(is_delay ? std::to_string(point->next_record.value)
                                : scenario::to_toml(fault))
               .second) {
        return false;
      }
    }
    return true;
  }

  scenario::Scenario scenario_;
  std::size_t own_faults_;
};

// Small enough to try every pair of faults in both orders. None if the dice made a long run.
std::optional<scenario::SourceText> small_scenario(std::uint64_t seed, std::size_t most_points) {
  testing::Dice dice(seed);
  const auto kind = [&] {
    return dice.pick({"drop", "delay", "duplicate", "fail", "crash", "pause", "cut"});
  };
  const std::string first = kind();
  scenario::SourceText source = scenario::with_settings(
      {"s.toml", testing::random_scenario(seed, testing::Temper::anything)}, "",
      {"search.max_outage=" + dice.pick({"1s", "30ms"}), "search.kinds=" + first + "," + kind()});
  const Run plain = run(
      testing::load_text(source.text), sim::Keep::points,
      [looks = 0](float) mutable { return ++looks < 2; }, store::Backend::memory);
  if (plain.points.size() > most_points || plain.report.status != Status::drained) {
    return std::nullopt;
  }
  return source;
}

TEST_CASE("Pruning loses no run that the unpruned search finds, and makes up none") {
  std::size_t compared = 0;
  const std::uint64_t seeds = testing::seeds_to_try(testing::is_optimised ? 150 : 30);
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const auto source = small_scenario(seed, seed <= 30 ? 20 : 45);
    if (!source) continue;
    INFO(source->text);
    const scenario::Scenario scenario = testing::load_text(source->text);
    std::set<Fate> pruned;
    bool all_struck = true;
    const auto collect = [&](const Report& report) {
      pruned.insert(fate_of(report));
      all_struck = all_struck && (report.unfired_faults.empty() ||
                                  report.unfired_faults.back() <= scenario.faults.size());
      return false;
    };
    // Runs that meet the event limit take too long to try by the thousand.
    const auto is_quick = [](const SearchProgress& progress) {
      return progress.requests < 200'000;
    };
    const SearchResult result =
        search(scenario, {.most_faults = 2, .watch = is_quick, .is_break = collect});
    // The unpruned search knows only one length of outage.
    if (result.verdict != Verdict::holds || result.bounds.durations.size() > 1) continue;
    CHECK(all_struck);
    CHECK((pruned == UnprunedSearch(scenario).fates(2)));
    ++compared;
  }
  CHECK(compared >= 3);
}

TEST_CASE("Every fault that the search tries can be written in the file, and strikes once there") {
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(testing::is_optimised ? 150 : 15);
       ++seed) {
    const auto source = small_scenario(seed, 150);
    if (!source) continue;
    const SingleFaults all = try_single_faults(testing::load_text(source->text), {.most_runs = 40});
    if (all.faults.empty()) continue;
    const SingleFault& single = all.faults[testing::Dice(seed).below(all.faults.size())];
    const std::string text = scenario::with_fault(*source, single.fault).text;
    INFO(text);
    const scenario::Scenario written = testing::load_text(text);
    CHECK(try_plan(written, {}) == single.outcome);
    const Run played = run(written, sim::Keep::trace, {}, store::Backend::memory);
    std::vector<sim::Instant> strikes;
    for (const sim::Record& record : played.trace) {
      if (record.kind == sim::EngineEvent::fault_struck &&
          record.item + 1 == written.faults.size()) {
        strikes.push_back(record.time);
      }
    }
    CHECK(strikes == std::vector{single.time});
  }
}

}  // namespace
}  // namespace acklab::analysis
