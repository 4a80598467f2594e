#include "core/analysis/explain/explanation.hpp"

#include "core/analysis/explain/inquiries.hpp"
#include "core/analysis/labs/account.hpp"
#include "core/analysis/labs/data_lab.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {

namespace {

std::vector<Step> steps_of_strike(const Evidence& evidence, const Question& question,
                                  sim::RecordId strike) {
  if (data_lab(evidence.scenario().lab) != nullptr)
    return {step_for_strike(evidence.scenario(), evidence.run(), strike)};
  Chain chain(evidence, question);
  narrate(chain, strike);
  return chain.steps();
}

}  // namespace

bool Explanation::names_fault(std::size_t position) const {
  return std::ranges::any_of(
      steps, [&](const Step& step) { return std::ranges::count(step.faults, position) > 0; });
}

std::string heading_of(const Evidence& evidence, const Question& question) {
  std::string heading = Chain(evidence, question)
                            .sentence({}, "explain.heading." + std::string(name_of(question.harm)));
  if (evidence.topology().groups.size() == 1) return heading;
  return text::say("explain.heading.in_group", text::arg("heading", heading),
                   text::arg("group", evidence.run().report.groups[question.group.value].name));
}

Explanation explain(const Evidence& evidence, const Question& question) {
  if (const DataLab* lab = data_lab(evidence.scenario().lab))
    return lab->explain(evidence.scenario(), evidence.run(), question);
  Chain chain(evidence, question);
  switch (question.harm) {
    case Harm::lost:
      explain_loss(chain);
      break;
    case Harm::duplicate:
      explain_duplicate(chain);
      break;
    case Harm::order_break:
      explain_order_break(chain);
      break;
    case Harm::dead_lettered:
      explain_dead_letter(chain);
      break;
    case Harm::stuck:
      explain_stuck(chain);
      break;
    case Harm::refused:
      explain_refusal(chain);
      break;
    case Harm::phantom:
      explain_phantom(chain);
      break;
    case Harm::redelivery:
      explain_redelivery(chain);
      break;
    case Harm::stored_twice:
      explain_second_copy(chain);
      break;
    case Harm::failed:
      break;
  }
  return {question, heading_of(evidence, question), chain.steps()};
}

void add_timing_fault(const Evidence& evidence, Explanation& explanation, sim::RecordId strike) {
  for (Step& step : steps_of_strike(evidence, explanation.question, strike)) {
    if (std::ranges::count(step.faults, evidence[strike].item) == 0) continue;
    step.sentence = text::say("explain.by_timing", text::arg("sentence", step.sentence));
    // The last step is the conclusion, and stays last.
    const auto place = std::ranges::upper_bound(
        explanation.steps.begin(), explanation.steps.end() - 1, step.record, {}, &Step::record);
    explanation.steps.insert(place, std::move(step));
    return;
  }
}

}  // namespace acklab::analysis
