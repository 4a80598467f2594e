#include "app/cli/console.hpp"

#include <ostream>

#include "app/cli/text_table.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::cli {

using text::arg;
using text::say;

void Console::warn(std::string_view message) const {
  err << say("cli.warning", arg("message", printable(message))) << '\n';
}

void Console::error(std::string_view message) const {
  err << say("cli.error", arg("message", printable(message))) << '\n';
}

}  // namespace acklab::cli
