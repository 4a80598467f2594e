#pragma once

#include <optional>
#include <string>

#include "core/messaging/topology.hpp"
#include "core/sim/record.hpp"

// Any lab's records by name. These are identifiers, and are not translated.
namespace acklab::analysis {

// None for the engine's own kinds.
std::optional<scenario::Lab> lab_of(const sim::Record& record);
bool is_of_data_lab(const sim::Record& record);

std::string_view kind_name(const sim::Record& record);  // "packet_sent", "file_written"
// A record with that kind and detail, and nothing else set. None if the lab has no such pair.
std::optional<sim::Record> record_named(scenario::Lab lab, std::string_view kind,
                                        std::string_view detail);

// One line with every field that the record uses.
std::string spell(const messaging::Topology& topology, sim::RecordId id, const sim::Record& record);

}  // namespace acklab::analysis
