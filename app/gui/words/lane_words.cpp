#include "app/gui/words/lane_words.hpp"

#include "core/scenario/spelling.hpp"

namespace acklab::gui {

std::string story_of(const Comparison& comparison) {
  const scenario::Scenario& base = comparison.base;
  if (comparison.draft.faults_edited || base.description.empty()) {
    return exports::built_story_of(base);
  }
  return scenario::join(scenario::split(base.description, '\n'), " ");
}

std::vector<Traits> contrast(std::span<const std::shared_ptr<const LaneRun>> lanes) {
  std::vector<const scenario::Lane*> settings;
  for (const auto& lane : lanes) settings.push_back(&lane->lane);
  return exports::contrast(settings);
}

}  // namespace acklab::gui
