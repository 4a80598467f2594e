#include "app/gui/session/setting_rows.hpp"

#include <algorithm>

#include "core/analysis/words.hpp"
#include "core/scenario/cast.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using scenario::BrokerKind;
using scenario::Client;
using scenario::ValueKind;
using text::say;

std::string side_of(Client client) {
  return client == Client::producer ? "producer" : "consumer";
}

std::vector<std::string> names_of(const scenario::Scenario& scenario, Client client) {
  std::vector<std::string> names;
  const auto add = [&](const auto& entry) { names.push_back(entry.name); };
  if (client == Client::producer) std::ranges::for_each(scenario.producers, add);
  if (client == Client::consumer) std::ranges::for_each(scenario.consumers, add);
  return names;
}

// How the lane's list of settings begins that client's keys.
std::string prefix_of(const scenario::Scenario& scenario, Client client, const std::string& name) {
  return side_of(client) + "." + (names_of(scenario, client).size() > 1 ? name + "." : "");
}

SettingRow row_of(const scenario::Lane& lane, const scenario::Setting& setting,
                  const scenario::SettingValue& value) {
  const bool differs = lane.scenario.vendor.kafka.library == scenario::KafkaLibrary::librdkafka &&
                       !setting.librdkafka_fallback.empty();
  return {value.key, &setting, value.value, value.origin,
          differs ? setting.librdkafka_fallback : setting.fallback};
}

std::string client_key(const std::string& prefix, const scenario::Setting& setting) {
  const std::string_view name = setting.name;
  return prefix + std::string(setting.vendor() ? name : name.substr(name.find('.') + 1));
}

SettingGroup client_group(const scenario::Lane& lane, Client client, const std::string& name) {
  const std::string side = side_of(client);
  SettingGroup group{side + "." + name,
                     say(name == side ? "editing.group." + side : "editing.group.named_" + side,
                         text::arg("name", name)),
                     client, name};
  const std::string prefix = prefix_of(lane.scenario, client, name);
  for (const scenario::Setting& setting : scenario::all_settings()) {
    if (setting.section() != side && setting.vendor() != lane.scenario.broker) continue;
    const std::string key = client_key(prefix, setting);
    if (const scenario::SettingValue* own = lane.setting(key)) {
      group.rows.push_back(row_of(lane, setting, *own));
    } else if (const auto* shared = lane.setting(setting.name); shared && !setting.server_wide) {
      group.inherited.push_back(row_of(lane, setting, *shared));
      group.inherited.back().key = key;
    }
  }
  return group;
}

SettingGroup plain_group(const scenario::Lane& lane, const std::string& id, std::string title) {
  SettingGroup group{id, std::move(title)};
  for (const scenario::Setting& setting : scenario::all_settings()) {
    const bool is_general = setting.section() == setting.name || setting.section() == "network";
    const scenario::SettingValue* value = lane.setting(setting.name);
    if ((is_general ? "scenario" : setting.section()) == id && value != nullptr) {
      group.rows.push_back(row_of(lane, setting, *value));
    }
  }
  // What cannot be changed comes last.
  std::ranges::stable_partition(
      group.rows, [](const SettingRow& row) { return row.key != "format" && row.key != "lab"; });
  return group;
}

std::vector<std::string_view> main_names(const scenario::Scenario& scenario, Client client) {
  const BrokerKind broker = scenario.broker;
  if (client == Client::producer) {
    if (broker == BrokerKind::kafka) return {"kafka.acks", "kafka.enable.idempotence"};
    if (broker == BrokerKind::rabbitmq) return {"rabbitmq.confirms", "producer.resends"};
    if (broker == BrokerKind::sqs) return {"sqs.FifoQueue", "producer.resends"};
    return {"producer.timeout", "producer.resends"};
  }
  std::vector<std::string_view> names{"consumer.count"};
  if (broker == BrokerKind::rabbitmq) names.emplace_back("rabbitmq.prefetch_count");
  if (broker == BrokerKind::sqs) names.emplace_back("sqs.VisibilityTimeout");
  if (broker != BrokerKind::none) names.emplace_back("consumer.ack");
  names.emplace_back("consumer.handler");
  if (calls_gateway(scenario.consumers.back().handler) && !scenario.consumers.back().script)
    names.emplace_back("gateway.idempotency_key");
  return names;
}

std::vector<std::string> ladder_of(const scenario::ValueType& type) {
  switch (type.kind) {
    case ValueKind::number:
      return {"0", "1", "2", "3", "5", "10", "20", "50", "100", "500", "1000"};
    case ValueKind::vendor_time:
      if (type.unit >= sim::seconds(1)) return {"0", "1", "5", "30", "60", "300", "3600"};
      return {"0", "5", "100", "1000", "10000", "30000", "60000", "300000"};
    case ValueKind::duration:
    case ValueKind::duration_range:
      return {"0s", "2ms", "10ms", "100ms", "1s", "5s", "30s", "1m", "10m", "1h"};
    default:
      return type.choice_names();
  }
}

}  // namespace

std::vector<SettingGroup> setting_groups(const scenario::Lane& lane) {
  const auto plain = [&](const std::string& id) {
    return plain_group(lane, id, say("editing.group." + id));
  };
  if (lane.scenario.lab == scenario::Lab::batch)
    return {plain("scenario"), plain("job"), plain("schedule"), plain("backfill"), plain("search")};
  if (lane.scenario.lab == scenario::Lab::lake) {
    return {plain("scenario"), plain("files"), plain("compaction"),
            plain("writer"),   plain("table"), plain("reader"),
            plain("cleanup"),  plain("query"), plain("search")};
  }
  std::vector<SettingGroup> groups{plain("scenario"), plain("workload")};
  const auto add_clients = [&](Client client) {
    for (const std::string& name : names_of(lane.scenario, client)) {
      groups.push_back(client_group(lane, client, name));
    }
  };
  add_clients(Client::producer);
  if (const BrokerKind broker = lane.scenario.broker; broker != BrokerKind::none) {
    groups.push_back(plain_group(lane, std::string(scenario::name_of(broker)),
                                 std::string(analysis::broker_name(broker))));
  }
  add_clients(Client::consumer);
  groups.push_back(plain("gateway"));
  groups.push_back(plain("search"));
  return groups;
}

std::optional<SettingRow> find_row(const scenario::Lane& lane, const std::string& key) {
  for (const SettingGroup& group : setting_groups(lane)) {
    for (const std::vector<SettingRow>* rows : {&group.rows, &group.inherited}) {
      const auto row = std::ranges::find(*rows, key, &SettingRow::key);
      if (row != rows->end()) return *row;
    }
  }
  return std::nullopt;
}

std::vector<SettingRow> main_settings(const scenario::Lane& lane, Client client) {
  const std::vector<std::string> names = names_of(lane.scenario, client);
  const std::string prefix =
      prefix_of(lane.scenario, client, client == Client::producer ? names.front() : names.back());
  std::vector<SettingRow> rows;
  for (const std::string_view name : main_names(lane.scenario, client)) {
    const scenario::Setting& setting = *scenario::find_setting(name);
    const scenario::SettingValue* own = lane.setting(client_key(prefix, setting));
    rows.push_back(row_of(lane, setting, own != nullptr ? *own : *lane.setting(name)));
  }
  return rows;
}

std::vector<SettingGroup> main_data_settings(const scenario::Lane& lane) {
  std::vector<SettingGroup> groups;
  const auto add = [&](const std::string& id, std::initializer_list<std::string_view> names) {
    SettingGroup& group = groups.emplace_back(id, say("editing.group." + id));
    for (const std::string_view name : names)
      group.rows.push_back(row_of(lane, *scenario::find_setting(name), *lane.setting(name)));
  };
  if (lane.scenario.lab == scenario::Lab::batch) {
    add("job", {"job.write", "job.atomic", "job.primary_key", "job.look_back"});
    if (!lane.scenario.batch.job.sql.empty()) groups.back().rows.erase(groups.back().rows.begin());
    add("orchestrator", {"job.retries", "job.timeout"});
    if (lane.scenario.batch.backfill.at) add("backfill", {"backfill.reprocess"});
    return groups;
  }
  const scenario::LakeSettings& lake = lane.scenario.lake;
  if (lake.compaction.enabled) {
    add("compaction", {"compaction.commit", "compaction.retries", "compaction.rows_per_group",
                       "compaction.sort_by"});
  } else {
    add("compaction", {"compaction.enabled"});
  }
  if (lake.writer.batches > 0) add("writer", {"writer.idempotent"});
  if (lake.table.log) add("table", {"table.on_unknown", "reader.through"});
  return groups;
}

bool matches(const scenario::Setting& setting, std::string_view key, std::string_view query) {
  std::string words = std::string(key) + " " + std::string(setting.help());
  for (const std::string_view alias : setting.aliases) words.append(" ").append(alias);
  for (const scenario::Choice& choice : setting.type.choices) words.append(" ").append(choice.name);
  words = scenario::fold(words);
  return std::ranges::all_of(scenario::split(query, ' '), [&](const std::string& word) {
    return words.find(scenario::fold(word)) != std::string::npos;
  });
}

std::vector<std::string> values_to_offer(const SettingRow& row) {
  const scenario::ValueType& type = row.setting->type;
  std::vector<std::string> values = ladder_of(type);
  if (!type.nothing.empty()) values.emplace_back(type.nothing);
  if (values.empty()) return values;
  for (const std::string_view value : {row.fallback, std::string_view(row.value)}) {
    if (std::ranges::count(values, value) == 0) values.emplace_back(value);
  }
  std::erase_if(values, [&](const std::string& value) {
    return value != row.value && parse_value(type, value).fit != scenario::Fit::good;
  });
  if (!type.choices.empty()) return values;
  std::ranges::stable_sort(values, {}, [&](const std::string& value) {
    return parse_value(type, value).value.number.value_or(scenario::int64_max);
  });
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

}  // namespace acklab::gui
