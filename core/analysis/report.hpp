#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/messaging/script/script_log.hpp"
#include "core/scenario/expectation.hpp"
#include "core/scenario/scenario.hpp"
#include "core/sim/ids.hpp"
#include "core/store/sqlite.hpp"

namespace acklab::analysis {

using scenario::MessageId;
using scenario::Money;
using MessageIds = std::vector<MessageId>;

// A report for more messages than this leaves out `handled` and `effects`.
inline constexpr std::uint32_t longest_listed_workload = 10'000;

enum class Status : std::uint8_t { drained, stopped, stuck, limit };

enum class AnomalyKind : std::uint8_t {
  stored_twice,
  redelivery,
  duplicate,
  order_break,
  lost,
  dead_lettered,
  phantom,
  failed,  // a batch run that is out of retries, or a read of the lake
};

struct Anomaly {
  AnomalyKind kind{};
  MessageId message;
  // The copy_stored, handler_started or effect record itself. For a loss, the record that took
  // away the message's last chance; for a dead letter, its arrival in that queue.
  sim::RecordId record;
};

// What the broker stored for a group, what its handlers were given, and what came of it.
struct GroupReport {
  std::string name;
  std::uint32_t sent = 0;  // messages meant for this group

  std::uint64_t stored_twice = 0;
  std::uint64_t peak_lag = 0;

  std::optional<MessageIds> handled;
  std::uint64_t redeliveries = 0;

  std::optional<MessageIds> effects;
  std::uint64_t duplicates = 0;
  std::uint64_t order_breaks = 0;
  std::uint64_t gaps = 0;

  MessageIds dead_lettered;
  MessageIds pending;
  MessageIds lost;
  MessageIds lost_after_ack;
  MessageIds refused;
  MessageIds phantoms;  // had an effect, though the producer's database never committed them

  std::uint64_t failed = 0;

  Money total = 0;
  Money expected_total = 0;
  Money overcharged = 0;
  Money undercharged = 0;
  std::optional<std::vector<std::pair<std::string, Money>>> balances;  // by key
  std::vector<scenario::Promise> broken;

  // From falling due to the first effect. None if nothing had an effect.
  std::optional<sim::Duration> latency_p50;
  std::optional<sim::Duration> latency_p99;
  std::optional<sim::Duration> latency_max;
  double throughput_per_second = 0;  // first effects, over the time up to the last of them
  std::uint64_t dedup_rows = 0;      // at the end
  std::uint64_t peak_dedup_rows = 0;
  std::uint64_t redriven = 0;
  std::uint64_t alarms = 0;

  std::vector<Anomaly> anomalies;  // in the order of their records
};

using Rows = std::vector<std::vector<store::Cell>>;
using Figure =
    std::variant<std::int64_t, bool, std::vector<std::string>, std::vector<std::int64_t>, Rows>;

// A run of the batch or lake lab has one group, for its table. Its messages are dates or rows.
struct Report {
  scenario::Lab lab{};
  Status status{};
  std::uint32_t sent = 0;
  sim::Instant end;
  std::uint64_t requests = 0;  // packets that clients sent
  std::uint64_t rebalances = 0;
  std::vector<std::pair<std::string, std::uint64_t>> errors;  // by the vendor's name, with counts
  std::vector<std::size_t> unfired_faults;                    // positions, from 1
  std::uint64_t trace_hash = 0;
  std::vector<GroupReport> groups;                     // in file order
  std::optional<messaging::ScriptError> script_error;  // which ended the run
  std::uint64_t script_work = 0;  // Lua's instructions and SQLite's steps, roughly

  std::map<scenario::Field, Figure> figures;  // the fields that messaging does not have

  std::int64_t number(scenario::Field field) const {
    return std::get<std::int64_t>(figures.at(field));
  }
  const GroupReport& last_group() const { return groups.back(); }
};

}  // namespace acklab::analysis
