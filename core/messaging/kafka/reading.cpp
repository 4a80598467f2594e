#include "core/messaging/kafka/reading.hpp"

#include <algorithm>

namespace acklab::messaging::kafka {
namespace {

using scenario::OffsetReset;

std::optional<Position> reset_position(const Log& log, Offset readable_end,
                                       const scenario::KafkaConsumerSettings& settings,
                                       Instant now) {
  switch (settings.auto_offset_reset) {
    case OffsetReset::earliest:
      return log.position_at(log.start());
    case OffsetReset::latest:
      return log.position_at(readable_end);
    case OffsetReset::by_duration:
      return log.position_at(std::min(
          readable_end, log.first_at_or_after({now.since_start - settings.reset_duration})));
    case OffsetReset::none:
      break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<FetchResponse> read_for_consumer(const Replica& replica, const FetchRequest& request,
                                               Instant now) {
  const Log& log = replica.log;
  const scenario::KafkaConsumerSettings& settings = request.settings->consumer;
  const bool committed_only = settings.isolation_level == scenario::Isolation::read_committed;
  const Offset readable_end =
      std::max(log.start(),
               std::min(replica.high_watermark, committed_only ? log.first_unstable() : log.end()));
  FetchResponse response{request.id, request.partition};

  if (!request.position || request.position->offset < log.start()) {
    response.is_reset = true;
    response.next = reset_position(log, readable_end, settings, now);
    if (request.position) {
      response.problem = Problem::offset_out_of_range;
    } else if (!response.next) {
      response.problem = Problem::no_offset_for_partition;
    }
    return response;
  }
  if (const std::optional<Offset> divergence = log.divergence(*request.position)) {
    response.is_reset = true;
    response.problem = Problem::log_truncation;
    if (settings.auto_offset_reset != OffsetReset::none)
      response.next = log.position_at(*divergence);
    return response;
  }

  const Offset first = request.position->offset;
  if (first >= readable_end) return std::nullopt;
  const Offset most =
      std::max<Offset>(1, settings.max_partition_fetch_bytes / scenario::message_bytes);
  const Offset end = std::min(readable_end, first + most);
  for (Offset offset = first; offset < end; ++offset) {
    const Entry& entry = log.at(offset);
    if (!entry.message || (committed_only && entry.is_aborted)) continue;
    response.records.push_back({.message = entry.message,
                                .copy = entry.copy,
                                .stream = request.partition.value,
                                .epoch = entry.leader_epoch,
                                .receipt = offset});
  }
  response.next = log.position_at(end);
  return response;
}

}  // namespace acklab::messaging::kafka
