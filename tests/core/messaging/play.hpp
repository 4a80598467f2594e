#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/run.hpp"

namespace acklab::testing {

// One run of a scenario, which answers in short strings such as "1 2 2 3".
class Play {
 public:
  // Each of `changes` is "key=value", as given to --set.
  explicit Play(const std::string& text, std::vector<std::string> changes = {});

  const analysis::Run& run() const { return run_; }
  const analysis::Report& report() const { return run_.report; }
  const analysis::GroupReport& group() const { return run_.report.last_group(); }
  const std::vector<std::string>& warnings() const { return warnings_; }

  std::string handled() const;
  std::string effects() const;
  std::string effects_of(std::size_t group) const;
  std::string lost() const;
  std::string pending() const;
  std::string dead_lettered() const;
  std::uint64_t errors(std::string_view name) const;

  // `what` is a kind of record, with or without its detail: "copy_removed" or "packet_sent ack".
  std::vector<sim::Record> records(std::string_view what) const;
  // The pattern for each such record. It may use {message}, {value}, {detail}, {node}, {peer},
  // {place}, {partition}, {host}, {packet}, and the time as whole {s} or {ms}.
  std::string tell(std::string_view what, std::string_view pattern = "{message}") const;
  std::string tell(const sim::Record& record, std::string_view pattern) const;

 private:
  std::vector<std::string> warnings_;
  analysis::Run run_;
};

std::string spell(const analysis::MessageIds& ids);

}  // namespace acklab::testing
