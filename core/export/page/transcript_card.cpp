#include "core/analysis/lake/lake_run.hpp"
#include "core/analysis/timeline/event_filter.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/analysis/words.hpp"
#include "core/export/page/sections.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/web/paint.hpp"
#include "core/export/words/happenings.hpp"
#include "core/lake/events.hpp"

// A run in sentences.
namespace acklab::exports {
namespace {

using text::arg;
using text::say;

// A lake may start with hundreds, and the last of them speaks for all.
bool is_first_file(const PlayedLane& lane, sim::RecordId id) {
  const sim::Record& record = lane.timeline[id];
  return record.kind == lake::Event::file_written &&
         lane.run.lake->pool[lake::TaskId{record.item}].kind == lake::TaskKind::beginning;
}

}  // namespace

bool is_told(const PlayedLane& lane, sim::RecordId id) {
  const sim::Record& record = lane.timeline[id];
  if (record.kind == sim::EngineEvent::packet_arrived) return false;
  if (is_first_file(lane, id)) return record.value + 1 == lane.lane.scenario.lake.files;
  if (record.kind != sim::EngineEvent::packet_sent) return true;
  return is_watched(
      analysis::Flight{.site = record.detail.as<sim::Site>(), .message = record.subject});
}

std::string told_words(const PlayedLane& lane, sim::RecordId id) {
  if (!is_first_file(lane, id)) return sentence_of(lane.run, lane.lane.scenario.broker, id);
  return say("page.first_files",
             arg("files", analysis::so_many("labs.count.files", lane.lane.scenario.lake.files)));
}

Tone tone_of(const analysis::Run& run, sim::RecordId id) {
  if (const auto anomaly = anomaly_at(run, id)) return sign_of(*anomaly).tone;
  return is_trouble(run, id) ? Tone::danger : Tone::neutral;
}

Html transcript_card(const Film& film, const PlayedLane& lane,
                     const analysis::sequence::Filter& filter) {
  Html lines;
  for (sim::RecordId id{0}; id <= lane.timeline.end(); ++id.value) {
    const sim::Record& record = lane.timeline[id];
    const bool is_of_another = filter.message && record.subject && record.subject != filter.message;
    if (!is_told(lane, id) || is_of_another || record.time < filter.from ||
        filter.to < record.time) {
      continue;
    }
    Html line = element("time", analysis::clock_words(record.time)) + " " +
                element("span", told_words(lane, id));
    if (const auto anomaly = anomaly_at(lane.run, id))
      line += Html(" ") + html_of(sign_of(*anomaly));
    const Tone tone = tone_of(lane.run, id);
    lines += element(tone == Tone::neutral ? "li" : toned("li.lit", tone), line,
                     {{"data-beat", std::to_string(film.beat_of(record.time))}});
  }
  const std::string heading = say("page.transcript");
  return element("section.card.transcript",
                 element("header", element("h3", heading)) +
                     scrolling("div.scroller", element("ol", lines), heading));
}

}  // namespace acklab::exports
