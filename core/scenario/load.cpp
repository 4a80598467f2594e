#include "core/scenario/load.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/scenario/data_labs/batch_reader.hpp"
#include "core/scenario/data_labs/lake_reader.hpp"
#include "core/scenario/reading/action_reader.hpp"
#include "core/scenario/reading/entries.hpp"
#include "core/scenario/reading/expectation_reader.hpp"
#include "core/scenario/reading/fault_overrides.hpp"
#include "core/scenario/reading/pipeline.hpp"
#include "core/scenario/reading/properties.hpp"
#include "core/scenario/reading/scripts.hpp"
#include "core/scenario/reading/stop_reader.hpp"
#include "core/scenario/reading/workload_reader.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

// What the base scenario or a lane says for itself.
struct LaneText {
  std::string name;
  Table settings;
  std::vector<Table> actions;
  Table expect;
  std::optional<PresetValue> implied_by;
};

// What all lanes have in common.
struct SharedText {
  Location file;
  std::vector<Table> phases;
  std::vector<Table> messages;
  std::vector<WrittenFault> faults;
  std::vector<Table> actions;
  std::optional<BatchReader> batch;
  std::optional<LakeReader> lake;
};

// Before anything else, as a newer file may well have keys that this release does not know.
void check_format(const Table& root) {
  const Entry* format = root.find("format");
  if (format != nullptr && parse_real(join(format->items)) > limits::format) {
    refuse(format->where, "scenario.file.newer_format", arg("format", join(format->items)),
           arg("known", limits::format));
  }
}

struct LabTable {
  std::string_view name;
  Lab lab;
};

constexpr auto lab_tables = std::to_array<LabTable>({{"message", Lab::messaging},
                                                     {"action", Lab::messaging},
                                                     {"producer", Lab::messaging},
                                                     {"consumer", Lab::messaging},
                                                     {"workload.phase", Lab::messaging},
                                                     {"run", Lab::batch},
                                                     {"order", Lab::batch},
                                                     {"read", Lab::lake}});

void check_tables_suit(const Table& table, Lab lab) {
  for (const auto& [name, owner] : lab_tables) {
    const Entry* entry = table.find(name);
    if (entry != nullptr && owner != lab) refuse_other_lab(*entry, owner, lab);
  }
}

// Before the faults, whose keys would be the first to make no sense in the wrong lab.
void check_keys_suit(const Table& table, Lab lab) {
  check_tables_suit(table, lab);
  for (const Entry& entry : table.entries) {
    const Setting* setting = find_setting(entry.key);
    if (setting != nullptr && !setting->is_for(lab)) refuse_other_lab(entry, *setting->lab(), lab);
  }
}

// Every setting but the lanes' own. It uses up what is left of the file.
Assignments read_settings(Table root, Lab lab, const LoadOptions& options, Warnings& warnings) {
  Assignments assignments(lab, entry_names(root), warnings);
  const std::vector<Table> producers = root.take_repeated("producer");
  const std::vector<Table> consumers = root.take_repeated("consumer");
  for (const SourceText& config : options.configs) {
    const std::string implied(name_of(Semantics::vendor_defaults));
    assignments.add(Entry{"semantics", {config.name}, Shape::scalar, {implied}}, {Layer::config});
    read_kafka_config(config, assignments, warnings);
  }
  Context top{Layer::file, {}, {"fault", "lane", "expect", "stop"}};
  for (const auto& [name, owner] : lab_tables) {
    if (owner == lab) top.other_keys.emplace_back(name);
  }
  assignments.add(root, top);
  for (std::size_t index = 0; index < producers.size(); ++index) {
    assignments.add(producers[index], {Layer::file, {Side::producer, index}});
  }
  for (std::size_t index = 0; index < consumers.size(); ++index) {
    assignments.add(consumers[index], {Layer::file, {Side::consumer, index}});
  }
  for (const std::string& text : options.overrides) {
    if (!fault_override(text)) assignments.add(parse_override(text), {Layer::command_line});
  }
  return assignments;
}

std::vector<Table> take_faults(Table& root, const LoadOptions& options) {
  std::vector<Table> faults = root.take_tables("fault");
  for (const std::string& text : options.overrides) {
    if (auto change = fault_override(text)) apply(std::move(*change), faults);
  }
  check_count(faults, "fault", limits::faults);
  return faults;
}

Table take_expect(Table& table) {
  Table expect = table.take_section("expect");
  if (const Entry* other = table.find("expect")) refuse(other->where, "scenario.expect.is_table");
  return expect;
}

LaneText read_lane(Table table, Lab lab, std::size_t position) {
  check_tables_suit(table, lab);
  LaneText lane{text::say("scenario.lane.unnamed", arg("number", position))};
  if (const Entry* name = table.find("name")) lane.name = name->read(types::free_text()).text;
  std::erase_if(table.entries, [](const Entry& entry) { return same_name(entry.key, "name"); });
  lane.actions = table.take_tables("action");
  lane.expect = take_expect(table);
  for (const Entry& entry : table.entries) {
    if (same_name(entry.key, "lab") && lab_in(table) != lab)
      refuse(entry.where, "scenario.lane.other_lab");
    if (entry.shape == Shape::tables || key_under("fault", entry.key)) {
      refuse(entry.where, "scenario.lane.shared", arg("key", entry.key));
    }
  }
  lane.settings = std::move(table);
  return lane;
}

std::vector<LaneText> read_lanes(std::vector<Table> tables, Lab lab) {
  if (std::ssize(tables) > limits::lanes) {
    refuse(tables.back().where, "scenario.limit.lanes", arg("limit", limits::lanes));
  }
  std::vector<LaneText> lanes;
  std::set<std::string> names;
  for (Table& table : tables) {
    const Location where = table.where;
    lanes.push_back(read_lane(std::move(table), lab, lanes.size() + 1));
    if (lanes.back().name.empty() || !names.insert(fold(lanes.back().name)).second) {
      refuse(where, "scenario.lane.name_twice", arg("name", lanes.back().name));
    }
  }
  return lanes;
}

// The choice that a lab is about, each way. There may be none to make.
std::vector<LaneText> usual_lanes(const Scenario& base, const Location& file) {
  std::vector<LaneText> lanes;
  const auto add = [&](std::string_view key, std::initializer_list<std::string_view> values) {
    for (const std::string_view value : values) {
      lanes.push_back(
          {.name = text::say(fmt::format("scenario.lane.{}.{}", key, value)),
           .settings = {file, {{std::string(key), file, Shape::scalar, {std::string(value)}}}},
           .implied_by = PresetValue{key, value}});
    }
  };
  if (base.lab == Lab::messaging) {
    add("semantics", {"at-most-once", "at-least-once", "exactly-once"});
  } else if (base.lab == Lab::batch && base.batch.job.sql.empty()) {
    add("job.write", {"append", "replace-partition", "upsert"});
  } else if (base.lake.compaction.enabled) {
    add("compaction.commit", {"write-then-delete", "delete-then-write", "table-log"});
  }
  return lanes;
}

// The preset depends on two settings, and all the others on the preset.
void add_preset(Assignments& assignments, const Location& file) {
  GeneralDraft draft;
  Resolver resolver(assignments.list(), {}, BrokerKind::none, file);
  declare(resolver, draft);
  assignments.add_preset(draft.semantics, draft.scenario.broker);
}

Lane build_data_lane(const LaneText& text, SharedText& shared, Assignments& assignments) {
  assignments.add_default("promise", "no-loss, no-duplicates");
  GeneralDraft draft;
  Resolver resolver(assignments.list(), {}, BrokerKind::none, shared.file);
  declare(resolver, draft);
  Lane lane{
      .name = text.name, .scenario = std::move(draft.scenario), .implied_by = text.implied_by};
  Scenario& scenario = lane.scenario;
  scenario.broker = BrokerKind::none;
  if (shared.batch) shared.batch->read(resolver, scenario);
  if (shared.lake) shared.lake->read(resolver, text.settings, scenario);
  std::ranges::copy_if(
      resolver.values(), std::back_inserter(lane.settings),
      [&](const SettingValue& value) { return find_setting(value.key)->is_for(scenario.lab); });
  lane.expectations = read_expectations(text.expect, scenario);
  return lane;
}

Lane build_lane(const LaneText& text, SharedText& shared, Assignments assignments,
                Warnings& warnings) {
  assignments.add(text.settings, {Layer::lane, {}, {"name", "action", "expect"}});
  if (shared.batch || shared.lake) return build_data_lane(text, shared, assignments);
  add_preset(assignments, shared.file);

  GeneralDraft draft;
  Resolver resolver(assignments.list(), {}, BrokerKind::none, shared.file);
  declare(resolver, draft);
  Workload& workload = draft.scenario.workload;
  workload.phases = read_phases(shared.phases, draft.only_phase);
  if (!shared.phases.empty()) {
    if (const Assignment* ignored = resolver.written("workload.messages")) {
      warnings.push_back(remark(ignored->origin.where, "scenario.workload.messages_ignored"));
    }
    resolver.derive("workload.messages", std::to_string(workload.size()),
                    "scenario.derived.phases");
  }

  Lane lane{text.name, draft.semantics, std::move(draft.scenario), resolver.values()};
  lane.implied_by = text.implied_by;
  resolve_entries(assignments, shared.file, lane, warnings);
  read_messages(shared.messages, lane.scenario);
  std::vector<Table> actions = shared.actions;
  actions.insert(actions.end(), text.actions.begin(), text.actions.end());
  read_actions(std::move(actions), shared.faults, assignments, lane.scenario, warnings);
  check_size(lane.scenario, shared.file);
  lane.expectations = read_expectations(text.expect, lane.scenario);
  return lane;
}

std::string in_lane(const BadInput& error, const std::string& lane) {
  return text::say("scenario.lane.error", arg("error", error.what()), arg("lane", lane));
}

void add_faults(std::vector<WrittenFault>& faults, ScenarioFile& file) {
  std::vector<const Scenario*> scenarios{&file.base.scenario};
  for (const Lane& lane : file.lanes) scenarios.push_back(&lane.scenario);
  resolve_names(faults, scenarios);
  for (const WrittenFault& written : faults) {
    file.fault_locations.push_back(written.where);
    check_is_unambiguous(written, file.base.scenario);
    file.base.scenario.faults.push_back(written.fault);
    for (Lane& lane : file.lanes) {
      try {
        check_is_unambiguous(written, lane.scenario);
      } catch (const BadInput& error) {
        throw BadInput(in_lane(error, lane.name));
      }
      lane.scenario.faults.push_back(written.fault);
    }
  }
}

// A file may hold every broker's table, but an option is given to change this very run.
void warn_of_idle_options(const Assignments& assignments, ScenarioFile& file) {
  for (const Assignment& assignment : assignments.list()) {
    const Origin& origin = assignment.origin;
    const std::optional<BrokerKind> vendor = assignment.setting->vendor();
    const auto uses_it = [&](const Lane& lane) { return lane.scenario.broker == vendor; };
    if (!vendor || (origin.layer != Layer::config && origin.layer != Layer::command_line) ||
        uses_it(file.base) || std::ranges::any_of(file.lanes, uses_it)) {
      continue;
    }
    file.warnings.push_back(remark({origin.where.source}, "scenario.key.other_broker",
                                   text::arg("vendor", name_of(*vendor))));
  }
}

void warn_of_idle_cleanup(ScenarioFile& file) {
  const auto has_log = [](const Lane& lane) { return lane.scenario.lake.table.log; };
  const SettingValue* cleanup = file.base.setting("cleanup.at");
  if (cleanup == nullptr || !file.base.scenario.lake.cleanup.at || has_log(file.base) ||
      (file.has_own_lanes && std::ranges::any_of(file.lanes, has_log))) {
    return;
  }
  file.warnings.push_back(remark(cleanup->origin.where, "lake.error.idle_cleanup"));
}

void drop_repeats(Warnings& warnings) {
  std::set<std::string> seen;
  Warnings firsts;
  for (std::string& warning : warnings) {
    if (seen.insert(warning).second) firsts.push_back(std::move(warning));
  }
  warnings = std::move(firsts);
}

}  // namespace

const SettingValue* Lane::setting(std::string_view key) const {
  const auto found = std::ranges::find(settings, key, &SettingValue::key);
  return found == settings.end() ? nullptr : &*found;
}

ScenarioFile load(const SourceText& source, const LoadOptions& options) {
  Table root = parse_document(source);
  check_format(root);
  const Lab lab = lab_in(root, options.overrides);
  check_keys_suit(root, lab);
  if (lab != Lab::messaging && !options.configs.empty())
    refuse({options.configs.front().name}, "scenario.config.other_lab", arg("lab", name_of(lab)));
  SharedText shared{root.where,
                    root.take_tables("workload.phase"),
                    root.take_tables("message"),
                    {},
                    root.take_tables("action")};
  if (lab == Lab::batch) shared.batch.emplace(source, root);
  if (lab == Lab::lake) shared.lake.emplace(root);
  for (const Table& table : take_faults(root, options))
    shared.faults.push_back(read_fault(table, lab));
  const std::vector<LaneText> own_lanes = read_lanes(root.take_tables("lane"), lab);
  const std::vector<Table> stops = root.take_tables("stop");
  const LaneText base{.expect = take_expect(root)};

  ScenarioFile file;
  ScriptShelf scripts(source);
  Assignments assignments = read_settings(std::move(root), lab, options, file.warnings);
  assignments.read_scripts_from(scripts);
  file.base = build_lane(base, shared, assignments, file.warnings);
  // Nobody asked for the usual lanes, so what is amiss in them alone does not stop the file.
  const bool asked = !own_lanes.empty();
  file.has_own_lanes = asked;
  Warnings unheeded;
  for (const LaneText& text : asked ? own_lanes : usual_lanes(file.base.scenario, shared.file)) {
    try {
      file.lanes.push_back(build_lane(text, shared, assignments, asked ? file.warnings : unheeded));
    } catch (const BadInput& error) {
      if (asked) throw BadInput(in_lane(error, text.name));
      file.lanes_left_out.push_back(
          text::say("scenario.lane.left_out", arg("error", error.what()), arg("lane", text.name)));
    }
  }
  scripts.attach_to(file);
  add_faults(shared.faults, file);
  file.stops = read_stops(stops, file);
  warn_of_idle_options(assignments, file);
  warn_of_idle_cleanup(file);
  drop_repeats(file.warnings);
  return file;
}

}  // namespace acklab::scenario
