#pragma once

#include <memory>

#include "core/messaging/script/script_log.hpp"
#include "core/messaging/topology.hpp"
#include "core/sim/run_result.hpp"
#include "core/store/backend.hpp"
#include "core/store/sqlite.hpp"

namespace acklab::messaging {

// A scenario's producers, broker and consumers, wired up and ready to run once.
class Model {
 public:
  // Keeps a reference to the scenario.
  explicit Model(const scenario::Scenario& scenario,
                 store::Backend backend = store::Backend::sqlite);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  const Topology& topology() const { return topology_; }
  sim::RunResult run(sim::Observer& observer, sim::Keep keep);
  ScriptLog take_script_log();
  // Ends the model, and spares a copy.
  Topology take_topology() &&;

  // The sum in a group's database, by SQL.
  scenario::Money stored_total(GroupId group);
  // On SQLite, the real databases, to hold against what the trace says of them. A direct producer
  // has none.
  store::Connection& database_of(GroupId group);
  store::Connection* database_of(scenario::ProducerId producer);

 private:
  struct Parts;

  Topology topology_;
  std::unique_ptr<Parts> parts_;
};

// How many events a run may take before it is ended as one that would not end.
std::uint64_t event_budget(const scenario::Scenario& scenario);

}  // namespace acklab::messaging
