#pragma once

#include <deque>
#include <map>

#include "core/batch/events.hpp"
#include "core/sim/node.hpp"

namespace acklab::batch {

class Worker;

// Creates runs, hands each try to a worker, and retries a run that fails or falls silent. It knows
// only what it hears, and undoes nothing. It does not fail.
class Orchestrator final : public sim::Process {
 public:
  Orchestrator(sim::Node& node, const scenario::BatchSettings& batch, Pool& pool,
               std::vector<sim::Port<Worker>> workers)
      : node_(node), batch_(batch), pool_(pool), workers_(std::move(workers)) {}

  void hear(TryId id, bool succeeded);
  // Its heartbeats have been missing for the timeout.
  void miss(TryId id) { give_up(id, Event::try_timed_out); }

  void boot() override;
  void lose_memory() override {}

 private:
  enum class RunState : std::uint8_t { unfinished, succeeded, failed };

  struct Running {
    sim::NodeId worker;
    sim::Timer silence;
  };

  void create(RunKind kind, std::vector<Date> dates);
  RunId latest_run_of(Date date) const;
  void schedule(std::uint32_t days);
  void backfill();
  void enqueue(RunId run, std::uint32_t number);
  void dispatch();
  void watch(sim::NodeId worker, sim::Link state);
  void give_up(TryId id, Event why);

  sim::Node& node_;
  const scenario::BatchSettings& batch_;
  Pool& pool_;
  std::vector<sim::Port<Worker>> workers_;
  std::vector<RunState> states_;  // by run
  std::deque<TryInfo> queue_;
  std::map<TryId, Running> running_;
};

}  // namespace acklab::batch
