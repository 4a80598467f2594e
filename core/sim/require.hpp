#pragma once

#include <stdexcept>

namespace acklab::sim {

// An assertion that stays on in release: a model that has gone wrong must not print a report.
constexpr void require(bool holds, const char* what) {
  if (!holds) [[unlikely]] {
    throw std::logic_error(what);
  }
}

}  // namespace acklab::sim
