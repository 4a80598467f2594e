#include <map>
#include <ranges>

#include "core/export/page/sections.hpp"
#include "core/messaging/events.hpp"

// The code that the user wrote, with the line that is running.
namespace acklab::exports {
namespace {

using messaging::Event;

// Lights the line of each instance's latest call, for as long as its handler runs.
Html line_lights(Film& film, const PlayedLane& lane, scenario::GroupId group) {
  std::map<sim::NodeId, analysis::History<sim::RecordId>> calls;
  for (sim::RecordId id{0}; id <= lane.timeline.end(); ++id.value) {
    const sim::Record& record = lane.timeline[id];
    if (lane.run.topology.group_of(record.node) != group) continue;
    if (record.kind == Event::script_called || record.kind == Event::script_failed) {
      calls[record.node].set(id, id);
    } else if (record.kind == Event::handler_ended ||
               record.kind == sim::EngineEvent::node_crashed) {
      calls[record.node].set(id, {});
    }
  }
  return film.slot("span.lights", lane.timeline, [&](analysis::Cursor cursor) {
    Pieces lights;
    for (const auto& [node, history] : calls) {
      const sim::RecordId call = history.at(cursor);
      if (!call || lane.timeline[call].value == 0) continue;
      const bool has_failed = lane.timeline[call].kind == Event::script_failed;
      lights.push_back(element(has_failed ? "span.danger" : "span.accent", {},
                               {{"style", "--line:" + std::to_string(lane.timeline[call].value)}}));
    }
    return lights;
  });
}

Html code_card(const std::string& title, std::string_view code, const Html& lights) {
  Html lines;
  for (const auto line : std::views::split(code.substr(0, code.find_last_not_of('\n') + 1), '\n')) {
    lines += element("li", element("code", std::string_view(line.begin(), line.end())));
  }
  return element(
      "section.card.script",
      element("header", element("h3", title)) +
          scrolling("div.scroller", element("div", lights + element("ol", lines)), title));
}

}  // namespace

Html script_cards(Film& film, const PlayedLane& lane) {
  const scenario::Scenario& scenario = lane.lane.scenario;
  if (lane.run.batch && !scenario.batch.job.sql.empty()) {
    return code_card("job.sql", scenario.batch.job.sql, {});
  }
  Html cards;
  for (std::size_t group = 0; group < lane.run.topology.groups.size(); ++group) {
    const auto& script = scenario.consumers[group].script;
    if (!script) continue;
    const std::string label = script->label();
    cards += code_card(label.substr(label.rfind('/') + 1), script->text,
                       line_lights(film, lane, scenario::GroupId::at(group)));
  }
  return cards;
}

}  // namespace acklab::exports
