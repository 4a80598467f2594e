#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/analysis/timeline/timeline.hpp"
#include "core/scenario/action_text.hpp"

// What can be done by hand to one packet or node of a run. Each offer is a table for the scenario
// file that strikes exactly there, and leaves all that came before as it was.
namespace acklab::analysis {

struct Offer {
  std::variant<sim::Fault, scenario::PlannedAction> deed;

  const sim::Fault* fault() const { return std::get_if<sim::Fault>(&deed); }
  std::string words() const;  // "Drop the publish ack for 2"
  std::string table() const;  // as a file spells it
};

// The record at which a packet left, given any of its records. None for any other record.
sim::RecordId departure_of(const Run& run, sim::RecordId record);

// `length` is that of a delay or an outage. There are none for protocol upkeep.
std::vector<Offer> offers_for_packet(const Run& run, sim::RecordId departure, sim::Duration length);
// At `now`, and at the steps that the node reaches next.
std::vector<Offer> offers_for_node(const Run& run, const Timeline& timeline, sim::NodeId node,
                                   sim::Instant now, sim::Duration length);
// Sending one more message, and redriving the dead letters that there are at `now`.
std::vector<Offer> offers_for_operator(const Run& run, const Timeline& timeline, sim::Instant now);

}  // namespace acklab::analysis
