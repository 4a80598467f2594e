#include "app/gui/editor/outcome_bar.hpp"

#include "app/gui/look/fields.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {

using text::arg;
using text::say;

void draw_undo_buttons(const Canvas& canvas, Session& session, Rect& row) {
  const auto offer = [&](const std::string& id, Icon icon, bool enabled) {
    return press_at_right(canvas, row,
                          {.id = id,
                           .icon = icon,
                           .hint = text::phrase("window.story." + id),
                           .emphasis = Emphasis::bare,
                           .enabled = enabled});
  };
  if (offer("redo", Icon::redo, session.can_redo())) session.redo();
  row.right += canvas.u(0.4F);
  if (offer("undo", Icon::undo, session.can_undo())) session.undo();
}

Rect draw_outcome_bar(const Canvas& canvas, Session& session, Rect& area, float room) {
  Rect bar = area.take_bottom(canvas.u(3.2F));
  area.take_bottom(canvas.u(0.7F));
  const Rect aside = bar.take_right(canvas.u(room));
  draw_undo_buttons(canvas, session, bar);
  if (session.is_taking_long()) {
    draw_notice(
        canvas, bar, Icon::clock,
        say("editing.top.running", arg("percent", static_cast<int>(session.progress() * 100))),
        Tone::accent);
  } else if (!session.error().empty()) {
    draw_notice(canvas, bar, Icon::warning, session.error(), Tone::danger);
  } else {
    const LaneRun& lane = session.explored();
    const analysis::GroupReport& report = lane.run.report.last_group();
    const std::vector<Finding> findings = verdict_of(lane, lane.last_group(), lane.timeline.end());
    std::vector<std::string> words;
    words.reserve(findings.size());
    for (const Finding& finding : findings) words.push_back(finding.words);
    const Tone tone = findings.empty() ? Tone::neutral : findings.front().tone;
    draw_notice(
        canvas, bar, tone == Tone::good ? Icon::tick : Icon::warning,
        say(lane.lane.name.empty() ? "editing.settings.outcome" : "editing.settings.lane_outcome",
            arg("lane", lane.lane.name),
            arg("total", number_words(lane.run.lake ? lane.run.report.number(scenario::Field::rows)
                                                    : report.total)),
            arg("expected", number_words(lane.run.lake ? report.sent : report.expected_total)),
            arg("verdict", scenario::join(words))),
        tone);
  }
  return aside;
}

}  // namespace acklab::gui
