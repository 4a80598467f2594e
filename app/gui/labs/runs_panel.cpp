#include "app/gui/labs/runs_panel.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lab_words.hpp"
#include "core/analysis/batch/batch_lab.hpp"
#include "core/analysis/words.hpp"

namespace acklab::gui {
namespace {

using text::arg;
using text::say;

// In units.
constexpr float try_names_width = 11.5F;
constexpr float tallest_try = 2.3F;
constexpr float least_try_height = 1.5F;
constexpr Type try_type{Face::medium, 0.88F};
constexpr Type axis_type{Face::regular, 0.82F};

// Time runs as on the scrubber, with its waits folded.
struct Ruler {
  const analysis::PlaybackClock& clock;
  Rect span;

  float x_of(sim::Instant instant) const {
    const double length = std::max(clock.length().count(), 1e-9);
    return span.left +
           span.width() * static_cast<float>(clock.position_of(instant).count() / length);
  }
};

void draw_folds(const Scene& scene, const Ruler& ruler, Rect area) {
  const Canvas& canvas = scene.canvas;
  const Rect labels = area.take_bottom(canvas.u(1.3F));
  float free_from = area.left - canvas.u(0.6F);
  for (const analysis::Fold& fold : ruler.clock.folds() | std::views::take(200)) {
    const Rect band{ruler.x_of(fold.from), area.top, ruler.x_of(fold.until), area.bottom};
    canvas.fill(band, canvas.palette().inset, 0);
    const std::string words = fold_length_words(fold);
    const float width = canvas.width_of(words, axis_type);
    if (width >= band.width() + canvas.u(1) || band.centre().x - width / 2 < free_from) continue;
    const Rect label = canvas.text(labels.across(band.inset(-canvas.u(0.5F), 0)), words, axis_type,
                                   canvas.palette().muted, Align::centre);
    free_from = label.right + canvas.u(0.4F);
  }
}

void draw_try(const Scene& scene, const Ruler& ruler, batch::TryId id, Rect row) {
  const Canvas& canvas = scene.canvas;
  const analysis::BatchRun& batch = *scene.lane.run.batch;
  const analysis::TrySpan& span = batch[id];
  if (scene.cursor < span.sent) return;
  const Sign standing = standing_of(scene.lane, id, scene.cursor);
  Rect name = row.take_left(canvas.u(try_names_width - 0.5F));
  draw_icon(standing.icon, name.take_left(canvas.u(1)).centre(), canvas.u(0.85F),
            canvas.strong(standing.tone));
  name.take_left(canvas.u(0.6F));
  canvas.text(name, analysis::capitalised(analysis::try_words(batch.pool, id)), try_type,
              canvas.palette().ink);

  const auto x_of = [&](sim::RecordId record) {
    return ruler.x_of(record <= scene.cursor ? scene.timeline[record].time : scene.now);
  };
  const Rect track = row.with_height(std::min(row.height() - canvas.u(0.35F), canvas.u(1.5F)));
  const auto between = [&](sim::RecordId from, sim::RecordId to) {
    return Rect{x_of(from), track.top, std::max(x_of(to), x_of(from) + 2), track.bottom};
  };
  // The outline is what the orchestrator believes, and the fill what the worker does.
  const Rect believed = between(span.sent, span.settled);
  if (span.started <= scene.cursor)
    canvas.fill(between(span.started, span.ended), canvas.tint(standing.tone), 0.3F);
  if (span.settled < span.ended && span.settled <= scene.cursor && span.started <= scene.cursor) {
    const Rect zombie = between(std::max(span.settled, span.started), span.ended);
    canvas.fill(zombie, canvas.tint(Tone::duplicate), 0.3F);
    canvas.outline(zombie, canvas.strong(Tone::duplicate), 0.3F, 0.07F, Stroke::dashed);
    if (zombie.width() > canvas.u(5))
      canvas.text(zombie, text::phrase("batch.runs.zombie"), axis_type,
                  canvas.strong(Tone::duplicate), Align::centre);
  }
  canvas.outline(believed, canvas.strong(standing.tone), 0.3F, 0.07F);
  const std::size_t stride = span.commits.size() / 100 + 1;
  for (std::size_t index = 0; index < span.commits.size() && span.commits[index] <= scene.cursor;
       index += stride) {
    canvas.fill(Rect::around({x_of(span.commits[index]), track.centre().y},
                             ImVec2(0.6F, 0.6F) * canvas.u(1)),
                canvas.palette().ink, 0.3F);
  }
  const Rect after{
      std::max(believed.right, x_of(span.started ? span.ended : span.sent)) + canvas.u(0.6F),
      track.top, ruler.span.right, track.bottom};
  const Rect before{ruler.span.left, track.top, believed.left - canvas.u(0.6F), track.bottom};
  const float width = canvas.width_of(standing.words, try_type);
  if (after.width() > width || before.width() > width) {
    canvas.text(after.width() > width ? after : before, standing.words, try_type,
                canvas.strong(standing.tone), after.width() > width ? Align::left : Align::right);
  }
  if (is_hovered(row)) {
    canvas.hint(say("batch.runs.hint",
                    arg("try", analysis::capitalised(analysis::try_words(batch.pool, id))),
                    arg("dates", analysis::dates_words(batch.pool[batch.pool[id].run].dates)),
                    arg("worker", analysis::node_name(scene.topology, span.worker)),
                    arg("standing", standing.words)));
  }
}

void draw_steps(const Scene& scene, const Ruler& ruler, const analysis::Series& series,
                const std::function<float(std::int64_t)>& y_of, ImU32 colour, Stroke stroke) {
  const float thickness = stroke == Stroke::solid ? 0.16F : 0.09F;
  ImVec2 pen{ruler.span.left, y_of(series.front().value)};
  const auto draw_to = [&](ImVec2 point) {
    if (point.x != pen.x || point.y != pen.y)
      scene.canvas.line(std::exchange(pen, point), point, colour, thickness, stroke);
  };
  const std::size_t stride = series.size() / 500 + 1;
  for (std::size_t index = 0; index < series.size() && series[index].time <= scene.now;
       index += stride) {
    draw_to({ruler.x_of(series[index].time), pen.y});
    draw_to({pen.x, y_of(series[index].value)});
  }
  draw_to({ruler.x_of(scene.now), pen.y});
}

void draw_revenue(const Scene& scene, const Ruler& ruler, Rect area) {
  const Canvas& canvas = scene.canvas;
  const analysis::BatchRun& batch = *scene.lane.run.batch;
  Rect names = area.take_left(canvas.u(try_names_width - 0.8F));
  area = area.inset(0, canvas.u(0.5F));
  double lowest = 0;
  double highest = 1;
  for (const analysis::Series* series : {&batch.revenue, &batch.truth}) {
    const auto [least, most] = std::ranges::minmax(*series, {}, &analysis::Sample::value);
    lowest = std::min(lowest, static_cast<double>(least.value));
    highest = std::max(highest, static_cast<double>(most.value));
  }
  const auto y_of = [&](std::int64_t value) {
    return area.bottom - area.height() * static_cast<float>((static_cast<double>(value) - lowest) /
                                                            (highest - lowest));
  };
  canvas.line({ruler.span.left, y_of(0)}, {ruler.span.right, y_of(0)}, canvas.palette().border, 0);
  const analysis::BatchTally& tally = batch.tally.at(scene.cursor);
  const std::vector<Finding> findings = score_of(scene.lane, scene.cursor).findings;
  const ImU32 colour = canvas.strong(findings.empty() ? Tone::accent : findings.front().tone);
  draw_steps(scene, ruler, batch.revenue, y_of, colour, Stroke::solid);
  draw_steps(scene, ruler, batch.truth, y_of, canvas.palette().ink, Stroke::dashed);

  names = names.with_height(std::min(names.height(), canvas.u(5.6F)));
  const auto name = [&](std::string_view key, std::int64_t value, ImU32 ink, Stroke stroke) {
    Rect entry = names.take_top(canvas.u(2.8F));
    Rect label = entry.take_top(canvas.u(1.2F));
    const Rect sample = label.take_left(canvas.u(1.7F)).with_height(0);
    canvas.line(sample.min(), sample.max() - ImVec2(canvas.u(0.4F), 0), ink,
                stroke == Stroke::solid ? 0.16F : 0.09F, stroke);
    canvas.text(label, text::phrase(key), axis_type, canvas.palette().muted);
    entry.take_left(canvas.u(1.7F));
    canvas.text(entry.take_top(canvas.u(1.3F)), analysis::number_words(value), type::strong, ink);
  };
  name("batch.runs.seen", tally.revenue, colour, Stroke::solid);
  name("batch.runs.truth", tally.truth, canvas.palette().ink, Stroke::dashed);
}

}  // namespace

void draw_runs_panel(const Scene& scene, Rect area) {
  const Canvas& canvas = scene.canvas;
  const std::vector<analysis::TrySpan>& tries = scene.lane.run.batch->tries;
  const Rect foot = area.take_bottom(canvas.u(1.3F));
  canvas.text(foot, text::phrase("batch.runs.legend"), axis_type, canvas.palette().muted);
  const Ruler ruler{scene.session.comparison()->clock,
                    {area.left + canvas.u(try_names_width), area.top, area.right - canvas.u(0.5F),
                     area.bottom - canvas.u(1.3F)}};
  if (ruler.span.width() <= 0 || ruler.span.height() <= 0) return;
  draw_folds(scene, ruler, area);
  area.take_bottom(canvas.u(1.3F));

  // The latest tries that fit in half the height.
  const auto fit = std::max<std::size_t>(
      static_cast<std::size_t>(area.height() / 2 / canvas.u(least_try_height)), 1);
  const auto sent = static_cast<std::size_t>(
      std::ranges::upper_bound(tries, scene.cursor, {}, &analysis::TrySpan::sent) - tries.begin());
  const std::size_t shown = std::min(fit, tries.size());
  const float pitch =
      std::min(canvas.u(tallest_try),
               area.height() / 2 / static_cast<float>(std::max<std::size_t>(shown, 1)));
  for (std::size_t row = 0; row < shown; ++row)
    draw_try(scene, ruler, batch::TryId::at(sent - std::min(sent, shown) + row),
             area.take_top(pitch));
  area.take_top(canvas.u(0.5F));
  draw_revenue(scene, ruler, area);

  const float x = ruler.x_of(scene.now);
  canvas.line({x, ruler.span.top}, {x, ruler.span.bottom}, canvas.strong(Tone::accent), 0.08F);
  const Touch state = touch_by_pointer(canvas, "runs.plot", ruler.span);
  if (!state.held) return;
  scene.session.transport()->pause_at(
      ruler.clock.length() *
      std::clamp((ImGui::GetMousePos().x - ruler.span.left) / ruler.span.width(), 0.0F, 1.0F));
}

}  // namespace acklab::gui
