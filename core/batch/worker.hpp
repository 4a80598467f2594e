#pragma once

#include <map>

#include "core/batch/shared_warehouse.hpp"
#include "core/sim/node.hpp"

namespace acklab::batch {

class Orchestrator;

// Runs the tries that it is sent. It is not told when the orchestrator gives up on one.
class Worker final : public sim::Process {
 public:
  Worker(sim::Node& node, const scenario::JobSettings& job, SharedWarehouse& warehouse, Pool& pool)
      : node_(node), job_(job), warehouse_(warehouse), pool_(pool) {}

  sim::Port<Worker> port() { return node_.lasting_port(*this); }
  void start(TryId id, sim::Port<Orchestrator> orchestrator);

  void boot() override {}
  void lose_memory() override;

 private:
  struct Progress {
    sim::Port<Orchestrator> orchestrator;
    std::vector<Date> dates;
    std::size_t date = 0;
    std::size_t statement = 0;
    std::int64_t changes = 0;  // uncommitted
  };

  Date date_of(TryId id) const;
  void advance(TryId id);
  void execute(TryId id);
  void report(TryId id, sim::Site word);

  sim::Node& node_;
  const scenario::JobSettings& job_;
  SharedWarehouse& warehouse_;
  Pool& pool_;
  std::map<TryId, Progress> tries_;
};

}  // namespace acklab::batch
