#pragma once

#include <cstdint>
#include <string>

#include "app/gui/look/canvas.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// Tells a script that drives the real window what is on show, and where to click. If the variable
// ACKLAB_TRANSCRIPT names a file, that is rewritten each time that the window comes to rest.
class TranscriptFile {
 public:
  TranscriptFile();

  // For the next frame to fill. Null if nobody asked.
  Transcript* begin_frame();
  // A line each, with tabs: `frames COUNT`, `hash HASH` of the explored lane's trace,
  // `control ID X Y` and `text WORDS X Y`.
  void write(const Session& session) const;

 private:
  std::string path_;
  Transcript transcript_;
  std::uint64_t frames_ = 0;
};

}  // namespace acklab::gui
