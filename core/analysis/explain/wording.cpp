#include "core/analysis/explain/wording.hpp"

#include <bit>

#include "core/analysis/explain/script_steps.hpp"
#include "core/analysis/words.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/durations.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {
namespace {

using messaging::Cause;
using messaging::Event;
using messaging::PlaceKind;
using messaging::Problem;
using scenario::format_duration;
using sim::EngineEvent;
using sim::Record;
using sim::RecordId;
using sim::Site;
using sim::Verb;

std::string key_of(std::string_view table, std::string_view entry) {
  return "explain." + std::string(table) + "." + std::string(entry);
}

// Some packets are named by a verb, which a sentence cannot use.
std::string packet_noun(const Evidence& evidence, Site site) {
  const std::string own = key_of("packet", sim::info_of(site).name);
  return text::has_phrase(own) ? text::say(own) : packet_words(evidence.scenario().broker, site);
}

void word_lost_packet(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  const Record& reason = evidence[record.reason];
  std::string_view key = "explain.packet.unheard";
  if (reason.kind == EngineEvent::link_cut) key = "explain.packet.cut_off";
  if (reason.kind == EngineEvent::fault_struck) {
    key = reason.subject == record.subject ? "explain.packet.lost" : "explain.packet.lost_in_batch";
  }
  chain.tell(id, record.subject ? key : "explain.packet.lost_bare",
             {{"packet", packet_noun(evidence, record.detail.as<Site>())}});
}

void word_strike(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  const sim::Fault& fault = evidence.fault_of(id);
  const Site site = fault.site.value_or(Site::publish);
  std::string key = key_of("fail", sim::info_of(site).name);
  if (fault.verb == Verb::duplicate) key = "explain.packet.repeated";
  if (fault.verb == Verb::delay)
    key = record.subject ? "explain.packet.late" : "explain.packet.late_bare";
  chain.tell(
      id, key,
      {{"packet", packet_noun(evidence, site)}, {"length", format_duration(fault.duration)}});
}

void word_outage(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  const RecordId strike = evidence.strike_behind(id);
  const sim::Instant end = evidence.end_of_outage(id);
  const sim::Duration length = strike ? evidence.fault_of(strike).duration : end - record.time;
  const bool is_final = end == sim::never && (!strike || length == sim::forever);

  std::string when;
  if (strike && evidence[strike].subject) {
    const Site step = *evidence.fault_of(strike).site;
    when = sim::call_number(step) > 0
               ? when_call_was_struck(chain, strike)
               : chain.sentence(strike, key_of("step", sim::info_of(step).name));
  }
  std::string key = key_of("outage", messaging::kind_name(record));
  if (record.kind == EngineEvent::node_crashed && !strike) key = "explain.outage.killed";
  if (record.kind == EngineEvent::node_stopped && record.trigger == RecordId{0}) {
    key = "explain.outage.late_start";
  }
  const bool is_cut = record.kind == EngineEvent::link_cut && strike;
  const auto end_name = [&](const std::string& name, sim::NodeId node) {
    return evidence.topology().cast.roster.named(name).size() > 1 ? name : chain.name_of(node);
  };
  const bool is_long = length >= sim::seconds(10) && text::has_phrase(key + ".for_long");
  const char* const passing = is_long ? ".for_long" : ".for_a_time";
  chain.tell(id, key + (is_final ? ".for_good" : passing),
             {{"when", when},
              {"length", format_duration(length == sim::forever ? end - record.time : length)},
              {"node", is_cut ? end_name(evidence.fault_of(strike).target, record.node)
                              : chain.name_of(record.node)},
              {"peer", is_cut ? end_name(evidence.fault_of(strike).other_end, record.peer) : ""}});
}

void word_problem(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  const auto problem = record.detail.as<Problem>();
  const scenario::KafkaSettings& kafka = evidence.vendor_settings(record.node, record.time).kafka;
  const auto tell = [&](std::string_view key, sim::Duration length = {}) {
    chain.tell(
        id, key,
        {{"length", format_duration(length)}, {"error", std::string(messaging::name_of(problem))}});
  };
  switch (problem) {
    case Problem::publish_timeout:
      return tell("explain.problem.publish_timeout",
                  evidence.producer_settings(record.subject).timeout);
    case Problem::request_timed_out:
      return tell("explain.problem.request_timeout", kafka.request_timeout);
    case Problem::delivery_timeout:
      return tell("explain.problem.delivery_timeout", kafka.producer.delivery_timeout);
    case Problem::call_timeout:
      return tell("explain.problem.call_timeout", evidence.scenario().gateway.timeout);
    case Problem::buffer_exhausted:
      return tell("explain.problem.buffer_full", kafka.producer.max_block);
    case Problem::ack_timeout:
      return tell("explain.problem.ack_timeout");
    case Problem::fetch_timeout:
      return tell("explain.problem.fetch_timeout");
    case Problem::network_exception:
      return tell("explain.problem.connection_lost");
    case Problem::unknown_member_id:
    case Problem::illegal_generation:
    case Problem::commit_failed:
      return tell("explain.problem.commit_refused");
    case Problem::unroutable:
      return tell("explain.problem.unroutable");
    case Problem::channel_closed:
      return tell(record.subject ? "explain.problem.ack_on_closed_channel"
                                 : "explain.problem.channel_closed");
    case Problem::receipt_handle_expired:
    case Problem::stale_delete_ignored:
      return tell("explain.problem.stale_handle");
    case Problem::no_offset_for_partition:
      return tell("explain.problem.no_offset");
    case Problem::claim_held:
      return tell("explain.problem.claim_held");
    case Problem::idempotency_error:
      return tell("explain.problem.other_parameters");
    case Problem::idempotency_key_in_use:
      return tell("explain.problem.key_in_use");
    case Problem::idempotency_key_too_long:
      return tell("explain.problem.key_too_long");
    default:
      return tell(record.subject ? "explain.problem.other" : "explain.problem.other_bare");
  }
}

// The limit that a copy or a member went by.
std::string limit_behind(const Evidence& evidence, const Record& record) {
  const scenario::VendorSettings& vendor =
      record.place && !evidence.topology()[record.place].groups.empty()
          ? evidence.scenario()
                .consumers[evidence.topology()[record.place].groups.front().value]
                .vendor
          : evidence.vendor_settings(record.peer, record.time);
  const auto count = [](std::optional<std::uint32_t> limit) {
    return std::to_string(limit.value_or(0));
  };
  switch (record.detail.as<Cause>()) {
    case Cause::maxlen:
      return count(vendor.rabbitmq.max_length);
    case Cause::delivery_limit:
      return count(vendor.rabbitmq.delivery_limit);
    case Cause::max_receive_count:
      return count(vendor.sqs.max_receive_count);
    case Cause::consumer_timeout:
      return format_duration(vendor.rabbitmq.consumer_timeout);
    case Cause::poll_interval:
      return format_duration(vendor.kafka.consumer.max_poll_interval);
    case Cause::session_timeout:
      return format_duration(record.place ? vendor.rabbitmq.heartbeat
                                          : vendor.kafka.consumer.session_timeout);
    default:
      return {};
  }
}

// How long the copy had been in its place, or with the consumer that it comes back from.
sim::Duration stay_before(const Evidence& evidence, RecordId departure) {
  const Record& record = evidence[departure];
  const RecordId since =
      evidence.last(evidence.about(record.subject, {.to = departure}), [&](const Record& earlier) {
        return earlier.place == record.place && earlier.item == record.item &&
               (earlier.kind == Event::copy_stored || earlier.kind == Event::copy_moved_in ||
                earlier.kind == Event::copy_replicated ||
                (earlier.kind == Event::copy_checked_out && record.kind == Event::copy_returned));
      });
  return record.time - evidence[since].time;
}

void word_departure(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  std::string key = key_of(messaging::kind_name(record), messaging::detail_name(record));
  if (record.detail == Cause::expired && evidence.is_in(record, PlaceKind::waiting)) {
    key = "explain.copy_removed.waited";
  }
  if (record.detail == Cause::passed_over &&
      evidence[record.trigger].kind == Event::publish_settled &&
      evidence[record.trigger].subject == record.subject) {
    key = "explain.copy_removed.other";
  }
  if (!text::has_phrase(key)) key = key_of(messaging::kind_name(record), "other");
  chain.tell_lazily(id, key, [&chain, &evidence, &record, id, key] {
    return chain.sentence(id, key,
                          {{"limit", limit_behind(evidence, record)},
                           {"length", format_duration(stay_before(evidence, id))},
                           {"cause", cause_words(record.detail.as<Cause>())}});
  });
}

void word_giving_up(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const scenario::ProducerSettings& settings = evidence.producer_settings(evidence[id].subject);
  RecordId cause = evidence[id].trigger;
  while (evidence[cause].kind == Event::publish_settled) cause = evidence[cause].trigger;
  const bool is_dual_write = settings.pattern == scenario::ProducerPattern::db_then_publish ||
                             settings.pattern == scenario::ProducerPattern::publish_then_db;
  std::string_view key =
      settings.resends == 0U ? "explain.given_up.no_resends" : "explain.given_up.spent";
  if (is_dual_write && is_outage(evidence[cause])) key = "explain.given_up.dual_write";
  chain.tell(id, key, {{"count", std::to_string(settings.resends.value_or(0))}});
}

void word_move(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  const bool is_latest =
      evidence.vendor_settings(record.peer, record.time).kafka.consumer.auto_offset_reset ==
      scenario::OffsetReset::latest;
  std::string key = key_of("group_moved", messaging::detail_name(record));
  if (record.detail == messaging::Move::reset && is_latest) key = "explain.group_moved.latest";
  chain.tell(
      id, key,
      {{"length", format_duration(evidence.scenario().vendor.kafka.cluster.offsets_retention)}});
}

void word_in_sync_set(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const auto members = static_cast<std::uint64_t>(evidence[id].value);
  chain.tell(
      id, "explain.isr_changed",
      {{"count", std::to_string(std::popcount(members))},
       {"least", std::to_string(evidence.scenario().vendor.kafka.cluster.min_insync_replicas)}});
}

}  // namespace

void put_in_words(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  if (record.kind == EngineEvent::packet_lost) return word_lost_packet(chain, id);
  if (record.kind == EngineEvent::fault_struck) return word_strike(chain, id);
  if (is_outage(record)) return word_outage(chain, id);
  switch (record.kind.as<Event>()) {
    case Event::problem:
      return word_problem(chain, id);
    case Event::copy_returned:
    case Event::copy_removed:
    case Event::discarded:
    case Event::member_removed:
      return word_departure(chain, id);
    case Event::publish_settled:
      return word_giving_up(chain, id);
    case Event::group_moved:
      return word_move(chain, id);
    case Event::isr_changed:
      return word_in_sync_set(chain, id);
    case Event::leader_elected:
      return chain.tell(id, key_of("leader_elected", messaging::detail_name(record)),
                        {{"leader", chain.name_of(evidence.topology()[record.place].host)}});
    case Event::handler_ended:
    case Event::transaction_ended:
      return chain.tell(id, key_of(messaging::kind_name(record), messaging::detail_name(record)));
    default:
      return chain.tell(id, key_of("record", messaging::kind_name(record)));
  }
}

}  // namespace acklab::analysis
