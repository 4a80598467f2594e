#include "app/gui/panels/scoreboard.hpp"

#include <set>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lab_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/scenario/durations.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::say;

constexpr float figure_share = 0.36F;  // of the width, at most

// Selects the next message that has come to this harm by now, for Explore to say why.
void ask_why(const Scene& scene, analysis::AnomalyKind kind) {
  std::set<scenario::MessageId> harmed;
  for (const analysis::Anomaly& anomaly : scene.lane.run.report.last_group().anomalies) {
    if (anomaly.kind == kind && anomaly.record <= scene.cursor) harmed.insert(anomaly.message);
  }
  Session& session = scene.session;
  const auto next = harmed.upper_bound(session.selected());
  if (!harmed.empty()) session.select(next == harmed.end() ? *harmed.begin() : *next);
  session.transport()->pause();
  if (session.view() != View::explore) session.explore(scene.lane);
}

void draw_tile(const Scene& scene, const Rect& box, const std::string& name, std::int64_t count,
               analysis::AnomalyKind kind) {
  const Canvas& canvas = scene.canvas;
  canvas.anchor("count." + name, box);
  const Sign sign = sign_of(kind);
  const Tone tone = count > 0 ? sign.tone : Tone::neutral;
  canvas.fill(box, canvas.tint(tone), 0.6F);
  const auto words = [&](const std::string& key) {
    return say(analysis::key_in(scene.lane.lab(), key + name));
  };
  const std::string hint = words("window.count.hint.");
  if (count > 0) {
    const Touch state = touch(canvas, "why_" + name + "." + scene.lane.lane.name, box,
                              say("window.count.ask", arg("meaning", hint)));
    if (state.hovered) canvas.outline(box, canvas.strong(tone), 0.6F, 0.1F);
    if (state.clicked) ask_why(scene, kind);
  } else if (is_hovered(box)) {
    canvas.hint(hint);
  }
  const float figure_height = std::min(canvas.u(2.7F), box.height() * 0.52F);
  Rect rest = box.inset(canvas.u(0.15F), 0).with_height(figure_height + canvas.u(1.35F));
  Rect figure = rest.take_top(figure_height);

  const std::string number = number_words(count);
  Type size{type::count.face, std::min(type::count.size, figure_height / canvas.u(1.2F))};
  const float icon_width = canvas.u(count > 0 && count < 100 ? 1.5F : 0);
  size.size *=
      std::min(1.0F, 0.85F * (figure.width() - icon_width) / canvas.width_of(number, size));
  figure.take_left((figure.width() - icon_width - canvas.width_of(number, size)) / 2);
  if (icon_width > 0) {
    draw_icon(sign.icon, {figure.left + canvas.u(0.55F), figure.centre().y}, canvas.u(1.1F),
              canvas.strong(tone));
    figure.take_left(icon_width);
  }
  canvas.text(figure, number, size, canvas.strong(tone));
  canvas.text(rest.take_top(canvas.u(1.2F)), words("window.count."), {Face::medium, 0.85F},
              canvas.strong(tone), Align::centre);
}

// These figures are too long to have their findings beside them.
void draw_data_score(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const Score score = score_of(scene.lane, scene.cursor);
  area = area.with_height(canvas.u(3.9F)).moved(0, -canvas.u(0.2F));
  Rect top = area.take_top(canvas.u(2.5F));
  const Rect of = top.take_right(canvas.width_of(score.of, type::body) + canvas.u(0.1F));
  top.take_right(canvas.u(0.5F));
  const Rect figure = canvas.text(
      top, number_words(score.figure), {type::figure.face, 2.3F},
      score.findings.empty() ? canvas.palette().ink : canvas.strong(score.findings.front().tone));
  canvas.text(of.moved(figure.right + canvas.u(0.5F) - of.left, canvas.u(0.4F)), score.of,
              type::body, canvas.palette().muted);
  const Type type = score.findings.size() > 1 ? Type{Face::bold, 0.85F} : type::strong;
  const std::size_t shown = std::min<std::size_t>(score.findings.size(), 2);
  const float width = area.width() / static_cast<float>(std::max<std::size_t>(shown, 1));
  for (const Finding& finding : std::span(score.findings).first(shown)) {
    icon_and_text(canvas, area.take_left(width),
                  finding.tone == Tone::good ? Icon::tick : Icon::none, finding.words, type,
                  canvas.strong(finding.tone), Align::left);
  }
}

Counts counts_at(const Scene& scene) {
  if (scene.lane.lab() != scenario::Lab::messaging)
    return score_of(scene.lane, scene.cursor).counts;
  const analysis::Tally& tally = scene.timeline[scene.lane.last_group()].tally.at(scene.cursor);
  return {tally.lost, tally.duplicates, tally.order_breaks,
          say("window.count.layers", arg("stored", number_words(tally.stored_twice)),
              arg("redelivered", number_words(tally.redeliveries)))};
}

}  // namespace

void draw_money(const Scene& scene, const Rect& area) {
  scene.canvas.anchor("money", area);
  if (scene.lane.lab() != scenario::Lab::messaging) return draw_data_score(scene, area);
  const Canvas& canvas = scene.canvas;
  const scenario::GroupId group = scene.lane.last_group();
  const analysis::GroupReport& report = scene.lane.run.report.last_group();
  const std::vector<Finding> findings = verdict_of(scene.lane, group, scene.cursor);
  // Where money cannot tell the lanes apart, time may.
  const bool shows_latency = findings.size() == 1 && report.latency_p50 &&
                             scene.cursor == scene.timeline.end() &&
                             scene.session.comparison()->differs_only_in_latency();

  // Sized for the widest that it will be, so that nothing shifts as it counts up.
  const std::string total = number_words(scene.timeline[group].tally.at(scene.cursor).total);
  const float widest =
      std::max({canvas.width_of(total, type::figure),
                canvas.width_of(number_words(report.total), type::figure),
                canvas.width_of(number_words(report.expected_total), type::figure)});
  const float shrink = std::min(1.0F, area.width() * figure_share / widest);
  Rect rest = area;
  canvas.text(rest.take_left(widest * shrink + canvas.u(0.2F)), total,
              {type::figure.face, type::figure.size * shrink},
              findings.empty() ? canvas.palette().ink : canvas.strong(findings.front().tone),
              Align::right);
  rest.take_left(canvas.u(0.8F));

  const std::size_t lines = std::min<std::size_t>(findings.size(), 2);
  const float line = canvas.u(1.35F);
  rest = rest.with_height(line * (lines == 2 || shows_latency ? 3.0F : 2.0F));
  if (shows_latency) {
    const Rect row = rest.take_bottom(line);
    canvas.text(row, latency_words(report), type::note, canvas.palette().ink);
    if (is_hovered(row)) canvas.hint(text::phrase("window.verdict.latency_hint"));
  }
  canvas.text(
      rest.take_top(line),
      say(scene.topology.groups.size() > 1 ? "window.verdict.of_group" : "window.verdict.of",
          arg("amount", number_words(report.expected_total)), arg("group", report.name)),
      type::body, canvas.palette().muted);
  for (const Finding& finding : std::span(findings).first(lines)) {
    icon_and_text(canvas, rest.take_top(line), finding.tone == Tone::good ? Icon::tick : Icon::none,
                  finding.words, type::strong, canvas.strong(finding.tone), Align::left);
  }
}

void draw_counts(const Scene& scene, const Rect& area) {
  const Canvas& canvas = scene.canvas;
  canvas.anchor("counts", area);
  const Counts counts = counts_at(scene);
  Rect rest = area;
  canvas.text(rest.take_bottom(canvas.u(1.2F)), counts.footnote, {Face::regular, type::note.size},
              canvas.palette().muted, Align::centre);
  rest.take_bottom(canvas.u(0.35F));
  const float gap = canvas.u(0.4F);
  const float width = (rest.width() - 2 * gap) / 3;
  using analysis::AnomalyKind;
  draw_tile(scene, rest.take_left(width), "lost", counts.lost, AnomalyKind::lost);
  rest.take_left(gap);
  draw_tile(scene, rest.take_left(width), "duplicates", counts.duplicates, AnomalyKind::duplicate);
  const bool has_order = scene.lane.lab() == scenario::Lab::messaging;
  draw_tile(scene, rest.take_right(width), has_order ? "order_breaks" : "failed", counts.third,
            has_order ? AnomalyKind::order_break : AnomalyKind::failed);
}

}  // namespace acklab::gui
