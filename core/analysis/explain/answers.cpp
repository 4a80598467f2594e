#include "core/analysis/explain/answers.hpp"

#include "core/analysis/timeline/sentence.hpp"

namespace acklab::analysis {
namespace {

constexpr std::size_t longest_story = 60;

}  // namespace

Answer answer(const scenario::SourceText& source, const scenario::Lane& lane,
              const Evidence& evidence, const Question& question, const GiveUp& give_up) {
  Explanation explanation = explain(evidence, question);
  add_needed_faults(evidence, explanation, give_up);
  std::vector<Fix> fixes = find_fixes(source, lane, evidence, explanation, give_up);
  return {std::move(explanation), std::move(fixes)};
}

Story story_of(const Evidence& evidence, MessageId message) {
  std::vector<sim::RecordId> ids;
  for (sim::RecordId id{0}; id.value < evidence.run().trace.size(); ++id.value) {
    if (evidence[id].subject == message && evidence[id].kind != sim::EngineEvent::packet_arrived)
      ids.push_back(id);
  }
  Story story;
  if (ids.size() > longest_story) {
    story.gap = longest_story * 2 / 3;
    story.left_out = ids.size() - longest_story;
    const auto gap = ids.begin() + static_cast<std::ptrdiff_t>(story.gap);
    ids.erase(gap, gap + static_cast<std::ptrdiff_t>(story.left_out));
  }
  for (const sim::RecordId id : ids) {
    story.steps.push_back(
        {id, evidence[id].time, sentence_of(evidence.run(), evidence.scenario().broker, id)});
  }
  return story;
}

}  // namespace acklab::analysis
