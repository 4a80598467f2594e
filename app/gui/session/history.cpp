#include "app/gui/session/history.hpp"

#include <utility>

#include "app/gui/session/comparison.hpp"
#include "core/scenario/editing/script_edits.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::gui {
namespace {

constexpr std::size_t most_undo_steps = 500;

// What a description may be expected to tell.
std::string plot_of(const scenario::Scenario& scenario) {
  std::string plot =
      std::to_string(scenario.workload.size()) + " " + std::to_string(scenario.workload.amount);
  for (const sim::Fault& fault : scenario.faults) plot += scenario::to_toml(fault);
  return plot;
}

}  // namespace

void History::start_with(Draft draft) {
  load_to_show(draft);
  opened_ = std::make_shared<const Draft>(std::move(draft));
  past_ = {opened_};
  future_.clear();
}

void History::apply(const Edit& edit) {
  if (past_.empty()) return;
  const Draft before{.source = scenario::with_options(present()->source, present()->options),
                     .faults_edited = present()->faults_edited};
  Draft after{edit(before.source)};
  if (after.source.text == before.source.text && keeps_the_same_files(after.source, before.source))
    return;
  const scenario::Scenario is = load_to_show(after).base.scenario;
  const scenario::Scenario was = load_to_show(before).base.scenario;
  after.faults_edited =
      is.description == was.description && (before.faults_edited || plot_of(is) != plot_of(was));
  if (past_.size() > most_undo_steps) past_.erase(past_.begin());
  past_.push_back(std::make_shared<const Draft>(std::move(after)));
  future_.clear();
}

void History::undo() {
  if (!can_undo()) return;
  future_.push_back(std::move(past_.back()));
  past_.pop_back();
}

void History::redo() {
  if (!can_redo()) return;
  past_.push_back(std::move(future_.back()));
  future_.pop_back();
}

void History::settle(const Draft& draft) {
  past_.back() = std::make_shared<const Draft>(draft);
}

}  // namespace acklab::gui
