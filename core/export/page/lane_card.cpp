#include "core/analysis/timeline/event_filter.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/export/page/sections.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/web/paint.hpp"
#include "core/export/words/happenings.hpp"
#include "core/export/words/score.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

using analysis::AnomalyKind;
using analysis::Cursor;

Html tile_of(scenario::Lab lab, const std::string& name, std::int64_t count, AnomalyKind kind) {
  const Sign sign = count > 0 ? sign_of(kind) : Sign{};
  return element(
      toned("div.tile", sign.tone),
      element(count < 1000 ? "b" : "b.long", symbol(sign.mark) + analysis::number_words(count)) +
          " " + element("small", text::say(analysis::key_in(lab, "window.count." + name))),
      {{"data-count", name},
       {"title", text::say(analysis::key_in(lab, "window.count.hint." + name))}});
}

Pieces score_at(const PlayedLane& lane, Cursor cursor) {
  const Score score = score_of(lane, cursor);
  Html findings = element("span.of", score.of);
  for (const Finding& finding : score.findings) {
    findings += html_of(Sign{
        finding.words, finding.tone == Tone::good ? Mark::absorbed : Mark::none, finding.tone});
  }
  const std::string figure =
      score.findings.empty() ? "b.figure" : toned("b.figure", score.findings.front().tone);
  const scenario::Lab lab = lane.lab();
  const bool has_order = lab == scenario::Lab::messaging;
  return {element("div.money", element(figure, analysis::number_words(score.figure)) + " " +
                                   element("div", findings)),
          tile_of(lab, "lost", score.counts.lost, AnomalyKind::lost),
          tile_of(lab, "duplicates", score.counts.duplicates, AnomalyKind::duplicate),
          tile_of(lab, has_order ? "order_breaks" : "failed", score.counts.third,
                  has_order ? AnomalyKind::order_break : AnomalyKind::failed),
          element("p.footnote", score.counts.footnote)};
}

// Of the latest instant that has anything to tell, the worst, or else the last.
Pieces latest_news(const PlayedLane& lane, Cursor cursor) {
  sim::RecordId news;
  for (sim::RecordId id = cursor; id; --id.value) {
    if (news && lane.timeline[id].time < lane.timeline[news].time) break;
    if (!is_told(lane, id)) continue;
    if (!news || (tone_of(lane.run, news) == Tone::neutral && is_trouble(lane.run, id))) news = id;
  }
  if (!news) return {};
  return {element(toned("span", tone_of(lane.run, news)), told_words(lane, news))};
}

Pieces conditions_at(const PlayedLane& lane, Cursor cursor) {
  Pieces pieces;
  const auto add = [&](const Sign& sign) { pieces.push_back(html_of(sign, "span.pill")); };
  for (const std::size_t index : lane.timeline.cuts.oldest(cursor, 3)) {
    const analysis::Cut& cut = lane.timeline.cuts[index];
    add({text::say("window.broker.cut",
                   text::arg("one", analysis::node_name(lane.run.topology, cut.one)),
                   text::arg("other", analysis::node_name(lane.run.topology, cut.other))),
         Mark::dropped, Tone::danger});
  }
  if (cursor != lane.timeline.end()) return pieces;
  if (const std::string ending = ending_of(lane.run.report); !ending.empty()) {
    add({ending, Mark::error, Tone::duplicate});
  }
  return pieces;
}

Html stage_of(Film& film, const PlayedLane& lane) {
  if (lane.run.batch) return batch_stage({film, lane});
  return lane.run.lake ? lake_stage({film, lane}) : messaging_stage({film, lane});
}

}  // namespace

Html lane_card(Film& film, const PlayedLane& lane, const std::string& name, const Traits& traits) {
  const auto slot = [&](std::string_view selector, Pieces (*pieces_at)(const PlayedLane&, Cursor)) {
    return film.slot(selector, lane.timeline,
                     [&](Cursor cursor) { return pieces_at(lane, cursor); });
  };
  Html card = element(
      "header",
      element("h2", name) +
          element("p.traits", scenario::join(traits, text::phrase("window.trait.separator"))) +
          slot("span.conditions", conditions_at));
  card += slot("div.score", score_at);
  card += stage_of(film, lane);
  card += slot("p.news.scripted", latest_news);
  return element("section.card.lane", card);
}

}  // namespace acklab::exports
