#include "core/messaging/kafka/log.hpp"

#include <algorithm>

namespace acklab::messaging::kafka {

Log::Log(Node& node, PlaceId place, const scenario::KafkaClusterSettings& settings)
    : node_(node), place_(place), settings_(settings) {}

Position Log::position_at(Offset offset) const {
  return {offset, offset > start_ ? at(offset - 1).leader_epoch : epoch_before_start_};
}

Offset Log::first_unstable() const {
  Offset first = end();
  for (const auto& [pid, state] : producers_) {
    first = std::min(first, state.open_transaction.value_or(first));
  }
  return std::max(first, start_);
}

std::optional<Offset> Log::divergence(Position position) const {
  if (position.offset <= start_) return std::nullopt;
  if (!position.epoch) return position.offset > end() ? std::optional(end()) : std::nullopt;
  if (position.offset <= end() && at(position.offset - 1).leader_epoch == position.epoch) {
    return std::nullopt;
  }
  // The end of that epoch here. If this log never had the epoch, the reader's last record is
  // foreign too, and its next fetch goes further back.
  const auto later = std::ranges::upper_bound(entries_, *position.epoch, {}, &Entry::leader_epoch);
  return std::min(start_ + (later - entries_.begin()), position.offset - 1);
}

Offset Log::first_at_or_after(Instant time) const {
  return start_ + (std::ranges::lower_bound(entries_, time, {}, &Entry::time) - entries_.begin());
}

Admission Log::admit(const Stamp& stamp, std::uint32_t records) const {
  const Admission out_of_order{Problem::out_of_order_sequence_number};
  if (!stamp.pid) return {};
  const auto found = producers_.find(stamp.pid);
  if (found == producers_.end()) {
    // Elsewhere its earlier batches may have been deleted, so any sequence number will do.
    const bool must_be_first = stamp.is_transactional || end() == 0;
    return must_be_first && stamp.sequence != 0 ? out_of_order : Admission{};
  }
  const ProducerState& state = found->second;
  if (stamp.epoch < state.epoch) return {Problem::invalid_producer_epoch};
  if (stamp.epoch > state.epoch || state.batches.empty()) {
    return stamp.sequence == 0 ? Admission{} : out_of_order;
  }
  for (const CachedBatch& batch : state.batches) {
    if (batch.sequence == stamp.sequence && batch.records == records) return {{}, batch.end};
  }
  const CachedBatch& last = state.batches.back();
  return stamp.sequence == last.sequence + last.records ? Admission{} : out_of_order;
}

// A marker carries a raised epoch, so one that is sent again cannot end the next transaction.
bool Log::needs_marker(Pid pid, Epoch epoch) const {
  const auto found = producers_.find(pid);
  return found == producers_.end() || found->second.epoch < epoch;
}

void Log::append(Entry entry, NodeId publisher) {
  const bool is_full =
      !segments_.empty() &&
      (entry.time - segments_.back().first_time > settings_.segment_age ||
       (end() - segments_.back().base + 1) * scenario::message_bytes > settings_.segment_bytes);
  if (segments_.empty() || is_full) segments_.push_back({end(), entry.time});
  entry.is_aborted = false;
  entries_.push_back(entry);
  if (entry.message) {
    note(publisher ? Event::copy_stored : Event::copy_replicated, end() - 1, {}, publisher);
  } else {
    note(Event::marker_stored, end() - 1,
         entry.kind == EntryKind::commit_marker ? TransactionEnd::committed
                                                : TransactionEnd::aborted);
  }
  track_producer(end() - 1);
}

void Log::track_producer(Offset offset) {
  const Entry& entry = at(offset);
  if (!entry.stamp.pid) return;
  ProducerState& state = producers_[entry.stamp.pid];
  if (state.epoch != entry.stamp.epoch) state.batches.clear();
  state.epoch = entry.stamp.epoch;
  if (!entry.message) {
    if (entry.kind == EntryKind::abort_marker && state.open_transaction) {
      abort_between(*state.open_transaction, offset, entry.stamp.pid);
    }
    state.open_transaction.reset();
    return;
  }
  if (entry.stamp.is_transactional && !state.open_transaction) state.open_transaction = offset;
  if (entry.kind == EntryKind::first_of_batch || state.batches.empty()) {
    if (state.batches.size() == remembered_batches) state.batches.pop_front();
    state.batches.push_back({entry.stamp.sequence});
  }
  ++state.batches.back().records;
  state.batches.back().end = offset + 1;
}

void Log::abort_between(Offset first, Offset marker, Pid pid) {
  for (Offset offset = std::max(first, start_); offset < marker; ++offset) {
    Entry& entry = entries_[static_cast<std::size_t>(offset - start_)];
    if (entry.stamp.pid != pid || !entry.message || entry.is_aborted) continue;
    entry.is_aborted = true;
    note(Event::copy_aborted, offset);
  }
}

void Log::truncate(Offset new_end) {
  if (new_end >= end()) return;
  while (end() > std::max(new_end, start_)) {
    if (entries_.back().message) note(Event::copy_removed, end() - 1, Cause::truncated);
    entries_.pop_back();
  }
  start_ = std::min(start_, new_end);
  while (!segments_.empty() && segments_.back().base >= end()) segments_.pop_back();
  producers_.clear();
  for (Offset offset = start_; offset < end(); ++offset) track_producer(offset);
}

void Log::restart_at(Offset offset) {
  delete_up_to(end(), Cause::retention);
  start_ = offset;
}

Offset Log::end_of_first_segment() const {
  return segments_.size() > 1 ? segments_[1].base : end();
}

Instant Log::next_expiry() const {
  if (entries_.empty()) return sim::never;
  const Offset kept = end() - end_of_first_segment();
  if (settings_.retention_bytes && kept * scenario::message_bytes >= *settings_.retention_bytes) {
    return {};
  }
  return at(end_of_first_segment() - 1).time + settings_.retention + Duration{1};
}

void Log::delete_expired_segments(Offset high_watermark) {
  while (next_expiry() <= node_.now() && end_of_first_segment() <= high_watermark) {
    delete_up_to(end_of_first_segment(), Cause::retention);
  }
}

void Log::delete_up_to(Offset offset, Cause cause) {
  while (!segments_.empty() && segments_.front().base < offset) segments_.pop_front();
  for (; start_ < offset; ++start_) {
    if (entries_.front().message) note(Event::copy_removed, start_, cause);
    epoch_before_start_ = entries_.front().leader_epoch;
    entries_.pop_front();
  }
}

void Log::note(Event event, Offset offset, sim::Code detail, NodeId peer) {
  const Entry& entry = at(offset);
  node_.record({.kind = event,
                .detail = detail,
                .peer = peer,
                .place = place_,
                .subject = entry.message,
                .item = entry.copy.value,
                .value = offset});
}

}  // namespace acklab::messaging::kafka
