#pragma once

#include <vector>

#include "core/analysis/report.hpp"
#include "core/messaging/events.hpp"
#include "core/messaging/topology.hpp"

namespace acklab::analysis {

// The third layer: what happened to one group's business state, against what should have.
class EffectChecker {
 public:
  EffectChecker(const messaging::Topology& topology, messaging::GroupId group, GroupReport& report);

  // Takes the records of this group's tables.
  void observe(sim::RecordId id, const sim::Record& record);

  // None if the message has had no effect.
  sim::RecordId first_effect(MessageId message) const { return first_effects_[message.value]; }

  // Fills in the money, the gaps and the latencies. True if every key ended in the right state.
  bool finish();

 private:
  // One key's row, in a table that has a row for each key.
  struct Row {
    MessageId message;  // written last
    Money amount = 0;
  };

  void on_effect(sim::RecordId id, const sim::Record& record);
  std::vector<Row> untouched_rows() const;
  void apply_once(Row& row, MessageId message) const;
  bool compare_rows(const std::vector<Row>& expected);
  void measure_latency();

  const messaging::Topology& topology_;
  const scenario::Messages& messages_;
  const messaging::GroupLayout& layout_;
  GroupReport& report_;
  std::vector<sim::RecordId> first_effects_;
  std::vector<MessageId> latest_by_key_;
  std::vector<Row> rows_;
  std::vector<sim::Duration> latencies_;
  sim::Instant last_first_effect_;
};

}  // namespace acklab::analysis
