#include "core/messaging/kafka/assignor.hpp"

#include <algorithm>

namespace acklab::messaging::kafka {
namespace {

Assignment in_ranges(std::uint32_t partitions, std::size_t members) {
  Assignment assignment(members);
  std::uint32_t next = 0;
  for (std::size_t member = 0; member < members; ++member) {
    const std::size_t share = (partitions / members) + (member < partitions % members ? 1 : 0);
    while (assignment[member].size() < share) assignment[member].push_back(next++);
  }
  return assignment;
}

Assignment in_turn(std::uint32_t partitions, std::size_t members) {
  Assignment assignment(members);
  for (std::uint32_t partition = 0; partition < partitions; ++partition) {
    assignment[partition % members].push_back(partition);
  }
  return assignment;
}

Assignment moving_least(std::uint32_t partitions, const Assignment& owned, bool withholds) {
  const std::size_t least = partitions / owned.size();
  std::size_t extras = partitions % owned.size();
  Assignment assignment(owned.size());
  std::vector<bool> is_kept(partitions);
  std::vector<bool> is_owned(partitions);
  for (std::size_t member = 0; member < owned.size(); ++member) {
    for (const std::uint32_t partition : owned[member]) {
      if (partition >= partitions || is_kept[partition]) continue;
      is_owned[partition] = true;
      const std::size_t held = assignment[member].size();
      if (held > least || (held == least && extras == 0)) continue;
      if (held == least) --extras;
      assignment[member].push_back(partition);
      is_kept[partition] = true;
    }
  }
  std::vector<std::size_t> load;
  for (const auto& held : assignment) load.push_back(held.size());
  for (std::uint32_t partition = 0; partition < partitions; ++partition) {
    if (is_kept[partition]) continue;
    const auto lightest = static_cast<std::size_t>(std::ranges::min_element(load) - load.begin());
    ++load[lightest];
    if (!withholds || !is_owned[partition]) assignment[lightest].push_back(partition);
  }
  for (auto& held : assignment) std::ranges::sort(held);
  return assignment;
}

}  // namespace

Assignment assign(scenario::Assignor assignor, std::uint32_t partitions, const Assignment& owned) {
  if (assignor == scenario::Assignor::range) return in_ranges(partitions, owned.size());
  if (assignor == scenario::Assignor::round_robin) return in_turn(partitions, owned.size());
  return moving_least(partitions, owned, assignor == scenario::Assignor::cooperative_sticky);
}

}  // namespace acklab::messaging::kafka
