#include "core/sim/roster.hpp"

namespace acklab::sim {
namespace {

template <typename Predicate>
std::vector<NodeId> nodes_where(const Roster& roster, Predicate matches) {
  std::vector<NodeId> found;
  for (std::size_t index = 0; index < roster.nodes.size(); ++index) {
    if (matches(roster.nodes[index])) found.push_back(NodeId::at(index));
  }
  return found;
}

}  // namespace

std::vector<NodeId> Roster::named(std::string_view name) const {
  auto found = nodes_where(*this, [&](const NodeSpec& node) {
    return node.name == name || (*this)[node.actor].name == name;
  });
  if (!found.empty()) return found;
  return nodes_where(*this,
                     [&](const NodeSpec& node) { return (*this)[node.actor].role_name == name; });
}

std::vector<NodeId> Roster::nodes_of(ActorId actor) const {
  return nodes_where(*this, [&](const NodeSpec& node) { return node.actor == actor; });
}

}  // namespace acklab::sim
