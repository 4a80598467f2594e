#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/gui/files/kept_files.hpp"

namespace acklab::gui {

// What a window would lose if it were killed.
struct UnsavedWork {
  std::string name;      // of the scenario, as messages give it
  std::string path;      // empty if it has never been a file
  std::string original;  // the text as it was opened or last saved
  std::string text;
  std::string typed;   // in the text view, and not applied
  std::string folder;  // where the files that it names are
  KeptFiles original_files;
  KeptFiles files;

  friend bool operator==(const UnsavedWork&, const UnsavedWork&) = default;
};

// $XDG_STATE_HOME/acklab, or ~/.local/state/acklab.
std::string users_state_folder();

// What the window remembers between starts. Writing throws BadInput.
//
// Each window with unsaved work has a folder in `unsaved/`, and holds a lock on it. The lock ends
// with the process, so a folder without one was left by a window that was killed.
class StateFolder {
 public:
  explicit StateFolder(std::string path);
  StateFolder(const StateFolder&) = delete;
  StateFolder& operator=(const StateFolder&) = delete;
  ~StateFolder();

  std::vector<std::string> recent_files() const;  // the latest first
  void note_recent(const std::string& file) const;

  // None once there is nothing to lose.
  void keep(const std::optional<UnsavedWork>& work);

  // The latest work that a killed window left. No other window is offered it meanwhile.
  std::optional<UnsavedWork> claim_left_work();
  void delete_left_work();

 private:
  struct Held {
    std::string path;
    int lock = -1;

    bool take(const std::string& folder);
    void release();
    void remove();
  };

  std::string path_;
  Held own_;
  Held left_;
  std::optional<UnsavedWork> kept_;
};

}  // namespace acklab::gui
