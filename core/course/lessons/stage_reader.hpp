#pragma once

#include <memory>
#include <optional>

#include "core/course/lessons/lesson.hpp"

namespace acklab::course {

// `set` and `add`, which it removes from the table.
Change take_change(scenario::Table& table);

// The stage as a lesson's steps leave it, one after another. Each function removes the keys that
// it reads, and throws scenario::BadInput.
class StageReader {
 public:
  explicit StageReader(const LessonEntry& lesson) : lesson_(lesson) {}

  // `scenario`, `lanes.id`, `lane`, `set`, `add` and `view`. Returns whether the scenario changed.
  bool take_scenario(scenario::Table& table);
  // Makes a change to the scenario, for this step and those that follow.
  void apply(const Change& change, const scenario::Location& where);
  // "start", "end", "fault", "anomaly", a kind of anomaly, or a time such as "1.5s".
  std::optional<sim::Instant> take_instant(scenario::Table& table, std::string_view key) const;

  bool has_scenario() const { return outcomes_.has_value(); }
  const Outcomes& outcomes() const { return *outcomes_; }
  LaneRef lane() const { return lane_; }
  Staging staging() const { return {exhibit_, view_, lane_}; }

 private:
  void open(const scenario::Entry& entry, const std::optional<scenario::Entry>& indonesian_lanes);

  const LessonEntry& lesson_;
  std::shared_ptr<const Exhibit> exhibit_;
  std::optional<Outcomes> outcomes_;
  LaneRef lane_;
  StageView view_{};
};

}  // namespace acklab::course
