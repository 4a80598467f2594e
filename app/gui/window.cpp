#include "app/gui/window.hpp"

#include <chrono>
#include <iostream>
#include <thread>

#include "app/gui/display.hpp"
#include "app/gui/files/folder.hpp"
#include "app/gui/files/scenario_files.hpp"
#include "app/gui/learn/syllabus.hpp"
#include "app/gui/pacer.hpp"
#include "app/gui/preferences.hpp"
#include "app/gui/session/library.hpp"
#include "app/gui/transcript_file.hpp"
#include "app/gui/workbench.hpp"

namespace acklab::gui {
namespace {

using Clock = std::chrono::steady_clock;

// Where the driver does not wait for the screen, this keeps frames from spinning.
constexpr std::chrono::milliseconds shortest_frame{8};
// A stall, such as a dragged window, must not skip part of the story.
constexpr PlayTime longest_frame{0.25};

void save_screenshot(Draft draft, const WindowOptions& options) {
  const Display display(options.size, Display::Use::screenshot);
  Session session;
  session.open(std::move(draft), options.at.value_or(sim::never), options.lane);
  session.wait_for_run();
  if (session.comparison() == nullptr) throw scenario::BadInput(session.error());
  Workbench workbench(session, options.view, options.course);
  if (options.theme) workbench.chrome().theme = *options.theme;
  workbench.chrome().is_presenting = options.presents;
  // ImGui sizes its windows on their first frame.
  for (int frame = 0; frame < 3 || workbench.is_in_motion(); ++frame) {
    session.wait_for_run();
    workbench.shown().wait_for_run();
    if (Transport* transport = workbench.shown().transport()) transport->pause();
    display.begin_frame();
    workbench.build_frame();
  }
  display.save_frame(*options.screenshot);
}

std::string window_title(const ScenarioFiles& files) {
  if (files.name().empty()) return text::say("window.name");
  return text::say(files.has_unsaved_work() ? "editing.top.window_unsaved" : "editing.top.window",
                   text::arg("name", files.name()));
}

void run_window(Draft draft, const WindowOptions& options) {
  Display display(options.size, Display::Use::window);
  Session session(Display::wake);
  ScenarioFiles& files = session.files();
  files.keep_state_in(users_state_folder());
  session.open(std::move(draft), options.at, options.lane);
  CourseOptions course = options.course;
  course.progress = course::Progress::usual_path();
  Workbench workbench(session, options.view, std::move(course));
  Preferences preferences(users_state_folder(), workbench.chrome());
  if (options.theme) workbench.chrome().theme = *options.theme;
  workbench.chrome().is_presenting = options.presents;

  Clock::time_point last_frame = Clock::now();
  Pacer pacer;
  TranscriptFile transcript;
  while (!files.is_closed()) {
    if (display.take_close_request()) workbench.ask_to_close();
    if (const auto path = display.take_dropped_file()) workbench.ask_to_open(*path);
    display.set_title(window_title(files));
    display.set_full_screen(workbench.chrome().is_presenting);
    const Clock::time_point now = Clock::now();
    workbench.pass(std::min<PlayTime>(now - last_frame, longest_frame));
    pacer.pass(now - last_frame);
    last_frame = now;
    display.begin_frame();
    workbench.build_frame(transcript.begin_frame());
    display.show_frame();
    preferences.keep(workbench.chrome());

    if (Display::take_events() || workbench.is_in_motion() || files.is_closed()) pacer.stir();
    if (!pacer.may_sleep()) {
      std::this_thread::sleep_until(now + shortest_frame);
    } else {
      transcript.write(workbench.shown());
      Display::sleep_until_event();
      last_frame = Clock::now();
      pacer.stir();
    }
  }
}

}  // namespace

int open_window(const WindowOptions& given) {
  const WindowOptions options = in_their_language(given, users_state_folder());
  Draft draft{.source = options.scenario ? *options.scenario : demo_scenario(),
              .options = options.load,
              .stored = options.stored};
  load_to_show(draft);
  check_names(options.course);
  if (options.scenario && !options.scenario_is_embedded && is_file(draft.source.name)) {
    draft.path = path_in({}, draft.source.name);
  }
  try {
    if (options.screenshot) {
      save_screenshot(std::move(draft), options);
    } else {
      run_window(std::move(draft), options);
    }
  } catch (const DisplayError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
  return 0;
}

}  // namespace acklab::gui
