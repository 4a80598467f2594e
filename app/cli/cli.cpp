#include "app/cli/cli.hpp"

#include <array>
#include <cstdlib>
#include <ostream>
#include <utility>

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/usage.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/language.hpp"

namespace acklab::cli {
namespace {

using text::arg;
using text::say;

void add_repeatable(CLI::App& app, const std::string& name, const std::string& placeholder,
                    std::vector<std::string>& values, std::string_view help) {
  app.add_option(name, values, say(help))->type_name(placeholder)->allow_extra_args(false);
}

void add_single(CLI::App& app, const std::string& name, const std::string& placeholder,
                std::optional<std::string>& value, std::string_view help) {
  // Bound directly, an empty value such as an unset shell variable would pass for none given.
  const auto keep = [&value](const std::string& given) { value = given; };
  app.add_option_function<std::string>(name, keep, say(help))->type_name(placeholder);
}

void add_setting_options(CLI::App& app, Options& options) {
  add_repeatable(app, "--set", "KEY=VALUE", options.overrides, "cli.option.set");
  add_single(app, "--seed", "N", options.seed, "cli.option.seed");
  add_repeatable(app, "--config", "FILE", options.configs, "cli.option.config");
}

void add_store_option(CLI::App& app, Options& options) {
  const auto choose = [&options](const std::string& name) {
    const bool is_twin = scenario::same_name(name, "memory");
    if (!is_twin && !scenario::same_name(name, "sqlite")) {
      scenario::refuse({"--store"}, "cli.no_such_store", arg("name", name));
    }
    options.store = is_twin ? store::Backend::memory : store::Backend::sqlite;
  };
  app.add_option_function<std::string>("--store", choose, say("cli.option.store"))
      ->type_name("sqlite|memory");
}

void add_dir_option(CLI::App& app, Options& options) {
  add_single(app, "--dir", "DIR", options.dir, "cli.option.dir");
}

void add_course_option(CLI::App& app, Options& options) {
  add_repeatable(app, "--course", "FOLDER", options.courses, "cli.option.course");
}

void use_language_named(const std::string& option, const std::string& code) {
  const auto codes =
      scenario::types::choice({text::language_codes.begin(), text::language_codes.end()});
  text::use_language(static_cast<text::Language>(read_option(option, codes, code)));
}

// Ahead of the parser, whose own help and errors are in that language.
void choose_language(const std::vector<std::string>& arguments) {
  constexpr std::string_view joined = "--lang=";
  text::use_language(text::Language::english);
  if (const char* code = std::getenv("ACKLAB_LANG"); code != nullptr && *code != '\0') {
    use_language_named("ACKLAB_LANG", code);
  }
  for (std::string_view before; const std::string& argument : arguments) {
    if (std::exchange(before, argument) == "--lang") use_language_named("--lang", argument);
    if (argument.starts_with(joined)) use_language_named("--lang", argument.substr(joined.size()));
  }
}

void add_language_option(CLI::App& app, Options& options) {
  add_single(app, "--lang", "en|id", options.language, "cli.option.lang");
}

void add_files_options(CLI::App& app, Options& options) {
  add_single(app, "--lane", "NAME", options.lane, "cli.option.lane");
  add_dir_option(app, options);
}

void add_run_options(CLI::App& app, Options& options) {
  add_dir_option(app, options);
  add_store_option(app, options);
  add_single(app, "--lane", "NAME", options.lane, "cli.option.lane");
  app.add_flag("--trace", options.trace, say("cli.option.trace"));
  // An unset shell variable must not pass for "save nothing".
  app.add_option("--save", options.save, say("run_file.save_help"))
      ->type_name("RUN.db")
      ->check([](const std::string& path) { return path.empty() ? say("run_file.no_name") : ""; });
}

void add_compare_options(CLI::App& app, Options& options) {
  add_store_option(app, options);
  add_repeatable(app, "--lane", "NAME", options.lanes, "cli.option.lanes");
}

void add_explain_options(CLI::App& app, Options& options) {
  add_single(app, "--message", "N", options.message, "cli.option.explain_message");
  add_single(app, "--date", "DATE", options.date, "cli.option.explain_date");
  add_single(app, "--lane", "NAME", options.lane, "cli.option.lane");
}

void add_export_options(CLI::App& app, Options& options) {
  ExportArguments& exported = options.exported;
  app.add_option("--out", exported.out, say("export.option.out"))->type_name("FILE")->required();
  add_single(app, "--lane", "NAME", options.lane, "cli.option.lane");
  add_single(app, "--message", "N", options.message, "export.option.message");
  add_single(app, "--date", "DATE", options.date, "export.option.date");
  add_single(app, "--from", "DURATION", exported.from, "export.option.from");
  add_single(app, "--to", "DURATION", exported.to, "export.option.to");
  add_single(app, "--theme", "THEME", exported.theme, "export.option.theme");
  app.add_flag("--housekeeping", exported.housekeeping, say("export.option.housekeeping"));
  app.add_flag("--worksheet", exported.worksheet, say("cli.option.worksheet"));
  add_course_option(app, options);
}

void add_jobs_option(CLI::App& app, Options& options) {
  add_single(app, "--jobs", "N", options.jobs, "cli.option.jobs");
}

void add_search_options(CLI::App& app, Options& options) {
  SearchArguments& search = options.search;
  app.add_option("--faults", search.faults, say("search.option.faults"))->type_name("K");
  add_single(app, "--out", "FOUND.toml", search.out, "search.option.out");
  add_single(app, "--max-runs", "N", search.most_runs, "search.option.max_runs");
  add_single(app, "--lane", "NAME", options.lane, "cli.option.lane");
  add_jobs_option(app, options);
}

void add_sweep_options(CLI::App& app, Options& options) {
  SweepArguments& sweep = options.sweep;
  app.preparse_callback([&options](std::size_t) { options.store = store::Backend::memory; });
  add_single(app, "--seeds", "FIRST..LAST", sweep.seeds, "sweep.option.seeds");
  add_repeatable(app, "--vary", "KEY=A,B,C", sweep.variations, "sweep.option.vary");
  add_single(app, "--out", "FOUND.toml", sweep.out, "sweep.option.out");
  add_single(app, "--lane", "NAME", options.lane, "cli.option.lane");
  add_jobs_option(app, options);
  add_store_option(app, options);
  app.get_option("--store")->description(say("sweep.option.store"));
  app.get_option("--seed")->group("");  // hidden, and taken only to point at --seeds
  app.add_flag("--csv", sweep.csv, say("sweep.option.csv"));
}

void add_show_options(CLI::App& app, Options& options) {
  add_single(app, "--lane", "NAME", options.lane, "cli.option.lane");
}

void add_test_options(CLI::App& app, Options& options) {
  app.add_option("PATH", options.paths, say("cli.option.paths"))->type_name("")->required();
  add_single(app, "--junit", "OUT.xml", options.junit, "cli.option.junit");
}

void add_replay_options(CLI::App& app, Options& options) {
  app.add_option("RUN.db", options.file, say("run_file.file_help"))->type_name("")->required();
}

void add_new_options(CLI::App& app, Options& options) {
  app.add_option("FILE", options.file, say("starter.option.file"))->type_name("");
  add_single(app, "--lab", "LAB", options.lab, "starter.option.lab");
}

void add_course_options(CLI::App& app, Options& options) {
  app.add_option("FOLDER", options.courses, say("cli.option.course"))->type_name("");
}

void add_grade_options(CLI::App& app, Options& options) {
  GradeArguments& grade = options.grade;
  app.add_option("CHALLENGE", options.file, say("cli.option.graded"))->type_name("")->required();
  app.add_option("SUBMISSION", options.paths, say("cli.option.submissions"))
      ->type_name("")
      ->required();
  add_single(app, "--csv", "OUT.csv", grade.csv, "cli.option.marks");
  add_single(app, "--junit", "OUT.xml", options.junit, "cli.option.junit");
  add_single(app, "--counterexamples", "DIR", grade.counterexamples, "cli.option.counterexamples");
  add_repeatable(app, "--hidden", "FILE", grade.hidden, "cli.option.hidden");
  add_course_option(app, options);
  add_jobs_option(app, options);
}

struct Command {
  std::string_view name;
  bool takes_one_file;
  void (*add_options)(CLI::App&, Options&);
  Exit (*carry_out)(const Options&, const Console&);
  bool takes_settings = true;
};

constexpr auto commands = std::to_array<Command>({
    {"new", false, add_new_options, new_command, false},
    {"run", true, add_run_options, run_command},
    {"compare", true, add_compare_options, compare_command},
    {"explain", true, add_explain_options, explain_command},
    {"search", true, add_search_options, search_command},
    {"sweep", true, add_sweep_options, sweep_command},
    {"files", true, add_files_options, files_command},
    {"list", false, [](CLI::App&, Options&) {}, list_command, false},
    {"show", true, add_show_options, show_command},
    {"test", false, add_test_options, test_command},
    {"replay", false, add_replay_options, replay_command, false},
    {"export", true, add_export_options, export_command},
    {"share", true, [](CLI::App&, Options&) {}, share_command},
    {"course", false, add_course_options, course_command, false},
    {"grade", false, add_grade_options, grade_command, false},
});

void add_command(CLI::App& program, const Command& command, Options& options) {
  const std::string name(command.name);
  CLI::App& app = *program.add_subcommand(name, say("cli.command." + name));
  const std::string example = "cli.example." + name;
  app.footer(text::has_phrase(example) ? say(example) : "");
  if (command.takes_one_file) {
    app.add_option("FILE", options.file, say("cli.option.file"))->type_name("")->required();
  }
  if (command.takes_settings) add_setting_options(app, options);
  command.add_options(app, options);
  add_language_option(app, options);
  app.add_flag("--json", options.json, say("cli.option.json"));
}

void add_window_options(CLI::App& app, WindowArguments& window) {
  add_single(app, "FILE", "", window.file, "cli.option.file");
  add_single(app, "--screenshot", "OUT.png", window.screenshot, "cli.option.screenshot");
  add_single(app, "--view", "VIEW", window.view, "cli.option.view");
  add_single(app, "--lane", "NAME", window.lane, "cli.option.window_lane");
  add_single(app, "--at", "DURATION", window.at, "cli.option.at");
  add_single(app, "--size", "WxH", window.size, "cli.option.size");
  add_single(app, "--theme", "THEME", window.theme, "cli.option.theme");
  add_single(app, "--lesson", "NAME", window.lesson, "cli.option.lesson");
  add_single(app, "--challenge", "NAME", window.challenge, "cli.option.challenge");
  app.add_flag("--present", window.present, say("cli.option.present"));
}

// A mistyped command is parsed as the window's FILE, and would be reported as something else.
void hint_at_command(const WindowArguments& window, std::ostream& err) {
  if (window.file && scenario::same_name(*window.file, "help")) {
    err << say("cli.help_is_an_option") << '\n';
    return;
  }
  for (const Command& command : commands) {
    if (window.file && scenario::is_slip_of(*window.file, command.name)) {
      err << say("cli.other_command", arg("command", command.name)) << '\n';
      return;
    }
  }
}

}  // namespace

int run(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& err,
        const OpenWindow& open_window) {
  const Console console{out, err};
  try {
    choose_language(arguments);
  } catch (const scenario::BadInput& error) {
    console.error(error.what());
    return static_cast<int>(Exit::bad_input);
  }
  Options options;
  WindowArguments window;
  CLI::App program(say("cli.about"), "acklab");
  set_help_style(program);
  program.footer(say("cli.footer"));
  program.set_help_flag("-h,--help", say("cli.option.help"));
  program.set_version_flag("--version", "acklab " ACKLAB_VERSION, say("cli.option.version"));
  program.require_subcommand(0, 1);
  add_window_options(program, window);
  add_dir_option(program, options);
  add_course_option(program, options);
  add_language_option(program, options);
  add_setting_options(program, options);
  for (const Command& command : commands) add_command(program, command, options);

  try {
    program.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    for (const Command& command : commands) {
      if (!program.got_subcommand(std::string(command.name))) continue;
      if (window != WindowArguments{}) throw scenario::BadInput(say("cli.window_and_command"));
      const Exit status = command.carry_out(options, console);
      if (!out.flush()) throw scenario::BadInput(say("cli.output_failed"));
      return static_cast<int>(status);
    }
    return open_window(window_options(window, options));
  } catch (const CLI::Success& request) {
    const int status = program.exit(request, out, err);
    if (out.flush()) return status;
    console.error(say("cli.output_failed"));
  } catch (const CLI::ParseError& error) {
    console.error(usage_error(program, arguments, error));
  } catch (const scenario::BadInput& error) {
    console.error(error.what());
  } catch (const std::bad_alloc&) {
    console.error(say("cli.out_of_memory"));
  }
  hint_at_command(window, err);
  return static_cast<int>(Exit::bad_input);
}

}  // namespace acklab::cli
