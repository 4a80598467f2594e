#include "app/gui/session/comparison.hpp"

#include <algorithm>

namespace acklab::gui {

LaneRun::LaneRun(scenario::Lane settings)
    : lane(std::move(settings)),
      run(analysis::run(lane.scenario, sim::Keep::trace)),
      timeline(analysis::fold_trace(run)) {}

std::optional<scenario::BrokerKind> Comparison::broker() const {
  const scenario::BrokerKind first = lanes.front()->lane.scenario.broker;
  const auto has_it = [first](const auto& lane) { return lane->lane.scenario.broker == first; };
  return std::ranges::all_of(lanes, has_it) ? std::optional(first) : std::nullopt;
}

bool Comparison::strikes(std::size_t fault_position) const {
  return std::ranges::any_of(lanes, [fault_position](const auto& lane) {
    return std::ranges::count(lane->run.report.unfired_faults, fault_position + 1) == 0;
  });
}

scenario::ScenarioFile load_to_show(const Draft& draft) {
  scenario::ScenarioFile file = load(draft);
  if (file.lanes.empty()) file.lanes.push_back(file.base);
  std::uint64_t messages = 0;
  for (const scenario::Lane& lane : file.lanes) messages += lane.scenario.workload.size();
  if (messages > most_messages_shown) {
    scenario::refuse({draft.source.name}, "window.error.too_many_messages",
                     text::arg("count", messages), text::arg("limit", most_messages_shown));
  }
  return file;
}

std::shared_ptr<const Comparison> compare(Draft draft) {
  scenario::ScenarioFile file = load_to_show(draft);
  std::vector<std::unique_ptr<const LaneRun>> lanes;
  std::vector<const analysis::Run*> runs;
  std::vector<const analysis::Timeline*> timelines;
  for (scenario::Lane& lane : file.lanes) {
    lanes.push_back(std::make_unique<const LaneRun>(std::move(lane)));
    runs.push_back(&lanes.back()->run);
    timelines.push_back(&lanes.back()->timeline);
  }
  analysis::PlaybackClock clock(timelines);
  std::vector<analysis::Marker> markers = analysis::find_markers(runs, clock);
  file.warnings.insert(file.warnings.end(), file.lanes_left_out.begin(), file.lanes_left_out.end());
  return std::make_shared<const Comparison>(
      Comparison{std::move(draft), std::move(file.base.scenario), std::move(file.warnings),
                 std::move(lanes), std::move(clock), std::move(markers), find_fault_spots(runs)});
}

std::optional<sim::Instant> first_difference(const Comparison& one, const Comparison& other) {
  if (one.lanes.size() != other.lanes.size()) return sim::Instant{};
  const auto alike = [](const sim::Record& a, const sim::Record& b) {
    return a.time == b.time && a.kind == b.kind && a.detail == b.detail && a.subject == b.subject;
  };
  sim::Instant first = sim::never;
  for (std::size_t lane = 0; lane < one.lanes.size(); ++lane) {
    const std::vector<sim::Record>& ours = one.lanes[lane]->run.trace;
    const std::vector<sim::Record>& theirs = other.lanes[lane]->run.trace;
    const auto [our, their] = std::ranges::mismatch(ours, theirs, alike);
    if (our != ours.end()) first = std::min(first, our->time);
    if (their != theirs.end()) first = std::min(first, their->time);
  }
  return first == sim::never ? std::nullopt : std::optional(first);
}

}  // namespace acklab::gui
