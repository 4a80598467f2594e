#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"

namespace acklab::scenario {

using MessageId = sim::Subject;
using Money = std::int64_t;  // whole currency units
using ProducerId = sim::Id<struct ProducerTag, std::uint16_t>;

inline constexpr std::int64_t message_bytes = 100;

struct Phase {
  std::uint32_t messages = 0;
  sim::Duration every;
};

// A [[message]] table: what differs for one message.
struct MessageOverride {
  std::optional<sim::Instant> at;
  std::optional<std::string> key;
  std::optional<Money> amount;
  std::optional<sim::Duration> work;
  std::optional<sim::Duration> ttl;  // RabbitMQ's `expiration`
  std::optional<std::string> body;
  std::optional<ProducerId> producer;        // otherwise the producers take turns
  std::optional<sim::Duration> transaction;  // how long the producer's database takes over it
  std::optional<std::string> routing_key;    // RabbitMQ
  std::optional<bool> persistent;            // RabbitMQ's `delivery_mode`
};

struct Workload {
  // Never empty: `messages` and `every` alone make one phase. A phase's first message is due one
  // `every` of the phase before it after that phase's last.
  std::vector<Phase> phases;
  // `send` actions add messages after the phases' own; each has an override with its `at`.
  std::uint32_t extra_messages = 0;
  std::uint32_t keys = 1;
  Money amount = 0;
  Money opening_balance = 0;
  std::map<MessageId, MessageOverride> overrides;

  std::uint32_t size() const {
    std::uint32_t count = extra_messages;
    for (const Phase& phase : phases) count += phase.messages;
    return count;
  }
};

}  // namespace acklab::scenario
