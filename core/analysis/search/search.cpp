#include "core/analysis/search/search.hpp"

#include <algorithm>
#include <set>

#include "core/analysis/parallel.hpp"
#include "core/analysis/search/moves.hpp"

namespace acklab::analysis {
namespace {

// Plans are listed and tried about this many at a time, which bounds the memory.
constexpr std::uint64_t plans_per_round = 1U << 15U;

// A plan that kept the promise, and that more faults will be added to.
struct Stem {
  const Stem* shorter = nullptr;  // none for the empty plan, which has no move either
  Move move;
  std::uint64_t branches = 0;  // how many moves can follow

  const Move* last_move() const { return shorter == nullptr ? nullptr : &move; }
};

struct Tried {
  Outcome outcome;
  bool is_break = false;
  std::uint64_t requests = 0;
  std::uint64_t branches = 0;
};

SearchBounds bounds_of(const scenario::Scenario& scenario, const Moves& moves,
                       std::uint32_t most_faults) {
  SearchBounds bounds{.most_faults = most_faults,
                      .promises = scenario.promises,
                      .kinds = moves.kinds(),
                      .seed = scenario.seed,
                      .faults_in_file = scenario.faults.size()};
  if (scenario.lab != scenario::Lab::messaging) return bounds;
  std::ranges::set_difference(scenario.search.kinds, bounds.kinds,
                              std::back_inserter(bounds.kinds_ruled_out));
  for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
    if (is_judged(scenario, scenario::GroupId::at(index))) {
      bounds.judged.push_back(scenario.consumers[index].name);
    }
  }
  if (bounds.judged.size() == scenario.consumers.size()) bounds.judged.clear();
  return bounds;
}

// Breadth first. Plans are judged strictly in order, whichever thread ran them.
class Search {
 public:
  Search(const scenario::Scenario& scenario, const SearchOptions& options)
      : options_(&options),
        moves_(scenario),
        trials_(std::max(options.jobs, 1U), Trials(scenario)) {
    result_.bounds = bounds_of(scenario, moves_, options.most_faults);
    if (scenario.workload.size() > most_messages_searched) {
      result_.shortfall = Shortfall::too_many_messages;
    }
  }

  SearchResult carry_out() && {
    bool goes_on = result_.shortfall == Shortfall::none;
    for (std::uint32_t size = 0; goes_on && size <= options_->most_faults; ++size) {
      stems_.emplace_back();
      progress_ = {size, 0, size == 0 ? 1U : 0U, progress_.runs, progress_.requests};
      goes_on = size == 0 ? try_plans({Stem{}}) : branch_from(stems_[size - 1]);
      if (goes_on && result_.at_limit == 0) result_.cleared = size;
    }
    if (result_.shortfall == Shortfall::none && result_.at_limit > 0) {
      result_.shortfall = Shortfall::event_limit;
    }
    if (goes_on && result_.shortfall == Shortfall::none) result_.verdict = Verdict::holds;
    durations_.erase(sim::Duration{});
    result_.bounds.durations.assign(durations_.begin(), durations_.end());
    return std::move(result_);
  }

 private:
  // These return false once the search is over.
  bool branch_from(std::span<const Stem> stems) {
    for (const Stem& stem : stems) progress_.plans += stem.branches;
    while (!stems.empty()) {
      std::size_t count = 0;
      for (std::uint64_t plans = 0; count < stems.size() && plans < plans_per_round; ++count) {
        plans += stems[count].branches;
      }
      if (!try_plans(branches_of(stems.first(count)))) return false;
      stems = stems.subspan(count);
    }
    return true;
  }

  // Running a stem again costs less than keeping the points of them all.
  std::vector<Stem> branches_of(std::span<const Stem> stems) {
    std::vector<Stem> plans;
    const auto list = [&](std::size_t index, unsigned thread) {
      const Stem& stem = stems[index];
      return moves_.after(stem.last_move(), run_plan(stem, thread, sim::Keep::points).points);
    };
    run_jobs(stems.size(), options_->jobs, list,
             [&](std::size_t index, const std::vector<Move>& moves) {
               for (const Move& move : moves) plans.push_back({&stems[index], move});
               return true;
             });
    return plans;
  }

  bool try_plans(const std::vector<Stem>& plans) {
    const bool may_grow = progress_.faults < options_->most_faults;
    const auto try_one = [&](std::size_t index, unsigned thread) {
      const Stem& plan = plans[index];
      const Run run = run_plan(plan, thread, may_grow ? sim::Keep::points : sim::Keep::nothing);
      Tried tried{.outcome = trials_[thread].judge(run.report), .requests = run.report.requests};
      if (run.report.status == Status::limit) return tried;
      tried.is_break =
          options_->is_break ? options_->is_break(run.report) : tried.outcome.breaks_promise();
      if (may_grow) tried.branches = moves_.after(plan.last_move(), run.points).size();
      return tried;
    };
    return run_jobs(plans.size(), options_->jobs, try_one, [&](std::size_t index, Tried tried) {
      return note(plans[index], std::move(tried));
    });
  }

  bool note(const Stem& plan, Tried tried) {
    if (result_.runs == options_->most_runs) {
      result_.shortfall = Shortfall::budget;
      return false;
    }
    progress_.runs = ++result_.runs;
    ++progress_.tried;
    progress_.requests += tried.requests;
    durations_.insert(plan.move.duration);
    if (tried.outcome.status == Status::stuck) ++result_.stuck;
    if (tried.outcome.status == Status::limit) ++result_.at_limit;
    if (tried.is_break) {
      result_.verdict = Verdict::broken;
      result_.outcome = std::move(tried.outcome);
      for_each_fault(plan, [&](sim::Fault fault) { result_.plan.push_back(std::move(fault)); });
      return false;
    }
    if (tried.branches > 0) stems_.back().push_back({plan.shorter, plan.move, tried.branches});
    if (options_->watch && !options_->watch(progress_)) result_.shortfall = Shortfall::cancelled;
    return result_.shortfall == Shortfall::none;
  }

  template <typename Function>
  void for_each_fault(const Stem& plan, const Function& function) const {
    if (plan.shorter == nullptr) return;
    for_each_fault(*plan.shorter, function);
    function(moves_.fault_of(plan.move));
  }

  Run run_plan(const Stem& plan, unsigned thread, sim::Keep keep) {
    Trials& trials = trials_[thread];
    trials.clear_plan();
    for_each_fault(plan, [&](sim::Fault fault) { trials.add(std::move(fault)); });
    return trials.run(keep);
  }

  const SearchOptions* options_;
  Moves moves_;
  std::vector<Trials> trials_;            // by thread
  std::vector<std::vector<Stem>> stems_;  // by their number of faults
  std::set<sim::Duration> durations_;
  SearchProgress progress_;
  SearchResult result_;
};

}  // namespace

SearchResult search(const scenario::Scenario& scenario, const SearchOptions& options) {
  return Search(scenario, options).carry_out();
}

SingleFaults try_single_faults(const scenario::Scenario& scenario, const SearchOptions& options) {
  if (scenario.workload.size() > most_messages_searched) {
    return {.shortfall = Shortfall::too_many_messages};
  }
  std::vector<Trials> trials(std::max(options.jobs, 1U), Trials(scenario));
  const Run plain = trials.front().run(sim::Keep::points);
  SingleFaults found{.without = trials.front().judge(plain.report)};
  if (plain.report.status == Status::limit) {
    found.shortfall = Shortfall::event_limit;
    return found;
  }

  const Moves all(scenario);
  std::vector<Move> moves = all.after(nullptr, plain.points, Batches::by_message);
  std::ranges::stable_sort(moves, {}, &Move::time);
  const auto try_one = [&](std::size_t index, unsigned thread) {
    SingleFault single{all.fault_of(moves[index]), moves[index].time};
    trials[thread].clear_plan();
    trials[thread].add(single.fault);
    single.outcome = trials[thread].judge(trials[thread].run(sim::Keep::nothing).report);
    return single;
  };
  run_jobs(moves.size(), options.jobs, try_one, [&](std::size_t index, SingleFault single) {
    if (index + 1 >= options.most_runs) {
      found.shortfall = Shortfall::budget;
      return false;
    }
    found.faults.push_back(std::move(single));
    if (options.watch && !options.watch({1, index + 1, moves.size(), index + 2})) {
      found.shortfall = Shortfall::cancelled;
    }
    return found.shortfall == Shortfall::none;
  });
  return found;
}

}  // namespace acklab::analysis
