#include "core/messaging/model.hpp"

#include <algorithm>

#include "core/messaging/application/consumer.hpp"
#include "core/messaging/application/producer.hpp"
#include "core/messaging/layout.hpp"
#include "core/scenario/limits.hpp"

namespace acklab::messaging {

using scenario::Scenario;

std::uint64_t event_budget(const Scenario& scenario) {
  const std::uint64_t replicas = scenario.broker == scenario::BrokerKind::kafka
                                     ? scenario.vendor.kafka.cluster.replication_factor
                                     : 1;
  return scenario::limits::events +
         (scenario::limits::more_events_per_message * scenario.workload.size() *
          scenario.consumers.size() * replicas);
}

struct Model::Parts {
  Parts(const Scenario& scenario, Topology& topology, store::Backend backend)
      : simulation(topology.cast.roster, {scenario.seed, scenario.latency, scenario.faults,
                                          scenario.until, event_budget(scenario)}),
        world{scenario, topology, simulation, backend},
        broker(make_broker(
            world, [this](Node& from, GroupId group, const Delivery& delivery, Duration later) {
              from.after(later, [this, &from, group, delivery] {
                groups[group.value]->hand_extra_copy(from, delivery);
              });
            })) {
    std::optional<Port<Gateway>> gateway_port;
    if (topology.cast.actor_of(scenario::Role::gateway)) {
      gateway = std::make_unique<Gateway>(world);
      gateway_port = gateway->port();
    }
    for (std::size_t index = 0; index < scenario.consumers.size(); ++index) {
      groups.push_back(
          std::make_unique<ConsumerGroup>(world, *broker, GroupId::at(index), gateway_port));
    }
    for (std::size_t index = 0; index < scenario.producers.size(); ++index) {
      producers.push_back(
          std::make_unique<Producer>(world, *broker, scenario::ProducerId::at(index)));
    }
    lay_out_groups(world, *broker);
    plan_in_file_order(scenario);
  }

  void plan_in_file_order(const Scenario& scenario) {
    std::size_t planned = 0;
    const auto plan_faults_before = [&](std::size_t end) {
      for (; planned < std::min(end, scenario.faults.size()); ++planned) {
        simulation.plan_fault(planned);
      }
    };
    for (const scenario::Action& action : scenario.actions) {
      plan_faults_before(action.faults_before);
      simulation.plan(action.at, [this, &action] {
        std::visit([this](const auto& what) { carry_out(what); }, action.what);
      });
    }
    plan_faults_before(scenario.faults.size());
  }

  void carry_out(const scenario::Redrive& redrive) const {
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const GroupId group = GroupId::at(index);
      if (redrive.group.value_or(group) == group) broker->redrive(group, redrive.every);
    }
  }

  void carry_out(const scenario::Stop& stop) {
    for (const NodeId node : world.topology.cast.roster.named(stop.target)) {
      const GroupId group = world.topology.group_of(node);
      if (group) groups[group.value]->instance_on(node).stop(stop.grace);
    }
  }

  void carry_out(const scenario::Start& start) {
    groups[start.group.value]->instance(start.instance - 1).start(start.settings);
  }

  void carry_out(const scenario::AddPartitions& action) const { broker->add_partitions(action); }

  sim::Simulation simulation;
  World world;
  std::unique_ptr<Broker> broker;
  std::unique_ptr<Gateway> gateway;
  std::vector<std::unique_ptr<ConsumerGroup>> groups;
  std::vector<std::unique_ptr<Producer>> producers;
};

Model::Model(const Scenario& scenario, store::Backend backend)
    : topology_{scenario::cast_of(scenario), scenario::Messages(scenario),
                scenario.workload.opening_balance},
      parts_(std::make_unique<Parts>(scenario, topology_, backend)) {}

Model::~Model() = default;

sim::RunResult Model::run(sim::Observer& observer, sim::Keep keep) {
  parts_->world.script_log.keeps_notes = keep == sim::Keep::trace;
  return parts_->simulation.run(observer, keep);
}

ScriptLog Model::take_script_log() {
  return std::move(parts_->world.script_log);
}

Topology Model::take_topology() && {
  parts_.reset();
  return std::move(topology_);
}

scenario::Money Model::stored_total(GroupId group) {
  return parts_->groups[group.value]->total();
}

store::Connection& Model::database_of(GroupId group) {
  return parts_->groups[group.value]->database();
}

store::Connection* Model::database_of(scenario::ProducerId producer) {
  return parts_->producers[producer.value]->database();
}

}  // namespace acklab::messaging
