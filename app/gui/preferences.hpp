#pragma once

#include <optional>
#include <string>

#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/worker.hpp"
#include "app/gui/window.hpp"
#include "core/text/language.hpp"

namespace acklab::gui {

// The language that was last chosen in a window, if any was.
std::optional<text::Language> kept_language(const std::string& folder);
// Takes up the language that the options give or else, for a window, the one that was kept. A
// bundled scenario and the name of its lane are put into that language.
WindowOptions in_their_language(WindowOptions options, const std::string& folder);

// Keeps the theme, the zoom and the language between starts, in a file of the user's state folder.
class Preferences {
 public:
  // Puts what was kept into `chrome`. A line that it does not understand is passed over.
  Preferences(std::string folder, Chrome& chrome);

  // Saves them, off this thread, if they have changed.
  void keep(const Chrome& chrome);

 private:
  std::string text_of(const Chrome& chrome) const;

  std::string folder_;
  // A language that the command line gave is for this start only, so only a switch is kept.
  text::Language spoken_ = text::language();
  std::optional<text::Language> chosen_;
  std::string kept_;
  Worker writer_;
};

}  // namespace acklab::gui
