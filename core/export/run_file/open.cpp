#include <limits>

#include "core/analysis/record_names.hpp"
#include "core/analysis/report_names.hpp"
#include "core/export/run_file/pools.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/export/run_file/schema.hpp"
#include "core/export/run_file/source_file.hpp"
#include "core/messaging/names.hpp"
#include "core/messaging/revision.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/spelling.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::exports {
namespace {

using analysis::MessageId;
using messaging::Topology;
using scenario::GroupId;
using sim::ActorId;
using sim::NodeId;
using sim::PlaceId;
using sim::RecordId;
using text::arg;
using text::say;
namespace limits = scenario::limits;

constexpr std::int64_t most_32_bits = std::numeric_limits<std::uint32_t>::max();

RunInputs read_inputs(SourceFile& file) {
  enum class Kind : std::uint8_t { scenario, config, set, lane, attachment };
  constexpr auto kinds =
      std::to_array<std::string_view>({"scenario", "config", "set", "lane", "file"});
  RunInputs inputs;
  RowReader row(file, "inputs", "id, kind, name, content");
  while (row.next_numbered()) {
    const auto kind = row.choice<Kind>(kinds);
    scenario::SourceText input{row.text(), row.text()};
    if (kind == Kind::config) {
      inputs.options.configs.push_back(std::move(input));
    } else if (kind == Kind::set) {
      inputs.options.overrides.push_back(std::move(input.text));
    } else if (kind == Kind::lane) {
      inputs.lane = std::move(input.text);
    } else if (kind == Kind::attachment) {
      inputs.source.kept.push_back(
          {input.name, std::make_shared<const std::string>(std::move(input.text))});
    } else {
      inputs.source = std::move(input);
    }
  }
  return inputs;
}

scenario::ScenarioFile load_inputs(const std::string& path, const RunInputs& inputs) {
  try {
    return scenario::load(inputs.source, inputs.options);
  } catch (const scenario::BadInput& error) {
    scenario::refuse({path}, "run_file.bad_scenario", arg("error", error.what()));
  }
}

scenario::Lane find_lane(const std::string& path, const scenario::ScenarioFile& file,
                         const std::string& name) {
  if (name.empty()) return file.base;
  if (const scenario::Lane* lane = lane_called(file, name)) return *lane;
  refuse_damaged(path, say("run_file.cause.no_lane", arg("name", name)));
}

scenario::Cast read_cast(SourceFile& file) {
  scenario::Cast cast;
  RowReader actor(file, "actors", "id, name, role, entry, struck_only_by_name, shares_links_with");
  while (actor.next_numbered()) {
    actor.require(std::ssize(cast.parts) < 2 * limits::nodes);
    std::string name = actor.name();
    const auto role = actor.choice<scenario::Role>(scenario::role_names);
    cast.parts.push_back({role, static_cast<std::uint16_t>(actor.integer(0, limits::entries - 1))});
    cast.roster.actors.push_back(
        {std::move(name), std::string(name_of(role)), actor.flag(), actor.text()});
  }
  const std::size_t nodes = file.count_rows("nodes");
  RowReader node(file, "nodes", "id, name, actor_id, publishes_for_id");
  while (node.next_numbered()) {
    node.require(std::ssize(cast.roster.nodes) < 2 * limits::nodes);
    cast.roster.nodes.push_back(
        {node.name(), node.id<ActorId>(cast.parts.size()), node.id_or_none<NodeId>(nodes)});
  }
  return cast;
}

// The scenario's own workload is the compact way to hold them, but the file has the last word.
scenario::Messages read_messages(SourceFile& file, scenario::Scenario scenario) {
  const std::size_t count = file.count_rows("messages");
  if (count != scenario.workload.size() && std::cmp_less_equal(count, limits::messages)) {
    scenario.workload = {.phases = {{static_cast<std::uint32_t>(count)}},
                         .keys = scenario.workload.keys};
  }
  const scenario::Messages usual(scenario);
  auto& overrides = scenario.workload.overrides;
  RowReader row(file, "messages", "id, key, amount, due_us, producer");
  for (MessageId id{1}; row.next_numbered(1); ++id.value) {
    row.require(id.value <= usual.size());
    if (std::string key = row.text(); key != usual.key_text(usual.key(id))) {
      overrides[id].key = std::move(key);
    }
    const scenario::Money amount = row.integer(-limits::amount, limits::amount);
    if (amount != usual.amount(id)) overrides[id].amount = amount;
    if (const sim::Instant due = row.instant(); due != usual.due(id)) overrides[id].at = due;
    const auto& producers = scenario.producers;
    const auto producer =
        std::ranges::find(producers, row.name(), &scenario::ProducerSettings::name);
    row.require(producer != producers.end());
    const auto own =
        scenario::ProducerId::at(static_cast<std::size_t>(producer - producers.begin()));
    if (own != usual.producer(id)) overrides[id].producer = own;
  }
  return scenario::Messages(scenario);
}

std::vector<GroupId> read_groups(RowReader& row, std::size_t count) {
  const auto numbers = numbers_in(row.cell());
  row.require(numbers && numbers->size() <= count);
  std::vector<GroupId> groups;
  for (const std::int64_t number : *numbers) {
    row.require(number >= 0 && std::cmp_less(number, count));
    groups.push_back({static_cast<std::uint16_t>(number)});
  }
  return groups;
}

void read_places(SourceFile& file, Topology& topology) {
  const std::size_t groups = file.count_rows("consumers");
  const std::size_t places = file.count_rows("places");
  const std::size_t nodes = topology.cast.roster.nodes.size();
  RowReader row(file, "places",
                "id, kind, name, host_id, consumer_ids, partition, first_replica_id, added_later");
  while (row.next_numbered()) {
    row.require(topology.places.size() < PlaceId::none);
    const auto kind = row.choice<messaging::PlaceKind>(place_kind_names);
    topology.add({.kind = kind,
                  .name = row.name(),
                  .host = kind == messaging::PlaceKind::log ? row.id<NodeId>(nodes)
                                                            : row.id_or_none<NodeId>(nodes),
                  .groups = read_groups(row, groups),
                  .partition = static_cast<std::uint32_t>(row.integer(0, limits::replicas)),
                  .first_replica = row.id_or_none<PlaceId>(places),
                  .added_later = row.flag()});
  }
}

void read_consumers(SourceFile& file, Topology& topology) {
  const std::size_t groups = file.count_rows("consumers");
  RowReader row(file, "consumers",
                "id, actor_id, state, opening_balance, table_id, dedup_table_id, upstream_ids");
  while (row.next_numbered()) {
    row.require(std::ssize(topology.groups) < limits::entries);
    messaging::GroupLayout& group = topology.groups.emplace_back();
    group.actor = row.id<ActorId>(topology.cast.parts.size());
    group.shape = row.choice<messaging::StateShape>(state_names);
    topology.opening_balance = row.integer(-limits::amount, limits::amount);
    group.table = row.id<PlaceId>(topology.places.size());
    group.dedup_table = row.id_or_none<PlaceId>(topology.places.size());
    group.upstream = read_groups(row, groups);
    group.expects.resize(topology.messages.size() + 1);
  }
}

std::size_t read_consumer(RowReader& row, const Topology& topology) {
  const auto group = std::ranges::find(topology.groups, row.name(), [&](const auto& layout) {
    return topology.cast.roster[layout.actor].name;
  });
  row.require(group != topology.groups.end());
  return static_cast<std::size_t>(group - topology.groups.begin());
}

MessageId read_message(RowReader& row, const Topology& topology) {
  return {static_cast<std::uint32_t>(row.integer(1, topology.messages.size()))};
}

Topology read_topology(SourceFile& file, const scenario::Scenario& scenario) {
  if (file.lab() != scenario::Lab::messaging)
    return {read_cast(file), scenario::Messages(scenario)};
  Topology topology{read_cast(file), read_messages(file, scenario)};
  read_places(file, topology);
  read_consumers(file, topology);
  for (RowReader row(file, "outcomes", "consumer, message_id"); row.next();) {
    messaging::GroupLayout& group = topology.groups[read_consumer(row, topology)];
    group.expects[read_message(row, topology).value] = true;
  }
  return topology;
}

std::uint32_t most_subjects(const SourceFile& file, const Topology& topology) {
  constexpr std::uint32_t past_any_date_or_file = 100'000;
  return file.lab() == scenario::Lab::messaging ? topology.messages.size() : past_any_date_or_file;
}

sim::Site site_named(const SourceFile& file, std::string_view name) {
  const auto* found = std::ranges::find(sim::all_sites, name, &sim::SiteInfo::name);
  if (found == sim::all_sites.end()) file.refuse_unknown(name);
  return found->site;
}

// A record of each kind, in this release's own numbers.
std::vector<sim::Record> read_kinds(SourceFile& file) {
  std::vector<sim::Record> kinds;
  for (RowReader row(file, "kinds", "id, kind, detail, site"); row.next_numbered();) {
    std::string kind = row.name();
    const std::string detail = row.text();
    const std::string site = row.text();
    std::optional<sim::Record> record = analysis::record_named(file.lab(), kind, detail);
    if (!record) file.refuse_unknown(detail.empty() ? kind : kind.append(" ").append(detail));
    record->value = site.empty() ? -1 : static_cast<std::int64_t>(site_named(file, site));
    kinds.push_back(*record);
  }
  return kinds;
}

std::vector<sim::Record> read_trace(SourceFile& file, const Topology& topology) {
  const std::vector<sim::Record> kinds = read_kinds(file);
  const std::size_t nodes = topology.cast.roster.nodes.size();
  std::vector<sim::Record> trace;
  RowReader row(file, "records",
                "id, time_us, kind_id, subject, node_id, peer_id, place_id, item, value, "
                "trigger_id, reason_id");
  while (row.next_numbered()) {
    const sim::Instant time = row.instant();
    sim::Record record = kinds[row.id<RecordId>(kinds.size()).value];
    record.time = time;
    record.subject = row.subject(most_subjects(file, topology));
    record.node = row.id_or_none<NodeId>(nodes);
    record.peer = row.id_or_none<NodeId>(nodes);
    record.place = row.id_or_none<PlaceId>(topology.places.size());
    record.item = static_cast<std::uint32_t>(row.integer(0, most_32_bits));
    const std::int64_t value = row.integer(-sim::forever.micros, sim::forever.micros);
    if (record.kind != sim::EngineEvent::fault_struck) record.value = value;
    // Causes come first, so following them always ends.
    record.trigger = row.id_or_none<RecordId>(trace.size());
    record.reason = row.id_or_none<RecordId>(trace.size());
    trace.push_back(record);
  }
  return trace;
}

std::vector<sim::ReachedPoint> read_points(SourceFile& file, const analysis::Run& run) {
  const sim::Roster& roster = run.topology.cast.roster;
  std::vector<sim::ReachedPoint> points;
  RowReader row(
      file, "fault_points",
      "id, time_us, site, subject, attempt, actor_id, node_id, next_record_id, rides_along");
  while (row.next_numbered()) {
    sim::ReachedPoint& reached = points.emplace_back();
    reached.time = row.instant();
    reached.point.site = site_named(file, row.name());
    reached.point.subject = row.subject(most_subjects(file, run.topology));
    reached.point.attempt = static_cast<sim::Attempt>(row.integer(1, most_32_bits));
    reached.point.actor = row.id<ActorId>(roster.actors.size());
    reached.node = row.id<NodeId>(roster.nodes.size());
    reached.next_record = row.id<RecordId>(RecordId::none);
    reached.rides_along = row.flag();
  }
  return points;
}

analysis::Report read_report(SourceFile& file, const analysis::Run& run) {
  const Topology& topology = run.topology;
  analysis::Report report{.lab = file.lab()};
  for (const messaging::GroupLayout& group : topology.groups) {
    report.groups.push_back({.name = topology.cast.roster[group.actor].name});
  }
  for (RowReader row(file, "report", "consumer, field, value"); row.next();) {
    const std::string consumer = row.text();
    const std::string field = row.name();
    row.require(set_field(report, consumer, field, row.cell()));
  }
  if (file.lab() != scenario::Lab::messaging) return report;
  if (const Cell error = file.about("script_error"); std::holds_alternative<std::string>(error)) {
    const Cell line = file.about("script_error_line");
    const auto* number = std::get_if<std::int64_t>(&line);
    report.script_error = {text_of(file.about("script_error_file")),
                           static_cast<std::uint32_t>(number == nullptr ? 0 : *number),
                           text_of(error)};
  }
  for (RowReader row(file, "anomalies", "consumer, kind, message_id, record_id"); row.next();) {
    analysis::GroupReport& group = report.groups[read_consumer(row, topology)];
    group.anomalies.push_back({row.choice<analysis::AnomalyKind>(analysis::anomaly_names),
                               read_message(row, topology),
                               row.id_or_none<RecordId>(run.trace.size())});
  }
  return report;
}

StoredRun read_all(SourceFile& file, std::optional<std::string> altered_table) {
  const Cell revision = file.about("model_revision");
  if (!std::holds_alternative<std::int64_t>(revision)) {
    refuse_damaged(file.path(), say("run_file.cause.no_entry", arg("name", "model_revision")));
  }
  RunInputs inputs = read_inputs(file);
  scenario::ScenarioFile loaded = load_inputs(file.path(), inputs);
  scenario::Lane lane = find_lane(file.path(), loaded, inputs.lane);
  if (lane.scenario.lab != file.lab())
    refuse_damaged(file.path(), say("run_file.cause.misfit", arg("table", "about")));
  analysis::Run run{read_topology(file, lane.scenario)};
  run.trace = read_trace(file, run.topology);
  run.points = read_points(file, run);
  run.report = read_report(file, run);
  StoredRun stored{file.path(),
                   std::get<std::int64_t>(revision),
                   std::move(inputs),
                   std::move(loaded),
                   std::move(lane),
                   std::move(run),
                   std::move(altered_table)};
  if (file.lab() != scenario::Lab::messaging && !stored.altered_table) {
    check_is_sound(stored);
    read_pool_and_judge(file, stored.lane.scenario, stored.run);
  }
  return stored;
}

}  // namespace

bool StoredRun::is_run_of(const scenario::LoadOptions& options,
                          const std::optional<std::string>& lane_name) const {
  return options.overrides.empty() && options.configs.empty() &&
         (!lane_name || scenario::same_name(*lane_name, lane.name));
}

StoredRun read_run_file(const std::string& path) {
  try {
    SourceFile file(path);
    return read_all(file, file.find_altered_table());
  } catch (const store::SqlError& error) {
    refuse_damaged(path, error.what());
  }
}

std::optional<std::string> revision_warning(const StoredRun& stored) {
  if (stored.model_revision == messaging::model_revision) return std::nullopt;
  return scenario::remark({stored.path}, "run_file.other_revision",
                          arg("stored", stored.model_revision),
                          arg("current", messaging::model_revision));
}

StoredRun open_run_file(const std::string& path) {
  try {
    SourceFile file(path);
    // First, or a changed letter of its scenario would be reported as the user's own mistake.
    file.refuse_if_altered();
    StoredRun stored = read_all(file, std::nullopt);
    check_is_sound(stored);
    return stored;
  } catch (const store::SqlError& error) {
    refuse_damaged(path, error.what());
  }
}

}  // namespace acklab::exports
