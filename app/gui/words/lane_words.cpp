#include "app/gui/words/lane_words.hpp"

#include "core/scenario/durations.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {

std::string story_of(const Comparison& comparison) {
  const scenario::Scenario& base = comparison.base;
  if (comparison.draft.faults_edited || base.description.empty()) {
    return exports::built_story_of(base);
  }
  return on_one_line(base.description);
}

std::string on_one_line(std::string_view text) {
  return scenario::join(scenario::split(text, '\n'), " ");
}

std::string latency_words(const analysis::GroupReport& report) {
  return text::say("explore.plot.percentiles",
                   text::arg("median", scenario::format_duration(*report.latency_p50)),
                   text::arg("high", scenario::format_duration(*report.latency_p99)));
}

std::vector<Traits> contrast(std::span<const std::shared_ptr<const LaneRun>> lanes) {
  std::vector<const scenario::Lane*> settings;
  for (const auto& lane : lanes) settings.push_back(&lane->lane);
  return exports::contrast(settings);
}

}  // namespace acklab::gui
