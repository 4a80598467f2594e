#include <fmt/format.h>

#include "core/analysis/words.hpp"
#include "core/export/page/sections.hpp"
#include "core/export/page/stage.hpp"
#include "core/export/web/paint.hpp"
#include "core/export/words/happenings.hpp"
#include "core/text/numbers.hpp"

namespace acklab::exports {
namespace {

using text::arg;
using text::say;

constexpr std::size_t most_folds_marked = 24;

std::vector<analysis::Marker> markers_of(const Film& film, std::span<const PlayedLane> lanes) {
  std::vector<const analysis::Run*> runs;
  for (const PlayedLane& lane : lanes) runs.push_back(&lane.run);
  return find_markers(runs, film.clock());
}

std::optional<scenario::BrokerKind> broker_of(std::span<const PlayedLane> lanes) {
  const scenario::BrokerKind first = lanes.front().lane.scenario.broker;
  const bool is_shared = std::ranges::all_of(lanes, [&](const PlayedLane& lane) {
    return lane.lab() == scenario::Lab::messaging && lane.lane.scenario.broker == first;
  });
  return is_shared ? std::optional(first) : std::nullopt;
}

Html marks_of(const Film& film, std::span<const PlayedLane> lanes) {
  Html marks;
  for (const analysis::Marker& marker : markers_of(film, lanes)) {
    const Sign sign = sign_of(lanes[marker.lane], marker, broker_of(lanes));
    const std::string hint = say("window.marker.hint", arg("what", sign.words),
                                 arg("time", analysis::clock_words(marker.time)));
    marks +=
        element(toned("button.mark", sign.tone), symbol(sign.mark) + element("span", sign.words),
                {{"type", "button"},
                 {"tabindex", "-1"},
                 {"data-beat", std::to_string(film.beat_of(marker.time))},
                 {"title", hint},
                 {"aria-label", hint}});
  }
  return element("div.marks", marks + element("svg.leaders", {}, {{"aria-hidden", "true"}}));
}

// The longest first.
Html folds_of(const Film& film, std::span<const PlayedLane> lanes) {
  std::vector<analysis::Fold> folds(film.clock().folds().begin(), film.clock().folds().end());
  std::ranges::stable_sort(folds, std::ranges::greater{},
                           [](const analysis::Fold& fold) { return fold.until - fold.from; });
  folds.resize(std::min(folds.size(), most_folds_marked));
  Html breaks;
  for (const analysis::Fold& fold : folds) {
    breaks += element("span.fold", element("span", fold_words(lanes[fold.lane], fold)),
                      {{"style", fmt::format("--at:{:.4f}", fold.middle / film.clock().length())}});
  }
  return element("div.folds", breaks, {{"aria-hidden", "true"}});
}

Html speed_menu() {
  Html options;
  for (const std::string speed : {"0.25", "0.5", "1", "2", "4", "8"}) {
    Attributes attributes{{"value", speed}};
    if (speed == "1") attributes.emplace_back("selected", "");
    options +=
        element("option", say("page.transport.times", arg("speed", text::with_decimal_mark(speed))),
                attributes);
  }
  return element(
      "select", options,
      {{"id", "speed"}, {"autocomplete", "off"}, {"aria-label", say("page.transport.speed")}});
}

// None if it does not come about in these lanes.
std::optional<sim::Instant> instant_of(const scenario::TalkStop& stop, const Film& film,
                                       std::span<const PlayedLane> lanes) {
  if (stop.at == scenario::StopAt::time) return std::min(stop.time, film.clock().end());
  if (stop.at == scenario::StopAt::end) return film.clock().end();
  for (const analysis::Marker& marker : markers_of(film, lanes)) {
    const sim::Record& record = lanes[marker.lane].timeline[marker.record];
    const bool is_its_fault = !marker.anomaly && record.kind == sim::EngineEvent::fault_struck &&
                              record.item == stop.fault;
    if (stop.at == scenario::StopAt::fault ? is_its_fault : marker.anomaly.has_value()) {
      return marker.time;
    }
  }
  return std::nullopt;
}

}  // namespace

Html transport_bar(Film& film, std::span<const PlayedLane> lanes) {
  Html buttons;
  for (const std::string name :
       {"jump_back", "step_back", "play", "step_forward", "jump_forward"}) {
    buttons += icon_button(name, say("page.transport." + name));
  }
  const Html clock = film.slot_by_beat("p.clock", [&](std::size_t beat) {
    return Pieces{element("span", analysis::clock_words(film.beats()[beat]))};
  });
  const Html scrubber = element("input", {},
                                {{"id", "scrubber"},
                                 {"type", "range"},
                                 {"min", "0"},
                                 {"max", "1"},
                                 {"step", "any"},
                                 {"aria-label", say("page.transport.scrubber")}});
  return element(
      "nav.transport.scripted",
      element("div.buttons", buttons) + clock +
          element("div.track", marks_of(film, lanes) + scrubber + folds_of(film, lanes)) +
          speed_menu() + element("p.spoken", {}, {{"id", "spoken"}, {"role", "status"}}),
      {{"aria-label", say("page.transport.label")}});
}

Narration narration_of(Film& film, std::span<const PlayedLane> lanes,
                       const scenario::ScenarioFile& file) {
  std::multimap<sim::Instant, std::string> captions;
  for (const scenario::TalkStop& stop : file.stops) {
    const auto is_singled_out = [&](const PlayedLane& lane) {
      return lane.lane.name == file.lanes[*stop.lane].name;
    };
    if (stop.lane && std::ranges::none_of(lanes, is_singled_out)) continue;
    if (const auto instant = instant_of(stop, film, lanes))
      captions.emplace(*instant, stop.caption);
  }
  if (captions.empty()) return {};
  const Html banner = film.slot_by_beat("div.narration.scripted", [&](std::size_t beat) {
    const auto after = captions.upper_bound(film.beats()[beat]);
    if (after == captions.begin()) return Pieces{};
    return Pieces{element("p", std::prev(after)->second)};
  });
  Html items;
  for (const auto& [instant, caption] : captions) {
    items += element("li.accent", element("span", caption) + " " + time_button(film, instant));
  }
  return {banner,
          element("section.card.captions", element("header", element("h3", say("page.captions"))) +
                                               element("ol.steps", items))};
}

}  // namespace acklab::exports
