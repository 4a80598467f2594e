#pragma once

#include <string>
#include <string_view>

#include "core/text/catalogue.hpp"

namespace acklab::scenario {

// As text::say, but by value: fmt does not see the name of a field that is const.
template <typename... Fields>
std::string say(std::string_view key, Fields... fields) {
  return text::fill(key, fmt::make_format_args(fields...));
}

}  // namespace acklab::scenario
