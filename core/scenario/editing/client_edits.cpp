#include <algorithm>
#include <utility>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/editing/lanes.hpp"
#include "core/scenario/editing/stop_edits.hpp"
#include "core/scenario/reading/assignments.hpp"
#include "core/scenario/reading/fault_reader.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

Side side_of(Client client) {
  return client == Client::producer ? Side::producer : Side::consumer;
}

// The file, and each of its lanes.
std::vector<Place> levels_of(TomlText& text) {
  text.make_repeated({}, "lane");
  std::vector<Place> places(1);
  while (places.size() <= text.scope().all("lane").size()) {
    places.push_back({"lane", places.size() - 1});
  }
  return places;
}

// Is it the client itself, one of its instances, or its relay?
bool is_node_of(std::string_view client, std::string_view node) {
  const std::string prefix = fold(client) + "-";
  const std::string name = fold(node);
  if (!name.starts_with(prefix)) return same_name(client, node);
  return name.substr(prefix.size()) == "relay" || parse_integer(name.substr(prefix.size()));
}

bool names(const TomlText& text, const Scope& table, std::string_view client) {
  return std::ranges::any_of(table.pairs, [&](const Pair& pair) {
    constexpr auto keys = std::to_array<std::string_view>(
        {"crash", "pause", "cut", "on", "stop", "start", "redrive", "send.producer"});
    if (std::ranges::count(keys, fold(pair.key)) == 0) return false;
    const Table value = parse_document({{}, "value = " + std::string(text.at(pair.value))});
    return std::ranges::any_of(value.entries.front().items,
                               [&](const std::string& node) { return is_node_of(client, node); });
  });
}

void erase_tables_naming(TomlText& text, Place place, std::string_view array,
                         std::string_view client) {
  text.make_repeated(place, array);
  for (std::size_t index = text.scope(place).all(array).size(); index-- > 0;) {
    const Scope& table = *text.scope(place).all(array)[index];
    if (!names(text, table, client)) continue;
    if (array == "fault") {
      erase_fault(text, index);
    } else {
      text.erase_table(table);
    }
  }
}

// With a second group, a fault or an action has to say which it means.
void aim_at(TomlText& text, const std::string& group) {
  text.make_repeated({}, "fault");
  Scenario two;
  two.producers.emplace_back();
  two.consumers = {{.name = group}, {}};
  const std::vector<Table> faults = Table(text.document()).take_tables("fault");
  for (std::size_t index = 0; index < faults.size(); ++index) {
    try {
      check_is_unambiguous(read_fault(faults[index], Lab::messaging), two);
    } catch (const BadInput&) {
      text.insert(text.scope({"fault", index}), "on", toml_string(group));
    }
  }
}

}  // namespace

SourceText with_client(SourceText source, Client client, std::string_view name) {
  TomlText text(std::move(source));
  const std::string_view array = name_of(side_of(client));
  const std::vector<std::string> others = entry_names(text.document()).of(side_of(client));
  if (text.scope().all(array).empty()) text.make_repeated({}, array);
  if (text.scope().all(array).empty()) text.append_table(array, {"name = " + toml_string(array)});
  if (client == Client::consumer && others.size() == 1) aim_at(text, lower_case(others.front()));
  text.append_table(array, {"name = " + toml_string(trim(name))});
  return text.source();
}

SourceText without_client(SourceText source, Client client, std::string_view name) {
  TomlText text(std::move(source));
  const std::string array(name_of(side_of(client)));
  const std::vector<std::string> all = entry_names(text.document()).of(side_of(client));
  const auto found = std::ranges::find_if(all, [&](auto& other) { return same_name(other, name); });
  if (found == all.end() || all.size() == 1) {
    refuse(text.document().where,
           found == all.end() ? "editing.error.not_in_file" : "editing.error.last_client",
           arg("side", array));
  }
  text.erase_table(text.scope({array, static_cast<std::size_t>(found - all.begin())}));
  erase_tables_naming(text, {}, "fault", name);
  for (const Place place : levels_of(text)) {
    erase_tables_naming(text, place, "action", name);
    text.erase_pairs(place, [&](const Pair& pair) {
      return key_under(array + "." + *found, pair.key) ||
             key_under("expect." + array + "s." + *found, pair.key);
    });
  }
  return text.source();
}

}  // namespace acklab::scenario
