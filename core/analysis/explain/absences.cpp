#include <bit>
#include <ranges>
#include <utility>

#include "core/analysis/checkers/handling.hpp"
#include "core/analysis/explain/inquiries.hpp"
#include "core/analysis/explain/script_steps.hpp"
#include "core/scenario/durations.hpp"

namespace acklab::analysis {
namespace {

using messaging::Cause;
using messaging::Event;
using messaging::PlaceKind;
using messaging::Settlement;
using scenario::AckMode;
using scenario::BrokerKind;
using scenario::GroupId;
using scenario::Role;
using sim::EngineEvent;
using sim::Record;
using sim::RecordId;

bool is_for(const Evidence& evidence, const Record& record, GroupId group) {
  return record.place && std::ranges::count(evidence.topology()[record.place].groups, group) > 0;
}

RecordId last_stored(const Evidence& evidence, MessageId message, GroupId group) {
  return evidence.last(evidence.about(message), [&](const Record& record) {
    return record.kind == Event::copy_stored && is_for(evidence, record, group);
  });
}

// The earliest stage of a pipeline that the message did not get through.
GroupId stage_reached(const Evidence& evidence, MessageId message, GroupId group) {
  for (const GroupId upstream : evidence.topology()[group].upstream) {
    const messaging::GroupLayout& layout = evidence.topology()[upstream];
    if (!layout.expects[message.value]) continue;
    const RecordId forwarded = evidence.first(evidence.about(message), [&](const Record& record) {
      return record.kind == Event::effect && record.place == layout.table;
    });
    if (!forwarded) return stage_reached(evidence, message, upstream);
  }
  return group;
}

void narrate_readers_away(Chain& chain, GroupId group, Stretch wait) {
  narrate_outages(chain, wait, [&](sim::NodeId node) {
    return chain.evidence().topology().group_of(node) == group;
  });
}

// A copy that ran out of time or room was waiting for someone.
void why_it_waited(Chain& chain, GroupId group, RecordId stored) {
  const Evidence& evidence = chain.evidence();
  const RecordId gone = evidence.first(
      evidence.about(evidence[stored].subject, {stored, {}}), [&](const Record& record) {
        return record.kind == Event::copy_removed && is_for(evidence, record, group) &&
               !evidence.is_in(record, PlaceKind::waiting) &&
               (record.detail == Cause::expired || record.detail == Cause::maxlen ||
                record.detail == Cause::retention);
      });
  if (!gone || gone > chain.question().record) return;
  narrate_readers_away(chain, group, {stored, gone});
  narrate(chain, gone);
}

void why_the_producer_let_go(Chain& chain, RecordId stored) {
  const Evidence& evidence = chain.evidence();
  const MessageId message = chain.question().message;
  const RecordId settled = evidence.last(evidence.about(message), is(Event::publish_settled));
  const Record& record = evidence[settled];
  const bool on_kafka = evidence.scenario().broker == BrokerKind::kafka;
  if (record.detail == Settlement::unchecked && !stored) {
    chain.tell(settled, on_kafka ? "explain.unchecked.acks" : "explain.unchecked.confirms");
  } else if (record.detail == Settlement::given_up) {
    chain.tell(evidence.first(evidence.about(message), is(Event::order_committed)),
               "explain.order_committed");
    narrate_outages(
        chain, {evidence.last(evidence.about(message), is(Event::message_taken_up)), settled},
        [&](sim::NodeId node) {
          return node == record.node || (!stored && evidence.role_of(node) == Role::broker);
        });
  } else if (settled && !stored && evidence.scenario().broker != BrokerKind::none) {
    chain.tell(evidence.first(evidence.about(message), is(Event::copy_absorbed)),
               on_kafka ? "explain.absorbed.sequence" : "explain.absorbed.body");
    chain.tell(settled, "explain.confirmed.anyway");
  }
}

void why_the_leader_lacked_it(Chain& chain, RecordId stored) {
  const Evidence& evidence = chain.evidence();
  const Record& copy = evidence[stored];
  const sim::PlaceId partition = evidence.topology()[copy.place].first_replica;
  const auto is_of_partition = [&](const Record& record) {
    return record.place && evidence.topology()[record.place].first_replica == partition;
  };
  for (const RecordId id : evidence.incidents({stored, chain.question().record})) {
    const Record& election = evidence[id];
    if (election.kind != Event::leader_elected || !is_of_partition(election)) continue;
    const RecordId held =
        evidence.last(evidence.about(copy.subject, {stored, id}), [&](const Record& record) {
          return record.place == election.place && record.item == copy.item;
        });
    if (held && evidence[held].kind != Event::copy_removed) continue;

    const scenario::Acks acks = evidence.vendor_settings(copy.peer, copy.time).kafka.producer.acks;
    const RecordId confirmed = evidence.last(evidence.about(copy.subject, {stored, {}}),
                                             is(Event::publish_settled, Settlement::confirmed));
    chain.tell(confirmed, acks == scenario::Acks::all ? "explain.confirmed.by_few"
                                                      : "explain.confirmed.by_leader");
    if (acks == scenario::Acks::all) {
      narrate(chain, evidence.last(evidence.incidents({.to = std::min(confirmed, id)}),
                                   [&](const Record& record) {
                                     return record.kind == Event::isr_changed &&
                                            is_of_partition(record);
                                   }));
    }
    narrate_outages(chain, {stored, id},
                    [&](sim::NodeId node) { return evidence.role_of(node) == Role::broker; });
    chain.tell(id,
               election.detail == messaging::Election::unclean ? "explain.leader_lacks.unclean"
                                                               : "explain.leader_lacks.clean",
               {{"leader", chain.name_of(evidence.topology()[election.place].host)}});
    return;
  }
}

std::string_view why_committed_past(const Evidence& evidence, RecordId commit, MessageId message) {
  const Record& move = evidence[commit];
  const scenario::ConsumerSettings& settings = evidence.consumer_settings(move.peer, move.time);
  const RecordId ending =
      evidence.last(evidence.about(message, {.to = commit}), [&](const Record& record) {
        return record.kind == Event::handler_ended && record.node == move.peer;
      });
  if (settings.ack == AckMode::before) return "explain.let_go.before";
  if (ending && evidence[ending].detail == messaging::Outcome::failed &&
      settings.on_error == scenario::OnError::skip) {
    return "explain.let_go.skip";
  }
  if (ending && evidence[ending].detail == messaging::Outcome::skipped)
    return "explain.let_go.acked";
  return settings.ack == AckMode::automatic ? "explain.let_go.auto_commit"
                                            : "explain.let_go.covered";
}

void why_the_group_passed_it(Chain& chain, GroupId group, RecordId stored) {
  const Evidence& evidence = chain.evidence();
  const Record& copy = evidence[stored];
  const sim::PlaceId partition = evidence.topology()[copy.place].first_replica;
  RecordId passed;
  RecordId expired;
  bool is_past = false;
  for (const RecordId id : evidence.moves({.to = chain.question().record})) {
    const Record& move = evidence[id];
    if (move.place != partition || evidence.topology().group_of(move.peer) != group) continue;
    if (move.detail == messaging::Move::expired) {
      expired = id;
    } else if (std::exchange(is_past, move.value > copy.value) != (move.value > copy.value)) {
      passed = is_past ? id : RecordId{};
    }
  }
  if (!passed) return;
  if (evidence[passed].detail == messaging::Move::committed) {
    chain.tell(passed, why_committed_past(evidence, passed, copy.subject),
               {{"who", chain.name_of(evidence[passed].peer)}});
    return;
  }
  narrate_readers_away(chain, group, {stored, passed});
  if (expired < passed) narrate(chain, expired);
  narrate(chain, evidence.first(evidence.incidents({.to = stored}), [&](const Record& record) {
    return record.kind == Event::partition_added && record.place == partition;
  }));
  narrate(chain, passed);
}

// A queue's copy goes at the ack, and with no broker the response stands for one.
void why_it_was_acked(Chain& chain, GroupId group) {
  const Evidence& evidence = chain.evidence();
  const RecordIds life = evidence.about(chain.question().message);
  const RecordId acked = evidence.last(life, [&](const Record& record) {
    if (evidence.scenario().broker == BrokerKind::none)
      return is(Event::publish_settled, Settlement::confirmed)(record);
    return record.kind == Event::copy_removed && is_for(evidence, record, group) &&
           (record.detail == Cause::acked || record.detail == Cause::auto_acked);
  });
  if (!acked) return;
  if (is(Event::copy_removed, Cause::auto_acked)(evidence[acked]))
    return chain.tell(acked, "explain.let_go.auto_ack");
  const RecordId receipt = evidence.last(life, [&](const Record& record) {
    return record.kind == Event::received && evidence.topology().group_of(record.node) == group;
  });
  if (!receipt) return;
  const sim::NodeId consumer = evidence[receipt].node;
  const scenario::ConsumerSettings& settings =
      evidence.consumer_settings(consumer, evidence[receipt].time);
  std::string_view key = "explain.let_go.acked";
  if (settings.on_error == scenario::OnError::skip &&
      evidence.last(life, is(Event::handler_ended, messaging::Outcome::failed))) {
    key = "explain.let_go.skip";
  }
  if (settings.ack == AckMode::before || settings.ack == AckMode::automatic)
    key = "explain.let_go.before";
  chain.tell(acked, key, {{"who", chain.name_of(consumer)}});
}

void why_it_was_skipped(Chain& chain, GroupId group) {
  const Evidence& evidence = chain.evidence();
  const RecordIds life = evidence.about(chain.question().message);
  const RecordId skipped = evidence.first(life, [&](const Record& record) {
    return is(Event::handler_ended, messaging::Outcome::skipped)(record) &&
           evidence.topology().group_of(record.node) == group;
  });
  if (!skipped) return;
  const RecordId marked = evidence.first(life, [&](const Record& record) {
    return record.kind == Event::dedup_row_stored && is_for(evidence, record, group);
  });
  const RecordId replayed = evidence.first(life, is(Event::reply_replayed));
  chain.tell(replayed, "explain.skipped.replayed");
  chain.tell(marked, "explain.skipped.marked_first");
  if (!replayed) chain.tell(skipped, "explain.skipped.found_marker");
}

bool has_no_dead_letter_queue(const Evidence& evidence, MessageId message, GroupId group) {
  return evidence.scenario().broker == BrokerKind::rabbitmq &&
         !evidence.scenario().consumers[group.value].vendor.rabbitmq.dead_letter_exchange &&
         evidence.last(evidence.about(message), [&](const Record& record) {
           const auto cause = record.detail.as<Cause>();
           return record.kind == Event::copy_removed && is_for(evidence, record, group) &&
                  evidence.is_in(record, PlaceKind::queue) && cause >= Cause::rejected &&
                  cause <= Cause::delivery_limit;
         });
}

std::ptrdiff_t times_handled(const Evidence& evidence, MessageId message, GroupId group) {
  return std::ranges::count_if(evidence.about(message), [&](RecordId id) {
    return evidence[id].kind == Event::handler_started && evidence.leads_to(group, evidence[id]);
  });
}

// The message that the group was trying again and again when the run ended, if any: the one
// asked about, or else the last to be handled.
MessageId looping_message(const Evidence& evidence, MessageId message, GroupId group) {
  constexpr std::ptrdiff_t again_and_again = 3;
  const Status status = evidence.run().report.status;
  const std::ptrdiff_t enough = status == Status::stuck ? most_handlings : again_and_again;
  if (times_handled(evidence, message, group) >= enough) return message;
  for (const Record& record : std::views::reverse(evidence.run().trace)) {
    if (record.kind != Event::handler_started || !evidence.leads_to(group, record)) continue;
    const bool is_over =
        status != Status::stuck &&
        !suffers(evidence.run().report.groups[evidence.topology().group_of(record.node).value],
                 record.subject, Harm::stuck);
    return !is_over && times_handled(evidence, record.subject, group) >= enough ? record.subject
                                                                                : MessageId{};
  }
  return {};
}

void narrate_what_never_mends(Chain& chain, GroupId group) {
  const Evidence& evidence = chain.evidence();
  const RecordIds incidents = evidence.incidents();
  const RecordId end = chain.question().record;
  for (const RecordId id : incidents) {
    const Record& record = evidence[id];
    const bool is_spare =
        record.kind == EngineEvent::node_stopped && record.trigger == RecordId{0} &&
        evidence.topology()
                .cast.roster.nodes_of(evidence.topology().cast.roster[record.node].actor)
                .size() > 1;
    if (is_outage(record) && !is_spare && evidence.leads_to(group, record) &&
        evidence.end_of_outage(id) > evidence[end].time) {
      narrate(chain, id);
    }
  }
  const RecordId leadership = evidence.last(incidents, [](const Record& record) {
    return record.kind == Event::partition_offline || record.kind == Event::leader_elected;
  });
  const RecordId in_sync = evidence.last(incidents, is(Event::isr_changed));
  if (evidence[leadership].kind == Event::partition_offline) {
    narrate(chain, leadership);
  } else if (in_sync &&
             std::cmp_less(std::popcount(static_cast<std::uint64_t>(evidence[in_sync].value)),
                           evidence.scenario().vendor.kafka.cluster.min_insync_replicas)) {
    narrate(chain, in_sync);
  }
  narrate(chain, evidence.last(incidents, [&](const Record& record) {
    return is(Event::problem, messaging::Problem::no_offset_for_partition)(record) &&
           evidence.leads_to(group, record);
  }));
}

}  // namespace

void explain_loss(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const MessageId message = chain.question().message;
  const GroupId group = stage_reached(evidence, message, chain.question().group);
  const RecordId stored = last_stored(evidence, message, group);
  const bool is_in_outbox = evidence.is_in(evidence[stored], PlaceKind::outbox);

  chain.tell(stored, is_in_outbox ? "explain.in_outbox" : "explain.stored");
  if (evidence.is_in(evidence[stored], PlaceKind::log)) {
    why_the_leader_lacked_it(chain, stored);
    why_the_group_passed_it(chain, group, stored);
  } else {
    why_it_was_acked(chain, group);
  }
  if (stored) why_it_waited(chain, group, stored);
  why_the_producer_let_go(chain, is_in_outbox ? RecordId{} : stored);
  if (evidence.scenario().consumers[group.value].script) {
    narrate_script_loss(chain, group);
  } else {
    why_it_was_skipped(chain, group);
  }
  narrate_setbacks(chain, message, group, {}, Leg::both);
  chain.conclude(has_no_dead_letter_queue(evidence, message, group) ? "explain.lost.no_dead_letters"
                                                                    : "explain.lost.gone");
}

void explain_dead_letter(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const Question& question = chain.question();
  const Record& arrival = evidence[question.record];
  narrate_setbacks(chain, question.message, question.group, {.to = question.record},
                   Leg::consuming);
  const RecordId stored = last_stored(evidence, question.message, question.group);
  if (stored < question.record) {
    why_it_waited(chain, question.group, stored);
    narrate_readers_away(chain, question.group, {stored, question.record});
  }

  const Record& before = evidence[arrival.trigger];
  const scenario::ConsumerSettings& settings = evidence.scenario().consumers[question.group.value];
  std::string_view key = "explain.dead.by_broker";
  if (before.kind != Event::copy_removed || before.detail == Cause::rejected) {
    key = settings.on_error == scenario::OnError::dead_letter ? "explain.dead.on_error"
                                                              : "explain.dead.out_of_attempts";
  }
  chain.conclude(key, {{"count", std::to_string(settings.max_attempts.value_or(0))}});
}

void explain_stuck(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const MessageId message = chain.question().message;
  const GroupId group = stage_reached(evidence, message, chain.question().group);
  const RecordId stored = last_stored(evidence, message, group);
  chain.tell(stored, evidence.is_in(evidence[stored], PlaceKind::outbox) ? "explain.in_outbox"
                                                                         : "explain.stored");
  if (const auto& error = evidence.run().report.script_error)
    return chain.conclude("script.ended_run", {{"error", error->text()}});
  const Status status = evidence.run().report.status;
  if (const MessageId looping = evidence.about(message).empty()
                                    ? MessageId{}
                                    : looping_message(evidence, message, group)) {
    narrate_setbacks(chain, looping, group, {}, Leg::consuming);
    return chain.conclude(looping == message ? "explain.stuck.loops" : "explain.stuck.behind_loop",
                          {{"other", std::to_string(looping.value)}});
  }

  narrate_setbacks(chain, message, group, {}, Leg::both);
  const std::string until =
      scenario::format_duration(evidence.scenario().until.value_or(sim::never).since_start);
  if (evidence.topology().messages.due(message) > evidence.scenario().until.value_or(sim::never)) {
    return chain.conclude("explain.stuck.not_due", {{"length", until}});
  }
  narrate_what_never_mends(chain, group);
  if (status == Status::stuck) return chain.conclude("explain.stuck.nothing_left");
  const RecordIds life = evidence.about(message);
  if (!life.empty()) {
    narrate_outages(chain, {life.front(), {}},
                    [&](sim::NodeId node) { return evidence.leads_to(group, node); });
  }
  chain.conclude(status == Status::limit ? "explain.stuck.limit" : "explain.stuck.stopped",
                 {{"length", until}});
}

void explain_phantom(Chain& chain) {
  const Evidence& evidence = chain.evidence();
  const Question& question = chain.question();
  const RecordIds life = evidence.about(question.message);
  const RecordId sent = evidence.first(life, is(EngineEvent::packet_sent, sim::Site::publish));
  chain.tell(sent, "explain.phantom.published_first");
  narrate_setbacks(chain, question.message, question.group, {}, Leg::publishing);
  // A crash may also fall between the confirmation and the database commit.
  const RecordId settled = evidence.last(life, is(Event::publish_settled));
  if (evidence[settled].detail != Settlement::given_up) {
    narrate(chain, evidence.first(evidence.incidents({settled, {}}), [&](const Record& record) {
      return record.kind == EngineEvent::node_crashed && record.node == evidence[sent].node;
    }));
  }
  chain.conclude("explain.phantom.never_committed");
}

}  // namespace acklab::analysis
