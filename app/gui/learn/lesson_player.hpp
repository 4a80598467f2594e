#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"
#include "core/course/lessons/walkthrough.hpp"

namespace acklab::gui {

// A lesson under way: it stages each step, and tells the walkthrough what the learner does. It has
// a session of its own, so that the user's scenario is left as it was. It draws nothing.
class LessonPlayer {
 public:
  LessonPlayer(std::shared_ptr<const course::Lesson> lesson, course::LessonProgress progress,
               std::function<void()> wake);

  // Call it before each frame.
  void update(Chrome& chrome);

  Session& session() { return session_; }
  const Session& session() const { return session_; }
  const course::Walkthrough& walk() const { return walk_; }
  const course::Step& step() const { return walk_.step(); }

  bool is_staged() const { return phase_ == Phase::staged; }
  // Is nothing to be shown of the run but its present instant?
  bool is_veiled() const;
  bool awaits_fix() const;
  // Is the scenario no longer the one that the step began with?
  bool is_changed() const;
  // Is another view or lane on show than the one that the step speaks of?
  bool is_away() const;
  const LaneRun* lane(course::LaneRef lane) const;  // null if the learner has removed it
  // What the step points at. Null if nothing, or if the coach has that control itself.
  const course::Target* target() const;
  std::size_t failed_tries() const { return failed_tries_.size(); }

  void advance();
  void go_back();
  void answer(const course::Answer& answer) { walk_.answer(answer); }
  void play();
  void show_me();
  void come_back();
  void start_step_again() { enter(Phase::to_open); }

 private:
  enum class Phase : std::uint8_t { to_open, to_arrange, to_keep, staged };

  const std::string& text_on_stage() const;
  void enter(Phase phase);
  void open_exhibit();
  void arrange(Chrome& chrome);
  void follow_language();
  void judge();
  void observe();

  Session session_;
  course::Walkthrough walk_;
  Phase phase_ = Phase::to_open;
  std::string first_text_;             // of the scenario, as the step began
  std::optional<sim::Instant> place_;  // to return to, after opening it in another language
  text::Language language_ = text::language();
  std::weak_ptr<const Comparison> judged_;
  std::set<std::string> failed_tries_;
};

}  // namespace acklab::gui
