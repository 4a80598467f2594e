#pragma once

#include <cstdint>

namespace acklab::messaging {

// Within one revision a scenario always gives the same trace. Raise it with any change to the
// engine or the models that alters a trace: a replay then compares outcomes instead.
inline constexpr std::int64_t model_revision = 1;

}  // namespace acklab::messaging
