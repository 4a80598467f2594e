#pragma once

namespace acklab::testing {

// A search that takes a moment in an optimised build takes a minute under the sanitizers.
#ifdef __OPTIMIZE__
inline constexpr bool is_optimised = true;
#else
inline constexpr bool is_optimised = false;
#endif

}  // namespace acklab::testing
