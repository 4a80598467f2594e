#include "app/gui/challenge/hand_in_dialog.hpp"

#include <chrono>
#include <utility>

#include <fmt/chrono.h>

#include "app/gui/look/fields.hpp"
#include "core/course/challenges/submission.hpp"
#include "core/export/atomic_file.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::phrase;
using text::say;

void draw_standing(const Canvas& canvas, const Rect& box, const course::Assessment* assessment) {
  if (assessment != nullptr && assessment->has_passed()) {
    return draw_notice(canvas, box, Icon::tick, phrase("challenges.hand_in.passed"), Tone::good);
  }
  draw_notice(
      canvas, box, Icon::warning,
      phrase(assessment == nullptr ? "challenges.hand_in.unmarked" : "challenges.hand_in.failed"),
      Tone::duplicate);
}

std::string time_in_utc() {
  return fmt::format("{:%FT%TZ}",
                     std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
}

}  // namespace

void HandInDialog::open() {
  is_asking_ = true;
  is_new_ = true;
}

// Returns true once there is an id to go on with.
bool HandInDialog::draw_question(const Canvas& canvas, const ChallengeWork& work) {
  const Dialog dialog(canvas, "hand_in", phrase("challenges.hand_in.heading"), {34, 20},
                      is_asking_);
  if (!dialog || !is_asking_) return false;
  Rect body = dialog.body();
  draw_standing(canvas, body.take_top(canvas.u(4)), work.assessment());
  body.take_top(canvas.u(1));
  draw_caption(canvas, body, phrase("challenges.hand_in.student"));
  if (std::exchange(is_new_, false)) ImGui::SetKeyboardFocusHere();
  const Typing typing =
      text_field(canvas, "hand_in.student", body.take_top(canvas.u(control_height)), student_id_);
  const std::optional<std::string> id = course::tidy_student_id(student_id_);
  Rect row = body.take_bottom(canvas.u(control_height));
  const bool is_pressed = press_at_right(canvas, row,
                                         {.id = "hand_in.choose",
                                          .label = phrase("challenges.hand_in.choose"),
                                          .emphasis = Emphasis::primary,
                                          .enabled = id.has_value()});
  if (!id && !student_id_.empty()) {
    canvas.text(row,
                say("challenges.submission.bad_student", arg("limit", course::longest_student_id)),
                type::note, canvas.strong(Tone::danger));
  }
  if (!id || (!is_pressed && !typing.entered)) return false;
  student_id_ = *id;
  is_asking_ = false;
  return true;
}

std::optional<std::string> HandInDialog::draw(const Canvas& canvas, const ChallengeWork& work,
                                              Session& session, Chrome& chrome) {
  const course::Challenge& challenge = work.challenge();
  if (!work.is_answer()) {
    is_asking_ = false;
    where_.close();
  }
  // The browser is drawn first, so that the Enter which ends the question does not answer it too.
  const std::optional<std::string> path = where_.draw(canvas, "hand_in_where");
  if (draw_question(canvas, work)) {
    where_.ask(say("challenges.hand_in.where"),
               {FileRequest::Purpose::save,
                {".toml"},
                challenge.name + "-" + course::file_stem_for(student_id_)});
    chrome.is_waiting = true;
  }
  if (!path) return std::nullopt;
  try {
    exports::save_file(*path,
                       submission_text(challenge, work.attempt(), student_id_, time_in_utc()));
  } catch (const scenario::BadInput& error) {
    session.report(error.what());
    return std::nullopt;
  }
  chrome.toast = say("challenges.hand_in.saved", arg("name", file_name_of(*path)));
  return student_id_;
}

}  // namespace acklab::gui
