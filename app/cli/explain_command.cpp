#include <ostream>

#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/reported_run.hpp"
#include "app/cli/text_table.hpp"
#include "core/analysis/explain/inquest.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

using text::arg;
using text::say;

constexpr std::size_t most_answers = 10;
constexpr TableLayout timed_steps{.wrap_at = 100, .right_aligned = 1};

std::string story_text(const analysis::Story& story, const std::string& heading) {
  TextTable table(timed_steps);
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    if (story.left_out > 0 && index == story.gap) {
      table.add({"", "", say("cli.explain.left_out", arg("count", story.left_out))});
    }
    table.add({"", analysis::clock_words(story.steps[index].time), story.steps[index].sentence});
  }
  return heading + '\n' + table.text();
}

std::string as_options(const std::vector<std::string>& assignments) {
  std::vector<std::string> options;
  options.reserve(assignments.size());
  for (const std::string& assignment : assignments) {
    options.push_back("--set " + shell_word(assignment));
  }
  return scenario::join(options, " ");
}

std::string answer_text(const analysis::Answer& answer) {
  TextTable steps(timed_steps);
  for (const analysis::Step& step : answer.explanation.steps) {
    std::string sentence = step.sentence;
    for (const std::size_t position : step.faults)
      sentence += say("cli.explain.fault", arg("number", position + 1));
    steps.add({"", analysis::clock_words(step.time), sentence});
  }
  std::string text = printable(answer.explanation.heading) + '\n' + steps.text();
  if (!answer.fixes.empty()) text += '\n' + say("cli.explain.fixes") + '\n';
  for (const analysis::Fix& fix : answer.fixes) {
    text += say("cli.explain.fix", arg("label", printable(fix.remedy.label)),
                arg("verdict", fix.verdict), arg("search", printable(fix.search->verdict)),
                arg("settings", as_options(fix.remedy.assignments))) +
            '\n';
  }
  return text;
}

std::string text_of(const Explained& explained, scenario::Lab lab) {
  const auto about_it = [&](std::string_view key) {
    return say(analysis::key_in(lab, key),
               arg("message", scenario::subject_words(noun_of(lab), explained.message)),
               arg("count", explained.unanswered));
  };
  std::vector<std::string> parts;
  if (explained.message)
    parts.push_back(story_text(explained.story, about_it("cli.explain.story")));
  for (const analysis::Answer& answer : explained.answers) parts.push_back(answer_text(answer));
  if (explained.answers.empty()) {
    parts.push_back(
        about_it(explained.message ? "cli.explain.message_is_well" : "cli.explain.all_is_well") +
        '\n');
  }
  if (explained.unanswered > 0) parts.push_back(about_it("cli.explain.more") + '\n');
  return scenario::join(parts, "\n");
}

}  // namespace

Exit explain_command(const Options& options, const Console& console) {
  Input input = open_input(options, console);
  const scenario::Lane& lane = input.lane;
  Explained explained{subject_named(options, lane.scenario)};
  const analysis::Run run = input.take_run("explain");
  warn_of_unfired_faults(input.file, {{&lane, run.report}}, console);

  const analysis::Evidence evidence(lane.scenario, run);
  const scenario::SourceText source =
      scenario::with_options(input.inputs.source, input.inputs.options);
  if (explained.message) explained.story = story_of(evidence, explained.message);
  analysis::Inquest inquest = hold_inquest(source, lane, evidence, explained.message, most_answers);
  explained.answers = std::move(inquest.answers);
  explained.unanswered = inquest.unanswered;
  console.out << (options.json ? explanations_json(explained, run.report)
                               : text_of(explained, lane.scenario.lab));
  return Exit::done;
}

}  // namespace acklab::cli
