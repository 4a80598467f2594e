#include <ostream>

#include "app/cli/input.hpp"
#include "app/cli/json_line.hpp"
#include "core/export/share/share_line.hpp"

namespace acklab::cli {

Exit share_command(const Options& options, const Console& console) {
  const std::string line = exports::share_line(open_input(options, console).inputs);
  console.out << (options.json ? line_of({{"line", line}, {"length", line.size()}}) : line + '\n');
  return Exit::done;
}

}  // namespace acklab::cli
