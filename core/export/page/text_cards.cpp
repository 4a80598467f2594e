#include <ranges>

#include "core/analysis/explain/inquest.hpp"
#include "core/analysis/outcome_words.hpp"
#include "core/analysis/timeline/event_filter.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/export/page/sections.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/web/paint.hpp"
#include "core/export/words/happenings.hpp"
#include "core/scenario/spelling.hpp"

// The parts of a page that are read: explanations, the transcript and scripts.
namespace acklab::exports {
namespace {

using text::arg;
using text::say;

constexpr std::size_t most_answers = 6;

Sign reach_of(const analysis::FixSearch& search) {
  if (search.reach == analysis::FixReach::holds) {
    return {say("why.reach.holds"), Mark::absorbed, Tone::good};
  }
  if (search.reach == analysis::FixReach::unknown) return {say("why.reach.unknown")};
  return {analysis::capitalised(search.verdict), Mark::error, Tone::duplicate};
}

Html fix_item(const analysis::Fix& fix) {
  Html settings;
  for (const std::string& assignment : fix.remedy.assignments) {
    settings += element("code", assignment) + " ";
  }
  return element("li.fix", element("b", fix.remedy.label) + " " + element("p", settings) +
                               element("p.quiet", fix.verdict) + html_of(reach_of(*fix.search)));
}

Html answer_item(const Film& film, const analysis::Answer& answer, bool is_open) {
  Html steps;
  for (const analysis::Step& step : answer.explanation.steps) {
    steps += element(step.faults.empty() ? "li.accent" : "li.danger",
                     element("span", step.sentence) + " " + time_button(film, step.time));
  }
  Html fixes;
  for (const analysis::Fix& fix : answer.fixes) fixes += fix_item(fix);
  Html body = element("summary", answer.explanation.heading) + element("ol.steps", steps);
  if (!fixes.empty()) {
    body += element("h4", say("why.fixes.all")) + element("ul.fixes", fixes);
  } else if (reaches_business(answer.explanation.question.harm)) {
    body += element("p.quiet", say("why.no_fix"));
  }
  return element("details.answer", body, is_open ? Attributes{{"open", ""}} : Attributes{});
}

Html scrolling(std::string_view selector, const Html& content, const std::string& label) {
  return element(selector, content, {{"tabindex", "0"}, {"role", "region"}, {"aria-label", label}});
}

// Lights the line of each instance's latest call, for as long as its handler runs.
Html line_lights(Film& film, const PlayedLane& lane, scenario::GroupId group) {
  using messaging::Event;
  std::map<sim::NodeId, analysis::History<sim::RecordId>> calls;
  for (sim::RecordId id{0}; id <= lane.timeline.end(); ++id.value) {
    const sim::Record& record = lane.timeline[id];
    if (lane.run.topology.group_of(record.node) != group) continue;
    if (record.kind == Event::script_called || record.kind == Event::script_failed) {
      calls[record.node].set(id, id);
    } else if (record.kind == Event::handler_ended ||
               record.kind == sim::EngineEvent::node_crashed) {
      calls[record.node].set(id, {});
    }
  }
  return film.slot("span.lights", lane.timeline, [&](analysis::Cursor cursor) {
    Pieces lights;
    for (const auto& [node, history] : calls) {
      const sim::RecordId call = history.at(cursor);
      if (!call || lane.timeline[call].value == 0) continue;
      const bool has_failed = lane.timeline[call].kind == Event::script_failed;
      lights.push_back(element(has_failed ? "span.danger" : "span.accent", {},
                               {{"style", "--line:" + std::to_string(lane.timeline[call].value)}}));
    }
    return lights;
  });
}

Html code_card(const std::string& title, std::string_view code, const Html& lights) {
  Html lines;
  for (const auto line : std::views::split(code.substr(0, code.find_last_not_of('\n') + 1), '\n')) {
    lines += element("li", element("code", std::string_view(line.begin(), line.end())));
  }
  return element(
      "section.card.script",
      element("header", element("h3", title)) +
          scrolling("div.scroller", element("div", lights + element("ol", lines)), title));
}

}  // namespace

bool is_told(const PlayedLane& lane, sim::RecordId id) {
  const sim::Record& record = lane.timeline[id];
  if (record.kind == sim::EngineEvent::packet_arrived) return false;
  if (record.kind != sim::EngineEvent::packet_sent) return true;
  return is_watched(
      analysis::Flight{.site = record.detail.as<sim::Site>(), .message = record.subject});
}

Tone tone_of(const analysis::Run& run, sim::RecordId id) {
  if (const auto anomaly = anomaly_at(run, id)) return sign_of(*anomaly).tone;
  return is_trouble(run, id) ? Tone::danger : Tone::neutral;
}

Html time_button(const Film& film, sim::Instant instant) {
  const std::string time = analysis::clock_words(instant);
  return element("button.time", time,
                 {{"type", "button"},
                  {"data-beat", std::to_string(film.beat_of(instant))},
                  {"title", say("why.step_hint", arg("time", time))}});
}

Html why_card(const Film& film, const PlayedLane& lane, const scenario::SourceText& source) {
  const analysis::Evidence evidence(lane.lane.scenario, lane.run);
  const analysis::Inquest inquest = hold_inquest(source, lane.lane, evidence, {}, most_answers);
  const analysis::Report& report = lane.run.report;
  Html card = element("header", element("h3", say("page.why.heading")));
  for (std::size_t index = 0; index < report.groups.size(); ++index) {
    const std::string outcome = scenario::join(
        outcome_sentences(lane.lane.scenario, report, scenario::GroupId::at(index)), " ");
    card += element("p.outcome", report.groups.size() == 1
                                     ? outcome
                                     : say("export.of_group", arg("outcome", outcome),
                                           arg("group", report.groups[index].name)));
  }
  for (const analysis::Answer& answer : inquest.answers) {
    card += answer_item(film, answer, &answer == &inquest.answers.front());
  }
  if (inquest.unanswered > 0) {
    card += element("p.quiet",
                    say("page.why.more", arg("count", analysis::count_words(inquest.unanswered))));
  }
  return element("section.card.why", card);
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
                element("span", sentence_of(lane.run, lane.lane.scenario.broker, id));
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

Html script_cards(Film& film, const PlayedLane& lane) {
  const scenario::Scenario& scenario = lane.lane.scenario;
  if (lane.run.batch && !scenario.batch.job.sql.empty()) {
    return code_card("job.sql", scenario.batch.job.sql, {});
  }
  Html cards;
  for (std::size_t group = 0; group < lane.run.topology.groups.size(); ++group) {
    const auto& script = scenario.consumers[group].script;
    if (!script) continue;
    const std::string label = script->label();
    cards += code_card(label.substr(label.rfind('/') + 1), script->text,
                       line_lights(film, lane, scenario::GroupId::at(group)));
  }
  return cards;
}

}  // namespace acklab::exports
