#include "app/gui/labs/lab_stages.hpp"

#include <algorithm>

#include "app/gui/look/icons.hpp"
#include "app/gui/look/widgets.hpp"
#include "app/gui/words/event_words.hpp"
#include "core/analysis/words.hpp"

namespace acklab::gui {
namespace {

constexpr Type packet_type{Face::bold, 0.8F};

// The packet that is on the wire or, failing that, the last to have been, or the first to come.
std::optional<std::size_t> flight_in_question(const Scene& scene, sim::NodeId from,
                                              sim::NodeId to) {
  const std::span<const std::size_t> wire = scene.timeline.flights_between(from, to);
  if (wire.empty()) return std::nullopt;
  const auto after = std::ranges::upper_bound(wire, scene.cursor, {}, [&](std::size_t flight) {
    return scene.timeline.flights.began(flight);
  });
  return after == wire.begin() ? wire.front() : *std::prev(after);
}

void draw_way(const Scene& scene, sim::NodeId from, sim::NodeId to, ImVec2 start, ImVec2 end,
              Stroke stroke) {
  const Canvas& canvas = scene.canvas;
  const std::optional<std::size_t> index = flight_in_question(scene, from, to);
  const ImVec2 middle = (start + end) / 2;
  Touch state;
  if (index) {
    const analysis::Flight& flight = scene.timeline.flights[*index];
    state = touch(canvas,
                  "wire." + analysis::node_name(scene.topology, from) + "." +
                      analysis::node_name(scene.topology, to),
                  Rect::around(middle, {std::abs(end.x - start.x) * 0.8F, canvas.u(1)}),
                  text::say("explore.stage.bare_wire_hint",
                            text::arg("packet", analysis::capitalised(analysis::packet_words(
                                                    scene.broker(), flight.site))),
                            text::arg("time", analysis::clock_words(flight.sent))));
    if (state.clicked) scene.chrome.by_hand = {&scene.lane, scene.timeline.flights.began(*index)};
  }
  canvas.arrow(start, end, state.hovered ? canvas.strong(Tone::accent) : canvas.palette().wire,
               stroke);
  if (!index || scene.cursor < scene.timeline.flights.began(*index)) return;

  const analysis::Flight& flight = scene.timeline.flights[*index];
  const bool is_flying = scene.timeline.flights.is_alive(*index, scene.cursor);
  if (!is_flying && !flight.lost) return;
  const std::string name = flight.site == sim::Site::commit_reply
                               ? text::say("lake.stage.reply")
                               : analysis::packet_words(scene.broker(), flight.site);
  const Icon icon = is_flying ? Icon::none : Icon::cross;
  const ImVec2 size{width_of(canvas, icon, name, packet_type) + canvas.u(0.9F), canvas.u(1.25F)};
  const Rect pill =
      Rect::around(is_flying ? start + (end - start) * scene.progress_of(flight) : middle, size);
  canvas.fill(pill, is_flying ? canvas.strong(Tone::accent) : canvas.tint(Tone::danger), 0.62F);
  icon_and_text(canvas, pill, icon, name, packet_type,
                is_flying ? canvas.palette().on_strong : canvas.strong(Tone::danger));
}

}  // namespace

float data_stage_width(const LaneRun& lane) {
  if (lane.lab() == scenario::Lab::lake) return 52;
  return lane.lane.scenario.batch.job.groups_by_product() ? 60 : 54;
}

void draw_data_strip(const Scene& scene, const Rect& area) {
  if (scene.lane.run.batch) return draw_result_table(scene, area);
  draw_folder(scene, area);
}

void draw_link(const Scene& scene, sim::NodeId client, sim::NodeId server, ImVec2 from, ImVec2 to) {
  const Canvas& canvas = scene.canvas;
  const ImVec2 apart{0, canvas.u(0.55F)};
  const ImVec2 margin{canvas.u(0.15F), 0};
  draw_way(scene, client, server, from + margin - apart, to - margin - apart, Stroke::solid);
  draw_way(scene, server, client, to - margin + apart, from + margin + apart, Stroke::dashed);
  const auto& cuts = scene.timeline.cuts;
  for (const std::size_t cut : cuts.oldest(scene.cursor, cuts.size())) {
    if (std::minmax(cuts[cut].one, cuts[cut].other) != std::minmax(client, server)) continue;
    const Rect pill = Rect::around((from + to) / 2, ImVec2(3.2F, 2.2F) * canvas.u(1));
    canvas.fill(pill, canvas.tint(Tone::danger), 0.5F);
    icon_and_text(canvas, pill, Icon::cross, sign_of(sim::Verb::cut).words, packet_type,
                  canvas.strong(Tone::danger));
  }
}

}  // namespace acklab::gui
