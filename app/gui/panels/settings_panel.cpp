#include "app/gui/panels/settings_panel.hpp"

#include "app/gui/look/widgets.hpp"
#include "app/gui/words/lane_words.hpp"

namespace acklab::gui {

void draw_settings_panel(const Canvas& canvas, Session& session, Chrome& /*chrome*/,
                         const Rect& area) {
  using scenario::BrokerKind;
  canvas.panel(area, canvas.palette().card, 0.75F);
  Rect rest = area.inset(canvas.u(1), canvas.u(0.9F));
  canvas.text(rest.take_top(canvas.u(1.8F)), in_capitals(text::say("editing.panel.broker")),
              type::caption, canvas.palette().muted);
  std::vector<std::string> labels;
  for (const BrokerKind broker : {BrokerKind::kafka, BrokerKind::rabbitmq, BrokerKind::sqs}) {
    labels.emplace_back(broker_name(broker));
  }
  const auto chosen = static_cast<std::size_t>(session.explored().lane.scenario.broker);
  if (const auto clicked =
          segments(canvas, "broker", rest.take_top(canvas.u(2.35F)), labels, chosen)) {
    session.switch_broker(static_cast<BrokerKind>(*clicked));
  }
}

}  // namespace acklab::gui
