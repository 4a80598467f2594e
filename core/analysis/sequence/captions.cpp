#include "core/analysis/sequence/captions.hpp"

#include <array>
#include <bit>

#include <fmt/format.h>

#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/record_kinds.hpp"
#include "core/analysis/record_names.hpp"
#include "core/analysis/report_names.hpp"
#include "core/analysis/sequence/waits.hpp"
#include "core/analysis/words.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis::sequence {
namespace {

using messaging::Event;
using scenario::HandlerKind;
using sim::EngineEvent;
using sim::Record;
using sim::Site;
using text::arg;
using text::say;

constexpr std::size_t most_messages_listed = 3;

template <typename Enum>
std::string key_of(std::string_view table, Enum value,
                   std::initializer_list<std::string_view> entries) {
  return fmt::format("sequence.{}.{}", table, entries.begin()[static_cast<std::size_t>(value)]);
}

// "2", "1, 3", "1–5", "1, 4, 7 +9"
std::string messages_words(const Sequence& sequence, const Item& item) {
  const std::span<const MessageId> messages = sequence.messages_of(item);
  if (item.is_series && messages.size() > 2) {
    return say("sequence.series", arg("first", messages.front().value),
               arg("last", messages.back().value));
  }
  // "+1" would be no shorter than the id that it stands for.
  const bool lists_all = messages.size() <= most_messages_listed + 1;
  std::vector<std::string> listed;
  for (const MessageId message : lists_all ? messages : messages.first(most_messages_listed)) {
    listed.push_back(std::to_string(message.value));
  }
  if (lists_all) return scenario::join(listed);
  return say("sequence.and_more", arg("messages", scenario::join(listed)),
             arg("count", messages.size() - listed.size()));
}

std::string packet_caption(const Sequence& sequence, const Item& item) {
  const auto site = sequence[item.record].detail.as<Site>();
  const scenario::BrokerKind broker = sequence.scenario->broker;
  std::string what = item.is_refusal ? say("sequence.packet.refusal") : packet_words(broker, site);
  if (item.message_count > 0) {
    // A bare number after "offset commit" would be read as the offset.
    const bool needs_for = item.is_refusal || site == Site::ack_reply ||
                           (site == Site::ack && broker == scenario::BrokerKind::kafka);
    what = say(needs_for ? "sequence.packet.for" : "sequence.packet.of", arg("packet", what),
               arg("messages", messages_words(sequence, item)));
  }
  const auto marked = [&](std::string_view key) { return say(key, arg("what", what)); };
  if (item.mark == Mark::dropped) return marked("sequence.packet.lost");
  if (item.form == Form::departure) return marked("sequence.packet.delayed");
  if (item.form == Form::arrival) return marked("sequence.packet.arrives");
  if (item.mark == Mark::repeated && site != Site::extra_copy) {
    return marked("sequence.packet.again");
  }
  return what;
}

std::string_view effect_name(HandlerKind handler) {
  switch (handler) {
    case HandlerKind::upsert:
      return "upsert";
    case HandlerKind::overwrite:
      return "overwrite";
    case HandlerKind::dedup:
      return "dedup";
    case HandlerKind::balance:
      return "balance";
    case HandlerKind::notify:
      return "notify";
    case HandlerKind::charge:
    case HandlerKind::claim:
      return "charge";
    case HandlerKind::forward:
      return "forward";
    default:
      return "insert";
  }
}

std::string_view variant_of(const Sequence& sequence, const Record& record) {
  if (record.kind == Event::dedup_row_stored || record.kind == Event::dedup_row_updated) {
    return record.value == 0 ? "done" : "claim";
  }
  if (record.kind == Event::effect) {
    const scenario::GroupId group = sequence.run->topology[record.place].groups.front();
    return effect_name(sequence.scenario->consumers[group.value].handler);
  }
  if (record.kind == EngineEvent::node_stopped && record.time == sim::Instant{}) return "at_start";
  const bool is_down =
      record.kind == EngineEvent::node_crashed || record.kind == EngineEvent::node_paused;
  if (is_down && sim::Duration{record.value} >= sim::forever / 2) return "forever";
  return messaging::detail_name(record);
}

std::string cause_of(const Sequence& sequence, const Record& record) {
  if (record.kind == Event::problem) {
    return problem_words(sequence.scenario->broker, record.detail.as<messaging::Problem>());
  }
  if (record.kind == EngineEvent::node_crashed || record.kind == EngineEvent::node_paused) {
    return scenario::format_duration({record.value});
  }
  return has_cause(record) ? cause_words(record.detail.as<messaging::Cause>()) : "";
}

// By the kind of record, and by its detail where the catalogue tells them apart.
std::string record_caption(const Sequence& sequence, const Item& item) {
  const Record& record = sequence[item.record];
  if (record.kind == Event::problem && item.message_count == 0) return cause_of(sequence, record);
  const std::string_view kind = messaging::kind_name(record);
  const std::string_view table = kind.starts_with("script_") ? "script.caption" : "sequence.record";
  std::string key = fmt::format("{}.{}.{}", table, kind, variant_of(sequence, record));
  if (!text::has_phrase(key)) key = fmt::format("{}.{}.any", table, kind);
  const std::int64_t value = record.kind == Event::isr_changed
                                 ? std::popcount(static_cast<std::uint64_t>(record.value))
                                 : record.value;
  return say(key, arg("messages", messages_words(sequence, item)),
             arg("cause", cause_of(sequence, record)), arg("value", value),
             arg("peer", record.peer ? node_name(sequence.run->topology, record.peer) : ""));
}

}  // namespace

std::string caption_of(const Layout& layout, const Row& row) {
  const Sequence& sequence = *layout.sequence;
  if (row.is_fold) return wait_words(sequence, layout.length_of(row), row.waited_for);
  const Item& item = layout.item_of(row);
  if (item.is_packet()) return packet_caption(sequence, item);
  if (const DataLab* lab = data_lab(sequence.scenario->lab)) {
    if (item.form == Form::note && item.anomaly) {
      return anomaly_words(
          *item.anomaly, item.message_count > 0 ? sequence.messages_of(item).front() : MessageId{});
    }
    if (is_of_data_lab(sequence[item.record]))
      return lab->words(*sequence.run, item.record, Voice::caption);
  }
  if (item.form == Form::note && item.anomaly) {
    return say(fmt::format("sequence.anomaly.{}", analysis::name_of(*item.anomaly)),
               arg("messages", messages_words(sequence, item)));
  }
  return record_caption(sequence, item);
}

std::string tag_of(const Item& item) {
  if (item.form != Form::write || !item.anomaly) return {};
  if (item.anomaly == AnomalyKind::duplicate) return say("window.row.twice");
  return say(item.anomaly == AnomalyKind::order_break ? "window.row.late" : "window.row.phantom");
}

std::string meaning_of(Mark mark) {
  return say(key_of("mark", mark,
                    {"none", "dropped", "delayed", "repeated", "crash", "freeze", "error",
                     "absorbed", "lost", "duplicate", "late"}));
}

std::string name_of(Topic topic, const scenario::Scenario& scenario) {
  if (topic == Topic::calls && scenario.lab != scenario::Lab::messaging)
    return say("sequence.topic.packets");
  constexpr std::array sites{Site::publish, Site::publish_ack, Site::deliver, Site::ack};
  if (topic <= Topic::acks) {
    return capitalised(packet_words(scenario.broker, sites.at(static_cast<std::size_t>(topic))));
  }
  return say(key_of(
      "topic", topic,
      {"", "", "", "", "calls", "replication", "effects", "remarks", "faults", "housekeeping"}));
}

}  // namespace acklab::analysis::sequence
