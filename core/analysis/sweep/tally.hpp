#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/analysis/report.hpp"
#include "core/analysis/sweep/statistics.hpp"

namespace acklab::analysis::sweep {

// Counted in each run, and given per message.
enum class Anomaly : std::uint8_t { lost, duplicates, order_breaks, dead_lettered, pending };
// Measured once in each run, and given as the mean of the runs.
enum class Cost : std::uint8_t { latency_p50, latency_p99, throughput, requests };

// As JSON and CSV spell them. One that has been released never changes.
inline constexpr auto anomaly_fields = std::to_array<std::string_view>(
    {"lost", "duplicates", "order_breaks", "dead_lettered", "pending"});
inline constexpr auto cost_fields = std::to_array<std::string_view>(
    {"latency_p50_ms", "latency_p99_ms", "throughput_per_second", "requests_per_message"});

constexpr std::string_view name_of(Anomaly kind) {
  return anomaly_fields.at(static_cast<std::size_t>(kind));
}

// The little that a sweep keeps of a run. It is judged as a search judges, by the groups at the end
// of a pipeline; latency and throughput are the last group's, as a report's are.
struct Digest {
  Digest(const scenario::Scenario& scenario, const Report& report);

  Status status;
  bool is_broken = false;
  std::uint32_t messages = 0;  // meant for those groups
  std::uint64_t trace_hash;
  std::array<std::uint64_t, anomaly_fields.size()> anomalies{};
  std::array<std::optional<double>, cost_fields.size()> costs;
};

// The runs of one scenario under many seeds.
struct Tally {
  std::uint64_t runs = 0;
  std::uint64_t broken_runs = 0;
  std::uint64_t stuck_runs = 0;
  std::uint64_t limit_runs = 0;  // that ran out of events
  std::uint32_t messages = 0;    // in each
  std::optional<std::uint64_t> first_broken_seed;
  std::optional<std::uint64_t> only_trace;  // its hash, as long as every run has been the same
  std::array<Sample, anomaly_fields.size()> anomalies;
  std::array<Sample, cost_fields.size()> costs;

  void add(std::uint64_t seed, const Digest& run);

  Estimate broken() const { return share_of(broken_runs, runs); }
  const Sample& operator[](Anomaly kind) const {
    return anomalies.at(static_cast<std::size_t>(kind));
  }
  const Sample& operator[](Cost kind) const { return costs.at(static_cast<std::size_t>(kind)); }
  Estimate rate(Anomaly kind) const { return rate_of((*this)[kind], messages); }
  std::optional<Mean> mean(Cost kind) const { return mean_of((*this)[kind]); }

  friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace acklab::analysis::sweep
