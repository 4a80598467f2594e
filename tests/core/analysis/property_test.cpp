#include <algorithm>
#include <set>

#include <catch2/catch_test_macros.hpp>

#include "core/analysis/checker.hpp"
#include "core/analysis/run.hpp"
#include "core/messaging/model.hpp"
#include "core/scenario/fault_text.hpp"
#include "tests/core/analysis/random_scenario.hpp"

namespace acklab::analysis {
namespace {

using sim::EngineEvent;
using sim::Keep;
using testing::load_text;
using testing::Temper;

template <typename Property>
void for_random_scenarios(Temper temper, std::uint64_t usual_seeds, Property property) {
  for (std::uint64_t seed = 1; seed <= testing::seeds_to_try(usual_seeds); ++seed) {
    const std::string text = testing::random_scenario(seed, temper);
    INFO(text);
    CHECK_NOTHROW(property(text, testing::Dice(seed)));
  }
}

bool are_equal(const sim::Record& a, const sim::Record& b) {
  const auto fields = [](const sim::Record& r) {
    return std::tie(r.kind, r.detail, r.node, r.peer, r.place, r.subject, r.item, r.value, r.reason,
                    r.trigger, r.time);
  };
  return fields(a) == fields(b);
}

// A fault for a point that the run passed, as the window or a search would offer it.
sim::Fault fault_at(const sim::ReachedPoint& reached, const Run& run, testing::Dice& dice) {
  std::vector<sim::Verb> verbs;
  for (const scenario::VerbInfo& info : scenario::all_verbs) {
    if (scenario::can_strike(info.verb, reached.point.site)) verbs.push_back(info.verb);
  }
  return {.verb = verbs.at(dice.below(verbs.size())),
          .site = reached.point.site,
          .target = run.topology.cast.roster[reached.node].name,
          .subject = reached.point.subject,
          .attempts = {reached.point.attempt},
          .duration = sim::seconds(2)};
}

TEST_CASE("A scenario always gives the same trace, in which every record has an earlier cause") {
  for_random_scenarios(Temper::anything, 100, [](const std::string& text, testing::Dice) {
    const scenario::Scenario scenario = load_text(text);
    const Run kept = run(scenario, Keep::trace);
    CHECK(run(scenario).report.trace_hash == kept.report.trace_hash);
    bool is_causal = !kept.trace.front().trigger;
    for (std::size_t index = 1; index < kept.trace.size(); ++index) {
      const sim::Record& record = kept.trace[index];
      is_causal = is_causal && record.trigger.value < index &&
                  (!record.reason || record.reason.value < index) &&
                  kept.trace[index - 1].time <= record.time;
    }
    CHECK(is_causal);
  });
}

TEST_CASE("The memory twin gives the same trace and the same total as SQLite") {
  for_random_scenarios(Temper::anything, 150, [](const std::string& text, testing::Dice) {
    const scenario::Scenario scenario = load_text(text);
    const auto outcome_on = [&](store::Backend backend) {
      messaging::Model model(scenario, backend);
      Checker checker(scenario, model.topology());
      const std::uint64_t hash = model.run(checker, Keep::nothing).trace_hash;
      return std::pair(hash,
                       model.stored_total(scenario::GroupId::at(scenario.consumers.size() - 1)));
    };
    CHECK(outcome_on(store::Backend::memory) == outcome_on(store::Backend::sqlite));
  });
}

TEST_CASE("Every message is applied, dead-lettered, pending, refused or lost") {
  for_random_scenarios(Temper::anything, 150, [](const std::string& text, testing::Dice) {
    const scenario::Scenario scenario = load_text(text);
    messaging::Model model(scenario);
    Checker checker(scenario, model.topology());
    const Report report = checker.finish(model.run(checker, Keep::nothing));
    for (const GroupReport& group : report.groups) {
      std::set<MessageId> settled(group.effects->begin(), group.effects->end());
      CHECK(group.duplicates == group.effects->size() - settled.size());
      settled.insert(group.dead_lettered.begin(), group.dead_lettered.end());
      std::size_t accounted = settled.size();
      for (const MessageIds* list : {&group.pending, &group.lost, &group.refused}) {
        accounted += list->size();
        settled.insert(list->begin(), list->end());
      }
      CHECK(settled.size() == group.sent);
      CHECK(accounted == group.sent);
      CHECK(std::ranges::includes(group.lost, group.lost_after_ack));
      CHECK(std::ranges::all_of(group.anomalies, [](const Anomaly& anomaly) {
        return static_cast<bool>(anomaly.record);
      }));
      if (report.status == Status::drained) CHECK(group.pending.empty());
    }
    // The checkers fold the trace; SQLite has the rows themselves.
    if (!scenario::calls_gateway(scenario.consumers.back().handler)) {
      CHECK(model.stored_total(scenario::GroupId::at(report.groups.size() - 1)) ==
            report.last_group().total);
    }
  });
}

TEST_CASE("A fault point written to a file strikes exactly there, and leaves the past alone") {
  for_random_scenarios(Temper::anything, 100, [](const std::string& text, testing::Dice dice) {
    const scenario::Scenario scenario = load_text(text);
    const Run before = run(scenario, Keep::trace);
    if (before.points.empty()) return;
    const sim::ReachedPoint& reached =
        before.points[dice.below(std::min<std::size_t>(before.points.size(), 500))];
    const std::string added = scenario::to_toml(fault_at(reached, before, dice));
    INFO(added);
    const Run after = run(load_text(text + added), Keep::trace);

    const auto strike = std::ranges::find_if(after.trace, [&](const sim::Record& record) {
      return record.kind == EngineEvent::fault_struck && record.item == scenario.faults.size();
    });
    REQUIRE(strike != after.trace.end());
    CHECK(strike->time == reached.time);
    CHECK(strike->node == reached.node);
    CHECK(strike->subject == reached.point.subject);
    // Only faults that were already striking at this point can come between.
    const auto point = after.trace.begin() + reached.next_record.value;
    REQUIRE(point <= strike);
    CHECK(std::all_of(point, strike, [](const sim::Record& record) {
      return record.kind == EngineEvent::fault_struck;
    }));
    CHECK(std::equal(after.trace.begin(), strike, before.trace.begin(), are_equal));
  });
}

TEST_CASE("A timed fault leaves the trace before its time unchanged") {
  for_random_scenarios(Temper::anything, 50, [](const std::string& text, testing::Dice dice) {
    const Run before = run(load_text(text), Keep::trace);
    const sim::Instant at = before.trace[dice.below(before.trace.size())].time;
    const sim::Fault crash{.verb = sim::Verb::crash,
                           .target = dice.pick({"producer", "broker", "last"}),
                           .at = at,
                           .duration = sim::seconds(1)};
    const Run after = run(load_text(text + scenario::to_toml(crash)), Keep::trace);
    const auto past_end = std::ranges::find_if(
        before.trace, [&](const sim::Record& record) { return record.time >= at; });
    CHECK(std::mismatch(before.trace.begin(), past_end, after.trace.begin(), after.trace.end(),
                        are_equal)
              .first == past_end);
  });
}

TEST_CASE("The dedup handler never repeats an effect") {
  for_random_scenarios(Temper::anything, 100, [](const std::string& text, testing::Dice) {
    scenario::Scenario scenario = load_text(text);
    scenario.consumers.back().handler = scenario::HandlerKind::dedup;
    for (scenario::Action& action : scenario.actions) {
      auto* start = std::get_if<scenario::Start>(&action.what);
      if (start != nullptr && start->settings.name == "last")
        start->settings.handler = scenario::HandlerKind::dedup;
    }
    CHECK(run(scenario).report.last_group().duplicates == 0);
  });
}

TEST_CASE("Careful settings bring every message through any faults that end") {
  for_random_scenarios(Temper::careful, 200, [](const std::string& text, testing::Dice) {
    const Report report = run(load_text(text)).report;
    CHECK((report.status == Status::drained && report.last_group().undercharged == 0));
  });
}

TEST_CASE("Acking first and never resending repeats no effect") {
  for_random_scenarios(Temper::hasty, 100, [](const std::string& text, testing::Dice) {
    CHECK(run(load_text(text)).report.last_group().duplicates == 0);
  });
}

TEST_CASE("A transactional forwarder publishes each stored record exactly once") {
  for_random_scenarios(Temper::transactional, 100, [](const std::string& text, testing::Dice) {
    const Run result = run(load_text(text), Keep::trace);
    const GroupReport& forwarder = result.report.groups.front();
    CHECK(
        (result.report.status == Status::drained && result.report.last_group().undercharged == 0));
    CHECK(forwarder.duplicates <= forwarder.stored_twice);
    CHECK(result.report.last_group().duplicates == 0);
  });
}

}  // namespace
}  // namespace acklab::analysis
