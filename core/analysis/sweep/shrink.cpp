#include "core/analysis/sweep/shrink.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "core/analysis/search/moves.hpp"
#include "core/analysis/search/trial.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/sim/require.hpp"

namespace acklab::analysis::sweep {
namespace {

using scenario::Scenario;

// A point is noted just before whatever strikes there.
const sim::ReachedPoint& point_struck(const Run& run, sim::RecordId id) {
  const sim::Record& strike = run.trace[id.value];
  const auto end = std::ranges::upper_bound(run.points, id, {}, &sim::ReachedPoint::next_record);
  auto earlier = std::ranges::subrange(run.points.begin(), end) | std::views::reverse;
  const auto found = std::ranges::find_if(earlier, [&](const sim::ReachedPoint& reached) {
    return reached.node == strike.node && reached.point.subject == strike.subject &&
           static_cast<std::int64_t>(reached.point.site) == strike.value;
  });
  sim::require(found != earlier.end(), "a fault struck at no point");
  return *found;
}

// Without the faults from `first` up to `end`, counting the kept ones and then the struck.
ExplicitPlan without(ExplicitPlan plan, std::size_t first, std::size_t end) {
  const auto erase = [&](auto& list, std::size_t offset) {
    const auto place = [&](std::size_t index) {
      return list.begin() +
             static_cast<std::ptrdiff_t>(std::clamp(index, offset, offset + list.size()) - offset);
    };
    list.erase(place(first), place(end));
  };
  erase(plan.struck, plan.kept.size());
  erase(plan.kept, 0);
  return plan;
}

// A second attempt is reached only because a fault struck the first. With that one gone, the
// later fault may do the same harm an attempt sooner. None if that changes nothing.
std::optional<ExplicitPlan> moved_up(ExplicitPlan plan) {
  std::map<std::tuple<sim::Site, sim::Subject, std::string>, sim::Attempt> attempts;
  bool has_moved = false;
  for (sim::Fault& fault : plan.struck) {
    if (!fault.subject) continue;
    const sim::Attempt attempt = ++attempts[{*fault.site, fault.subject, fault.target}];
    if (attempt >= fault.attempts.front()) continue;
    fault.attempts = {attempt};
    has_moved = true;
  }
  return has_moved ? std::optional(std::move(plan)) : std::nullopt;
}

class Shrinker {
 public:
  Shrinker(const Scenario& scenario, store::Backend backend, Watcher watch, Shrunk start)
      : scenario_(&scenario),
        backend_(backend),
        watch_(std::move(watch)),
        best_(std::move(start)) {}

  Shrunk finish() && {
    keep_the_earliest();
    // Stretches of half the plan, then of a quarter, down to single faults until none can go.
    std::size_t stretch = best_.plan.size();
    for (bool goes_on = true; goes_on && !has_given_up_;) {
      stretch = std::max<std::size_t>(std::min(stretch, best_.plan.size()) / 2, 1);
      goes_on = drop_stretches(stretch) || stretch > 1;
    }
    best_.is_minimal = !has_given_up_;
    return std::move(best_);
  }

 private:
  // The harm is often done early, and a run with thousands of faults is slow.
  void keep_the_earliest() {
    const std::size_t kept = best_.plan.kept.size();
    for (std::size_t count = 1; count < best_.plan.struck.size(); count *= 2) {
      adopt(without(best_.plan, kept + count, best_.plan.size()));
    }
  }

  // The latest go first, since what came before does not depend on them.
  bool drop_stretches(std::size_t stretch) {
    const std::size_t before = best_.plan.size();
    for (std::size_t end = before; end > 0 && !has_given_up_; end -= std::min(stretch, end)) {
      const ExplicitPlan fewer = without(best_.plan, end - std::min(stretch, end), end);
      if (adopt(fewer)) continue;
      if (const std::optional<ExplicitPlan> sooner = moved_up(fewer)) adopt(*sooner);
    }
    return best_.plan.size() < before;
  }

  bool adopt(const ExplicitPlan& plan) {
    has_given_up_ = has_given_up_ || ++runs_ > most_shrinking_runs || !watch_(0);
    if (has_given_up_) return false;
    const Scenario planned = plan.applied_to(*scenario_);
    const Outcome outcome =
        outcome_of(planned, run(planned, sim::Keep::nothing, watch_, backend_).report);
    // A run that was cut short says nothing.
    has_given_up_ = !watch_(0);
    if (has_given_up_ || !outcome.breaks_promise() ||
        std::ranges::count(outcome.broken, best_.promise) == 0) {
      return false;
    }
    best_.plan = plan;
    return true;
  }

  const Scenario* scenario_;
  store::Backend backend_;
  Watcher watch_;
  Shrunk best_;
  std::uint64_t runs_ = 0;
  bool has_given_up_ = false;
};

std::optional<Shrunk> unshrunk(const Scenario& scenario, store::Backend backend,
                               const Watcher& watch) {
  const Run traced = run(scenario, sim::Keep::trace, watch, backend);
  const Outcome outcome = outcome_of(scenario, traced.report);
  if (!watch(0) || !outcome.breaks_promise()) return std::nullopt;
  const ExplicitPlan plan = explicit_plan(scenario, traced);
  return Shrunk{outcome.broken.front(), plan.size(), plan};
}

}  // namespace

Scenario ExplicitPlan::applied_to(Scenario scenario) const {
  const std::vector<sim::Fault> own = std::exchange(scenario.faults, {});
  for (const std::size_t position : kept) scenario.faults.push_back(own[position]);
  scenario.faults.insert(scenario.faults.end(), struck.begin(), struck.end());
  for (scenario::Action& action : scenario.actions) {
    action.faults_before = static_cast<std::size_t>(
        std::ranges::lower_bound(kept, action.faults_before) - kept.begin());
  }
  return scenario;
}

scenario::SourceText ExplicitPlan::written_into(scenario::SourceText source) const {
  const std::size_t own = load(source).fault_locations.size();
  for (const sim::Fault& fault : struck) source = with_fault(std::move(source), fault);
  for (const std::size_t position : std::views::iota(std::size_t{0}, own) | std::views::reverse) {
    if (!std::ranges::binary_search(kept, position)) {
      source = without_fault(std::move(source), position);
    }
  }
  return source;
}

ExplicitPlan explicit_plan(const Scenario& scenario, const Run& run) {
  ExplicitPlan plan;
  for (std::size_t position = 0; position < scenario.faults.size(); ++position) {
    if (!scenario.faults[position].chance &&
        !std::ranges::binary_search(run.report.unfired_faults, position + 1)) {
      plan.kept.push_back(position);
    }
  }
  const Moves moves(scenario);
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    const sim::Record& record = run.trace[index];
    if (record.kind != sim::EngineEvent::fault_struck) continue;
    const sim::Fault& chance = scenario.faults[record.item];
    if (!chance.chance) continue;
    const sim::ReachedPoint& reached = point_struck(run, sim::RecordId::at(index));
    plan.struck.push_back(moves.fault_of({.duration = chance.duration,
                                          .subject = reached.point.subject,
                                          .attempt = reached.point.attempt,
                                          .node = reached.node,
                                          .verb = chance.verb,
                                          .site = reached.point.site}));
  }
  return plan;
}

std::optional<Shrunk> shrink(const Scenario& scenario, store::Backend backend,
                             const std::function<bool()>& go_on) {
  const Watcher watch = [&](float /*done*/) { return !go_on || go_on(); };
  std::optional<Shrunk> start = unshrunk(scenario, backend, watch);
  if (!start) return std::nullopt;
  return Shrinker(scenario, backend, watch, std::move(*start)).finish();
}

}  // namespace acklab::analysis::sweep
