#include <array>

#include "core/analysis/search/search_words.hpp"
#include "core/course/challenges/assessment.hpp"
#include "core/course/challenges/judge.hpp"
#include "core/course/shortfall.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/editing/toml_text.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

using text::arg;
using text::say;

bool is_plain_run(const Breach& breach) {
  return breach.plan.empty() && !breach.seed;
}

std::string unfinished_words(const Judge& judge, const Breach& breach) {
  const analysis::Report& report = *breach.report;
  switch (judge.unfinished(report, is_plain_run(breach)).value_or(Unfinished::stuck)) {
    case Unfinished::script_error:
      return say("challenges.breach.script_error", arg("line", report.script_error->line),
                 arg("message", report.script_error->message));
    case Unfinished::event_limit:
      return say("challenges.breach.event_limit");
    case Unfinished::no_effect:
      return say("shortfall.no_effect");
    case Unfinished::stuck:
      break;
  }
  std::vector<std::string> clauses =
      shortfalls(std::array{scenario::Promise::progress}, {}, judge.scenario(), report);
  clauses.insert(clauses.begin(), say("challenges.breach.stuck"));
  return scenario::join(clauses, "; ");
}

std::string what_went_wrong(const Judge& judge, std::size_t requirement, const Breach& breach) {
  if (requirement == 0) return unfinished_words(judge, breach);
  const analysis::Report& report = *breach.report;
  const std::vector<std::string> clauses =
      shortfalls(judge.broken_promises(requirement, report), judge.expectations(requirement),
                 judge.scenario(), report);
  if (clauses.empty()) return harm_words(outcome_of(judge.scenario(), report));
  return scenario::join(clauses, "; ");
}

// The case, with the seed or the faults that make this run of it.
std::string run_words(const Case& one, const Breach& breach) {
  const auto place = arg("case", one.label());
  if (breach.seed) return say("challenges.breach.seed", place, arg("seed", *breach.seed));
  if (breach.plan.empty()) return one.label();
  std::vector<std::string> faults;
  faults.reserve(breach.plan.size());
  for (const sim::Fault& fault : breach.plan) faults.push_back(scenario::describe(fault));
  return say("challenges.breach.plan", place, arg("plan", scenario::join(faults, "; ")));
}

std::string value_as_toml(const scenario::Entry& entry) {
  using scenario::Shape;
  if (entry.shape == Shape::empty_table) return "{}";
  std::vector<std::string> items = entry.items;
  for (std::string& item : items) {
    if (!scenario::parse_integer(item)) item = scenario::toml_string(item);
    if (entry.shape == Shape::rows) item = "[" + item.append("]");
  }
  return entry.shape == Shape::scalar ? items.front() : "[" + scenario::join(items) + "]";
}

void expect_requirement(scenario::TomlText& text, const Requirement& requirement,
                        const analysis::Report& report) {
  const auto expect = [&](const std::string& key, std::string_view value) {
    if (text.scope().find("expect." + key) == nullptr)
      text.insert(text.scope(), "expect." + key, value);
  };
  for (const scenario::Entry& entry : requirement.expect.entries) {
    expect(entry.key, value_as_toml(entry));
  }
  if (!requirement.promises.empty()) expect("broken", "[]");
  if (!requirement.text.empty()) return;
  expect("status", "\"drained\"");
  if (report.lab == scenario::Lab::messaging) expect("effects.min", "1");
}

}  // namespace

std::string breach_words(const Challenge& challenge, std::size_t requirement,
                         const Breach& breach) {
  const Case& one = challenge.cases.at(breach.in_case);
  const std::string harm =
      breach.report ? what_went_wrong(Judge(challenge, one, one.source), requirement, breach)
                    : say("challenges.breach.too_much");
  return as_sentence(harm) + " " +
         say("challenges.breach.found_in", arg("run", run_words(one, breach)));
}

scenario::SourceText counterexample(const Challenge& challenge, const Attempt& attempt,
                                    std::size_t requirement, const Breach& breach) {
  std::vector<std::string> assignments{promise_assignment(challenge)};
  if (breach.seed) assignments.push_back("seed=" + std::to_string(*breach.seed));
  scenario::SourceText source = with_settings(
      with_attempt(challenge.cases.at(breach.in_case).source, challenge, attempt), {}, assignments);
  for (const sim::Fault& fault : breach.plan) source = with_fault(std::move(source), fault);
  scenario::TomlText text(std::move(source));
  const Requirement& unmet = challenge.requirements.at(requirement);
  expect_requirement(text, unmet, breach.report.value());
  return as_shown(text.source(),
                  say("challenges.counterexample.title", arg("title", challenge.title.plain())),
                  say("challenges.counterexample.description", arg("requirement", unmet.words()),
                      arg("reason", breach_words(challenge, requirement, breach))));
}

}  // namespace acklab::course
