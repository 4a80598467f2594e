#include "core/export/heading.hpp"

#include <algorithm>

#include "core/analysis/outcome_words.hpp"
#include "core/analysis/sequence/captions.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::exports {
namespace {

using analysis::sequence::Filter;
using analysis::sequence::Layout;
using analysis::sequence::Topic;
using text::arg;
using text::say;

constexpr std::size_t most_faults_told = 8;

// A picture that leaves things out must say so.
std::vector<std::string> omissions_of(const Layout& layout) {
  const Filter& filter = layout.filter;
  const scenario::Lab lab = layout.sequence->scenario->lab;
  std::vector<std::string> words;
  if (filter.message)
    words.push_back(say(analysis::key_in(lab, "export.only"),
                        arg("message", scenario::subject_words(noun_of(lab), filter.message))));
  if (filter.from != sim::Instant{}) {
    words.push_back(say("export.from", arg("time", analysis::clock_words(filter.from))));
  }
  if (filter.to != sim::never) {
    words.push_back(say("export.to", arg("time", analysis::clock_words(filter.to))));
  }
  std::vector<std::string> hidden;
  for (auto topic = Topic{}; topic < Topic::housekeeping;
       topic = static_cast<Topic>(static_cast<int>(topic) + 1)) {
    if (filter.hides(topic)) hidden.push_back(name_of(topic, *layout.sequence->scenario));
  }
  for (const auto lifeline : filter.hidden_lifelines) {
    hidden.push_back(layout.sequence->lifelines[lifeline].name);
  }
  if (!hidden.empty()) words.push_back(say("export.hidden", arg("names", scenario::join(hidden))));
  return words;
}

std::string faults_words(const scenario::Scenario& scenario, const analysis::Report& report) {
  if (scenario.faults.empty()) return say("window.story.no_faults");
  std::vector<std::string> sentences;
  for (std::size_t index = 0; index < std::min(scenario.faults.size(), most_faults_told); ++index) {
    const bool struck = !std::ranges::binary_search(report.unfired_faults, index + 1);
    sentences.push_back(say(struck ? "window.story.fault" : "export.unfired",
                            arg("fault", scenario::describe(scenario.faults[index]))));
  }
  if (scenario.faults.size() > most_faults_told) {
    sentences.push_back(
        say("window.story.more", arg("count", scenario.faults.size() - most_faults_told)));
  }
  return say("export.faults", arg("faults", scenario::join(sentences, " ")));
}

bool is_harmless(const analysis::GroupReport& group) {
  return group.broken.empty() && group.overcharged == 0 && group.undercharged == 0 &&
         group.total == group.expected_total && group.order_breaks == 0 &&
         group.dead_lettered.empty() && group.phantoms.empty() && group.failed == 0;
}

}  // namespace

Heading heading_of(const Layout& layout, const std::string& title, const std::string& lane) {
  const scenario::Scenario& scenario = *layout.sequence->scenario;
  const analysis::Report& report = layout.sequence->run->report;
  std::vector<std::string> conditions{std::string(analysis::system_name(scenario))};
  if (!lane.empty()) conditions.push_back(lane);
  conditions.push_back(say("export.seed", arg("seed", scenario.seed)));
  for (std::string& words : omissions_of(layout)) conditions.push_back(std::move(words));

  Heading heading{.title = title,
                  .conditions = scenario::join(conditions, text::phrase("window.trait.separator")),
                  .faults = faults_words(scenario, report),
                  .footer = say("export.footer", arg("hash", report.trace_hash))};
  for (std::size_t index = 0; index < report.groups.size(); ++index) {
    const analysis::GroupReport& group = report.groups[index];
    std::string words =
        scenario::join(outcome_sentences(scenario, report, scenario::GroupId::at(index)), " ");
    if (report.groups.size() > 1) {
      words = say("export.of_group", arg("group", group.name), arg("outcome", words));
    }
    heading.outcomes.push_back(
        {std::move(words), is_harmless(group) && report.status == analysis::Status::drained});
  }
  return heading;
}

}  // namespace acklab::exports
