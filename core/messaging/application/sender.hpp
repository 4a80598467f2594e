#pragma once

#include <map>
#include <memory>

#include "core/messaging/publisher.hpp"

namespace acklab::messaging {

// How often each message that is not yet settled has been resent.
using Unsettled = std::map<MessageId, std::uint32_t>;

// The application's own resending, on top of whatever its client library does.
class Sender {
 public:
  using Settled = std::function<void(MessageId, Settlement)>;

  // `unsettled` is the caller's, so that the caller decides whether it survives a crash.
  Sender(Node& node, const scenario::ProducerSettings& settings,
         std::unique_ptr<Publisher> publisher, Unsettled& unsettled, Settled settled);

  void send(MessageId message);
  void resend_all_after_restart();
  bool may_resend(MessageId message) const;
  void settle(MessageId message, Settlement settlement);

 private:
  void publish(MessageId message);
  void on_published(MessageId message, Published outcome);
  void resend(MessageId message);

  Node& node_;
  const scenario::ProducerSettings& settings_;
  std::unique_ptr<Publisher> publisher_;
  Unsettled& unsettled_;
  Settled settled_;
};

Outlet outlet_of(const scenario::ProducerSettings& settings);

}  // namespace acklab::messaging
