#include "app/gui/handler/script_state.hpp"

#include <algorithm>
#include <ranges>

namespace acklab::gui {
namespace {

using messaging::ScriptNote;
using ScriptPhase = ScriptState::Phase;

bool has_lost_memory(const analysis::Run& run, const ScriptNote& note, analysis::Cursor cursor) {
  for (std::uint32_t id = note.after.value; id <= cursor.value; ++id) {
    const sim::Record& record = run.trace[id];
    if (record.node == note.node && (record.kind == sim::EngineEvent::node_crashed ||
                                     record.kind == sim::EngineEvent::node_stopped)) {
      return true;
    }
  }
  return false;
}

ScriptPhase script_phase_of(const LaneRun& lane, const ScriptNote& note, sim::Instant now) {
  const analysis::Cursor cursor = lane.timeline.cursor_at(now);
  const analysis::Life life = lane.timeline[note.node].life.at(cursor);
  if (note.moment == ScriptNote::Moment::error) return ScriptPhase::failed;
  if (has_lost_memory(lane.run, note, cursor)) {
    return life == analysis::Life::up || life == analysis::Life::paused ? ScriptPhase::restarted
                                                                        : ScriptPhase::crashed;
  }
  if (note.moment == ScriptNote::Moment::end) return ScriptPhase::idle;
  if (life == analysis::Life::paused) return ScriptPhase::frozen;
  if (note.moment == ScriptNote::Moment::work) return ScriptPhase::working;
  const bool waits = note.after < cursor &&
                     lane.run.trace[note.after.value + 1].kind == messaging::Event::script_waits;
  return waits ? ScriptPhase::waiting : ScriptPhase::calling;
}

}  // namespace

ScriptState script_state_at(const LaneRun& lane, scenario::GroupId group, sim::NodeId node,
                            sim::Instant now) {
  const std::vector<ScriptNote>& all = lane.run.script_notes;
  const std::span past(all.begin(), std::ranges::upper_bound(all, now, {}, &ScriptNote::time));
  ScriptState state{.node = node};
  if (past.size() >= messaging::most_script_notes &&
      past.back().moment != ScriptNote::Moment::error) {
    return {ScriptPhase::unkept};
  }
  for (const ScriptNote& note : std::views::reverse(past)) {
    if (state.note == nullptr &&
        (node ? note.node == node : lane.run.topology.group_of(note.node) == group)) {
      state.note = &note;
    }
    if (state.note == nullptr) continue;
    if (note.start == state.note->start) state.story.push_back(&note);
    if (note.time < lane.run.trace[state.note->start.value].time) break;
  }
  if (state.note == nullptr) return state;
  std::ranges::reverse(state.story);
  state.node = state.note->node;
  state.phase = script_phase_of(lane, *state.note, now);
  const bool is_inside = state.note->moment != ScriptNote::Moment::end;
  if (is_inside && state.phase != ScriptPhase::restarted) state.line = state.note->line;
  return state;
}

}  // namespace acklab::gui
