#include "core/analysis/timeline/timeline.hpp"

namespace acklab::analysis {

bool is_watched(const Flight& flight) {
  if (flight.lost || scenario::lab_of(flight.site) != scenario::Lab::messaging) return true;
  return flight.message && flight.site != sim::Site::ack_reply && flight.site != sim::Site::extend;
}

const Checkout* StoredCopy::checkout_at(Cursor cursor) const {
  const auto after = std::ranges::upper_bound(checkouts, cursor, {}, &Checkout::from);
  if (after == checkouts.begin()) return nullptr;
  const Checkout& last = *std::prev(after);
  return cursor < last.until ? &last : nullptr;
}

Cursor Timeline::cursor_at(sim::Instant instant) const {
  const auto after = std::ranges::upper_bound(trace, instant, {}, &sim::Record::time);
  return Cursor::at(
      static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - trace.begin() - 1, 0)));
}

std::span<const sim::Record> Timeline::records_at(sim::Instant instant) const {
  return std::ranges::equal_range(trace, instant, {}, &sim::Record::time);
}

std::span<const std::size_t> Timeline::flights_lost_by(Cursor cursor) const {
  const auto lost_at = [this](std::size_t flight) { return flights.ended(flight); };
  return {lost_flights.begin(), std::ranges::upper_bound(lost_flights, cursor, {}, lost_at)};
}

std::span<const std::size_t> Timeline::flights_between(sim::NodeId from, sim::NodeId to) const {
  const auto wire = wires.find({from, to});
  return wire == wires.end() ? std::span<const std::size_t>() : wire->second;
}

std::span<const sim::RecordId> Timeline::remarks_by(sim::ActorId actor, Cursor cursor) const {
  const std::vector<sim::RecordId>& all = remarks[actor.value];
  return {all.begin(), std::ranges::upper_bound(all, cursor)};
}

}  // namespace acklab::analysis
