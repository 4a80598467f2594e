#pragma once

#include <map>
#include <memory>

#include "core/analysis/checkers/effects.hpp"
#include "core/analysis/checkers/handling.hpp"
#include "core/analysis/checkers/publishing.hpp"
#include "core/analysis/checkers/storage.hpp"
#include "core/sim/run_result.hpp"

namespace acklab::analysis {

// Reads a trace as a stream, and nothing of the models, and makes the report.
class Checker final : public sim::Observer {
 public:
  Checker(const scenario::Scenario& scenario, const messaging::Topology& topology);

  bool observe(sim::RecordId id, const sim::Record& record) override;
  Report finish(const sim::RunResult& result);

 private:
  struct Group {
    Group(const messaging::Topology& topology, messaging::GroupId id);

    GroupReport report;
    // For each message, the latest record that took a chance of an effect away from it.
    std::vector<sim::RecordId> last_setback;
    StorageChecker storage;
    HandlingChecker handling;
    EffectChecker effects;
    std::vector<bool> is_pending;
    std::vector<bool> is_dead;
  };

  struct Member {
    Group* group = nullptr;  // of a consumer
    bool is_client = false;
  };

  void count_error(const sim::Record& record);
  void count_request(const sim::Record& record);
  bool observe_packet(sim::RecordId id, const sim::Record& record);
  bool observe_message(sim::RecordId id, const sim::Record& record);
  void account_for_messages(messaging::GroupId id);
  void note_unapplied(messaging::GroupId id, MessageId message);
  void judge(Group& group);

  const scenario::Scenario& scenario_;
  const messaging::Topology& topology_;
  PublishingChecker publishing_;
  std::vector<std::unique_ptr<Group>> groups_;
  std::vector<Member> members_;  // by node
  std::map<messaging::Problem, std::uint64_t> errors_;
  std::uint64_t requests_ = 0;
  std::uint32_t last_packet_ = 0;
  std::uint64_t rebalances_ = 0;
  bool has_script_failed_ = false;
};

// By position in the plan, from 1.
std::vector<std::size_t> unfired_faults_of(const sim::RunResult& result);

}  // namespace acklab::analysis
