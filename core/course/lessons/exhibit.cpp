#include "core/course/lessons/exhibit.hpp"

#include <utility>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/editing/toml_text.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::course {

scenario::SourceText with_change(scenario::SourceText source, LaneRef lane, const Change& change) {
  if (!change.settings.empty()) {
    const std::string name = lane.position ? lane.in(scenario::load(source)).name : "";
    source = scenario::with_settings(std::move(source), name, change.settings);
  }
  if (!change.tables.empty()) source.text += "\n" + change.tables + "\n";
  return source;
}

scenario::SourceText Exhibit::shown() const {
  scenario::SourceText source = scenario::translated(original);
  for (const auto& [lane, change] : changes) source = with_change(std::move(source), lane, change);
  if (text::language() == text::Language::indonesian && !indonesian_lanes.empty()) {
    const std::vector<scenario::Lane> lanes = scenario::load(source).lanes;
    for (std::size_t index = 0; index < indonesian_lanes.size(); ++index) {
      source = scenario::with_lane_renamed(std::move(source), lanes.at(index).name,
                                           indonesian_lanes[index]);
    }
  }
  if (!title.empty())
    source.text.insert(0, "title = " + scenario::toml_string(title.plain()) + "\n");
  return source;
}

}  // namespace acklab::course
