#include "core/analysis/explain/inquest.hpp"

#include <map>
#include <tuple>

#include "core/analysis/run_size.hpp"

namespace acklab::analysis {
namespace {

constexpr std::uint64_t large_run = 100'000;  // past which one answer takes long enough

// Several questions are often of one kind, and are offered the same fixes.
void search_fixes(const scenario::SourceText& source, const scenario::Lane& lane,
                  std::vector<Answer>& answers) {
  std::map<std::tuple<Harm, scenario::GroupId, std::vector<std::string>>, std::optional<FixSearch>>
      searched;
  for (Answer& answer : answers) {
    const Question& question = answer.explanation.question;
    for (Fix& fix : answer.fixes) {
      auto& known = searched[{question.harm, question.group, fix.remedy.assignments}];
      if (!known) known = search_fix(source, lane, question, fix.remedy);
      fix.search = known;
    }
  }
}

}  // namespace

Inquest hold_inquest(const scenario::SourceText& source, const scenario::Lane& lane,
                     const Evidence& evidence, MessageId message, std::size_t most_answers) {
  if (size_of_run(lane.scenario) > large_run) most_answers = 1;
  Inquest inquest;
  for (const Question& question : questions_of(evidence.run())) {
    if (message && !bears_on(evidence.run(), question, message)) continue;
    if (inquest.answers.size() == most_answers) {
      ++inquest.unanswered;
    } else {
      inquest.answers.push_back(answer(source, lane, evidence, question));
    }
  }
  search_fixes(source, lane, inquest.answers);
  return inquest;
}

}  // namespace acklab::analysis
