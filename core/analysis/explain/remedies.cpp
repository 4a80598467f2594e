#include "core/analysis/explain/remedies.hpp"

#include "core/analysis/labs/data_lab.hpp"
#include "core/scenario/durations.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {
namespace {

using messaging::Cause;
using messaging::Event;
using messaging::Problem;
using scenario::AckMode;
using scenario::BrokerKind;
using scenario::HandlerKind;
using sim::Duration;
using Assignments = std::vector<std::string>;

constexpr std::int64_t much_longer = 10;

std::string millis(Duration span) {
  return std::to_string(span.micros / 1000);
}

// Proposes changes to one stage of the pipeline, and to the producer of the message.
class Advisor {
 public:
  Advisor(const scenario::Lane& lane, const Evidence& evidence, const Explanation& explanation,
          scenario::GroupId group, std::vector<Remedy>& remedies)
      : lane_(lane),
        evidence_(evidence),
        explanation_(explanation),
        scenario_(lane.scenario),
        consumer_(scenario_.consumers[group.value]),
        producer_(evidence.producer_settings(explanation.question.message)),
        remedies_(remedies) {}

  void advise() {
    // No setting mends a script that has failed.
    if (evidence_.run().report.script_error) return;
    switch (explanation_.question.harm) {
      case Harm::duplicate:
        make_repeats_harmless();
        [[fallthrough]];
      case Harm::redelivery:
      case Harm::stored_twice:
        store_once();
        deliver_once();
        break;
      case Harm::lost:
        publish_surely();
        keep_surely();
        consume_surely();
        break;
      case Harm::refused:
        publish_surely();
        consume_surely();
        [[fallthrough]];
      case Harm::order_break:
        keep_order();
        break;
      case Harm::dead_lettered:
        try_for_longer();
        keep_surely();
        deliver_once();
        break;
      case Harm::stuck:
        unblock();
        break;
      case Harm::phantom:
        offer("outbox", {producer("pattern=outbox")});
        break;
      case Harm::failed:
        break;
    }
  }

 private:
  bool on(BrokerKind broker) const { return scenario_.broker == broker; }
  bool saw(const Evidence::Test& test) const {
    return std::ranges::any_of(explanation_.steps,
                               [&](const Step& step) { return test(evidence_[step.record]); });
  }
  bool saw(Cause cause) const {
    return saw(is(Event::copy_returned, cause)) || saw(is(Event::copy_removed, cause)) ||
           saw(is(Event::member_removed, cause));
  }
  bool calls_gateway() const {
    return consumer_.handler == HandlerKind::charge || consumer_.handler == HandlerKind::claim;
  }

  std::string consumer(const std::string& assignment) const {
    return "consumer." + (scenario_.consumers.size() > 1 ? consumer_.name + "." : "") + assignment;
  }
  std::string producer(const std::string& assignment) const {
    return "producer." + (scenario_.producers.size() > 1 ? producer_.name + "." : "") + assignment;
  }
  // A vendor's setting is changed for every client, unless this one has a value of its own.
  std::string vendor(const std::string& assignment) const {
    for (const std::string& own : {consumer(assignment), producer(assignment)}) {
      if (std::ranges::count(lane_.settings, own.substr(0, own.find('=')),
                             &scenario::SettingValue::key) > 0)
        return own;
    }
    return assignment;
  }

  void offer(const std::string& name, Assignments assignments) {
    for (std::string& assignment : assignments) {
      if (assignment.starts_with("kafka.") || assignment.starts_with("rabbitmq.") ||
          assignment.starts_with("sqs.")) {
        assignment = vendor(assignment);
      }
    }
    if (std::ranges::count(remedies_, assignments, &Remedy::assignments) > 0) return;
    std::string label = text::say("fixes.remedy." + name);
    if (scenario_.consumers.size() > 1 && assignments.front().starts_with(consumer(""))) {
      label = text::say("fixes.for_group", text::arg("label", label),
                        text::arg("group", consumer_.name));
    }
    remedies_.push_back({std::move(label), std::move(assignments)});
  }
  void offer_if(bool is_apt, const std::string& name, Assignments assignments) {
    if (is_apt) offer(name, std::move(assignments));
  }

  void offer_idempotence() {
    const scenario::KafkaProducerSettings& kafka = producer_.vendor.kafka.producer;
    if (!on(BrokerKind::kafka) || kafka.enable_idempotence) return;
    Assignments assignments{"kafka.enable.idempotence=true"};
    if (kafka.acks != scenario::Acks::all) assignments.emplace_back("kafka.acks=all");
    if (kafka.retries == 0) assignments.emplace_back("kafka.retries=2147483647");
    if (kafka.max_in_flight > 5)
      assignments.emplace_back("kafka.max.in.flight.requests.per.connection=5");
    offer("idempotence", std::move(assignments));
  }

  void offer_fifo() {
    offer_if(on(BrokerKind::sqs) && !consumer_.vendor.sqs.fifo, "fifo", {"sqs.FifoQueue=true"});
  }

  void offer_order_keys() {
    // A script chooses its own keys.
    if (consumer_.script) {
      return offer_if(calls_gateway(), "built_in_charge",
                      {consumer("handler=charge"), "gateway.idempotency_key=message-id"});
    }
    offer_if(calls_gateway() &&
                 scenario_.gateway.idempotency_key != scenario::IdempotencyKey::message_id,
             "stable_key", {"gateway.idempotency_key=message-id"});
  }

  void offer_dedup() {
    offer_if(consumer_.handler == HandlerKind::append ||
                 consumer_.handler == HandlerKind::mark_first ||
                 consumer_.handler == HandlerKind::mark_last,
             consumer_.script ? "built_in_dedup" : "dedup", {consumer("handler=dedup")});
  }

  void offer_dead_letter_queue(const std::string& name, Assignments assignments) {
    if (on(BrokerKind::rabbitmq) && !consumer_.vendor.rabbitmq.dead_letter_exchange) {
      assignments.emplace_back("rabbitmq.x-dead-letter-exchange=dlx");
    }
    offer_if(!assignments.empty(), name, assignments);
  }

  void make_repeats_harmless() {
    offer_dedup();
    offer_order_keys();
    offer_if(consumer_.handler == HandlerKind::charge && !consumer_.script, "claim",
             {consumer("handler=claim")});
    offer_if(consumer_.dedup_ttl && saw(is(Event::dedup_row_removed)), "keep_markers",
             {consumer("dedup_ttl=none")});
    if (consumer_.claim_ttl && !consumer_.script) {
      offer(
          "longer_claim",
          {consumer("claim_ttl=" + scenario::spell_duration(*consumer_.claim_ttl * much_longer))});
    }
    if (on(BrokerKind::kafka) && consumer_.handler == HandlerKind::forward &&
        consumer_.vendor.kafka.producer.transactional_id.empty()) {
      offer("transactions",
            {consumer("kafka.transactional.id=" + consumer_.name),
             consumer("kafka.enable.idempotence=true"), "kafka.isolation.level=read_committed"});
    }
    offer_if(saw(is(Event::copy_aborted)), "read_committed",
             {"kafka.isolation.level=read_committed"});
  }

  void store_once() {
    if (!saw(is(Event::copy_stored)) && !on(BrokerKind::none)) return;
    offer_idempotence();
    offer_fifo();
    offer_if(saw(is(Event::problem, Problem::publish_timeout)) &&
                 !saw(is(sim::EngineEvent::packet_lost)),
             "longer_timeout",
             {producer("timeout=" + scenario::spell_duration(producer_.timeout * much_longer))});
    offer_if(producer_.pattern == scenario::ProducerPattern::outbox &&
                 producer_.relay_tracks != scenario::RelayTracking::sent_flag,
             "sent_flag", {producer("relay_tracks=sent-flag")});
  }

  void deliver_once() {
    const scenario::KafkaConsumerSettings& kafka = consumer_.vendor.kafka.consumer;
    const Duration visibility = consumer_.vendor.sqs.visibility_timeout;
    if (saw(Cause::visibility_timeout)) {
      offer_if(visibility > Duration{}, "extend_visibility",
               {"sqs.extend_visibility_every=" + scenario::spell_duration(visibility / 2)});
      const Duration longer =
          std::clamp(visibility * much_longer, sim::seconds(30), sim::minutes(60) * 12);
      offer("longer_visibility",
            {"sqs.VisibilityTimeout=" + std::to_string(longer.micros / 1'000'000)});
    }
    if (saw(Cause::poll_interval)) {
      offer_if(kafka.max_poll_records > 1, "smaller_polls", {"kafka.max.poll.records=1"});
      offer("longer_poll",
            {"kafka.max.poll.interval.ms=" + millis(kafka.max_poll_interval * much_longer)});
    }
    offer_if(saw(is(Event::member_removed, Cause::session_timeout)) &&
                 saw(is(sim::EngineEvent::node_paused)),
             "longer_session",
             {"kafka.session.timeout.ms=" + millis(kafka.session_timeout * much_longer)});
    offer_if(saw(Cause::consumer_timeout), "longer_consumer_timeout",
             {"rabbitmq.consumer_timeout=" +
              millis(consumer_.vendor.rabbitmq.consumer_timeout * much_longer)});
    offer_if(consumer_.ack == AckMode::automatic || consumer_.ack == AckMode::after_batch,
             "ack_after", ack_after());
  }

  Assignments ack_after() const {
    const bool is_cumulative = on(BrokerKind::kafka) && consumer_.workers > 1;
    Assignments assignments{consumer(is_cumulative ? "ack=contiguous" : "ack=after")};
    const auto written =
        std::ranges::find(lane_.settings, "kafka.enable.auto.commit", &scenario::SettingValue::key);
    if (written != lane_.settings.end() && written->origin.where.line > 0) {
      assignments.emplace_back("kafka.enable.auto.commit=false");
    }
    return assignments;
  }

  void publish_surely() {
    const bool is_dual_write = producer_.pattern == scenario::ProducerPattern::db_then_publish ||
                               producer_.pattern == scenario::ProducerPattern::publish_then_db;
    offer_if(is_dual_write, "outbox", {producer("pattern=outbox")});
    offer_if(saw(Cause::passed_over), "sent_flag", {producer("relay_tracks=sent-flag")});

    Assignments resend;
    if (on(BrokerKind::kafka) && producer_.vendor.kafka.producer.acks == scenario::Acks::none)
      resend.emplace_back("kafka.acks=all");
    if (on(BrokerKind::rabbitmq) && !producer_.vendor.rabbitmq.confirms)
      resend.emplace_back("rabbitmq.confirms=true");
    const bool was_unconfirmed = !resend.empty();
    if (producer_.resends) resend.push_back(producer("resends=forever"));
    offer_if(!resend.empty(), was_unconfirmed ? "confirm_and_resend" : "resend", resend);

    offer_if(saw(is(Event::problem, Problem::unroutable)), "fanout",
             {"rabbitmq.exchange_type=fanout"});
    offer_if(saw(is(Event::copy_absorbed)) && on(BrokerKind::sqs), "explicit_ids",
             {"sqs.ContentBasedDeduplication=false"});
  }

  void keep_surely() {
    const scenario::KafkaClusterSettings& cluster = scenario_.vendor.kafka.cluster;
    if (saw(is(Event::leader_elected))) {
      Assignments safe;
      if (producer_.vendor.kafka.producer.acks != scenario::Acks::all)
        safe.emplace_back("kafka.acks=all");
      if (cluster.min_insync_replicas < 2) safe.emplace_back("kafka.min.insync.replicas=2");
      offer_if(!safe.empty(), "replicate_first", safe);
      offer_if(cluster.unclean_leader_election, "clean_election",
               {"kafka.unclean.leader.election.enable=false"});
    }
    offer_if(saw(is(Event::group_moved, messaging::Move::reset)), "earliest",
             {"kafka.auto.offset.reset=earliest"});
    offer_if(saw(is(Event::group_moved, messaging::Move::expired)), "keep_offsets",
             {"kafka.offsets.retention.minutes=" +
              std::to_string((cluster.offsets_retention * much_longer).micros / 60'000'000)});
    offer_if(saw(Cause::retention), "longer_retention",
             on(BrokerKind::kafka)
                 ? Assignments{"kafka.retention.ms=-1", "kafka.retention.bytes=-1"}
                 : Assignments{"sqs.MessageRetentionPeriod=1209600"});
    offer_if(saw(Cause::not_durable), "durable",
             {"rabbitmq.delivery_mode=2", "rabbitmq.durable=true"});
    offer_if(saw(Cause::not_durable), "quorum",
             {"rabbitmq.x-queue-type=quorum", "rabbitmq.durable=true"});
    offer_if(saw(Cause::maxlen), "push_back", {"rabbitmq.x-overflow=reject-publish"});
    offer_if(saw(Cause::expired), "no_ttl", {"rabbitmq.x-message-ttl=none"});
    if (saw(Cause::expired) || saw(Cause::maxlen) || saw(Cause::delivery_limit) ||
        saw(Cause::rejected)) {
      offer_dead_letter_queue("dead_letter_queue", {});
    }
  }

  void consume_surely() {
    const bool commits_past =
        on(BrokerKind::kafka) && consumer_.workers > 1 && consumer_.ack != AckMode::contiguous;
    offer_if(
        consumer_.ack == AckMode::before || consumer_.ack == AckMode::automatic || commits_past,
        commits_past ? "ack_prefix" : "ack_after", ack_after());
    offer_if(consumer_.ack == AckMode::automatic && on(BrokerKind::kafka) &&
                 consumer_.vendor.kafka.library == scenario::KafkaLibrary::librdkafka,
             "store_after", {"kafka.enable.auto.offset.store=false"});
    if (saw(is(Event::dedup_row_stored))) offer_dedup();
    if (saw(is(Event::reply_replayed))) offer_order_keys();
    if (consumer_.on_error == scenario::OnError::skip) {
      offer("retry", {consumer("on_error=retry")});
      offer_dead_letter_queue("park", {consumer("on_error=dead-letter")});
    }
  }

  void keep_order() {
    offer_if(on(BrokerKind::kafka) && !producer_.keyed, "keyed", {producer("keyed=true")});
    offer_idempotence();
    offer_if(on(BrokerKind::kafka) && producer_.vendor.kafka.producer.max_in_flight > 1,
             "one_in_flight", {"kafka.max.in.flight.requests.per.connection=1"});
    offer_fifo();
    offer_if(consumer_.workers > 1, "one_worker", {consumer("workers=1")});
    if (on(BrokerKind::rabbitmq)) {
      offer_if(consumer_.count > 1, "single_active", {"rabbitmq.x-single-active-consumer=true"});
      offer_if(consumer_.vendor.rabbitmq.prefetch_count != 1, "prefetch_one",
               {"rabbitmq.prefetch_count=1"});
      offer_if(consumer_.vendor.rabbitmq.retry_queue_ttl.has_value(), "retry_in_place",
               {"rabbitmq.retry_queue_ttl=none"});
    }
    offer_if(consumer_.count > 1 && !on(BrokerKind::kafka), "one_consumer", {consumer("count=1")});
    offer_if(producer_.pattern == scenario::ProducerPattern::outbox, "log_position",
             {producer("relay_tracks=log-position")});
  }

  void try_for_longer() {
    offer_if(consumer_.on_error == scenario::OnError::dead_letter, "retry",
             {consumer("on_error=retry"), consumer("backoff=1s"), consumer("max_attempts=10")});
    const Duration backoff = std::max(consumer_.backoff.base * much_longer, sim::seconds(10));
    offer_if(consumer_.on_error == scenario::OnError::retry &&
                 (saw(is(sim::EngineEvent::fault_struck, sim::Verb::fail))),
             "back_off",
             {consumer("backoff=" + scenario::spell_duration(backoff)),
              consumer("backoff_max=" + scenario::spell_duration(backoff * 60))});
    const auto more = [](std::uint32_t limit) {
      return std::to_string(std::min<std::int64_t>(1000, (std::int64_t{limit} + 1) * 5));
    };
    if (consumer_.max_attempts)
      offer("more_attempts", {consumer("max_attempts=" + more(*consumer_.max_attempts))});
    if (saw(Cause::max_receive_count)) {
      offer("more_attempts",
            {"sqs.maxReceiveCount=" + more(consumer_.vendor.sqs.max_receive_count.value_or(1))});
    }
    if (saw(Cause::delivery_limit)) {
      offer("more_attempts", {"rabbitmq.x-delivery-limit=" +
                              more(consumer_.vendor.rabbitmq.delivery_limit.value_or(1))});
    }
  }

  void unblock() {
    offer_if(saw(is(Event::problem, Problem::claim_held)), "expiring_claim",
             {consumer("claim_ttl=1m"), consumer("backoff=1s")});
    if (saw(is(Event::problem, Problem::idempotency_error))) offer_order_keys();
    if (saw(is(sim::EngineEvent::fault_struck, sim::Verb::fail)) || saw(is(Event::handler_ended))) {
      offer_if(consumer_.backoff.base == Duration{}, "back_off", {consumer("backoff=1s")});
      offer_dead_letter_queue("limit_attempts", {consumer("max_attempts=3")});
    }
    deliver_once();
    offer_if(saw(is(Event::problem, Problem::no_offset_for_partition)), "earliest",
             {"kafka.auto.offset.reset=earliest"});
    const auto is_down = [&](scenario::Role role) {
      return saw([&](const sim::Record& record) {
        return is_outage(record) && evidence_.role_of(record.node) == role;
      });
    };
    offer_if(is_down(scenario::Role::consumer), "spare_consumer",
             {consumer("count=" + std::to_string(consumer_.count + 1))});
    offer_if(is_down(scenario::Role::broker) && on(BrokerKind::kafka), "replicas",
             {"kafka.default.replication.factor=3"});
    offer_if(evidence_.run().report.status == Status::stopped, "run_on", {"until=none"});
  }

  const scenario::Lane& lane_;
  const Evidence& evidence_;
  const Explanation& explanation_;
  const scenario::Scenario& scenario_;
  const scenario::ConsumerSettings& consumer_;
  const scenario::ProducerSettings& producer_;
  std::vector<Remedy>& remedies_;
};

}  // namespace

std::vector<Remedy> remedies_for(const scenario::Lane& lane, const Evidence& evidence,
                                 const Explanation& explanation) {
  if (const DataLab* lab = data_lab(lane.scenario.lab))
    return lab->remedies(lane.scenario, evidence.run(), explanation.question);
  std::vector<Remedy> remedies;
  const scenario::GroupId own = explanation.question.group;
  Advisor(lane, evidence, explanation, own, remedies).advise();
  for (const scenario::GroupId earlier : evidence.topology().groups_upstream_first()) {
    if (earlier != own && evidence.feeds(earlier, own))
      Advisor(lane, evidence, explanation, earlier, remedies).advise();
  }
  return remedies;
}

}  // namespace acklab::analysis
