#include "app/cli/commands.hpp"
#include "app/cli/input.hpp"
#include "app/gui/session/library.hpp"
#include "core/export/lake_folder.hpp"
#include "core/export/run_file/run_file.hpp"
#include "core/export/share/share_line.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/settings/resolver.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

using text::arg;

gui::WindowSize read_size(const std::string& text) {
  const std::vector<std::string> sides = scenario::split(scenario::lower_case(text), 'x');
  const auto side = [&](std::size_t index, int least, int most) {
    const auto number = sides.size() == 2 ? scenario::parse_integer(sides[index]) : std::nullopt;
    if (!number || *number < least || *number > most) {
      scenario::refuse({"--size"}, "cli.bad_size", arg("least_width", gui::smallest_window.width),
                       arg("least_height", gui::smallest_window.height),
                       arg("most_width", gui::largest_window.width),
                       arg("most_height", gui::largest_window.height));
    }
    return static_cast<int>(*number);
  };
  return {side(0, gui::smallest_window.width, gui::largest_window.width),
          side(1, gui::smallest_window.height, gui::largest_window.height)};
}

void take_inputs(exports::RunInputs inputs, gui::WindowOptions& result) {
  inputs.add(result.load);
  result.lane = std::move(inputs.lane);
  result.scenario = std::move(inputs.source);
  result.load = std::move(inputs.options);
  result.scenario_is_embedded = true;
}

void take_run_file(const WindowArguments& window, gui::WindowOptions& result) {
  auto stored = std::make_shared<const exports::StoredRun>(exports::open_run_file(*window.file));
  if (stored->is_run_of(result.load, window.lane)) result.stored = stored;
  take_inputs(stored->inputs, result);
  result.lane = stored->lane.name;
  result.scenario->name = *window.file;
  result.view = gui::View::explore;
}

}  // namespace

gui::WindowOptions window_options(const WindowArguments& window, const Options& options) {
  gui::WindowOptions result;
  result.load = load_options(options);
  if (window.file && exports::is_share_argument(*window.file)) {
    take_inputs(exports::open_share_line(*window.file), result);
  } else if (window.file && exports::is_run_file(*window.file)) {
    take_run_file(window, result);
  } else if (window.file) {
    result.scenario = scenario::open_scenario(*window.file);
  }
  result.screenshot = window.screenshot;
  // `--screenshot a.toml` is an easy slip, and must not cost a scenario.
  if (window.screenshot && !scenario::lower_case(*window.screenshot).ends_with(".png")) {
    scenario::refuse({*window.screenshot}, "cli.not_png");
  }
  if (window.lane) {
    const scenario::SourceText source = result.scenario.value_or(gui::demo_scenario());
    result.lane = lane_named(load(source, result.load), window.lane).name;
    result.view = gui::View::explore;
  }
  if (!options.courses.empty() && !window.file && !window.lane) result.view = gui::View::learn;
  if (window.view) {
    const auto views = scenario::types::choice({gui::view_names.begin(), gui::view_names.end()});
    result.view = static_cast<gui::View>(read_option("--view", views, *window.view));
  }
  if (window.at)
    result.at = sim::Instant{{read_option("--at", scenario::types::duration(), *window.at)}};
  if (window.size) result.size = read_size(*window.size);
  if (window.theme) result.theme = read_theme(*window.theme);
  if (options.language || text::language() != text::Language::english) {
    result.language = text::language();
  }
  result.presents = window.present;
  result.course = {options.courses, window.lesson.value_or(""), window.challenge.value_or("")};
  if (options.dir) {
    const scenario::ScenarioFile file =
        load(result.scenario.value_or(gui::demo_scenario()), result.load);
    const scenario::Scenario& chosen = lane_named(file, window.lane).scenario;
    check_dir(options.dir, chosen);
    exports::save_lake_folder(*options.dir, *analysis::run(chosen).lake);
  }
  return result;
}

}  // namespace acklab::cli
