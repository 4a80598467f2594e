#pragma once

#include <string>

#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/worker.hpp"

namespace acklab::gui {

// Keeps the theme and the zoom between starts, in a file of the user's state folder.
class Preferences {
 public:
  // Puts what was kept into `chrome`. A line that it does not understand is passed over.
  Preferences(std::string folder, Chrome& chrome);

  // Saves them, off this thread, if they have changed.
  void keep(const Chrome& chrome);

 private:
  std::string folder_;
  std::string kept_;
  Worker writer_;
};

}  // namespace acklab::gui
