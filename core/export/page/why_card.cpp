#include "core/analysis/explain/inquest.hpp"
#include "core/analysis/outcome_words.hpp"
#include "core/analysis/words.hpp"
#include "core/export/page/sections.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/web/paint.hpp"
#include "core/scenario/spelling.hpp"

// How a lane ended, the causes of its harm, and the fixes.
namespace acklab::exports {
namespace {

using text::arg;
using text::say;

constexpr std::size_t most_answers = 6;

Sign reach_of(const analysis::FixSearch& search) {
  if (search.reach == analysis::FixReach::holds) {
    return {say("why.reach.holds"), Mark::absorbed, Tone::good};
  }
  if (search.reach == analysis::FixReach::unknown) return {say("why.reach.unknown")};
  return {analysis::capitalised(search.verdict), Mark::error, Tone::duplicate};
}

Html fix_item(const analysis::Fix& fix) {
  Html settings;
  for (const std::string& assignment : fix.remedy.assignments) {
    settings += element("code", assignment) + " ";
  }
  return element("li.fix", element("b", fix.remedy.label) + " " + element("p", settings) +
                               element("p.quiet", fix.verdict) + html_of(reach_of(*fix.search)));
}

Html answer_item(const Film& film, const analysis::Answer& answer, bool is_open) {
  Html steps;
  for (const analysis::Step& step : answer.explanation.steps) {
    steps += element(step.faults.empty() ? "li.accent" : "li.danger",
                     element("span", step.sentence) + " " + time_button(film, step.time));
  }
  Html fixes;
  for (const analysis::Fix& fix : answer.fixes) fixes += fix_item(fix);
  Html body = element("summary", answer.explanation.heading) + element("ol.steps", steps);
  if (!fixes.empty()) {
    body += element("h4", say("why.fixes.all")) + element("ul.fixes", fixes);
  } else if (reaches_business(answer.explanation.question.harm)) {
    body += element("p.quiet", say("why.no_fix"));
  }
  return element("details.answer", body, is_open ? Attributes{{"open", ""}} : Attributes{});
}

}  // namespace

Html time_button(const Film& film, sim::Instant instant) {
  const std::string time = analysis::clock_words(instant);
  return element("button.time", time,
                 {{"type", "button"},
                  {"data-beat", std::to_string(film.beat_of(instant))},
                  {"title", say("why.step_hint", arg("time", time))}});
}

Html why_card(const Film& film, const PlayedLane& lane, const scenario::SourceText& source) {
  const analysis::Evidence evidence(lane.lane.scenario, lane.run);
  const analysis::Inquest inquest = hold_inquest(source, lane.lane, evidence, {}, most_answers);
  const analysis::Report& report = lane.run.report;
  Html card = element("header", element("h3", say("page.why.heading")));
  for (std::size_t index = 0; index < report.groups.size(); ++index) {
    const std::string outcome = scenario::join(
        outcome_sentences(lane.lane.scenario, report, scenario::GroupId::at(index)), " ");
    card += element("p.outcome", report.groups.size() == 1
                                     ? outcome
                                     : say("export.of_group", arg("outcome", outcome),
                                           arg("group", report.groups[index].name)));
  }
  for (const analysis::Answer& answer : inquest.answers) {
    card += answer_item(film, answer, &answer == &inquest.answers.front());
  }
  if (inquest.unanswered > 0) {
    card += element("p.quiet",
                    say("page.why.more", arg("count", analysis::count_words(inquest.unanswered))));
  }
  return element("section.card.why", card);
}

}  // namespace acklab::exports
