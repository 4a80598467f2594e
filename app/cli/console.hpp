#pragma once

#include <iosfwd>
#include <string_view>

namespace acklab::cli {

// Results go to `out`, and everything else to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;

  void warn(std::string_view message) const;
  void error(std::string_view message) const;
};

}  // namespace acklab::cli
