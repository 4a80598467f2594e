#include "core/analysis/explain/narration.hpp"

#include "core/analysis/explain/wording.hpp"

namespace acklab::analysis {
namespace {

using messaging::Cause;
using messaging::Event;
using messaging::Problem;
using scenario::Role;
using sim::EngineEvent;
using sim::Record;
using sim::RecordId;
using sim::Site;
using sim::Verb;

// News of a closed connection takes a hop or two.
constexpr sim::Duration fresh_news = sim::seconds(1);
// Among a message's own records. It keeps the work on a retry without end linear.
constexpr std::size_t furthest_attempt = 200;

bool is_failure(const Record& record) {
  return record.kind == Event::handler_ended && record.detail == messaging::Outcome::failed;
}

bool is_turning_point(const Record& record) {
  if (record.kind == Event::transaction_ended) {
    return record.detail != messaging::TransactionEnd::committed;
  }
  return is_outage(record) || is_failure(record) || record.kind == EngineEvent::packet_lost ||
         record.kind == EngineEvent::fault_struck || record.kind == Event::stop_requested ||
         record.kind == Event::member_removed || record.kind == Event::leader_elected ||
         record.kind == Event::redrive_started || record.kind == Event::partition_added;
}

// Whatever lies behind ordinary work is no cause of what follows that work.
bool is_ordinary_work(const Record& record) {
  if (record.kind == Event::handler_ended) return record.detail != messaging::Outcome::interrupted;
  if (record.kind == Event::publish_settled)
    return record.detail != messaging::Settlement::given_up;
  return (is_packet(record) && record.subject && record.detail != Site::nack &&
          record.detail != Site::dead_letter) ||
         record.kind == Event::copy_stored || record.kind == Event::received ||
         record.kind == Event::handler_started || record.kind == Event::effect ||
         record.kind == Event::order_committed;
}

// A timer's trigger is only whatever happened as it was set.
bool comes_of_a_timer(const Record& record) {
  if (record.kind == Event::problem) {
    return record.detail != Problem::network_exception && record.detail != Problem::channel_closed;
  }
  if (record.kind == Event::copy_returned || record.kind == Event::copy_removed ||
      record.kind == Event::member_removed) {
    const auto cause = record.detail.as<Cause>();
    return cause == Cause::visibility_timeout || cause == Cause::consumer_timeout ||
           cause == Cause::poll_interval || cause == Cause::session_timeout ||
           cause == Cause::expired || cause == Cause::maxlen || cause == Cause::retention ||
           cause == Cause::max_receive_count || cause == Cause::auto_acked;
  }
  return record.kind == Event::group_moved || record.kind == Event::dedup_row_removed ||
         record.kind == EngineEvent::fault_struck || record.kind == EngineEvent::packet_lost;
}

// A record cites the latest mishap that could lie behind it, however long ago that was.
bool is_reason_current(const Evidence& evidence, RecordId id) {
  const Record& record = evidence[id];
  if (record.kind == EngineEvent::packet_lost || record.kind == Event::transaction_ended ||
      is(Event::member_removed, Cause::session_timeout)(record)) {
    return true;
  }
  const RecordIds life = evidence.about(record.subject, {.to = id});
  const RecordId attempt =
      evidence.last(life.last(std::min(life.size(), furthest_attempt)), [&](const Record& earlier) {
        return earlier.kind == Event::copy_checked_out ||
               (earlier.kind == EngineEvent::packet_sent && earlier.node == record.node);
      });
  const sim::Instant ended = is_outage(evidence[record.reason])
                                 ? evidence.end_of_outage(record.reason)
                                 : evidence[record.reason].time;
  return attempt ? ended >= evidence[attempt].time : ended + fresh_news >= record.time;
}

// A drop, a crash, a pause and a cut are told by what they did.
RecordId consequence_of(const Evidence& evidence, RecordId strike) {
  const Record& record = evidence[strike];
  const auto verb = record.detail.as<Verb>();
  if (verb == Verb::delay || verb == Verb::duplicate || verb == Verb::fail) return strike;
  const RecordIds later = verb == Verb::drop && record.subject
                              ? evidence.about(record.subject, {strike, {}})
                              : evidence.incidents({strike, {}});
  for (const RecordId id : later) {
    if (id != strike && evidence.strike_behind(id) == strike) return id;
    if (verb != Verb::drop && evidence[id].time > record.time) break;
  }
  return {};
}

bool is_on_leg(const Evidence& evidence, const Record& record, Leg leg) {
  if (leg == Leg::both) return true;
  bool is_publishing = false;
  if (is_packet(record) || record.kind == EngineEvent::fault_struck) {
    const Site site =
        is_packet(record) ? record.detail.as<Site>() : static_cast<Site>(record.value);
    is_publishing = site == Site::publish || site == Site::publish_ack || site == Site::replicate ||
                    site == Site::after_commit || site == Site::after_publish ||
                    site == Site::after_store || site == Site::after_confirm;
  } else if (record.kind == Event::problem) {
    is_publishing = evidence.role_of(record.node) != Role::consumer ||
                    record.detail == Problem::publish_timeout ||
                    record.detail == Problem::request_timed_out ||
                    record.detail == Problem::network_exception;
  } else {
    is_publishing = record.kind == Event::resent || record.kind == Event::publish_settled ||
                    record.kind == Event::copy_aborted ||
                    is(Event::copy_removed, Cause::truncated)(record);
  }
  return is_publishing == (leg == Leg::publishing);
}

bool is_setback(const Evidence& evidence, const Record& record) {
  if (record.kind == Event::copy_removed) {
    const auto cause = record.detail.as<Cause>();
    // The wait in a delay queue is told by its end, and a log's retention by the loss that it
    // makes.
    return cause != Cause::acked && cause != Cause::auto_acked && cause != Cause::relayed &&
           (cause != Cause::retention || !evidence.is_in(record, messaging::PlaceKind::log));
  }
  if (record.kind == Event::handler_ended) {
    return record.detail == messaging::Outcome::failed ||
           record.detail == messaging::Outcome::interrupted;
  }
  if (record.kind == Event::publish_settled)
    return record.detail == messaging::Settlement::given_up;
  return record.kind == EngineEvent::fault_struck || record.kind == EngineEvent::packet_lost ||
         record.kind == Event::problem || record.kind == Event::resent ||
         record.kind == Event::copy_returned || record.kind == Event::copy_aborted ||
         record.kind == Event::discarded;
}

// Is there nothing to say of it that its cause does not say?
bool is_told_by_its_cause(const Evidence& evidence, const Record& record) {
  if (record.kind == Event::member_removed) {
    return evidence.scenario().broker == scenario::BrokerKind::rabbitmq;
  }
  if (is(Event::problem, Problem::http_500)(record)) {
    return is(EngineEvent::fault_struck, Verb::fail)(evidence[record.reason]);
  }
  const Record& cause = evidence[record.trigger];
  if (is_failure(record)) return is(EngineEvent::fault_struck, Verb::fail)(cause);
  return record.kind == Event::handler_ended &&
         evidence[evidence.strike_behind(record.trigger)].subject == record.subject;
}

}  // namespace

void narrate(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  if (evidence[id].kind == EngineEvent::fault_struck) id = consequence_of(evidence, id);
  if (evidence[id].kind == EngineEvent::link_cut && evidence.strike_behind(id)) {
    id = consequence_of(evidence, evidence.strike_behind(id));
  }
  if (!id || chain.has_told(id)) return;
  if (!is_told_by_its_cause(evidence, evidence[id])) put_in_words(chain, id);
  if (!evidence.strike_behind(id)) narrate_causes(chain, id);
}

void narrate_causes(Chain& chain, RecordId id) {
  const Evidence& evidence = chain.evidence();
  const Record& record = evidence[id];
  if (record.reason && is_reason_current(evidence, id)) narrate(chain, record.reason);
  if (comes_of_a_timer(record)) return;
  for (RecordId cause = record.trigger; cause; cause = evidence[cause].trigger) {
    const Record& earlier = evidence[cause];
    if (is_turning_point(earlier) || (earlier.kind == Event::problem && !earlier.subject)) {
      narrate(chain, cause);
      return;
    }
    if (is_ordinary_work(earlier) || comes_of_a_timer(earlier)) return;
  }
}

void narrate_setbacks(Chain& chain, MessageId message, scenario::GroupId group, Stretch stretch,
                      Leg leg) {
  const Evidence& evidence = chain.evidence();
  for (const RecordId id : evidence.about(message, stretch)) {
    const Record& record = evidence[id];
    if (!evidence.leads_to(group, record) || !is_on_leg(evidence, record, leg)) continue;
    if (record.kind == EngineEvent::packet_sent) {
      for (const RecordId strike : evidence.strikes_on(id)) {
        if (evidence[strike].detail != Verb::drop) narrate(chain, strike);
      }
    } else if (is_setback(evidence, record)) {
      narrate(chain, id);
    }
  }
}

void narrate_outages(Chain& chain, Stretch stretch, const std::function<bool(sim::NodeId)>& which) {
  const Evidence& evidence = chain.evidence();
  for (const RecordId id : evidence.incidents({.to = stretch.to})) {
    const Record& record = evidence[id];
    if (!is_outage(record) || !(which(record.node) || (record.peer && which(record.peer))))
      continue;
    if (id >= stretch.from || evidence.end_of_outage(id) > evidence[stretch.from].time) {
      narrate(chain, id);
    }
  }
}

}  // namespace acklab::analysis
