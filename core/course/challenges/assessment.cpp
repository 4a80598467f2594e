#include "core/course/challenges/assessment.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/search/search.hpp"
#include "core/course/challenges/judge.hpp"

namespace acklab::course {
namespace {

// Effects are counted by kind. A script that writes a row in place of charging would otherwise
// seem to charge each order once.
void check_kind_of_effect(const scenario::Scenario& given, const scenario::Scenario& answered) {
  using scenario::HandlerKind;
  for (std::size_t index = 0; index < given.consumers.size(); ++index) {
    const scenario::ConsumerSettings& own = given.consumers[index];
    if (!own.script || own.handler == answered.consumers.at(index).handler) continue;
    if (own.handler == HandlerKind::charge) {
      throw scenario::BadInput(text::say("challenges.effect.charge"));
    }
    throw scenario::BadInput(text::say(own.handler == HandlerKind::forward
                                           ? "challenges.effect.publish"
                                           : "challenges.effect.payment"));
  }
}

// One thread does it all, so that the budget runs out at the same run every time.
class Assessor {
 public:
  Assessor(const Challenge& challenge, const analysis::Watcher& watch)
      : challenge_(&challenge), watch_(&watch) {
    result_.findings.resize(challenge.requirements.size());
  }

  Assessment assess(const Attempt& attempt) && {
    const std::vector<Case>& cases = challenge_->cases;
    try {
      for (const Case& one : cases) {
        judges_.emplace_back(*challenge_, one, with_attempt(one.source, *challenge_, attempt));
      }
      if (challenge_->script) {
        check_kind_of_effect(load(cases.front().source).base.scenario, judges_.front().scenario());
      }
    } catch (const scenario::BadInput& error) {
      result_.refusal = error.what();
      return std::move(result_);
    }
    // Each case as it is comes first, since that is the simplest counterexample.
    for (case_ = 0; case_ < cases.size() && goes_on_; ++case_) {
      run_alone(judges_[case_].scenario(), std::nullopt);
    }
    for (case_ = 0; case_ < cases.size() && goes_on_; ++case_) {
      while (goes_on_ && cases[case_].faults > 0 && search_finds_more()) {
      }
      sweep();
    }
    for (Finding& finding : result_.findings) {
      if (goes_on_ && finding.standing == Fulfilment::unjudged) finding.standing = Fulfilment::met;
    }
    return std::move(result_);
  }

 private:
  std::vector<std::size_t> newly_unmet(const analysis::Report& report, bool is_plain) {
    ++result_.runs;
    work_ += report.requests + report.script_work / script_work_per_request;
    std::vector<std::size_t> unmet = judges_[case_].unmet(report, is_plain);
    std::erase_if(unmet, [&](std::size_t index) {
      return result_.findings[index].standing == Fulfilment::unmet;
    });
    return unmet;
  }

  void note(const std::vector<std::size_t>& unmet, const Breach& breach) {
    for (const std::size_t index : unmet) {
      result_.findings[index] = {Fulfilment::unmet, breach};
      if (index == 0) goes_on_ = false;
    }
  }

  // An attempt that has failed already keeps that as its reason.
  void give_up() {
    if (!result_.first_unmet()) note({0}, {.in_case = case_});
    goes_on_ = false;
  }

  bool may_go_on(float part_of_case) {
    const float done =
        (static_cast<float>(case_) + part_of_case) / static_cast<float>(judges_.size());
    furthest_ = part_of_case > 0 ? std::max(furthest_, done) : furthest_;
    if (*watch_ && !(*watch_)(furthest_)) {
      result_.is_cancelled = true;
      goes_on_ = false;
    }
    if (goes_on_ && (result_.runs > most_marking_runs || work_ > most_marking_work)) give_up();
    return goes_on_;
  }

  void run_alone(const scenario::Scenario& scenario, std::optional<std::uint64_t> seed) {
    const analysis::Report report =
        analysis::run(scenario, sim::Keep::nothing, {}, store::Backend::memory).report;
    const std::vector<std::size_t> unmet = newly_unmet(report, !seed);
    if (!unmet.empty()) note(unmet, {.in_case = case_, .seed = seed, .report = report});
    const auto seeds = static_cast<float>(challenge_->cases[case_].seeds);
    may_go_on(seed ? static_cast<float>(*seed) / seeds : 0);
  }

  void sweep() {
    scenario::Scenario scenario = judges_[case_].scenario();
    for (scenario.seed = 1; goes_on_ && scenario.seed <= challenge_->cases[case_].seeds;
         ++scenario.seed) {
      run_alone(scenario, scenario.seed);
    }
  }

  // A search ends at the first plan that breaks anything, so it is begun again for the rest.
  bool search_finds_more() {
    const std::uint32_t faults = challenge_->cases[case_].faults;
    const std::uint64_t runs_before = result_.runs;
    std::vector<std::size_t> unmet;
    Breach breach{.in_case = case_};
    const auto is_break = [&](const analysis::Report& report) {
      unmet = newly_unmet(report, false);
      if (!unmet.empty()) breach.report = report;
      return !unmet.empty();
    };
    const auto watch = [&](const analysis::SearchProgress& now) {
      // A run that met the event limit is not offered for judging.
      if (now.runs > result_.runs - runs_before) give_up();
      const float part = static_cast<float>(now.tried) / static_cast<float>(now.plans);
      return may_go_on(now.faults == faults ? part : 0);
    };
    analysis::SearchResult found = analysis::search(
        judges_[case_].scenario(), {.most_faults = faults, .watch = watch, .is_break = is_break});
    if (goes_on_ && found.verdict == analysis::Verdict::incomplete) give_up();
    if (found.verdict != analysis::Verdict::broken) return false;
    breach.plan = std::move(found.plan);
    note(unmet, breach);
    return !unmet.empty();
  }

  const Challenge* challenge_;
  const analysis::Watcher* watch_;
  std::vector<Judge> judges_;  // by case
  std::size_t case_ = 0;
  std::uint64_t work_ = 0;
  float furthest_ = 0;
  bool goes_on_ = true;
  Assessment result_;
};

}  // namespace

bool Assessment::has_passed() const {
  return std::ranges::count(findings, Fulfilment::met, &Finding::standing) == std::ssize(findings);
}

std::optional<std::size_t> Assessment::first_unmet() const {
  const auto found = std::ranges::find(findings, Fulfilment::unmet, &Finding::standing);
  if (found == findings.end()) return std::nullopt;
  return static_cast<std::size_t>(found - findings.begin());
}

Assessment assess(const Challenge& challenge, const Attempt& attempt,
                  const analysis::Watcher& watch) {
  return Assessor(challenge, watch).assess(attempt);
}

}  // namespace acklab::course
