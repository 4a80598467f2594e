#include "app/cli/usage.hpp"

#include <algorithm>
#include <tuple>

#include "app/cli/text_table.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::cli {
namespace {

using text::arg;
using text::say;

constexpr TableLayout help_layout{.wrap_at = 80};

std::vector<std::string> flags_of(const CLI::App& app) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  return flags;
}

std::string paragraphs(const std::string& words) {
  TextTable table(help_layout);
  for (const std::string& paragraph : scenario::split(words, '\n')) table.add({paragraph});
  return table.text();
}

// "PATH...", "--seed N" or "-h, --help"
std::string spelling_of(const CLI::Option& option) {
  if (option.get_positional())
    return option.get_name() + (option.get_expected_max() > 1 ? "..." : "");
  const std::string brief =
      option.get_snames().empty() ? "" : "-" + option.get_snames().front() + ", ";
  const std::string value = option.get_expected_min() == 0 ? "" : " " + option.get_type_name();
  return brief + "--" + option.get_lnames().front() + value;
}

std::string usage_of(const CLI::App& app) {
  if (app.get_parent() == nullptr) return say("cli.help.program_usage");
  std::vector<std::string> words{app.get_parent()->get_name(), app.get_name()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_required()) words.push_back(spelling_of(*option));
  }
  return say("cli.help.command_usage", arg("command", scenario::join(words, " ")));
}

std::string commands_of(const CLI::App& app) {
  TextTable table(help_layout);
  for (const CLI::App* command : app.get_subcommands({})) {
    table.add({"  " + command->get_name(), command->get_description()});
  }
  return app.get_parent() == nullptr ? say("cli.help.commands") + '\n' + table.text() + '\n' : "";
}

// The arguments, then the options, and last those that only print something.
std::string options_of(const CLI::App& app) {
  std::vector<const CLI::Option*> options = app.get_options();
  std::erase_if(options, [](const CLI::Option* option) { return option->get_group().empty(); });
  std::ranges::stable_sort(options, {}, [&app](const CLI::Option* option) {
    return std::tuple(!option->get_required() && !option->get_positional(),
                      option == app.get_help_ptr() || option == app.get_version_ptr());
  });
  TextTable table(help_layout);
  for (const CLI::Option* option : options) {
    table.add({"  " + spelling_of(*option), option->get_description()});
  }
  return say(app.get_parent() == nullptr ? "cli.help.window_options" : "cli.help.options") + '\n' +
         table.text();
}

std::string help_of(const CLI::App& app) {
  const std::string footer = app.get_footer();
  return paragraphs(app.get_description()) + '\n' + usage_of(app) + "\n\n" + commands_of(app) +
         options_of(app) + (footer.empty() ? "" : '\n' + footer + '\n');
}

// The parser's own words are English only.
std::string cause_of(const CLI::App& app, const std::vector<std::string>& arguments,
                     const CLI::ParseError& error) {
  for (const CLI::Option* option : app.get_options()) {
    const auto name = arg("option", option->get_name());
    if (error.get_name() == "RequiredError" && option->get_required() && option->empty()) {
      return say("usage.required", name);
    }
    if (error.get_name() == "ArgumentMismatch" && option->get_name() == arguments.back()) {
      return say("usage.needs_value", name, arg("value", option->get_type_name()));
    }
  }
  return error.what();
}

}  // namespace

void set_help_style(CLI::App& program) {
  program.formatter_fn(
      [](const CLI::App* app, const std::string&, CLI::AppFormatMode) { return help_of(*app); });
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
    return say(scenario::resembles(flag, nearest) ? "cli.mistyped_option" : "cli.unknown_option",
               arg("command", command), arg("option", flag), arg("nearest", nearest));
  }
  if (const std::vector<std::string> extra = app.remaining(); !extra.empty()) {
    return say(extra.front().starts_with('-') ? "cli.unknown_option" : "cli.extra_argument",
               arg("command", command), arg("option", extra.front()));
  }
  for (const CLI::Option* option : app.get_options()) {
    if (option->count() > 1 && option->get_expected_max() == 1) {
      return say("cli.option_twice", arg("option", option->get_name()));
    }
  }
  return say("cli.usage_error", arg("cause", cause_of(app, arguments, error)),
             arg("command", command));
}

}  // namespace acklab::cli
