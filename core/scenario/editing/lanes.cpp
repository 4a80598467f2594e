#include "core/scenario/editing/lanes.hpp"

#include <fmt/format.h>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/editing/stop_edits.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

constexpr std::string_view lane_array = "lane";

std::vector<Table> lane_tables(const TomlText& text) {
  return Table(text.document()).take_tables(lane_array);
}

std::string name_in(const Table& lane, std::size_t index) {
  const Entry* name = lane.find("name");
  return name != nullptr ? name->read(types::free_text()).text
                         : text::say("scenario.lane.unnamed", arg("number", index + 1));
}

Place written_lane(TomlText& text, std::string_view name) {
  write_out_lanes(text);
  const std::optional<Place> lane = find_lane(text, name);
  if (!lane) refuse(text.document().where, "editing.error.no_such_lane", arg("name", name));
  return *lane;
}

}  // namespace

std::optional<Place> find_lane(TomlText& text, std::string_view name) {
  const std::vector<Table> lanes = lane_tables(text);
  if (name.empty() || lanes.empty()) return std::nullopt;
  text.make_repeated({}, lane_array);
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    if (same_name(name_in(lanes[index], index), name)) return Place{lane_array, index};
  }
  refuse(text.document().where, "editing.error.no_such_lane", arg("name", name));
}

void write_out_lanes(TomlText& text) {
  text.make_repeated({}, lane_array);
  if (!text.scope().all(lane_array).empty()) return;
  for (const Lane& lane : load(text.source()).lanes) {
    const auto [key, value] = *lane.implied_by;
    text.append_table(lane_array, {"name = " + toml_string(lane.name),
                                   fmt::format("{} = {}", key, toml_string(value))});
    rename_lane_in_stops(text, value, lane.name);
  }
}

SourceText with_lane(SourceText source, std::string_view name, std::string_view like) {
  TomlText text(std::move(source));
  write_out_lanes(text);
  std::vector<std::pair<std::string, std::string>> settings;
  if (const std::optional<Place> model = find_lane(text, like)) {
    for (const Pair& pair : text.scope(*model).pairs) {
      const std::string section = fold(pair.key.substr(0, pair.key.find('.')));
      if (section == "name" || section == "expect" || section == "action") continue;
      settings.emplace_back(pair.key, text.at(pair.value));
    }
  }
  text.append_table(lane_array, {"name = " + toml_string(trim(name))});
  for (const auto& [key, value] : settings) {
    text.insert(*text.scope().all(lane_array).back(), key, value);
  }
  return text.source();
}

SourceText without_lane(SourceText source, std::string_view lane) {
  TomlText text(std::move(source));
  erase_lane(text, written_lane(text, lane).index);
  return text.source();
}

SourceText with_lane_renamed(SourceText source, std::string_view lane, std::string_view name) {
  TomlText text(std::move(source));
  const Scope& table = text.scope(written_lane(text, lane));
  if (const Pair* old = table.find("name")) {
    text.replace(*old, toml_string(trim(name)));
  } else {
    text.insert(table, "name", toml_string(trim(name)));
  }
  rename_lane_in_stops(text, lane, name);
  return text.source();
}

}  // namespace acklab::scenario
