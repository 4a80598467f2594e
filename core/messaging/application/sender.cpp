#include "core/messaging/application/sender.hpp"

#include "core/messaging/backoff.hpp"

namespace acklab::messaging {

Outlet outlet_of(const scenario::ProducerSettings& settings) {
  return {settings.to,
          settings.vendor,
          settings.timeout,
          settings.keyed,
          true,
          settings.backoff.base == Duration{}};
}

Sender::Sender(Node& node, const scenario::ProducerSettings& settings,
               std::unique_ptr<Publisher> publisher, Unsettled& unsettled, Settled settled)
    : node_(node),
      settings_(settings),
      publisher_(std::move(publisher)),
      unsettled_(unsettled),
      settled_(std::move(settled)) {}

void Sender::send(MessageId message) {
  unsettled_.try_emplace(unsettled_.end(), message, 0);
  publish(message);
}

void Sender::publish(MessageId message) {
  publisher_->publish(message,
                      [this, message](Published outcome) { on_published(message, outcome); });
}

bool Sender::may_resend(MessageId message) const {
  return !settings_.resends || unsettled_.at(message) < *settings_.resends;
}

void Sender::on_published(MessageId message, Published outcome) {
  if (outcome == Published::confirmed) {
    settle(message, Settlement::confirmed);
  } else if (outcome == Published::unchecked) {
    settle(message, Settlement::unchecked);
  } else if (!may_resend(message)) {
    settle(message, Settlement::given_up);
  } else {
    const Duration wait = backoff_wait(settings_.backoff, unsettled_.at(message),
                                       node_.luck(sim::Purpose::backoff, message, 0));
    node_.after(wait, [this, message] {
      if (settings_.resends) {
        resend(message);
      } else {
        publisher_->when_worth_resending(message, [this, message] { resend(message); });
      }
    });
  }
}

void Sender::resend(MessageId message) {
  node_.record({.kind = Event::resent,
                .subject = message,
                .value = ++unsettled_.at(message),
                .reason = node_.blame(message)});
  publish(message);
}

void Sender::resend_all_after_restart() {
  for (const auto& entry : unsettled_) {
    node_.after({}, [this, message = entry.first] { resend(message); });
  }
}

void Sender::settle(MessageId message, Settlement settlement) {
  unsettled_.erase(message);
  node_.record({.kind = Event::publish_settled, .detail = settlement, .subject = message});
  if (settled_) settled_(message, settlement);
}

}  // namespace acklab::messaging
