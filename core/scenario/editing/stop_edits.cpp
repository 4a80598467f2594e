#include "core/scenario/editing/stop_edits.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

constexpr std::string_view stop_array = "stop";

// What each table of the array has for that key, or nothing.
std::vector<std::string> values_in(const TomlText& text, std::string_view array,
                                   std::string_view key) {
  std::vector<std::string> values;
  for (const Table& table : Table(text.document()).take_tables(array)) {
    const Entry* entry = table.find(key);
    values.emplace_back(entry == nullptr ? "" : trim(join(entry->items)));
  }
  return values;
}

void write_in_stop(TomlText& text, std::size_t stop, std::string_view key, std::string value) {
  text.make_repeated({}, stop_array);
  text.replace(*text.scope({stop_array, stop}).find(key), std::move(value));
}

}  // namespace

void erase_fault(TomlText& text, std::size_t position) {
  const std::vector<const Scope*> tables = text.scope().all("fault");
  if (position >= tables.size()) refuse(text.document().where, "editing.error.not_in_file");
  text.erase_table(*tables[position]);
  const auto erased = static_cast<std::int64_t>(position + 1);
  const std::vector<std::string> faults = values_in(text, stop_array, "fault");
  for (std::size_t stop = faults.size(); stop-- > 0;) {
    const std::int64_t fault = parse_integer(faults[stop]).value_or(0);
    if (fault > erased) write_in_stop(text, stop, "fault", std::to_string(fault - 1));
    if (fault != erased) continue;
    text.make_repeated({}, stop_array);
    text.erase_table(text.scope({stop_array, stop}));
  }
}

void erase_lane(TomlText& text, std::size_t position) {
  const std::vector<std::string> names = values_in(text, "lane", "name");
  text.erase_table(text.scope({"lane", position}));
  const auto erased = static_cast<std::int64_t>(position + 1);
  const std::vector<std::string> lanes = values_in(text, stop_array, "lane");
  for (std::size_t stop = 0; stop < lanes.size(); ++stop) {
    if (lanes[stop].empty()) continue;
    const auto named = std::ranges::find_if(
        names, [&](const std::string& name) { return same_name(name, lanes[stop]); });
    const bool is_named = named != names.end();
    const std::int64_t lane =
        is_named ? named - names.begin() + 1 : parse_integer(lanes[stop]).value_or(0);
    if (lane > erased && !is_named) write_in_stop(text, stop, "lane", std::to_string(lane - 1));
    if (lane != erased) continue;
    text.make_repeated({}, stop_array);
    text.erase_pairs({stop_array, stop},
                     [](const Pair& pair) { return same_name(pair.key, "lane"); });
  }
}

void rename_lane_in_stops(TomlText& text, std::string_view lane, std::string_view name) {
  const std::vector<std::string> lanes = values_in(text, stop_array, "lane");
  for (std::size_t stop = 0; stop < lanes.size(); ++stop) {
    if (!lanes[stop].empty() && same_name(lanes[stop], lane)) {
      write_in_stop(text, stop, "lane", toml_string(trim(name)));
    }
  }
}

}  // namespace acklab::scenario
