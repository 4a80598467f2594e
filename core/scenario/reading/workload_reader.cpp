#include "core/scenario/reading/workload_reader.hpp"

#include <algorithm>
#include <utility>

#include "core/scenario/settings/table.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

// A message's own value takes what the setting that it replaces takes.
const ValueType& type_of(std::string_view setting) {
  return find_setting(setting)->type;
}

std::optional<std::string> text_of(const Table& table, std::string_view key) {
  const Entry* entry = table.find(key);
  return entry == nullptr ? std::nullopt : std::optional(entry->text_for(types::free_text()));
}

ProducerId producer_named(const Entry& entry, const Scenario& scenario) {
  const std::string name = entry.read(types::name()).text;
  std::vector<std::string> names;
  for (const ProducerSettings& producer : scenario.producers) {
    if (same_name(producer.name, name)) return ProducerId::at(names.size());
    names.push_back(producer.name);
  }
  refuse(entry.where, "scenario.key.no_such_entry", arg("side", "producer"), arg("name", name),
         arg("nearest", nearest(name, names)));
}

}  // namespace

std::vector<Phase> read_phases(const std::vector<Table>& tables, const Phase& usual) {
  if (tables.empty()) return {usual};
  check_count(tables, "workload.phase", limits::phases);
  std::vector<Phase> phases;
  std::int64_t total = 0;
  for (const Table& table : tables) {
    table.allow_only({"messages", "every"});
    const auto messages = table.number("messages", type_of("workload.messages"));
    if (!messages) refuse(table.where, "scenario.workload.phase_needs_messages");
    total += *messages;
    if (total > limits::messages) {
      refuse(table.where, "scenario.limit.messages", arg("limit", limits::messages));
    }
    phases.push_back(
        {static_cast<std::uint32_t>(*messages), table.span("every").value_or(usual.every)});
  }
  return phases;
}

MessageOverride read_message(const Table& table, const Scenario& scenario,
                             std::vector<std::string> other_keys) {
  other_keys.insert(other_keys.end(), {"key", "amount", "work", "ttl", "body", "producer",
                                       "transaction", "routing_key", "delivery_mode"});
  table.allow_only(other_keys);
  MessageOverride message;
  message.key = text_of(table, "key");
  if (message.key && std::ssize(*message.key) > limits::message_key_bytes) {
    refuse(table.find("key")->where, "scenario.key.too_long",
           arg("limit", limits::message_key_bytes));
  }
  message.amount = table.number("amount", type_of("workload.amount"));
  message.work = table.span("work");
  message.ttl = table.span("ttl");
  message.body = text_of(table, "body");
  if (const Entry* producer = table.find("producer")) {
    message.producer = producer_named(*producer, scenario);
  }
  message.transaction = table.span("transaction");
  message.routing_key = text_of(table, "routing_key");
  if (const auto mode = table.number("delivery_mode", type_of("rabbitmq.delivery_mode"))) {
    message.persistent = *mode != 0;
  }
  return message;
}

void read_messages(const std::vector<Table>& tables, Scenario& scenario) {
  const std::int64_t size = scenario.workload.size();
  for (const Table& table : tables) {
    MessageOverride message = read_message(table, scenario, {"id", "at"});
    message.at = table.instant("at");
    const auto id = table.number("id", types::number(1, limits::messages));
    if (!id) refuse(table.where, "scenario.workload.needs_id");
    const Location& where = table.find("id")->where;
    if (*id > size)
      refuse(where, "scenario.workload.no_such_id", arg("id", *id), arg("size", size));
    const MessageId key{static_cast<std::uint32_t>(*id)};
    if (!scenario.workload.overrides.try_emplace(key, std::move(message)).second) {
      refuse(where, "scenario.workload.id_twice", arg("id", *id));
    }
  }
}

}  // namespace acklab::scenario
