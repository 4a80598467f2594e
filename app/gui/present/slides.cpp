#include "app/gui/present/slides.hpp"

#include <algorithm>

#include "app/gui/words/event_words.hpp"
#include "app/gui/words/lane_words.hpp"
#include "core/analysis/explain/explanation.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

using analysis::PlayTime;
using scenario::StopAt;
using scenario::TalkStop;
using text::arg;
using text::say;

// A lost packet stays on the stage for a little longer than this.
constexpr PlayTime strikes_seen_together{2.0};
constexpr std::size_t most_fault_stops = 8;
constexpr std::size_t most_whys_of_a_lane = 2;
// Roughly what a slide holds in its largest type. More is set smaller.
constexpr std::size_t letters_in_a_cause_line = 85;
constexpr std::size_t cause_lines_on_a_slide = 9;

// A dropped packet is doomed as it leaves, but is only seen to be lost halfway along its wire.
std::optional<sim::Instant> strike_as_seen(const LaneRun& lane, std::size_t fault) {
  const std::vector<sim::Record>& trace = lane.run.trace;
  const auto strike = std::ranges::find_if(trace, [&](const sim::Record& record) {
    return record.kind == sim::EngineEvent::fault_struck && record.item == fault;
  });
  if (strike == trace.end()) return std::nullopt;
  if (strike->detail != sim::Verb::drop) return strike->time;
  const auto id = sim::RecordId::at(static_cast<std::size_t>(strike - trace.begin()));
  const auto loss = std::find_if(strike, trace.end(), [&](const sim::Record& record) {
    return record.kind == sim::EngineEvent::packet_lost && record.reason == id;
  });
  return (loss == trace.end() ? strike : loss)->time;
}

std::optional<sim::Instant> first_harm(const LaneRun& lane, sim::Subject subject) {
  for (const analysis::Question& question : questions_of(lane.run)) {
    if (reaches_business(question.harm) && (!subject || question.message == subject)) {
      return lane.timeline[question.record].time;
    }
  }
  return std::nullopt;
}

std::optional<sim::Instant> instant_of(const Comparison& comparison, const TalkStop& stop) {
  const analysis::PlaybackClock& clock = comparison.clock;
  if (stop.at == StopAt::time) return std::min(stop.time, clock.end());
  if (stop.at == StopAt::end) return clock.end();
  std::vector<sim::Instant> instants;
  for (std::size_t index = 0; index < comparison.lanes.size(); ++index) {
    if (stop.lane && stop.lane != index) continue;
    const LaneRun& lane = *comparison.lanes[index];
    const auto instant = stop.at == StopAt::fault ? strike_as_seen(lane, stop.fault)
                                                  : first_harm(lane, stop.subject);
    if (instant) instants.push_back(*instant);
  }
  if (instants.empty()) return std::nullopt;
  const sim::Instant first = std::ranges::min(instants);
  if (stop.at == StopAt::first_anomaly) return first;
  std::erase_if(instants, [&](sim::Instant instant) {
    return clock.position_of(instant) - clock.position_of(first) > strikes_seen_together;
  });
  return std::ranges::max(instants);
}

std::vector<TalkStop> stops_to_make(const Comparison& comparison) {
  // A run file holds one lane of its scenario, which is not what the stops were written for.
  if (!comparison.stops.empty() && !comparison.draft.stored) return comparison.stops;
  std::vector<TalkStop> stops;
  const std::vector<sim::Fault>& faults = comparison.base.faults;
  for (std::size_t index = 0; index < faults.size() && stops.size() < most_fault_stops; ++index) {
    if (!comparison.strikes(index)) continue;
    stops.push_back({.at = StopAt::fault,
                     .fault = index,
                     .caption = say("present.caption.fault",
                                    arg("fault", fault_words(comparison, faults[index])))});
  }
  return stops;
}

// The first of each kind of harm. A lane that came to none may still have met a repeat.
std::vector<analysis::Question> questions_worth_a_slide(const analysis::Run& run) {
  std::vector<analysis::Question> chosen;
  for (const analysis::Question& question : questions_of(run)) {
    if (chosen.size() == most_whys_of_a_lane) break;
    if (!chosen.empty() && !reaches_business(question.harm)) break;
    if (std::ranges::count(chosen, question.harm, &analysis::Question::harm) == 0) {
      chosen.push_back(question);
    }
  }
  return chosen;
}

// A long chain is shared evenly between slides.
void add_chain(Slide slide, const std::vector<analysis::Step>& steps, std::vector<Slide>& slides) {
  std::size_t lines = 0;
  for (const analysis::Step& step : steps) {
    lines += 1 + step.sentence.size() / letters_in_a_cause_line;
  }
  const std::size_t pages =
      std::min((lines + cause_lines_on_a_slide - 1) / cause_lines_on_a_slide, steps.size());
  for (std::size_t page = 0; page < pages; ++page) {
    slide.causes.clear();
    for (std::size_t step = page * steps.size() / pages; step < (page + 1) * steps.size() / pages;
         ++step) {
      slide.causes.push_back({step + 1, steps[step].sentence, !steps[step].faults.empty()});
    }
    slides.push_back(slide);
  }
}

}  // namespace

std::vector<Slide> slides_of(const Comparison& comparison) {
  std::vector<Slide> slides;
  for (const TalkStop& stop : stops_to_make(comparison)) {
    const std::optional<sim::Instant> at = instant_of(comparison, stop);
    if (!at) continue;
    slides.push_back({*at, on_one_line(stop.caption), stop.reveals, stop.lane, stop.subject});
  }
  std::ranges::stable_sort(slides, {}, &Slide::at);
  const std::string lanes = comparison.lanes.size() > 1 ? ".lanes" : ".lane";
  const bool has_own_opening = std::ranges::any_of(comparison.stops, [](const TalkStop& stop) {
    return stop.at == StopAt::time && stop.time == sim::Instant{};
  });
  if (!has_own_opening || comparison.draft.stored) {
    slides.insert(slides.begin(), {.caption = say("present.caption.opening" + lanes)});
  }
  for (std::size_t index = 1; index < slides.size(); ++index) {
    slides[index].shows_results = slides[index].shows_results || slides[index - 1].shows_results;
  }
  const sim::Instant end = comparison.clock.end();
  if (!slides.back().shows_results && slides.back().at != end) {
    slides.push_back({.at = end, .caption = say("present.caption.end" + lanes)});
  }
  if (!slides.back().shows_results || slides.back().at != end) {
    slides.push_back({.at = end, .caption = story_of(comparison), .shows_results = true});
  }
  return slides;
}

std::vector<Slide> why_slides_of(const Comparison& comparison) {
  std::vector<Slide> slides;
  for (std::size_t index = 0; index < comparison.lanes.size(); ++index) {
    const LaneRun& lane = *comparison.lanes[index];
    const analysis::Evidence evidence(lane.lane.scenario, lane.run);
    for (const analysis::Question& question : questions_worth_a_slide(lane.run)) {
      const analysis::Explanation explanation = explain(evidence, question);
      add_chain({comparison.clock.end(), explanation.heading, true, index, question.message},
                explanation.steps, slides);
    }
  }
  return slides;
}

}  // namespace acklab::gui
