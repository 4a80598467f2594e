#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/messaging/events.hpp"
#include "core/messaging/topology.hpp"

// Stable spellings for traces and reports. They are identifiers, and are not translated.
// Run files hold them, so one that has been released never changes.
namespace acklab::messaging {

std::string_view kind_name(const sim::Record& record);    // "packet_sent", "copy_stored"
std::string_view detail_name(const sim::Record& record);  // "publish-ack"; empty if it has none
std::string_view name_of(Problem problem);                // the vendor's: "NOT_ENOUGH_REPLICAS"

// A record with that kind and detail, and nothing else set. None if there is no such pair.
std::optional<sim::Record> record_named(std::string_view kind, std::string_view detail);

}  // namespace acklab::messaging
