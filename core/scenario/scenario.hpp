#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/scenario/batch_settings.hpp"
#include "core/scenario/lab.hpp"
#include "core/scenario/lake_settings.hpp"
#include "core/scenario/script.hpp"
#include "core/scenario/vendor_settings.hpp"
#include "core/scenario/workload.hpp"
#include "core/sim/fault.hpp"

// Everything that decides a run, checked and with every default filled in. A preset has done its
// work by now, so its name is not here.
namespace acklab::scenario {

using GroupId = sim::Id<struct GroupTag, std::uint16_t>;  // a position in Scenario::consumers

enum class BrokerKind : std::uint8_t { kafka, rabbitmq, sqs, none };
enum class Promise : std::uint8_t { no_loss, no_duplicates, order, progress, right_state };

enum class Jitter : std::uint8_t { none, full, equal, decorrelated };

// The wait before retry n, from 0, is base * 2^n, capped and then jittered.
struct Backoff {
  Duration base;
  Duration cap;
  Jitter jitter{};
};

enum class ProducerPattern : std::uint8_t { direct, db_then_publish, publish_then_db, outbox };
enum class RelayTracking : std::uint8_t { sent_flag, last_id, log_position };

struct ProducerSettings {
  std::string name;
  std::string to;  // a topic, exchange or queue
  sim::Instant start;
  std::optional<std::uint32_t> resends;  // none is "forever"
  Duration timeout;
  Backoff backoff;
  bool keyed{};
  ProducerPattern pattern{};
  RelayTracking relay_tracks{};
  Duration relay_poll;
  Duration relay_flush;  // how often a log position is saved
  VendorSettings vendor;
};

enum class AckMode : std::uint8_t { before, after, after_batch, contiguous, automatic };
enum class OnError : std::uint8_t { retry, dead_letter, skip };
enum class HandlerKind : std::uint8_t {
  append,
  upsert,
  overwrite,
  dedup,
  mark_first,
  mark_last,
  balance,
  notify,
  charge,
  claim,  // claims the message in the database, calls the gateway, and marks the claim done
  forward,
};

struct ConsumerSettings {
  std::string name;
  std::string from;
  std::string to;  // for `forward`
  std::uint32_t count{};
  sim::Instant start;
  Duration work;
  std::uint32_t workers{};
  AckMode ack{};
  // With a script this says only what its effect is like: `append`, `charge` or `forward`.
  HandlerKind handler{};
  std::shared_ptr<const Script> script;
  OnError on_error{};
  std::optional<std::uint32_t> max_attempts;
  Backoff backoff;
  std::optional<Duration> dedup_ttl;
  std::optional<Duration> claim_ttl;
  std::uint32_t dead_letter_alarm{};  // the depth that raises the alarm
  VendorSettings vendor;              // its queue's arguments and its clients' settings
};

enum class IdempotencyKey : std::uint8_t { none, message_id, per_attempt, key };

struct GatewaySettings {
  IdempotencyKey idempotency_key{};
  std::string key_prefix;
  Duration key_ttl;
  Duration timeout;
  std::uint32_t retries{};
  Duration work;
  bool charges_on_error{};  // a 500 does not say whether the charge was made
};

struct Redrive {
  std::optional<GroupId> group;  // otherwise every group
  Duration every;                // from `rate`; zero sends them all at once
};

struct Stop {
  std::string target;  // a consumer instance or group
  Duration grace;
};

// Starts an instance that is stopped, or a new one if `instance` is beyond the group's count.
struct Start {
  GroupId group;
  std::uint32_t instance{};   // from 1
  ConsumerSettings settings;  // the group's, with the action's own on top
};

struct AddPartitions {
  std::string topic;
  std::uint32_t count{};  // how many more
};

// A `send` action is not here: it becomes a message of the workload.
struct Action {
  sim::Instant at;
  std::variant<Redrive, Stop, Start, AddPartitions> what;
  std::size_t faults_before{};  // in the file, which orders it among timed faults
};

// What a fault search may add to the plan. No run depends on it.
struct SearchSettings {
  std::vector<sim::Verb> kinds;  // in the enum's order
  Duration max_outage;
};

struct Scenario {
  std::string title;
  std::string description;
  Lab lab{};  // the parts that belong to another lab are empty
  BrokerKind broker{};
  std::uint64_t seed{};
  std::optional<sim::Instant> until;
  std::vector<Promise> promises;  // in the enum's order
  sim::DurationRange latency;
  Workload workload;
  VendorSettings vendor;                    // the server's own settings are read from here
  std::vector<ProducerSettings> producers;  // at least one
  std::vector<ConsumerSettings> consumers;  // at least one; `from` and `to` form no cycle
  GatewaySettings gateway;
  std::vector<sim::Fault> faults;
  std::vector<Action> actions;
  SearchSettings search;
  BatchSettings batch;
  LakeSettings lake;
  std::vector<Attachment> attachments;
};

}  // namespace acklab::scenario
