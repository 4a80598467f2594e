#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/run.hpp"

namespace acklab::analysis {

// The harm, if any, that a checker found at this record.
std::optional<AnomalyKind> anomaly_at(const Run& run, sim::RecordId id);
// A fault, an error, an outage or an anomaly.
bool is_trouble(const Run& run, sim::RecordId id);

// Which records of a trace to list.
struct EventFilter {
  // In lower case. Each must be in the record's sentence, and a number must be there whole.
  std::vector<std::string> words;
  MessageId message;
  bool only_trouble = false;

  bool admits_all() const { return words.empty() && !message && !only_trouble; }
  bool admits(const Run& run, scenario::BrokerKind broker, sim::RecordId id) const;
  friend bool operator==(const EventFilter&, const EventFilter&) = default;
};

std::vector<std::string> words_of(std::string_view query);

}  // namespace acklab::analysis
