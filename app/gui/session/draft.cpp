#include "app/gui/session/draft.hpp"

namespace acklab::gui {

std::string_view spelling_of(scenario::BrokerKind broker) {
  return scenario::name_of(broker);
}

}  // namespace acklab::gui
