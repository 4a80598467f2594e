#include "core/lake/model.hpp"

#include "core/lake/compactor.hpp"
#include "core/lake/visitors.hpp"
#include "core/lake/writer.hpp"
#include "core/scenario/limits.hpp"
#include "core/sim/simulation.hpp"

namespace acklab::lake {
namespace {

using scenario::Role;

// Each retry of a compaction can double the table, which no count of events would notice.
class SizeGuard final : public sim::Observer {
 public:
  SizeGuard(const Storage& storage, sim::Observer& next) : storage_(storage), next_(next) {}

  bool observe(sim::RecordId id, const sim::Record& record) override {
    return next_.observe(id, record) && !storage_.is_overfull();
  }

 private:
  const Storage& storage_;
  sim::Observer& next_;
};

}  // namespace

sim::RunResult simulate(const scenario::Scenario& scenario, const scenario::Cast& cast,
                        sim::Observer& observer, Pool& pool) {
  sim::Simulation simulation(cast.roster, {scenario.seed, scenario.latency, scenario.faults,
                                           scenario.until, scenario::limits::lake_events});
  Storage storage(scenario.lake, pool);
  sim::Node& first = simulation.node(cast.nodes_of(Role::reader).front());
  first.afresh_at({}, [&] { storage.fill(first); });

  std::vector<std::unique_ptr<sim::Process>> processes;
  const auto host = [&]<typename Process>(sim::NodeId id,
                                          std::unique_ptr<Process> process) -> Process& {
    simulation.host(id, *process);
    return static_cast<Process&>(*processes.emplace_back(std::move(process)));
  };
  sim::Port<LogServer> log;
  for (const sim::NodeId id : cast.nodes_of(Role::log)) {
    log = simulation.node(id).lasting_port(
        host(id, std::make_unique<LogServer>(simulation.node(id), storage)));
  }
  for (const sim::NodeId id : cast.nodes_of(Role::writer)) {
    Writer& writer = host(id, std::make_unique<Writer>(simulation.node(id), storage, log));
    if (const auto at = scenario.lake.writer.wipe_checkpoint_at)
      simulation.plan(*at, [&writer] { writer.wipe_checkpoint(); });
  }
  for (const sim::NodeId id : cast.nodes_of(Role::compactor))
    host(id, std::make_unique<Compactor>(simulation.node(id), storage, log));
  for (const sim::NodeId id : cast.nodes_of(Role::cleaner))
    host(id, std::make_unique<Cleaner>(simulation.node(id), storage));
  host(first.id(), std::make_unique<Reader>(first, storage));

  for (std::size_t position = 0; position < scenario.faults.size(); ++position)
    simulation.plan_fault(position);
  SizeGuard guard(storage, observer);
  return simulation.run(guard, sim::Keep::trace);
}

}  // namespace acklab::lake
