#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/gui/look/canvas.hpp"
#include "core/course/challenges/challenge.hpp"

namespace acklab::gui {

class Session;
struct Chrome;

// A challenge beside the ordinary views. The student's answer is the session's scenario, however
// it was edited, so undo, saving and recovery work on it as on any other.
class ChallengePanel {
 public:
  // What happened in a frame, for whoever keeps the learner's progress.
  struct News {
    bool has_passed = false;
    std::optional<std::string> student_id;  // under which an answer was handed in
  };

  ChallengePanel();
  ChallengePanel(const ChallengePanel&) = delete;
  ChallengePanel& operator=(const ChallengePanel&) = delete;
  ~ChallengePanel();

  // Opens its starter in Explore, asking first if work would be lost. If the session's scenario
  // is already an answer to it, that stays. `student_id` is what "Hand in" suggests.
  void open(course::Challenge challenge, Session& session, std::string student_id = {});
  void close();
  const course::Challenge* challenge() const;  // null unless one is open

  // Everything from the title down, in an area at least 20 units wide, and its dialogs.
  News draw(const Canvas& canvas, Session& session, Chrome& chrome, const Rect& area);

 private:
  class Desk;
  std::unique_ptr<Desk> desk_;
};

}  // namespace acklab::gui
