#include "core/export/words/traits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/analysis/words.hpp"
#include "core/scenario/data_labs/orders.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

using analysis::number_words;
using analysis::so_many;
using scenario::BrokerKind;
using text::arg;
using text::say;

constexpr std::size_t most_faults_told = 5;

// The entry under `table` for a value of an enum, whose entries are listed in the enum's order.
template <typename Enum, typename... Fields>
std::string say_one_of(std::string_view table, Enum value,
                       const std::vector<std::string_view>& entries, const Fields&... fields) {
  return say(fmt::format("window.{}.{}", table, entries.at(static_cast<std::size_t>(value))),
             fields...);
}

void add_producer_traits(std::vector<std::string>& traits, const scenario::Scenario& scenario) {
  const scenario::ProducerSettings& producer = scenario.producers.front();
  const scenario::KafkaProducerSettings& kafka = producer.vendor.kafka.producer;
  const bool on_kafka = scenario.broker == BrokerKind::kafka;
  if (producer.pattern != scenario::ProducerPattern::direct) {
    traits.push_back(say_one_of("trait.pattern", producer.pattern,
                                {"", "db_then_publish", "publish_then_db", "outbox"}));
  }
  const bool is_told =
      on_kafka ? kafka.acks != scenario::Acks::none
               : scenario.broker != BrokerKind::rabbitmq || producer.vendor.rabbitmq.confirms;
  const bool retries = producer.resends != 0U || (on_kafka && kafka.retries > 0);
  if (!is_told) {
    traits.push_back(say("window.trait.unconfirmed"));
  } else if (!retries) {
    traits.push_back(say("window.trait.no_retry"));
  } else {
    traits.push_back(say(on_kafka && kafka.enable_idempotence ? "window.trait.idempotent"
                                                              : "window.trait.retry"));
  }
  if (on_kafka && scenario.vendor.kafka.cluster.replication_factor > 1) {
    traits.push_back(say_one_of("trait.acks", kafka.acks, {"none", "leader", "all"}));
  }
}

void add_consumer_traits(std::vector<std::string>& traits, const scenario::Scenario& scenario) {
  const scenario::ConsumerSettings& consumer = scenario.consumers.back();
  if (scenario.broker == BrokerKind::sqs && consumer.vendor.sqs.fifo) {
    traits.push_back(say("window.trait.fifo"));
  }
  if (scenario.broker == BrokerKind::kafka &&
      std::ranges::any_of(scenario.consumers, [](const scenario::ConsumerSettings& group) {
        return group.handler == scenario::HandlerKind::forward &&
               !group.vendor.kafka.producer.transactional_id.empty();
      })) {
    traits.push_back(say_one_of("trait.isolation", consumer.vendor.kafka.consumer.isolation_level,
                                {"read_uncommitted", "read_committed"}));
  }
  if (scenario.broker != BrokerKind::none) {
    const std::string ack = say(fmt::format("window.packet.{}.ack", name_of(scenario.broker)));
    traits.push_back(say_one_of("trait.ack", consumer.ack,
                                {"before", "after", "after_batch", "contiguous", "automatic"},
                                arg("ack", ack)));
  }
  if (consumer.script) return traits.push_back(consumer.script->label());
  if (consumer.handler != scenario::HandlerKind::append) {
    traits.push_back(say_one_of("trait.handler", consumer.handler,
                                {"", "upsert", "overwrite", "dedup", "mark_first", "mark_last",
                                 "balance", "notify", "charge", "claim", "forward"}));
  }
  if (consumer.handler == scenario::HandlerKind::charge) {
    traits.push_back(say_one_of("trait.key", scenario.gateway.idempotency_key,
                                {"none", "message_id", "per_attempt", "key"}));
  }
}

std::string squeezed(std::string_view words) {
  std::string letters = scenario::lower_case(words);
  std::erase(letters, ' ');
  return letters;
}

// Of the settings that one of the twins has written for itself, those in which they differ.
Traits settings_apart(const scenario::Lane& lane, std::span<const scenario::Lane* const> twins) {
  Traits traits;
  for (const scenario::SettingValue& own : lane.settings) {
    bool is_written = false;
    bool differs = false;
    for (const scenario::Lane* twin : twins) {
      const auto theirs = std::ranges::find(twin->settings, own.key, &scenario::SettingValue::key);
      if (theirs == twin->settings.end()) continue;
      is_written = is_written || theirs->origin.layer == scenario::Layer::lane;
      differs = differs || theirs->value != own.value;
    }
    if (!is_written || !differs || own.value.empty() || own.value.find('\n') != std::string::npos)
      continue;
    const std::string vendor = fmt::format("{}.", name_of(lane.scenario.broker));
    traits.push_back(
        say("window.trait.setting", arg("value", own.value),
            arg("key", own.key.substr(own.key.starts_with(vendor) ? vendor.size() : 0))));
  }
  return traits;
}

Traits data_traits_of(const scenario::Scenario& scenario) {
  Traits traits;
  const auto add_if = [&](bool holds, std::string_view key, std::int64_t number = 0) {
    if (holds) traits.push_back(say(key, arg("days", so_many("labs.count.days", number))));
  };
  if (scenario.lab == scenario::Lab::batch) {
    using scenario::WriteMode;
    const scenario::JobSettings& job = scenario.batch.job;
    constexpr std::array writes{"batch.trait.append", "batch.trait.replace_partition",
                                "batch.trait.replace_table", "batch.trait.upsert"};
    add_if(true, job.sql.empty() ? writes.at(static_cast<std::size_t>(job.write))
                                 : "batch.trait.own_sql");
    add_if(!job.sql.empty() || job.write == WriteMode::replace_partition ||
               job.write == WriteMode::replace_table,
           job.atomic ? "batch.trait.atomic" : "batch.trait.not_atomic");
    add_if(job.primary_key, "batch.trait.primary_key");
    add_if(job.look_back > 0, "batch.trait.look_back", job.look_back);
    return traits;
  }
  const scenario::LakeSettings& lake = scenario.lake;
  add_if(true, lake.table.log ? "lake.trait.log" : "lake.trait.bare");
  add_if(lake.compaction.enabled && !lake.table.log,
         lake.compaction.commit == scenario::CommitMode::write_then_delete
             ? "lake.trait.writes_first"
             : "lake.trait.deletes_first");
  add_if(lake.writer.batches > 0 && lake.writer.idempotent, "lake.trait.idempotent");
  return traits;
}

std::string data_story_of(const scenario::Scenario& scenario) {
  if (scenario.lab == scenario::Lab::lake) {
    return say("lake.story", arg("rows", so_many("labs.count.rows", scenario.lake.all_rows())),
               arg("files", so_many("labs.count.files",
                                    scenario.lake.files + scenario.lake.writer.batches)));
  }
  const scenario::Orders& orders = *scenario.batch.orders;
  return say("batch.story", arg("orders", so_many("batch.orders", std::ssize(orders.rows))),
             arg("dates", so_many("labs.count.dates", std::ssize(dates_of(orders)))));
}

}  // namespace

std::string built_story_of(const scenario::Scenario& base) {
  const std::uint32_t count = base.workload.size();
  std::vector<std::string> sentences{
      base.lab != scenario::Lab::messaging
          ? data_story_of(base)
          : say(count == 1 ? "window.story.one_message" : "window.story.messages",
                arg("count", number_words(count)))};
  if (base.faults.empty()) sentences.push_back(say("window.story.no_faults"));
  for (std::size_t index = 0; index < std::min(base.faults.size(), most_faults_told); ++index) {
    sentences.push_back(
        say("window.story.fault", arg("fault", scenario::describe(base.faults[index]))));
  }
  if (base.faults.size() > most_faults_told) {
    sentences.push_back(
        say("window.story.more", arg("count", base.faults.size() - most_faults_told)));
  }
  return scenario::join(sentences, " ");
}

Traits traits_of(const scenario::Scenario& scenario) {
  if (scenario.lab != scenario::Lab::messaging) return data_traits_of(scenario);
  Traits traits;
  add_producer_traits(traits, scenario);
  add_consumer_traits(traits, scenario);
  return traits;
}

std::vector<Traits> contrast(std::span<const scenario::Lane* const> lanes) {
  const auto broker_of = [](const auto& lane) { return lane->scenario.broker; };
  const bool share_a_broker =
      std::ranges::count(lanes, broker_of(lanes.front()), broker_of) == std::ssize(lanes);
  std::vector<Traits> plain;
  for (const scenario::Lane* lane : lanes) {
    Traits& traits = plain.emplace_back(traits_of(lane->scenario));
    if (!share_a_broker) traits.emplace(traits.begin(), analysis::broker_name(broker_of(lane)));
  }
  const auto is_telling = [&](const std::string& trait) {
    return std::ranges::any_of(
        plain, [&](const Traits& other) { return std::ranges::count(other, trait) == 0; });
  };
  std::vector<Traits> telling = plain;
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    std::vector<const scenario::Lane*> twins;
    for (std::size_t other = 0; other < lanes.size(); ++other) {
      if (plain[other] == plain[index]) twins.push_back(lanes[other]);
    }
    Traits& traits = telling[index];
    const auto shared = std::ranges::stable_partition(traits, is_telling);
    const Traits settings = settings_apart(*lanes[index], twins);
    traits.insert(shared.begin(), settings.begin(), settings.end());
    // What the lane's name says need not be said again beside it.
    std::erase_if(traits, [name = squeezed(lanes[index]->name)](const std::string& trait) {
      return squeezed(trait) == name;
    });
  }
  return telling;
}

}  // namespace acklab::exports
