#pragma once

#include <algorithm>

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"

namespace acklab::gui {

// One lane at the cursor, and what to draw it with.
struct Scene {
  Scene(const Canvas& surface, Session& of, Chrome& within, const LaneRun& shown)
      : canvas(surface),
        session(of),
        chrome(within),
        lane(shown),
        topology(shown.run.topology),
        timeline(shown.timeline),
        now(of.transport()->now()),
        cursor(shown.timeline.cursor_at(now)) {}

  const Canvas& canvas;
  Session& session;
  Chrome& chrome;
  const LaneRun& lane;
  const messaging::Topology& topology;
  const analysis::Timeline& timeline;
  sim::Instant now;
  analysis::Cursor cursor;
  std::optional<std::size_t> differing_effect;  // among the last group's, from the other lanes
  mutable bool pointer_is_taken = false;  // by something small, so that its box does not answer too

  // The same at another scale.
  Scene on(const Canvas& scaled) const {
    Scene same(scaled, session, chrome, lane);
    same.differing_effect = differing_effect;
    return same;
  }

  scenario::BrokerKind broker() const { return lane.lane.scenario.broker; }

  // How far along its way a packet is, from 0 to 1. One that is lost gets halfway.
  float progress_of(const analysis::Flight& flight) const {
    const sim::Duration hop =
        flight.ends == sim::never ? lane.lane.scenario.latency.longest : flight.ends - flight.sent;
    const auto part = static_cast<float>((now - flight.sent).micros) /
                      static_cast<float>(std::max<std::int64_t>(hop.micros, 1));
    return std::min(part, 1.0F) * (flight.lost ? 0.5F : 1);
  }

  // 1 as a record happens, and falling to 0 over `lasting`. Nothing is fresh once all is over.
  float freshness(sim::RecordId record, PlayTime lasting) const {
    const Transport& transport = *session.transport();
    if (transport.is_at_end()) return 0;
    const PlayTime age =
        transport.position() - session.comparison()->clock.position_of(timeline[record].time);
    return std::clamp(static_cast<float>(1 - age / lasting), 0.0F, 1.0F);
  }
};

}  // namespace acklab::gui
