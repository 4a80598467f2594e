#include "core/scenario/reading/action_reader.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/scenario/action_text.hpp"
#include "core/scenario/reading/entries.hpp"
#include "core/scenario/reading/pipeline.hpp"
#include "core/scenario/reading/workload_reader.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;
using Deed = decltype(Action::what);

// A group, or one instance of it.
struct Member {
  GroupId group;
  std::uint32_t instance = 0;  // from 1; 0 is the whole group
};

struct TimedTable {
  sim::Instant at;
  std::size_t position = 0;
  Table table;
};

bool is_true(const Entry& entry) {
  return entry.shape == Shape::scalar && same_name(entry.items.front(), "true");
}

bool writes_payments(HandlerKind handler) {
  return handler == HandlerKind::append || handler == HandlerKind::dedup ||
         handler == HandlerKind::mark_first || handler == HandlerKind::mark_last;
}

std::string action_verb_of(const Table& table) {
  const std::vector<std::string> verbs(action_verbs.begin(), action_verbs.end());
  std::string found;
  for (const Entry& entry : table.entries) {
    for (const std::string& verb : verbs) {
      if (verb == found || (!same_name(verb, entry.key) && !key_under(verb, entry.key))) continue;
      if (!found.empty()) {
        refuse(entry.where, "scenario.action.two_verbs", arg("first", found), arg("second", verb));
      }
      found = verb;
    }
  }
  if (!found.empty()) return found;
  for (const Entry& entry : table.entries) {
    const std::string verb = nearest(entry.key, verbs);
    if (is_slip_of(entry.key, verb)) refuse_key(entry, verb);
  }
  refuse(table.where, "scenario.action.no_verb", arg("verbs", join(verbs)));
}

// Reads actions in the order of their times, as a `start` depends on the stops before it.
class ActionReader {
 public:
  ActionReader(const Assignments& assignments, Scenario& scenario, Warnings& warnings)
      : assignments_(&assignments), scenario_(&scenario), warnings_(&warnings) {
    for (const ConsumerSettings& consumer : scenario.consumers) {
      groups_.push_back({consumer.count, {}});
    }
  }

  std::vector<Deed> read(Table& table, sim::Instant at) {
    const std::string verb = action_verb_of(table);
    if (verb == "send") {
      send(table, at);
      return {};
    }
    const Entry* entry = table.find(verb);
    if (entry == nullptr) refuse_value(table.where, verb, types::name(), std::nullopt);
    if (verb == "redrive") return {redrive(table, *entry)};
    if (verb == "stop") return {stop(table, *entry)};
    if (verb == "start") return start(table, *entry);
    return add_partitions(table, *entry);
  }

 private:
  struct Group {
    std::uint32_t instances = 0;
    std::set<std::uint32_t> stopped;
  };

  std::optional<Member> find_member(const std::string& name) const {
    const std::vector<ConsumerSettings>& consumers = scenario_->consumers;
    const auto group_named = [&](std::string_view stem) {
      for (std::size_t index = 0; index < consumers.size(); ++index) {
        if (same_name(consumers[index].name, stem)) return GroupId::at(index);
      }
      return consumers.size() == 1 && same_name(stem, "consumer") ? GroupId{0} : GroupId{};
    };
    if (const GroupId group = group_named(name)) return Member{group};
    const std::size_t dash = fold(name).rfind('-');
    const GroupId group = group_named(name.substr(0, dash));
    const std::int64_t number = parse_integer(name.substr(dash + 1)).value_or(0);
    if (!group || number < 1 || number > limits::instances) return std::nullopt;
    return Member{group, static_cast<std::uint32_t>(number)};
  }

  Member member_named(const Entry& entry) const {
    const std::string name = entry.read(types::name()).text;
    if (const auto member = find_member(name)) return *member;
    std::vector<std::string> names;
    for (const ConsumerSettings& consumer : scenario_->consumers) {
      names.insert(names.end(), {consumer.name, consumer.name + "-1"});
    }
    refuse(entry.where, "scenario.key.no_such_entry", arg("side", "consumer"), arg("name", name),
           arg("nearest", nearest(name, names)));
  }

  void send(Table& table, sim::Instant at) {
    const Table fields = table.take_section("send");
    table.allow_only({"at", "send"});
    if (const Entry* entry = table.find("send"); entry != nullptr && !is_true(*entry)) {
      refuse(entry->where, "scenario.action.send");
    }
    MessageOverride message = read_message(fields, *scenario_, {});
    message.at = at;
    Workload& workload = scenario_->workload;
    ++workload.extra_messages;
    workload.overrides[{workload.size()}] = std::move(message);
  }

  Redrive redrive(const Table& table, const Entry& entry) const {
    constexpr double slowest = 1e-6;
    table.allow_only({"at", "redrive", "rate"});
    Redrive deed;
    if (!is_true(entry)) deed.group = member_named(entry).group;
    if (const Entry* rate = table.find("rate")) {
      const double per_second = parse_real(join(rate->items)).value_or(0);
      if (per_second < slowest) refuse(rate->where, "scenario.action.rate");
      deed.every = {std::llround(static_cast<double>(sim::seconds(1).micros) / per_second)};
    }
    return deed;
  }

  Stop stop(const Table& table, const Entry& entry) {
    table.allow_only({"at", "stop", "grace"});
    Stop deed{"consumer", table.span("grace").value_or(sim::seconds(30))};
    const auto stop_all = [](Group& group) {
      for (std::uint32_t number = 1; number <= group.instances; ++number) {
        group.stopped.insert(number);
      }
    };
    const std::string name = entry.read(types::name()).text;
    if (same_name(name, deed.target) && !find_member(name)) {
      std::ranges::for_each(groups_, stop_all);
      return deed;
    }
    const Member member = member_named(entry);
    Group& group = groups_[member.group.value];
    deed.target = scenario_->consumers[member.group.value].name;
    if (member.instance == 0) {
      stop_all(group);
      return deed;
    }
    deed.target += "-" + std::to_string(member.instance);
    if (member.instance > group.instances) {
      refuse(entry.where, "scenario.action.not_started", arg("name", deed.target));
    }
    group.stopped.insert(member.instance);
    return deed;
  }

  ConsumerSettings settings_of(const Table& table, GroupId group) const {
    Assignments own = *assignments_;
    for (Entry entry : table.entries) {
      if (same_name(entry.key, "at") || same_name(entry.key, "start")) continue;
      entry.key = std::string(key_under("consumer", entry.key).value_or(entry.key));
      for (const std::string_view fixed : {"name", "from", "to", "count", "start"}) {
        if (same_name(entry.key, fixed)) {
          refuse(entry.where, "scenario.action.fixed_setting", arg("key", fixed));
        }
      }
      own.add(entry, {Layer::action, {Side::consumer, group.value}});
    }
    ConsumerSettings settings = resolve_instance(own, group, table.where, *scenario_, *warnings_);
    const HandlerKind usual = scenario_->consumers[group.value].handler;
    if ((settings.script == nullptr) != (scenario_->consumers[group.value].script == nullptr))
      refuse(table.where, "script.not_with_built_in");
    if (settings.handler != usual &&
        !(writes_payments(usual) && writes_payments(settings.handler))) {
      refuse(table.where, "scenario.action.other_handler");
    }
    return settings;
  }

  std::vector<Deed> start(const Table& table, const Entry& entry) {
    const Member member = member_named(entry);
    Group& group = groups_[member.group.value];
    std::set<std::uint32_t> instances{member.instance};
    if (member.instance == 0) {
      instances = group.stopped.empty() ? std::set{group.instances + 1} : group.stopped;
    }
    const ConsumerSettings settings = settings_of(table, member.group);
    std::vector<Deed> deeds;
    for (const std::uint32_t instance : instances) {
      group.stopped.erase(instance);
      group.instances = std::max(group.instances, instance);
      deeds.emplace_back(Start{member.group, instance, settings});
    }
    return deeds;
  }

  std::vector<Deed> add_partitions(const Table& table, const Entry& entry) const {
    table.allow_only({"at", "add_partitions", "topic"});
    const auto count = entry.read(types::number(1, limits::partitions)).number.value_or(1);
    AddPartitions deed{scenario_->producers.front().to, static_cast<std::uint32_t>(count)};
    if (const Entry* topic = table.find("topic")) {
      deed.topic = topic->read(types::name()).text;
      const std::vector<std::string> topics = topics_of(*scenario_);
      if (std::ranges::count(topics, deed.topic) == 0) {
        refuse(topic->where, "scenario.pipeline.no_writer", arg("topic", deed.topic),
               arg("nearest", nearest(deed.topic, topics)));
      }
    }
    if (scenario_->broker == BrokerKind::kafka) return {deed};
    warnings_->push_back(remark(entry.where, "scenario.action.only_kafka"));
    return {};
  }

  const Assignments* assignments_;
  Scenario* scenario_;
  Warnings* warnings_;
  std::vector<Group> groups_;
};

}  // namespace

void read_actions(std::vector<Table> tables, const std::vector<WrittenFault>& faults,
                  const Assignments& assignments, Scenario& scenario, Warnings& warnings) {
  if (std::ssize(tables) > limits::actions) {
    refuse(tables.back().where, "scenario.limit.actions", arg("limit", limits::actions));
  }
  std::ranges::stable_sort(tables, {}, [](const Table& table) { return table.where.line; });
  std::vector<TimedTable> timed;
  for (Table& table : tables) {
    const auto at = table.instant("at");
    if (!at) refuse(table.where, "scenario.action.needs_at");
    timed.push_back({*at, timed.size(), std::move(table)});
  }
  std::ranges::stable_sort(timed, {}, &TimedTable::at);

  ActionReader reader(assignments, scenario, warnings);
  std::vector<std::vector<Action>> by_position(timed.size());
  for (auto& [at, position, table] : timed) {
    const auto faults_before = std::ranges::lower_bound(
        faults, table.where.line, {}, [](const WrittenFault& fault) { return fault.where.line; });
    for (Deed& deed : reader.read(table, at)) {
      by_position[position].push_back(
          {at, std::move(deed), static_cast<std::size_t>(faults_before - faults.begin())});
    }
  }
  for (const std::vector<Action>& actions : by_position) {
    scenario.actions.insert(scenario.actions.end(), actions.begin(), actions.end());
  }
}

}  // namespace acklab::scenario
