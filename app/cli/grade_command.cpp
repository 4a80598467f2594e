#include "app/cli/commands.hpp"

namespace acklab::cli {

Exit grade_command(const Options& /*options*/, const Console& /*console*/) {
  return Exit::bad_input;
}

}  // namespace acklab::cli
