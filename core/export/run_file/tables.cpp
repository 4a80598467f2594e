#include "core/export/run_file/tables.hpp"

#include <map>

#include <fmt/format.h>

#include "core/analysis/record_names.hpp"
#include "core/analysis/report_names.hpp"
#include "core/export/run_file/inserter.hpp"
#include "core/export/run_file/report_rows.hpp"
#include "core/export/run_file/schema.hpp"
#include "core/messaging/names.hpp"
#include "core/messaging/revision.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::exports {
namespace {

using analysis::MessageId;
using messaging::Topology;
using store::Value;

Value or_null(std::string_view name) {
  return name.empty() ? Value{} : name;
}

template <typename Names, typename Enum>
std::string_view name_in(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

std::string json_of_ids(const std::vector<scenario::GroupId>& groups) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(groups.size());
  for (const scenario::GroupId group : groups) numbers.push_back(group.value);
  return json_of(numbers);
}

void fill_about(Inserter& insert, const RunView& view) {
  insert("lab", name_of(view.lane.scenario.lab));
  insert("model_revision", messaging::model_revision);
  insert("release", ACKLAB_VERSION);
  insert("title", view.lane.scenario.title);
  if (const auto& error = view.run.report.script_error) {
    insert("script_error_file", error->file);
    insert("script_error_line", error->line);
    insert("script_error", error->message);
  }
}

void fill_inputs(Inserter& insert, const RunView& view) {
  const RunInputs inputs = without_credentials(view.inputs);
  int id = 0;
  insert(id++, "scenario", inputs.source.name, inputs.source.text);
  for (const scenario::SourceText& config : inputs.options.configs)
    insert(id++, "config", config.name, config.text);
  for (const std::string& assignment : inputs.options.overrides) {
    insert(id++, "set", Value{}, assignment);
  }
  for (const scenario::Attachment& file : view.lane.scenario.attachments)
    insert(id++, "file", file.name, *file.text);
  if (!inputs.lane.empty()) insert(id, "lane", Value{}, inputs.lane);
}

void fill_settings(Inserter& insert, const RunView& view) {
  for (const auto& [key, value, origin] : view.lane.settings) {
    insert(key, value, name_of(origin.layer));
  }
}

void fill_faults(Inserter& insert, const RunView& view) {
  std::size_t position = 0;
  for (const sim::Fault& fault : view.lane.scenario.faults) {
    ++position;
    insert(position, scenario::describe(fault), scenario::to_toml(fault),
           !std::ranges::binary_search(view.run.report.unfired_faults, position));
  }
}

void fill_actors(Inserter& insert, const RunView& view) {
  const scenario::Cast& cast = view.run.topology.cast;
  for (std::size_t id = 0; id < cast.parts.size(); ++id) {
    const sim::ActorSpec& actor = cast.roster.actors[id];
    insert(id, actor.name, name_of(cast.parts[id].role), cast.parts[id].owner,
           actor.struck_only_by_name, or_null(actor.shares_links_with));
  }
}

void fill_nodes(Inserter& insert, const RunView& view) {
  std::size_t id = 0;
  for (const sim::NodeSpec& node : view.run.topology.cast.roster.nodes) {
    insert(id++, node.name, node.actor, node.publishes_for);
  }
}

void fill_places(Inserter& insert, const RunView& view) {
  const Topology& topology = view.run.topology;
  for (std::size_t id = 0; id < topology.places.size(); ++id) {
    const messaging::Place& place = topology.places[id];
    insert(id, place_label(topology, sim::PlaceId::at(id)), name_in(place_kind_names, place.kind),
           place.name, place.host, json_of_ids(place.groups), place.partition, place.first_replica,
           place.added_later);
  }
}

void fill_consumers(Inserter& insert, const RunView& view) {
  const Topology& topology = view.run.topology;
  std::size_t id = 0;
  for (const messaging::GroupLayout& group : topology.groups) {
    insert(id++, topology.cast.roster[group.actor].name, group.actor,
           name_in(state_names, group.shape), topology.opening_balance, group.table,
           group.dedup_table, json_of_ids(group.upstream));
  }
}

void fill_messages(Inserter& insert, const RunView& view) {
  const scenario::Messages& messages = view.run.topology.messages;
  for (MessageId id{1}; id.value <= messages.size(); ++id.value) {
    insert(id, messages.key_text(messages.key(id)), messages.amount(id), messages.due(id),
           view.lane.scenario.producers[messages.producer(id).value].name);
  }
}

// Numbers the kinds in the order that a trace first uses them.
class KindNumbers {
 public:
  // A fault's `value` is a Site, whose number may change, so that goes by name too.
  static std::string_view site_of(const sim::Record& record) {
    const bool has_site = record.kind == sim::EngineEvent::fault_struck && record.value >= 0;
    return has_site ? sim::info_of(static_cast<sim::Site>(record.value)).name : "";
  }

  // And whether it is new.
  std::pair<std::size_t, bool> number_of(const sim::Record& record) {
    const std::int64_t site = record.kind == sim::EngineEvent::fault_struck ? record.value + 1 : 0;
    const std::int64_t key = (site * 256 + record.kind.number()) * 256 + record.detail.number();
    const auto [entry, is_new] = numbers_.try_emplace(key, numbers_.size());
    return {entry->second, is_new};
  }

 private:
  std::map<std::int64_t, std::size_t> numbers_;
};

void fill_kinds(Inserter& insert, const RunView& view) {
  KindNumbers kinds;
  for (const sim::Record& record : view.run.trace) {
    if (const auto [id, is_new] = kinds.number_of(record); is_new) {
      insert(id, analysis::kind_name(record), or_null(messaging::detail_name(record)),
             or_null(KindNumbers::site_of(record)));
    }
  }
}

void fill_records(Inserter& insert, const RunView& view) {
  KindNumbers kinds;
  std::size_t id = 0;
  for (const sim::Record& record : view.run.trace) {
    insert(id++, record.time, kinds.number_of(record).first, record.subject, record.node,
           record.peer, record.place, record.item,
           record.kind == sim::EngineEvent::fault_struck ? 0 : record.value, record.trigger,
           record.reason);
  }
}

void fill_fault_points(Inserter& insert, const RunView& view) {
  std::size_t id = 0;
  for (const auto& [point, node, time, next_record, rides_along] : view.run.points) {
    insert(id++, time, sim::info_of(point.site).name, point.subject, point.attempt, point.actor,
           node, next_record, rides_along);
  }
}

void fill_report(Inserter& insert, const RunView& view) {
  for (const auto& [consumer, field, value] : rows_of(view.run.report)) {
    insert(or_null(consumer), info_of(field).name, value_in(value));
  }
}

void fill_anomalies(Inserter& insert, const RunView& view) {
  for (const analysis::GroupReport& group : view.run.report.groups) {
    for (const analysis::Anomaly& anomaly : group.anomalies) {
      insert(group.name, name_of(anomaly.kind), anomaly.message, anomaly.record);
    }
  }
}

std::string_view fate_without_effect(const analysis::GroupReport& group, MessageId message) {
  if (std::ranges::binary_search(group.refused, message)) return "refused";
  if (std::ranges::binary_search(group.dead_lettered, message)) return "dead_lettered";
  return std::ranges::binary_search(group.pending, message) ? "pending" : "lost";
}

void fill_outcomes(Inserter& insert, const RunView& view) {
  const Topology& topology = view.run.topology;
  for (std::size_t index = 0; index < topology.groups.size(); ++index) {
    const messaging::GroupLayout& layout = topology.groups[index];
    const analysis::GroupReport& group = view.run.report.groups[index];
    std::vector<std::uint32_t> effects(layout.expects.size());
    for (const sim::Record& record : view.run.trace) {
      if (record.place == layout.table && record.kind == messaging::Event::effect) {
        ++effects[record.subject.value];
      }
    }
    for (MessageId id{1}; id.value < effects.size(); ++id.value) {
      if (!layout.expects[id.value]) continue;
      insert(group.name, id, effects[id.value],
             effects[id.value] > 0 ? "applied" : fate_without_effect(group, id));
    }
  }
}

void fill_business(Inserter& insert, const RunView& view, const analysis::BusinessTable& table,
                   analysis::Cursor cursor) {
  const Topology& topology = view.run.topology;
  std::vector<analysis::TableCell> cells;
  std::vector<Value> values;
  for (std::size_t position = 0, size = table.rows.size_at(cursor); position < size; ++position) {
    const analysis::TableRow& row = table.rows.row_at(cursor, position);
    cells.clear();
    values.clear();
    for (const analysis::TableColumn& column : schema_of(table.kind).columns) {
      cells.push_back(cell_of(topology, row, position, column.content));
    }
    for (const analysis::TableCell& cell : cells) {
      std::visit([&](const auto& held) { values.emplace_back(held); }, cell);
    }
    values.emplace_back(topology.cast.roster[table.owner].name);
    values.emplace_back(std::int64_t{row.record.value});
    insert.add(values);
  }
}

struct Filler {
  std::string_view table;
  void (*fill)(Inserter&, const RunView&);
  bool is_messaging_only = false;
};

constexpr auto fillers = std::to_array<Filler>({
    {"about", fill_about},
    {"inputs", fill_inputs},
    {"settings", fill_settings},
    {"faults", fill_faults},
    {"actors", fill_actors},
    {"nodes", fill_nodes},
    {"places", fill_places},
    {"consumers", fill_consumers, true},
    {"messages", fill_messages, true},
    {"kinds", fill_kinds},
    {"records", fill_records},
    {"fault_points", fill_fault_points},
    {"report", fill_report},
    {"anomalies", fill_anomalies, true},
    {"outcomes", fill_outcomes, true},
});

}  // namespace

std::vector<TableName> filled_tables(scenario::Lab lab) {
  const bool is_messaging = lab == scenario::Lab::messaging;
  std::vector<TableName> names{{"cursor", true}};
  for (const Filler& filler : fillers) {
    if (is_messaging || !filler.is_messaging_only) names.push_back({filler.table});
  }
  for (std::size_t kind = 0; is_messaging && kind < analysis::table_kinds; ++kind) {
    names.push_back({schema_of(static_cast<analysis::TableKind>(kind)).name, true});
  }
  return names;
}

void fill_table(store::Connection& database, std::string_view table, const RunView& view,
                analysis::Cursor cursor) {
  Inserter insert(database, table);
  if (table == "cursor") insert(cursor, view.run.trace[cursor.value].time);
  for (const Filler& filler : fillers) {
    if (filler.table == table) filler.fill(insert, view);
  }
  for (const analysis::BusinessTable& business : view.database.tables) {
    if (schema_of(business.kind).name == table) fill_business(insert, view, business, cursor);
  }
}

std::string place_label(const Topology& topology, sim::PlaceId id) {
  const messaging::Place& place = topology[id];
  const sim::Roster& roster = topology.cast.roster;
  if (place.kind == messaging::PlaceKind::log) {
    return fmt::format("{}-{}@{}", place.name, place.partition, roster[place.host].name);
  }
  const bool is_one_of_several = !place.host && topology.groups.size() > 1;
  if (!is_one_of_several) return place.name;
  return roster[topology[place.groups.front()].actor].name + "." + place.name;
}

}  // namespace acklab::exports
