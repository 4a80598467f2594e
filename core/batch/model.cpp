#include "core/batch/model.hpp"

#include <deque>

#include "core/batch/orchestrator.hpp"
#include "core/batch/rerun.hpp"
#include "core/batch/worker.hpp"
#include "core/scenario/limits.hpp"
#include "core/sim/simulation.hpp"

namespace acklab::batch {

sim::RunResult simulate(const scenario::Scenario& scenario, const scenario::Cast& cast,
                        sim::Observer& observer, Pool& pool) {
  const scenario::BatchSettings& batch = scenario.batch;
  pool.rerun = try_twice(scenario, pool);

  sim::Simulation simulation(cast.roster, {scenario.seed, scenario.latency, scenario.faults,
                                           scenario.until, scenario::limits::batch_events});
  SharedWarehouse warehouse(batch, pool);
  std::deque<Worker> workers;
  std::vector<sim::Port<Worker>> ports;
  for (const sim::NodeId id : cast.nodes_of(scenario::Role::job)) {
    simulation.host(id, workers.emplace_back(simulation.node(id), batch.job, warehouse, pool));
    ports.push_back(workers.back().port());
  }
  sim::Node& node = simulation.node(cast.nodes_of(scenario::Role::orchestrator).front());
  Orchestrator orchestrator(node, batch, pool, std::move(ports));
  simulation.host(node.id(), orchestrator);

  // Before the run's own events, so that a transaction at the same instant comes after the record.
  for (std::uint32_t index = 0; index < batch.orders->rows.size(); ++index) {
    const scenario::Order& order = batch.orders->rows[index];
    if (order.arrives == sim::Instant{}) continue;
    node.afresh_at(order.arrives, [&node, &order, index] {
      node.record({.kind = Event::order_arrived, .subject = order.date, .item = index});
    });
  }
  for (std::size_t position = 0; position < scenario.faults.size(); ++position)
    simulation.plan_fault(position);
  return simulation.run(observer, sim::Keep::trace);
}

}  // namespace acklab::batch
