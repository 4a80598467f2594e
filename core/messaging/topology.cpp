#include "core/messaging/topology.hpp"

#include <algorithm>

#include "core/sim/require.hpp"

namespace acklab::messaging {

std::vector<GroupId> Topology::groups_upstream_first() const {
  std::vector<GroupId> ordered;
  const auto is_placed = [&](GroupId group) { return std::ranges::count(ordered, group) > 0; };
  while (ordered.size() < groups.size()) {
    const std::size_t before = ordered.size();
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const GroupId group = GroupId::at(index);
      if (!is_placed(group) && std::ranges::all_of(groups[index].upstream, is_placed)) {
        ordered.push_back(group);
      }
    }
    sim::require(ordered.size() > before, "the consumers forward in a cycle");
  }
  return ordered;
}

}  // namespace acklab::messaging
