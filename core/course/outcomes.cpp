#include "core/course/outcomes.hpp"

#include <utility>
#include <vector>

#include "core/scenario/spelling.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::course {

Outcomes::Outcomes(scenario::SourceText source)
    : source_(std::move(source)), file_(scenario::load(source_)) {}

LaneRef Outcomes::usual_lane() const {
  return file_.has_own_lanes ? LaneRef{0} : LaneRef{};
}

LaneRef Outcomes::lane_named(std::string_view name, const scenario::Location& where) const {
  if (const scenario::Lane* lane = scenario::lane_called(file_, name))
    return {static_cast<std::size_t>(lane - file_.lanes.data())};
  std::vector<std::string> names;
  for (const scenario::Lane& lane : file_.lanes) {
    std::string own = lane.implied_by ? std::string(lane.implied_by->value) : lane.name;
    if (scenario::same_name(own, scenario::trim(name))) return {names.size()};
    names.push_back(std::move(own));
  }
  scenario::refuse(where, names.empty() ? "lessons.error.no_lanes" : "lessons.error.no_such_lane",
                   text::arg("name", name), text::arg("names", scenario::join(names)));
}

const analysis::Run& Outcomes::run(LaneRef lane) const {
  auto found = runs_.find(lane);
  if (found == runs_.end()) {
    const scenario::Scenario& scenario = settings(lane).scenario;
    if (scenario.workload.size() > analysis::longest_listed_workload) {
      scenario::refuse({source_.name}, "lessons.error.too_many_messages",
                       text::arg("limit", analysis::longest_listed_workload));
    }
    found = runs_.emplace(lane, analysis::run(scenario, sim::Keep::trace)).first;
  }
  return found->second;
}

}  // namespace acklab::course
