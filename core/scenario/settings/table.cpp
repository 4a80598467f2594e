#include "core/scenario/settings/table.hpp"

#include <algorithm>
#include <map>

#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::scenario {
namespace {

using types::choice;
using types::duration;
using types::flag;
using types::free_text;
using types::name;
using types::number;
using types::positive_duration;

class Lister final : public Binder {
 public:
  explicit Lister(std::vector<Setting>& settings) : settings_(&settings) {}

 private:
  Value value_of(const Setting& setting) override {
    settings_->push_back(setting);
    return {};
  }

  std::vector<Setting>* settings_;
};

template <typename Draft>
void list(std::vector<Setting>& settings) {
  Lister lister(settings);
  Draft unused;
  declare(lister, unused);
}

ValueType jitter() {
  return choice({"none", "full", "equal", "decorrelated"});
}

void declare_workload(Binder& bind, Workload& workload, Phase& phase) {
  const ValueType money = number(-limits::amount, limits::amount);
  bind(phase.messages, {"workload.messages", number(0, limits::messages), "5"});
  bind(phase.every, {"workload.every", duration(), "100ms"});
  bind(workload.keys, {"workload.keys", number(1, limits::messages), "1"});
  bind(workload.amount, {"workload.amount", money, "100"});
  bind(workload.opening_balance, {"workload.opening_balance", money, "0"});
}

void declare_gateway(Binder& bind, GatewaySettings& gateway) {
  bind(gateway.idempotency_key,
       {"gateway.idempotency_key", choice({"none", "message-id", "per-attempt", "key"}), "none"});
  bind(gateway.key_prefix, {"gateway.key_prefix", free_text(), ""});
  bind(gateway.key_ttl, {"gateway.key_ttl", duration().or_word("forever"), "24h"});
  bind(gateway.timeout, {"gateway.timeout", positive_duration(), "5s"});
  bind(gateway.retries, {"gateway.retries", number(0, int32_max), "2"});
  bind(gateway.work, {"gateway.work", duration(), "20ms"});
  bind(gateway.charges_on_error, {"gateway.charges_on_error", flag(), "false"});
}

void declare_search(Binder& bind, SearchSettings& search) {
  std::vector<std::string_view> verbs;
  verbs.reserve(all_verbs.size());
  for (const VerbInfo& verb : all_verbs) verbs.push_back(verb.name);
  bind(search.kinds, {"search.kinds", choice(verbs, ValueKind::choice_set),
                      "drop, delay, duplicate, fail, crash, pause, cut"});
  bind(search.max_outage, {"search.max_outage", positive_duration(), "1h"});
}

}  // namespace

void declare(Binder& bind, GeneralDraft& draft) {
  Scenario& scenario = draft.scenario;
  Value only_one;
  bind(only_one, {"format", choice({"1"}), "1"});
  bind(scenario.lab, {"lab", choice({lab_names.begin(), lab_names.end()}), "messaging"});
  bind(scenario.title, {"title", free_text(), ""});
  bind(scenario.description, {"description", free_text(), ""});
  bind(scenario.broker, {"broker", choice({broker_names.begin(), broker_names.end()}), "kafka"});
  bind(draft.semantics,
       {"semantics", choice({semantics_names.begin(), semantics_names.end()}), "at-least-once"});
  bind(scenario.promises,
       {"promise",
        choice({promise_names.begin(), promise_names.end()}, ValueKind::choice_set).or_none(),
        "no-loss"});
  bind(scenario.seed, {"seed", number(0, int64_max), "1"});
  bind(scenario.until, {"until", duration().or_none(), "none"});
  declare_workload(bind, scenario.workload, draft.only_phase);
  bind(scenario.latency, {"network.latency", types::duration_range(), "2ms"});
  declare_gateway(bind, scenario.gateway);
  declare_search(bind, scenario.search);
}

void declare(Binder& bind, ProducerSettings& producer) {
  bind(producer.name, {"producer.name", name(), "producer"});
  bind(producer.to, {"producer.to", name(), "orders"});
  bind(producer.start, {"producer.start", duration(), "0s"});
  bind(producer.resends, {"producer.resends", number(0, int32_max).or_word("forever"), "forever"});
  bind(producer.timeout, {"producer.timeout", positive_duration(), "1s"});
  bind(producer.backoff.base, {"producer.backoff", duration(), "0s"});
  bind(producer.backoff.cap, {"producer.backoff_max", duration(), "30s"});
  bind(producer.backoff.jitter, {"producer.jitter", jitter(), "none"});
  bind(producer.keyed, {"producer.keyed", flag(), "true"});
  bind(producer.pattern,
       {"producer.pattern", choice({"direct", "db-then-publish", "publish-then-db", "outbox"}),
        "direct"});
  bind(producer.relay_tracks,
       {"producer.relay_tracks", choice({"sent-flag", "last-id", "log-position"}), "sent-flag"});
  bind(producer.relay_poll, {"producer.relay_poll", positive_duration(), "100ms"});
  bind(producer.relay_flush, {"producer.relay_flush", positive_duration(), "60s"});
}

void declare(Binder& bind, ConsumerSettings& consumer) {
  bind(consumer.name, {"consumer.name", name(), "consumer"});
  bind(consumer.from, {"consumer.from", name(), "orders"});
  bind(consumer.to, {"consumer.to", name().or_none(), "none"});
  bind(consumer.count, {"consumer.count", number(1, limits::instances), "1"});
  bind(consumer.start, {"consumer.start", duration(), "0s"});
  bind(consumer.work, {"consumer.work", duration(), "10ms"});
  bind(consumer.workers, {"consumer.workers", number(1, limits::workers), "1"});
  bind(consumer.ack,
       {"consumer.ack", choice({"before", "after", "after-batch", "contiguous", "auto"}), "after"});
  bind(consumer.handler, {"consumer.handler",
                          choice({"append", "upsert", "overwrite", "dedup", "mark-first",
                                  "mark-last", "balance", "notify", "charge", "claim", "forward"})
                              .or_script(),
                          "append"});
  bind(consumer.on_error, {"consumer.on_error", choice({"retry", "dead-letter", "skip"}), "retry"});
  bind(consumer.max_attempts, {"consumer.max_attempts", number(1, int32_max).or_none(), "none"});
  bind(consumer.backoff.base, {"consumer.backoff", duration(), "0s"});
  bind(consumer.backoff.cap, {"consumer.backoff_max", duration(), "30s"});
  bind(consumer.backoff.jitter, {"consumer.jitter", jitter(), "none"});
  bind(consumer.dedup_ttl, {"consumer.dedup_ttl", duration().or_none(), "none"});
  bind(consumer.claim_ttl, {"consumer.claim_ttl", duration().or_none(), "none"});
  bind(consumer.dead_letter_alarm, {"consumer.dead_letter_alarm", number(1, int32_max), "1"});
}

std::optional<BrokerKind> Setting::vendor() const {
  for (const BrokerKind broker : {BrokerKind::kafka, BrokerKind::rabbitmq, BrokerKind::sqs}) {
    if (section() == name_of(broker)) return broker;
  }
  return std::nullopt;
}

std::optional<Lab> Setting::lab() const {
  const auto is_in = [this](std::initializer_list<std::string_view> sections) {
    return std::ranges::count(sections, section()) > 0;
  };
  if (is_in({"source", "job", "schedule", "backfill"})) return Lab::batch;
  if (is_in({"files", "compaction", "writer", "table", "reader", "cleanup", "query"}))
    return Lab::lake;
  if (vendor() || is_in({"broker", "semantics", "workload", "gateway", "producer", "consumer"})) {
    return Lab::messaging;
  }
  return std::nullopt;
}

std::string_view Setting::help() const {
  return text::phrase("settings.help." + std::string(name));
}

const std::vector<Setting>& all_settings() {
  static const std::vector<Setting> table = [] {
    std::vector<Setting> settings;
    list<GeneralDraft>(settings);
    list<ProducerSettings>(settings);
    list<ConsumerSettings>(settings);
    list<VendorDraft>(settings);
    list<BatchSettings>(settings);
    list<LakeSettings>(settings);
    return settings;
  }();
  return table;
}

const Setting* find_setting(std::string_view key) {
  static const auto by_key = [] {
    std::map<std::string, const Setting*> index;
    for (const Setting& setting : all_settings()) {
      index[fold(setting.name)] = &setting;
      for (const std::string_view alias : setting.aliases) index[fold(alias)] = &setting;
    }
    return index;
  }();
  const auto found = by_key.find(fold(key));
  return found == by_key.end() ? nullptr : found->second;
}

}  // namespace acklab::scenario
