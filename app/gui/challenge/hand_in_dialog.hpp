#pragma once

#include <optional>
#include <string>

#include "app/gui/challenge/challenge_work.hpp"
#include "app/gui/files/file_browser.hpp"
#include "app/gui/panels/chrome.hpp"

namespace acklab::gui {

// Asks for the student's id, and then where to save the submission.
class HandInDialog {
 public:
  explicit HandInDialog(std::string student_id) : student_id_(std::move(student_id)) {}

  void open();
  // Returns the id once the file is saved.
  std::optional<std::string> draw(const Canvas& canvas, const ChallengeWork& work, Session& session,
                                  Chrome& chrome);

 private:
  bool draw_question(const Canvas& canvas, const ChallengeWork& work);

  std::string student_id_;
  bool is_asking_ = false;
  bool is_new_ = false;
  FileDialog where_;
};

}  // namespace acklab::gui
