#include "core/analysis/sequence/lifelines.hpp"

#include <algorithm>

#include "core/analysis/words.hpp"
#include "core/lake/events.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis::sequence {
namespace {

using scenario::Role;
using sim::NodeId;

// Kafka's coordinator runs on a broker, and is drawn there if there is only one. But the model's
// never fails, so it needs a lifeline of its own in a run where that broker does.
bool controller_shares_lifeline(const Run& run) {
  const std::vector<NodeId> brokers = run.topology.cast.nodes_of(Role::broker);
  return brokers.size() == 1 && std::ranges::none_of(run.trace, [&](const sim::Record& record) {
           return record.node == brokers.front() &&
                  (record.kind == sim::EngineEvent::node_crashed ||
                   record.kind == sim::EngineEvent::node_paused);
         });
}

bool has_database(const scenario::Scenario& scenario, const Run& run, scenario::Part part) {
  if (part.role == Role::producer) {
    return scenario.producers[part.owner].pattern != scenario::ProducerPattern::direct;
  }
  if (part.role != Role::consumer) return false;
  const auto writes_rows = [](const scenario::ConsumerSettings& settings) {
    return !calls_gateway(settings.handler) && settings.handler != scenario::HandlerKind::forward;
  };
  const scenario::GroupId group{part.owner};
  return run.topology[group].dedup_table || any_instance(scenario, group, writes_rows);
}

// Those who do something, and then the database or the folder.
Lifelines data_lifelines(const Run& run) {
  const std::size_t nodes = run.topology.cast.roster.nodes.size();
  std::vector<bool> takes_part(nodes);
  for (const sim::Record& record : run.trace) {
    // The lake's first files are put there in the reader's name.
    if (record.node &&
        (record.time != sim::Instant{} || record.kind != lake::Event::file_written) &&
        (record.kind != lake::Event::version_created || record.value > 0)) {
      takes_part[record.node.value] = true;
    }
    if (record.peer) takes_part[record.peer.value] = true;
  }
  Lifelines out{.of_node = std::vector<LifelineId>(nodes)};
  for (std::size_t index = 0; index < nodes; ++index) {
    if (!takes_part[index]) continue;
    out.of_node[index] = LifelineId::at(out.all.size());
    out.all.push_back({capitalised(node_name(run.topology, NodeId::at(index))), NodeId::at(index)});
  }
  out.database_of_node.assign(nodes, LifelineId::at(out.all.size()));
  out.all.push_back({text::say(run.lake ? "sequence.folder" : "sequence.database")});
  return out;
}

}  // namespace

Lifelines lifelines_of(const scenario::Scenario& scenario, const Run& run) {
  if (scenario.lab != scenario::Lab::messaging) return data_lifelines(run);
  const scenario::Cast& cast = run.topology.cast;
  const auto databases = std::ranges::count_if(
      cast.parts, [&](scenario::Part part) { return has_database(scenario, run, part); });
  Lifelines out{.of_node = std::vector<LifelineId>(cast.roster.nodes.size()),
                .database_of_node = std::vector<LifelineId>(cast.roster.nodes.size())};
  const auto add = [&](const std::string& name, NodeId node) {
    out.all.push_back({capitalised(name), node});
    return LifelineId::at(out.all.size() - 1);
  };

  for (std::size_t actor = 0; actor < cast.parts.size(); ++actor) {
    const scenario::Part part = cast.parts[actor];
    const std::vector<NodeId> nodes = cast.roster.nodes_of(sim::ActorId::at(actor));
    const auto add_database = [&] {
      if (!has_database(scenario, run, part)) return;
      const LifelineId database =
          add(text::say(databases == 1 ? "sequence.database" : "sequence.database_of",
                        text::arg("name", cast.roster.actors[actor].name)),
              {});
      for (const NodeId node : nodes) out.database_of_node[node.value] = database;
    };
    // An outbox lies between its writer and its relay; any other producer's database is upstream.
    const bool database_first =
        part.role == Role::producer && !cast.actor_of(Role::relay, part.owner);

    if (database_first) add_database();
    for (const NodeId node : nodes) {
      const bool shares = part.role == Role::controller && controller_shares_lifeline(run);
      out.of_node[node.value] = shares ? out.of_node[cast.nodes_of(Role::broker).front().value]
                                       : add(node_name(run.topology, node), node);
      if (const NodeId writer = cast.roster[node].publishes_for) {
        out.database_of_node[node.value] = out.database_of_node[writer.value];
      }
    }
    if (!database_first) add_database();
  }
  return out;
}

}  // namespace acklab::analysis::sequence
