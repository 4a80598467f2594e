#include "app/gui/words/lane_words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/gui/labs/lab_words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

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

}  // namespace

std::string story_of(const Comparison& comparison) {
  const scenario::Scenario& base = comparison.base;
  if (!comparison.draft.faults_edited && !base.description.empty()) {
    return scenario::join(scenario::split(base.description, '\n'), " ");
  }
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

std::vector<Traits> contrast(std::span<const std::shared_ptr<const LaneRun>> lanes) {
  const auto broker_of = [](const auto& lane) { return lane->lane.scenario.broker; };
  const bool share_a_broker =
      std::ranges::count(lanes, broker_of(lanes.front()), broker_of) == std::ssize(lanes);
  std::vector<Traits> plain;
  for (const auto& lane : lanes) {
    Traits& traits = plain.emplace_back(traits_of(lane->lane.scenario));
    if (!share_a_broker) traits.emplace(traits.begin(), broker_name(broker_of(lane)));
  }
  const auto is_telling = [&](const std::string& trait) {
    return std::ranges::any_of(
        plain, [&](const Traits& other) { return std::ranges::count(other, trait) == 0; });
  };
  std::vector<Traits> telling = plain;
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    std::vector<const scenario::Lane*> twins;
    for (std::size_t other = 0; other < lanes.size(); ++other) {
      if (plain[other] == plain[index]) twins.push_back(&lanes[other]->lane);
    }
    Traits& traits = telling[index];
    const auto shared = std::ranges::stable_partition(traits, is_telling);
    const Traits settings = settings_apart(lanes[index]->lane, twins);
    traits.insert(shared.begin(), settings.begin(), settings.end());
    // What the lane's name says need not be said again beside it.
    std::erase_if(traits, [name = squeezed(lanes[index]->lane.name)](const std::string& trait) {
      return squeezed(trait) == name;
    });
  }
  return telling;
}

std::string ending_of(const analysis::Report& report) {
  std::vector<std::string> parts;
  if (report.status == analysis::Status::stuck) parts.push_back(say("window.ending.stuck"));
  if (report.status == analysis::Status::stopped) parts.push_back(say("window.ending.stopped"));
  if (report.status == analysis::Status::limit) parts.push_back(say("window.ending.limit"));
  const auto count = [&](std::string_view key, const analysis::MessageIds& ids) {
    if (!ids.empty()) parts.push_back(say(key, arg("count", number_words(std::ssize(ids)))));
  };
  if (report.lab != scenario::Lab::messaging) return scenario::join(parts);
  count("window.ending.pending", report.last_group().pending);
  count("window.ending.dead_lettered", report.last_group().dead_lettered);
  return scenario::join(parts);
}

std::vector<Finding> verdict_of(const LaneRun& lane, scenario::GroupId group,
                                analysis::Cursor cursor) {
  if (lane.lab() != scenario::Lab::messaging) return score_of(lane, cursor).findings;
  const analysis::Tally& tally = lane.timeline[group].tally.at(cursor);
  const analysis::GroupReport& report = lane.run.report.groups[group.value];
  const bool ended = cursor == lane.timeline.end();
  std::vector<Finding> findings;
  const auto find = [&](std::string_view key, std::int64_t amount, Tone tone) {
    findings.push_back({say(key, arg("amount", number_words(amount))), tone});
  };
  if (tally.undercharged != 0 || tally.lost > 0) {
    const bool may_come = ended && !(report.pending.empty() && report.dead_lettered.empty());
    find(may_come ? "window.verdict.not_charged" : "window.verdict.never_charged",
         tally.undercharged, Tone::danger);
  }
  if (tally.overcharged != 0 || tally.duplicates > 0) {
    find("window.verdict.charged_twice", tally.overcharged, Tone::duplicate);
  }
  if (!ended) return findings;
  if (!report.phantoms.empty()) {
    find("window.verdict.phantoms", std::ssize(report.phantoms), Tone::duplicate);
  }
  if (!findings.empty()) return findings;
  if (report.total != report.expected_total ||
      std::ranges::count(report.broken, scenario::Promise::right_state) > 0) {
    return {{say("window.verdict.wrong_state"), Tone::danger}};
  }
  if (std::ranges::count(report.broken, scenario::Promise::order) > 0) {
    return {{say("window.verdict.wrong_order"), Tone::late}};
  }
  return {{say("window.verdict.correct"), Tone::good}};
}

}  // namespace acklab::gui
