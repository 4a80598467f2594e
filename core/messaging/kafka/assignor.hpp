#pragma once

#include <cstdint>
#include <vector>

#include "core/scenario/vendor_settings.hpp"

namespace acklab::messaging::kafka {

// Partition numbers, ascending, for each member in order of member id.
using Assignment = std::vector<std::vector<std::uint32_t>>;

// Cooperative assignment leaves out a partition that has to move: its owner must give it up first,
// and a second rebalance hands it over.
Assignment assign(scenario::Assignor assignor, std::uint32_t partitions, const Assignment& owned);

}  // namespace acklab::messaging::kafka
