#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/messaging/events.hpp"
#include "core/messaging/topology.hpp"
#include "core/store/sqlite.hpp"

// The words for the parts of a run that the window, the explanations and the exports share.
namespace acklab::analysis {

std::string number_words(std::int64_t number);     // "12,500"
std::string count_words(std::uint64_t count);      // likewise
std::string clock_words(sim::Instant instant);     // "30.214 s", "1:00:05.002"
std::string passing_words(sim::Duration length);   // "30 s pass"
std::string hash_words(std::uint64_t trace_hash);  // 16 hexadecimal digits
// The entry "one" or "many" of that table of the catalogue: "1 row", "2,000 rows".
std::string so_many(std::string_view table, std::int64_t count);
std::string row_words(const std::vector<store::Cell>& cells);  // "2026-01-10, 2, 610000"

// The key of the entry that stands in for this one in that lab, or else the key itself.
std::string key_in(scenario::Lab lab, std::string_view key);

std::string capitalised(std::string words);
std::string in_capitals(std::string words);
std::string_view broker_name(scenario::BrokerKind broker);
std::string_view system_name(const scenario::Scenario& scenario);  // its broker, or its lab
std::string promise_list(const std::vector<scenario::Promise>& promises);

// In that broker's own terms: an ack is "offset commit" on Kafka and "delete" on SQS.
std::string packet_words(scenario::BrokerKind broker, sim::Site site);
std::string problem_words(scenario::BrokerKind broker, messaging::Problem problem);
std::string cause_words(messaging::Cause cause);
// A group's only instance goes by the group's name.
std::string node_name(const messaging::Topology& topology, sim::NodeId node);

}  // namespace acklab::analysis
