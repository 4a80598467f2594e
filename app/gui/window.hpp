#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/gui/learn/course_options.hpp"
#include "app/gui/session/draft.hpp"
#include "app/gui/session/view.hpp"
#include "core/export/picture/look.hpp"
#include "core/scenario/load.hpp"
#include "core/sim/time.hpp"
#include "core/text/language.hpp"

namespace acklab::gui {

// In screen coordinates; a screenshot has exactly this many pixels.
struct WindowSize {
  int width = 1600;
  int height = 900;
};

inline constexpr WindowSize smallest_window{960, 540};
inline constexpr WindowSize largest_window{7680, 4320};

struct WindowOptions {
  std::optional<scenario::SourceText> scenario;  // otherwise the three-fault demo
  scenario::LoadOptions load;
  std::shared_ptr<const exports::StoredRun> stored;  // their run, if a run file holds it
  // In a run file or a shared line, so its name is neither a path nor a bundled scenario's.
  bool scenario_is_embedded = false;
  std::optional<std::string> screenshot;  // save a PNG there and return
  View view = View::compare;
  std::string lane;  // the one that Explore opens on
  // Opens paused at this instant. Otherwise a window plays and a screenshot shows the end.
  std::optional<sim::Instant> at;
  WindowSize size;
  // Otherwise a window is as it was left and a screenshot is light.
  std::optional<exports::Theme> theme;
  std::optional<text::Language> language;  // likewise; a screenshot is in English
  bool presents = false;
  CourseOptions course;
};

// Returns the exit status when the window closes: 0, or 2 after saying on standard error that there
// is no display or no OpenGL, or that the screenshot could not be written. Throws
// scenario::BadInput, before anything opens, if the scenario, the lesson or the challenge does not
// load.
int open_window(const WindowOptions& given);

}  // namespace acklab::gui
