#include "core/messaging/names.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

namespace acklab::messaging {
namespace {

using sim::EngineEvent;

constexpr auto engine_events = std::to_array<std::string_view>(
    {"run_started", "packet_sent", "packet_arrived", "packet_lost", "fault_struck", "node_crashed",
     "node_stopped", "node_started", "node_paused", "node_resumed", "link_cut", "link_healed"});
constexpr auto verbs = std::to_array<std::string_view>(
    {"drop", "delay", "duplicate", "fail", "crash", "pause", "cut"});
constexpr auto events = std::to_array<std::string_view>({"message_taken_up",
                                                         "order_committed",
                                                         "resent",
                                                         "publish_settled",
                                                         "problem",
                                                         "copy_stored",
                                                         "copy_replicated",
                                                         "copy_moved_in",
                                                         "copy_absorbed",
                                                         "copy_checked_out",
                                                         "copy_returned",
                                                         "copy_removed",
                                                         "copy_aborted",
                                                         "alarm_raised",
                                                         "marker_stored",
                                                         "watermark_advanced",
                                                         "leader_elected",
                                                         "partition_offline",
                                                         "partition_added",
                                                         "isr_changed",
                                                         "group_moved",
                                                         "rebalance_started",
                                                         "rebalance_completed",
                                                         "member_removed",
                                                         "partition_assigned",
                                                         "partition_revoked",
                                                         "transaction_ended",
                                                         "received",
                                                         "discarded",
                                                         "handler_started",
                                                         "handler_ended",
                                                         "effect",
                                                         "dedup_row_stored",
                                                         "dedup_row_updated",
                                                         "dedup_row_removed",
                                                         "reply_replayed",
                                                         "redrive_started",
                                                         "stop_requested",
                                                         "script_called",
                                                         "script_waits",
                                                         "script_rolled_back",
                                                         "script_failed"});
constexpr auto script_calls = std::to_array<std::string_view>(
    {"read", "write", "begin", "commit", "rollback", "charge", "publish", "ack"});
constexpr auto settlements =
    std::to_array<std::string_view>({"confirmed", "unchecked", "given_up"});
constexpr auto causes = std::to_array<std::string_view>({"acked",
                                                         "auto_acked",
                                                         "nacked",
                                                         "rejected",
                                                         "expired",
                                                         "maxlen",
                                                         "delivery_limit",
                                                         "max_receive_count",
                                                         "redriven",
                                                         "retention",
                                                         "truncated",
                                                         "not_durable",
                                                         "visibility_timeout",
                                                         "consumer_timeout",
                                                         "connection_closed",
                                                         "session_timeout",
                                                         "poll_interval",
                                                         "left",
                                                         "crashed",
                                                         "rebalanced",
                                                         "rewound",
                                                         "commit_refused",
                                                         "relayed",
                                                         "passed_over"});
constexpr auto outcomes =
    std::to_array<std::string_view>({"applied", "skipped", "refused", "failed", "interrupted"});
constexpr auto moves = std::to_array<std::string_view>({"committed", "reset", "expired"});
constexpr auto elections = std::to_array<std::string_view>({"in_sync", "eligible", "unclean"});
constexpr auto transaction_ends =
    std::to_array<std::string_view>({"committed", "aborted", "fenced", "timed_out"});
// The vendor's own name, letter for letter, so two problems may share one. Where the vendor has
// none, the name is in the style of the report's other keys.
constexpr auto problems = std::to_array<std::string_view>({"publish_timeout",
                                                           "ack_timeout",
                                                           "fetch_timeout",
                                                           "call_timeout",
                                                           "NetworkException",
                                                           "REQUEST_TIMED_OUT",
                                                           "TimeoutException",
                                                           "BufferExhaustedException",
                                                           "NOT_LEADER_OR_FOLLOWER",
                                                           "NOT_ENOUGH_REPLICAS",
                                                           "NOT_ENOUGH_REPLICAS_AFTER_APPEND",
                                                           "OUT_OF_ORDER_SEQUENCE_NUMBER",
                                                           "INVALID_PRODUCER_EPOCH",
                                                           "ProducerFencedException",
                                                           "UNKNOWN_MEMBER_ID",
                                                           "ILLEGAL_GENERATION",
                                                           "CommitFailedException",
                                                           "OFFSET_OUT_OF_RANGE",
                                                           "NoOffsetForPartitionException",
                                                           "LogTruncationException",
                                                           "basic.nack",
                                                           "unroutable",
                                                           "NO_ROUTE",
                                                           "channel_closed",
                                                           "PRECONDITION_FAILED",
                                                           "basic.cancel",
                                                           "InternalError",
                                                           "InvalidParameterValue",
                                                           "stale_delete_ignored",
                                                           "InvalidParameterValue",
                                                           "http_500",
                                                           "idempotency_error",
                                                           "idempotency_key_in_use",
                                                           "invalid_request_error",
                                                           "claim_held"});

template <typename Names, typename Enum>
constexpr bool is_last(const Names& names, Enum last, std::size_t first = 0) {
  return first + names.size() == static_cast<std::size_t>(last) + 1;
}
static_assert(is_last(engine_events, EngineEvent::link_healed));
static_assert(is_last(verbs, sim::Verb::cut));
static_assert(is_last(events, Event::script_failed, sim::first_lab_event));
static_assert(is_last(script_calls, ScriptCall::ack));
static_assert(is_last(settlements, Settlement::given_up));
static_assert(is_last(causes, Cause::passed_over));
static_assert(is_last(outcomes, Outcome::interrupted));
static_assert(is_last(moves, Move::expired));
static_assert(is_last(elections, Election::unclean));
static_assert(is_last(transaction_ends, TransactionEnd::timed_out));
static_assert(is_last(problems, Problem::claim_held));

// Run files store details by name, so no two of one kind may share theirs.
constexpr auto problem_details = [] {
  auto names = problems;
  names.at(static_cast<std::size_t>(Problem::visibility_limit)) = "visibility_limit";
  return names;
}();

constexpr auto sites = [] {
  std::array<std::string_view, sim::all_sites.size()> names;
  std::ranges::transform(sim::all_sites, names.begin(), &sim::SiteInfo::name);
  return names;
}();

std::span<const std::string_view> details_of(sim::Code kind) {
  if (kind == EngineEvent::packet_sent || kind == EngineEvent::packet_arrived ||
      kind == EngineEvent::packet_lost) {
    return sites;
  }
  if (kind == EngineEvent::fault_struck) return verbs;
  switch (kind.as<Event>()) {
    case Event::publish_settled:
      return settlements;
    case Event::problem:
      return problem_details;
    case Event::copy_returned:
    case Event::copy_removed:
    case Event::member_removed:
    case Event::discarded:
      return causes;
    case Event::marker_stored:
    case Event::transaction_ended:
      return transaction_ends;
    case Event::leader_elected:
      return elections;
    case Event::group_moved:
      return moves;
    case Event::handler_ended:
      return outcomes;
    case Event::script_called:
      return script_calls;
    default:
      return {};
  }
}

std::optional<sim::Code> code_of(std::span<const std::string_view> names, std::string_view name,
                                 std::uint8_t first = 0) {
  enum class Number : std::uint8_t {};
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Number>(first + (found - names.begin()));
}

}  // namespace

std::string_view name_of(Problem problem) {
  return problems.at(static_cast<std::size_t>(problem));
}

std::string_view kind_name(const sim::Record& record) {
  const std::size_t number = record.kind.number();
  return number < sim::first_lab_event ? engine_events.at(number)
                                       : events.at(number - sim::first_lab_event);
}

std::string_view detail_name(const sim::Record& record) {
  const std::span<const std::string_view> names = details_of(record.kind);
  return record.detail.number() < names.size() ? names[record.detail.number()] : "";
}

std::optional<sim::Record> record_named(std::string_view kind, std::string_view detail) {
  std::optional<sim::Code> kind_code = code_of(engine_events, kind);
  if (!kind_code) kind_code = code_of(events, kind, sim::first_lab_event);
  if (!kind_code) return std::nullopt;
  const std::span<const std::string_view> details = details_of(*kind_code);
  if (details.empty() && detail.empty()) return sim::Record{.kind = *kind_code};
  const std::optional<sim::Code> detail_code = code_of(details, detail);
  if (!detail_code) return std::nullopt;
  return sim::Record{.kind = *kind_code, .detail = *detail_code};
}

}  // namespace acklab::messaging
