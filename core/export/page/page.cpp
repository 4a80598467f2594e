#include "core/export/page/page.hpp"

#include "core/analysis/words.hpp"
#include "core/export/atomic_file.hpp"
#include "core/export/page/sections.hpp"
#include "core/export/web/document.hpp"
#include "core/scenario/editing/edits.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

using text::arg;
using text::say;

[[noreturn]] void refuse_size(const std::string& path, std::string_view key, std::size_t count,
                              std::size_t limit) {
  scenario::refuse({path}, key, arg("count", analysis::count_words(count)),
                   arg("limit", analysis::count_words(limit)));
}

std::string heading_for(const PlayedLane& lane) {
  return lane.lane.name.empty() ? std::string(analysis::system_name(lane.lane.scenario))
                                : lane.lane.name;
}

Html lane_cards(Film& film, std::span<const PlayedLane> lanes) {
  std::vector<const scenario::Lane*> settings;
  for (const PlayedLane& lane : lanes) settings.push_back(&lane.lane);
  const std::vector<Traits> traits = contrast(settings);
  Html cards;
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    cards += lane_card(film, lanes[index], heading_for(lanes[index]), traits[index]);
  }
  return cards;
}

// With no scripts, and on paper, one lane's follow another's.
Html closer_looks(Film& film, std::span<const PlayedLane> lanes, const PageRequest& request) {
  const scenario::SourceText source =
      scenario::with_options(request.inputs.source, request.inputs.options);
  Html tabs;
  Html looks;
  for (const PlayedLane& lane : lanes) {
    tabs += element("button", heading_for(lane), {{"type", "button"}});
    Html cards = element("h2", heading_for(lane)) + script_cards(film, lane);
    cards += why_card(film, lane, source);
    cards += diagram_card(film, lane, request.filter);
    cards += transcript_card(film, lane, request.filter);
    looks += element("section.look", cards);
  }
  if (lanes.size() == 1) return looks;
  return element("div.tabs.scripted", tabs, {{"role", "group"}, {"aria-label", say("page.tabs")}}) +
         looks;
}

}  // namespace

void check_fits_page(const scenario::Scenario& scenario, const std::string& path) {
  if (scenario.workload.size() <= most_messages_on_page) return;
  refuse_size(path, "page.error.messages", scenario.workload.size(), most_messages_on_page);
}

void save_page(std::span<const PlayedLane> lanes, const PageRequest& request) {
  std::vector<const analysis::Timeline*> timelines;
  std::size_t records = 0;
  for (const PlayedLane& lane : lanes) {
    check_fits_page(lane.lane.scenario, request.path);
    timelines.push_back(&lane.timeline);
    records += lane.run.trace.size();
  }
  if (records > most_records_on_page) {
    refuse_size(request.path, "page.error.records", records, most_records_on_page);
  }
  const analysis::PlaybackClock clock(timelines);
  Film film(clock);
  const scenario::ScenarioFile file = load(request.inputs.source, request.inputs.options);
  const scenario::Scenario& base = file.base.scenario;
  const Narration narration = narration_of(film, lanes, file);

  Html main =
      element("p.story", base.description.empty() ? built_story_of(base) : base.description);
  main += narration.banner + lane_cards(film, lanes);
  main += closer_looks(film, lanes, request) + narration.list;
  main += element("p.keys.scripted", say("page.keys"));
  Html body = element("main", main) + transport_bar(film, lanes);
  body += film.stock();
  const std::string page =
      page_of({.title = request.title,
               .theme = request.theme,
               .styles = {"stage.css", "player.css", "player_print.css"},
               .scripts = {"film.js", "traffic.js", "track.js", "looks.js", "player.js"},
               .json = film.json(),
               .body = std::move(body)});
  if (const std::size_t size = page.size() >> 20U; size >= most_page_mebibytes) {
    refuse_size(request.path, "page.error.size", size + 1, most_page_mebibytes);
  }
  save_file(request.path, page);
}

}  // namespace acklab::exports
