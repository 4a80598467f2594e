#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/session/errand.hpp"
#include "app/gui/session/session.hpp"
#include "core/course/challenges/assessment.hpp"
#include "core/text/language.hpp"

namespace acklab::gui {

// A student's answer to a challenge, as the session has it, and its marking. It draws nothing.
class ChallengeWork {
 public:
  ChallengeWork(course::Challenge challenge, Session& session);

  // Once a frame, before the rest. True if a marking has just ended in a pass.
  bool update(Session& session);

  const course::Challenge& challenge() const { return *challenge_; }
  const course::Attempt& attempt() const { return reading_.attempt; }
  bool is_elsewhere() const { return is_elsewhere_; }  // the session has some other scenario
  bool is_on_starter() const { return reading_.is_starter; }
  const std::optional<std::string>& trespass() const { return reading_.trespass; }
  bool is_answer() const { return !is_elsewhere_ && !reading_.trespass; }

  void set(Session& session, const course::Permit& permit, std::string_view value) const;
  // Both keep the answer. Each is one step of undo, unless another scenario is open.
  void show_starter(Session& session) const;
  void show_counterexample(Session& session, std::size_t requirement) const;

  // It waits for an edit that is under way.
  void mark() { wants_marking_ = true; }
  void cancel();
  bool is_marking() const { return wants_marking_ || errand_.is_busy(); }
  float progress() const { return wants_marking_ ? 0 : errand_.progress(); }
  // Of the answer as it is now. Null if that has not been marked.
  const course::Assessment* assessment() const;
  // Why that requirement of it is unmet.
  const std::string& reason(std::size_t requirement) const { return reasons_.at(requirement); }

 private:
  void read(const Session& session);
  void word_reasons();

  std::shared_ptr<const course::Challenge> challenge_;
  std::weak_ptr<const Comparison> followed_;
  std::weak_ptr<const Draft> opened_;  // the last that was an answer, whatever became of it
  course::Reading reading_;
  bool is_elsewhere_ = true;
  text::Language language_ = text::language();

  bool wants_marking_ = false;
  course::Attempt marked_;
  Errand<course::Assessment> errand_;
  std::vector<std::string> reasons_;
};

}  // namespace acklab::gui
