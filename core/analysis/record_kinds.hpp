#pragma once

#include "core/messaging/events.hpp"

// The kinds of record that every view treats alike.
namespace acklab::analysis {

inline bool is_packet(const sim::Record& record) {
  using enum sim::EngineEvent;
  return record.kind == packet_sent || record.kind == packet_arrived || record.kind == packet_lost;
}

// A crash, a pause, a stop or a cut.
inline bool is_outage(const sim::Record& record) {
  using enum sim::EngineEvent;
  return record.kind == node_crashed || record.kind == node_paused || record.kind == node_stopped ||
         record.kind == link_cut;
}

// Is its detail a messaging::Cause?
inline bool has_cause(const sim::Record& record) {
  using enum messaging::Event;
  return record.kind == copy_returned || record.kind == copy_removed ||
         record.kind == member_removed || record.kind == discarded;
}

}  // namespace acklab::analysis
