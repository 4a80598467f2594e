#include "app/cli/usage.hpp"

#include <algorithm>

#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::cli {
namespace {

using text::arg;
using text::say;

std::vector<std::string> flags_of(const CLI::App& app) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  return flags;
}

}  // namespace

void set_help_style(CLI::App& program) {
  const std::shared_ptr<CLI::FormatterBase> style = program.get_formatter();
  style->label("POSITIONALS", say("cli.label.arguments"));
  style->label("SUBCOMMAND", say("cli.label.command"));
  style->label("REQUIRED", "");
  style->column_width(34);
}

std::string usage_error(const CLI::App& program, const std::vector<std::string>& arguments,
                        const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  const CLI::App& app = chosen.empty() ? program : *chosen.front();
  const std::string command = program.get_name() + (chosen.empty() ? "" : " " + app.get_name());
  const std::vector<std::string> flags = flags_of(app);
  for (const std::string& argument : arguments) {
    if (argument == "--") break;
    const std::string flag = argument.substr(0, argument.find('='));
    if (!flag.starts_with("--") || std::ranges::count(flags, flag) > 0) continue;
    const std::string nearest = scenario::nearest(flag, flags);
    const bool is_near = scenario::is_slip_of(flag, nearest) || nearest.starts_with(flag);
    return say(is_near ? "cli.mistyped_option" : "cli.unknown_option", arg("command", command),
               arg("option", flag), arg("nearest", nearest));
  }
  return say("cli.usage_error", arg("cause", error.what()), arg("command", command));
}

}  // namespace acklab::cli
