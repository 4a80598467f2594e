#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/export/run_file/report_rows.hpp"
#include "core/export/run_file/run_file.hpp"

namespace acklab::exports {

// Each side is spelled as --trace prints it, and is none where that trace has ended.
struct RecordDifference {
  sim::RecordId id;
  std::optional<std::string> stored;
  std::optional<std::string> replayed;
};

struct OutcomeDifference {
  std::string consumer;  // empty for a field of the whole run
  scenario::Field field{};
  Cell stored;
  Cell replayed;

  std::string path() const;  // as [expect] names it: "consumers.billing.lost"
};

struct Replay {
  std::int64_t stored_revision = 0;
  bool compares_traces = false;  // the model's revision is still that one
  std::size_t stored_records = 0;
  std::size_t replayed_records = 0;
  std::uint64_t stored_hash = 0;
  std::uint64_t replayed_hash = 0;
  std::optional<RecordDifference> first_difference;
  std::vector<OutcomeDifference> outcomes;
  std::optional<std::string> altered_table;

  bool matches() const { return !first_difference && outcomes.empty(); }
};

// Runs a run file's inputs again. Throws BadInput for a damaged file, unless the damage is itself
// a difference to show.
Replay replay(const std::string& path);

}  // namespace acklab::exports
