#include "core/analysis/explain/inquiries.hpp"
#include "core/analysis/explain/script_steps.hpp"
#include "core/scenario/durations.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::PlaceKind;
using scenario::AckMode;
using scenario::BrokerKind;
using scenario::format_duration;
using scenario::GroupId;
using scenario::HandlerKind;
using scenario::Role;
using sim::EngineEvent;
using sim::Record;
using sim::RecordId;
using sim::Site;

void why_handled_again(Chain& chain, RecordId one, RecordId other);

Stretch between(RecordId one, RecordId other) {
  return {std::min(one, other), std::max(one, other)};
}

RecordId just_before(RecordId id) {
  return {id.value - 1};
}

// Where the attempt that ended at this record set out.
RecordId departure_of(const Evidence& evidence, RecordId id, Site site) {
  const RecordId packet = evidence.packet_behind(id, site);
  return packet ? packet : id;
}

// If the work alone takes much of the time until someone gave up waiting for it.
void tell_if_slow(Chain& chain, RecordId handling, RecordId timeout) {
  const Evidence& evidence = chain.evidence();
  if (!handling || !timeout || timeout < handling) return;
  const Record& start = evidence[handling];
  const sim::Duration work =
      evidence.topology()
          .messages.extras(start.subject)
          .work.value_or(evidence.consumer_settings(start.node, start.time).work);
  if (work * 2 > evidence[timeout].time - start.time && work >= sim::milliseconds(100)) {
    chain.tell(handling, "explain.slow_handling", {{"length", format_duration(work)}});
  }
}

void why_sent_again(Chain& chain, Stretch sends, GroupId group) {
  const Evidence& evidence = chain.evidence();
  const Record& again = evidence[sends.to];
  const RecordIds meanwhile = evidence.about(again.subject, sends);
  const Role role = evidence.role_of(again.node);
  if (role == Role::controller) {
    narrate_setbacks(chain, again.subject, group, sends, Leg::consuming);
    return;
  }
  if (role == Role::consumer) {
    const RecordId first = evidence.handling_behind(sends.from, evidence[sends.from].node);
    const RecordId second = evidence.handling_behind(sends.to, again.node);
    if (first != second) {
      why_handled_again(chain, first, second);
      chain.tell(sends.to, "explain.again.forwarded");
      return;
    }
  }

  narrate_setbacks(chain, again.subject, group, sends,
                   evidence.scenario().broker == BrokerKind::none ? Leg::both : Leg::publishing);
  if (evidence.scenario().broker == BrokerKind::none) {
    tell_if_slow(chain, evidence.first(meanwhile, is(Event::handler_started)), sends.to);
  }
  narrate_outages(chain, sends, [&](sim::NodeId node) {
    return node == again.node || node == evidence[sends.from].peer;
  });
  if (const RecordId taken_up = evidence.last(meanwhile, is(Event::message_taken_up))) {
    chain.tell(taken_up, evidence.producer_settings(again.subject).relay_tracks ==
                                 scenario::RelayTracking::sent_flag
                             ? "explain.again.unmarked"
                             : "explain.again.unsaved");
  } else if (!evidence.last(meanwhile, is(Event::resent))) {
    chain.tell(sends.to, "explain.again.retried");
  }
}

std::string_view why_kept_again(const Evidence& evidence, Stretch copies) {
  const Record& again = evidence[copies.to];
  const RecordIds meanwhile = evidence.about(again.subject, copies);
  const GroupId group = again.place ? evidence.topology()[again.place].groups.front() : GroupId{0};
  switch (evidence.scenario().broker) {
    case BrokerKind::none:
      return "explain.kept.request";
    case BrokerKind::rabbitmq:
      return "explain.kept.rabbitmq";
    case BrokerKind::sqs:
      return evidence.scenario().consumers[group.value].vendor.sqs.fifo ? "explain.kept.fifo"
                                                                        : "explain.kept.standard";
    case BrokerKind::kafka:
      break;
  }
  if (evidence.role_of(again.peer) == Role::controller) return "explain.kept.other";
  if (!evidence.vendor_settings(again.peer, again.time).kafka.producer.enable_idempotence) {
    return "explain.kept.not_idempotent";
  }
  const bool is_new_record = static_cast<bool>(evidence.last(meanwhile, [](const Record& record) {
    return record.kind == Event::resent || record.kind == Event::message_taken_up;
  }));
  return is_new_record || evidence.role_of(again.peer) == Role::consumer ? "explain.kept.new_record"
                                                                         : "explain.kept.other";
}

// The two ends are copy_stored records, or with no broker the receipts of two requests.
void why_stored_again(Chain& chain, Stretch copies, GroupId group) {
  const Evidence& evidence = chain.evidence();
  chain.tell(copies.from, evidence[copies.from].place ? "explain.stored" : "explain.requested");
  why_sent_again(chain,
                 between(departure_of(evidence, copies.from, Site::publish),
                         departure_of(evidence, copies.to, Site::publish)),
                 group);
  chain.tell(copies.to, why_kept_again(evidence, copies));
}

std::string_view why_uncommitted(const Evidence& evidence, RecordId handling, Stretch stretch) {
  const Record& start = evidence[handling];
  const RecordId commit =
      evidence.first(evidence.about(start.subject, stretch), [&](const Record& record) {
        return is(EngineEvent::packet_sent, Site::ack)(record) && record.node == start.node;
      });
  if (commit) return "explain.uncommitted.too_late";
  switch (evidence.consumer_settings(start.node, start.time).ack) {
    case AckMode::automatic:
      return "explain.uncommitted.auto";
    case AckMode::after_batch:
      return "explain.uncommitted.batch";
    case AckMode::contiguous:
      return "explain.uncommitted.prefix";
    default:
      return "explain.uncommitted.never_sent";
  }
}

// Kafka redelivers nothing of itself: a reader goes back, or a new one starts from the group's
// offset.
void why_read_again(Chain& chain, RecordId handling, Stretch receipts, RecordId stored) {
  const Evidence& evidence = chain.evidence();
  const sim::NodeId first_reader = evidence[receipts.from].node;
  const sim::NodeId reader = evidence[receipts.to].node;
  const GroupId group = evidence.topology().group_of(reader);
  const sim::PlaceId partition = evidence.topology()[evidence[stored].place].first_replica;
  const RecordIds incidents = evidence.incidents(receipts);
  const auto is_own_move = [&](const Record& record) {
    return record.kind == Event::group_moved && record.place == partition &&
           evidence.topology().group_of(record.peer) == group;
  };
  narrate(chain, evidence.last(incidents, [&](const Record& record) {
    return record.kind == Event::transaction_ended && record.peer == first_reader;
  }));

  const RecordId assigned = evidence.last(incidents, [&](const Record& record) {
    return record.kind == Event::partition_assigned && record.node == reader &&
           record.place == partition;
  });
  if (!assigned) {
    narrate(chain, evidence.last(incidents, [&](const Record& record) {
      return record.kind == Event::handler_ended && record.node == reader;
    }));
    narrate(chain, evidence.last(incidents, is_own_move));
    chain.tell(receipts.to, "explain.again.sought_back");
    return;
  }

  const Stretch handover{receipts.from, assigned};
  narrate_outages(chain, handover, [&](sim::NodeId node) { return node == first_reader; });
  const RecordId removal = evidence.first(evidence.incidents(handover), [&](const Record& record) {
    return record.kind == Event::member_removed && record.peer == first_reader;
  });
  if (evidence[removal].detail == messaging::Cause::poll_interval)
    tell_if_slow(chain, handling, removal);
  narrate(chain, removal
                     ? removal
                     : evidence.last(evidence.incidents(handover), is(Event::rebalance_started)));

  const RecordId passed = evidence.last(evidence.moves(receipts), [&](const Record& record) {
    return is_own_move(record) && record.value > evidence[stored].value;
  });
  if (!passed) {
    const scenario::KafkaConsumerSettings& settings =
        evidence.vendor_settings(first_reader, evidence[handling].time).kafka.consumer;
    chain.tell(receipts.to, why_uncommitted(evidence, handling, receipts),
               {{"length", format_duration(settings.auto_commit_interval)}});
    return;
  }
  for (const RecordId move : evidence.moves({passed, receipts.to})) {
    if (move != passed && is_own_move(evidence[move])) narrate(chain, move);
  }
  chain.tell(receipts.to, "explain.again.delivered");
}

void why_redelivered(Chain& chain, RecordId one, RecordId other) {
  const Evidence& evidence = chain.evidence();
  const Stretch receipts = between(evidence.receipt_behind(one), evidence.receipt_behind(other));
  const Record& again = evidence[receipts.to];
  const GroupId group = evidence.topology().group_of(again.node);
  const RecordId delivery = departure_of(evidence, receipts.from, Site::deliver);
  narrate_setbacks(chain, again.subject, group, {delivery, just_before(receipts.to)},
                   Leg::consuming);

  const bool is_extra_copy = evidence[again.trigger].detail == Site::extra_copy ||
                             evidence[evidence[receipts.from].trigger].detail == Site::extra_copy;
  const RecordId stored = evidence.arrival_behind(other);
  if (is_extra_copy) {
    narrate(chain, evidence.last(evidence.about(again.subject, {.to = receipts.to}),
                                 is(EngineEvent::fault_struck, sim::Verb::duplicate)));
  } else if (evidence.is_in(evidence[stored], PlaceKind::log)) {
    why_read_again(chain, evidence.receipt_behind(one) == receipts.from ? one : other, receipts,
                   stored);
  } else {
    const RecordId returned = evidence.first(
        evidence.about(again.subject, {delivery, receipts.to}), [&](const Record& record) {
          return (record.kind == Event::copy_returned || record.kind == Event::copy_removed) &&
                 record.item == again.item && evidence.leads_to(group, record);
        });
    const auto cause = evidence[returned].detail.as<messaging::Cause>();
    if (cause == messaging::Cause::visibility_timeout ||
        cause == messaging::Cause::consumer_timeout) {
      tell_if_slow(chain, std::min(one, other), returned);
    }
    narrate_outages(chain, {delivery, std::min(returned, receipts.to)}, [&](sim::NodeId node) {
      return node == evidence[receipts.from].node || evidence.role_of(node) == Role::broker;
    });
  }
  chain.tell(receipts.to, "explain.again.delivered");
}

// Given two handler_started records of one message and group.
void why_handled_again(Chain& chain, RecordId one, RecordId other) {
  const Evidence& evidence = chain.evidence();
  if (!one || !other) return;
  if (evidence[one].item == evidence[other].item) {
    why_redelivered(chain, one, other);
    return;
  }
  const Stretch copies = between(evidence.origin_behind(one), evidence.origin_behind(other));
  why_stored_again(chain, copies, evidence.topology().group_of(evidence[one].node));
  const RecordId aborted =
      evidence.first(evidence.about(evidence[one].subject), [&](const Record& record) {
        return record.kind == Event::copy_aborted && record.item == evidence[copies.from].item;
      });
  if (aborted < std::max(one, other)) {
    chain.tell(aborted, "explain.aborted_but_read");
    narrate_causes(chain, aborted);
  }
}

std::string_view why_gateway_repeats(const scenario::GatewaySettings& gateway) {
  switch (gateway.idempotency_key) {
    case scenario::IdempotencyKey::none:
      return "explain.twice.no_key";
    case scenario::IdempotencyKey::per_attempt:
      return "explain.twice.new_key";
    default:
      return "explain.twice.key_expired";
  }
}

void why_handler_repeats(Chain& chain, RecordId first_handling, Stretch effects) {
  const Evidence& evidence = chain.evidence();
  const Record& start = evidence[evidence.handling_behind(effects.to)];
  const scenario::ConsumerSettings& settings = evidence.consumer_settings(start.node, start.time);
  const scenario::GatewaySettings& gateway = evidence.scenario().gateway;
  const sim::PlaceId markers = evidence.topology()[chain.question().group].dedup_table;
  const RecordIds since = evidence.about(start.subject, {first_handling, effects.to});
  const auto is_marker = [&](Event kind) {
    return [=](const Record& record) { return record.kind == kind && record.place == markers; };
  };

  const RecordId removal = evidence.last(since, is_marker(Event::dedup_row_removed));
  if (settings.script) return conclude_script_repeats(chain, effects, removal);
  const bool is_purged =
      removal && settings.dedup_ttl && evidence[evidence[removal].trigger].subject != start.subject;
  if (is_purged || (removal && settings.handler != HandlerKind::claim)) {
    chain.tell(removal, "explain.marker_purged",
               {{"length", format_duration(settings.dedup_ttl.value_or(sim::Duration{}))}});
  } else if (settings.handler == HandlerKind::claim &&
             first_handling != evidence.handling_behind(effects.to)) {
    chain.tell(evidence.handling_behind(effects.to),
               removal ? "explain.claim_released" : "explain.claim_expired");
  }

  const RecordId ending =
      evidence.first(since, is(Event::handler_ended, messaging::Outcome::interrupted));
  switch (settings.handler) {
    case HandlerKind::append:
      return chain.conclude("explain.twice.append");
    case HandlerKind::overwrite:
      return chain.conclude("explain.twice.overwrite");
    case HandlerKind::balance:
      return chain.conclude("explain.twice.balance");
    case HandlerKind::notify:
      return chain.conclude("explain.twice.notify");
    case HandlerKind::forward:
      return chain.conclude("explain.twice.forward");
    case HandlerKind::charge:
    case HandlerKind::claim:
      return chain.conclude(why_gateway_repeats(gateway),
                            {{"length", format_duration(gateway.key_ttl)}});
    case HandlerKind::mark_last:
      if (removal) break;
      return chain.conclude(ending ? "explain.twice.unmarked" : "explain.twice.raced");
    default:
      break;
  }
  chain.conclude("explain.twice.no_marker");
}

}  // namespace

void explain_duplicate(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const Question& question = chain.question();
  const Stretch effects{
      evidence.last(evidence.about(question.message, {.to = just_before(question.record)}),
                    [&](const Record& record) {
                      return record.kind == Event::effect &&
                             record.place == evidence[question.record].place;
                    }),
      question.record};
  const RecordId first = evidence.handling_behind(effects.from);
  const RecordId second = evidence.handling_behind(effects.to);
  const bool is_one_copy = evidence[first].item == evidence[second].item;
  if (is_one_copy) chain.tell(effects.from, "explain.first_effect");
  if (first == second) {
    narrate_setbacks(chain, question.message, question.group, {first, effects.to}, Leg::both);
    narrate_outages(chain, {first, effects.to}, [&](sim::NodeId node) {
      return node == evidence[first].node || node == evidence[effects.from].node;
    });
    chain.tell(evidence.packet_behind(effects.to, Site::call), "explain.again.called");
    chain.tell(evidence.packet_behind(effects.to, Site::publish), "explain.again.retried");
  } else {
    why_handled_again(chain, first, second);
  }
  why_handler_repeats(chain, first, effects);
}

void explain_redelivery(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const Question& question = chain.question();
  const Record& again = evidence[question.record];
  const RecordId first =
      evidence.last(evidence.about(question.message, {.to = just_before(question.record)}),
                    [&](const Record& record) {
                      return record.kind == Event::handler_started && record.item == again.item &&
                             evidence.topology().group_of(record.node) == question.group;
                    });
  chain.tell(first, "explain.first_handling");
  why_redelivered(chain, first, question.record);
  const RecordId ending = evidence.first(
      evidence.about(question.message, {question.record, {}}), [&](const Record& record) {
        return record.kind == Event::handler_ended && record.node == again.node &&
               record.item == again.item;
      });
  chain.conclude(evidence[ending].detail == messaging::Outcome::skipped
                     ? "explain.redelivered.skipped"
                     : "explain.redelivered.handled");
}

void explain_second_copy(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const Question& question = chain.question();
  const RecordId first = evidence.last(
      evidence.about(question.message, {.to = just_before(question.record)}),
      [&](const Record& record) {
        return record.kind == Event::copy_stored && !evidence.is_in(record, PlaceKind::outbox) &&
               std::ranges::count(evidence.topology()[record.place].groups, question.group) > 0;
      });
  why_stored_again(chain, {first, question.record}, question.group);
  chain.conclude(
      suffers(evidence.run().report.groups[question.group.value], question.message, Harm::duplicate)
          ? "explain.second_copy.harmful"
          : "explain.second_copy.harmless");
}

}  // namespace acklab::analysis
