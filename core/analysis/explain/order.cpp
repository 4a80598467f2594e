#include "core/analysis/explain/inquiries.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::PlaceKind;
using scenario::BrokerKind;
using scenario::Role;
using sim::Record;
using sim::RecordId;

// A message's way to one of its handlings.
struct Passage {
  MessageId message;
  RecordId arrival;
  RecordId handling;
  RecordId end;
};

Passage passage_to(const Evidence& evidence, RecordId handling, RecordId end) {
  return {evidence[handling].subject, evidence.arrival_behind(handling), handling, end};
}

std::string_view why_stored_later(const Evidence& evidence, const Passage& late,
                                  const Passage& early) {
  const Record& arrival = evidence[late.arrival];
  if (arrival.kind == Event::copy_moved_in) return "explain.overtaken.came_back";
  if (evidence.scenario().broker == BrokerKind::none) return "explain.overtaken.request";
  const Role publisher = evidence.role_of(arrival.peer);
  if (publisher == Role::controller) return "explain.overtaken.came_back";
  if (publisher == Role::consumer) return "explain.overtaken.upstream";
  if (arrival.peer != evidence[early.arrival].peer) return "explain.overtaken.other_producer";
  const RecordIds earlier = evidence.about(late.message, {.to = late.arrival});
  const RecordId first_try =
      evidence.first(earlier, is(sim::EngineEvent::packet_sent, sim::Site::publish));
  if (first_try > evidence.packet_behind(early.arrival, sim::Site::publish))
    return "explain.overtaken.sent_later";
  const bool is_clients_retry =
      evidence.scenario().broker == BrokerKind::kafka && !evidence.last(earlier, is(Event::resent));
  return is_clients_retry ? "explain.overtaken.in_flight" : "explain.overtaken.unconfirmed";
}

std::string_view why_handled_later(const Evidence& evidence, const Passage& late,
                                   const Passage& early) {
  const bool was_given_before =
      evidence.first(
          evidence.about(late.message, {late.arrival, late.handling}), [&](const Record& record) {
            return record.kind == Event::copy_returned || record.kind == Event::discarded ||
                   record.kind == Event::handler_ended;
          }) < late.handling;
  if (was_given_before) return "explain.overtaken.not_held_back";
  if (evidence[late.handling].node != evidence[early.handling].node)
    return "explain.overtaken.other_consumer";
  return late.handling < early.end ? "explain.overtaken.other_worker"
                                   : "explain.overtaken.delivered_first";
}

void why_overtaken(Chain& chain, const Passage& late, const Passage& early) {
  const Evidence& evidence = chain.evidence();
  const scenario::GroupId group = chain.question().group;
  const Record& arrival = evidence[late.arrival];
  const Record& other = evidence[early.arrival];
  const Chain::Field overtaken{"late", std::to_string(late.message.value)};
  const auto is_reader = [&](sim::NodeId node) { return node == evidence[late.handling].node; };

  if (evidence.is_in(arrival, PlaceKind::log) &&
      evidence.topology()[arrival.place].first_replica !=
          evidence.topology()[other.place].first_replica) {
    const bool is_keyed = evidence.producer_settings(late.message).keyed;
    chain.tell(late.arrival, "explain.stored");
    if (is_keyed)
      narrate(chain,
              evidence.last(evidence.incidents({.to = std::max(late.arrival, early.arrival)}),
                            is(Event::partition_added)));
    chain.tell(early.arrival,
               is_keyed ? "explain.overtaken.other_partition" : "explain.overtaken.unkeyed",
               {overtaken});
    narrate_setbacks(chain, late.message, group, {.to = late.end}, Leg::both);
    narrate_outages(chain, {late.arrival, late.end}, is_reader);
  } else if (early.arrival < late.arrival) {
    narrate_setbacks(chain, late.message, group, {.to = late.arrival}, Leg::both);
    narrate_outages(chain, {evidence.about(late.message).front(), early.arrival},
                    [&](sim::NodeId node) { return node == arrival.peer; });
    const scenario::KafkaProducerSettings& kafka =
        evidence.vendor_settings(arrival.peer, arrival.time).kafka.producer;
    chain.tell(early.arrival, why_stored_later(evidence, late, early),
               {overtaken, {"limit", std::to_string(kafka.max_in_flight)}});
    chain.tell(late.arrival, arrival.place ? "explain.overtaken.stored_behind"
                                           : "explain.overtaken.arrived_behind");
  } else {
    chain.tell(late.arrival, arrival.place ? "explain.stored" : "explain.requested");
    narrate_setbacks(chain, late.message, group, {late.arrival, late.end}, Leg::consuming);
    const RecordId receipt =
        evidence.first(evidence.about(late.message, {late.arrival, {}}), [&](const Record& record) {
          return is(sim::EngineEvent::packet_sent, sim::Site::deliver)(record) &&
                 evidence.topology().group_of(record.peer) == group;
        });
    narrate_outages(chain, {late.arrival, early.end}, [&](sim::NodeId node) {
      return is_reader(node) || node == evidence[receipt].peer;
    });
    chain.tell(early.handling, why_handled_later(evidence, late, early),
               {overtaken, {"holder", chain.name_of(evidence[late.handling].node)}});
  }
}

}  // namespace

void explain_order_break(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const Question& question = chain.question();
  const scenario::Messages& messages = evidence.topology().messages;
  const sim::PlaceId table = evidence[question.record].place;
  const RecordId overtaker =
      evidence.first(evidence.effects({.to = question.record}), [&](const Record& record) {
        return record.place == table &&
               messages.key(record.subject) == messages.key(question.message) &&
               messages.is_earlier(question.message, record.subject);
      });
  why_overtaken(chain,
                passage_to(evidence, evidence.handling_behind(question.record), question.record),
                passage_to(evidence, evidence.handling_behind(overtaker), overtaker));
  chain.conclude("explain.out_of_order",
                 {{"other", std::to_string(evidence[overtaker].subject.value)}});
}

void explain_refusal(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const Question& question = chain.question();
  const scenario::Messages& messages = evidence.topology().messages;
  const messaging::GroupLayout& layout = evidence.topology()[question.group];

  // The account is short of the first credit that is missing, or else by a debit made twice.
  for (MessageId earlier = messages.next_due({}); earlier != question.message;
       earlier = messages.next_due(earlier)) {
    if (messages.key(earlier) != messages.key(question.message) || !layout.expects[earlier.value])
      continue;
    const Evidence::Test is_effect = [&](const Record& record) {
      return record.kind == Event::effect && record.place == layout.table;
    };
    const RecordIds before = evidence.about(earlier, {.to = question.record});
    const RecordId first = evidence.first(before, is_effect);
    const bool is_missing = messages.amount(earlier) > 0 && !first;
    const bool is_doubled =
        messages.amount(earlier) < 0 && first != evidence.last(before, is_effect);
    if (!is_missing && !is_doubled) continue;

    if (const RecordId late =
            is_missing ? evidence.first(evidence.about(earlier), is_effect) : RecordId{}) {
      why_overtaken(
          chain, passage_to(evidence, evidence.handling_behind(late), late),
          passage_to(evidence,
                     evidence.handling_behind(question.record, evidence[question.record].node),
                     question.record));
    } else {
      narrate_setbacks(chain, earlier, question.group, {.to = question.record}, Leg::both);
    }
    return chain.conclude(
        is_missing ? "explain.refused.credit_missing" : "explain.refused.debit_doubled",
        {{"other", std::to_string(earlier.value)}});
  }
  chain.conclude("explain.refused.short");
}

}  // namespace acklab::analysis
