#pragma once

#include <string>
#include <string_view>
#include <vector>

// Settings that the vendors have and the models do not use. Naming one is a warning, not an error.
namespace acklab::scenario {

const std::vector<std::string>& unmodelled_keys();  // "kafka.bootstrap.servers"

// One of those keys, or a member of a whole family such as "kafka.sasl.*".
bool is_unmodelled(std::string_view key);

}  // namespace acklab::scenario
