#pragma once

#include <string_view>

namespace acklab::scenario {

// The folder of a scenario that came from a stranger. It has the files that it was sent with, and
// no other is read for it. No path holds this letter.
inline constexpr std::string_view no_folder{"\0", 1};

}  // namespace acklab::scenario
