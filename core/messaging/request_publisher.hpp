#pragma once

#include <map>
#include <vector>

#include "core/messaging/publisher.hpp"

namespace acklab::messaging {

// A publisher with no retries of its own: it sends, and waits for the answer until its timeout.
class RequestPublisher : public Publisher {
 public:
  using Ticket = sim::Id<struct TicketTag, std::uint32_t>;

  RequestPublisher(Node& node, const Outlet& outlet, std::vector<NodeId> servers);

  void when_worth_resending(MessageId message, const std::function<void()>& resend) override;
  // An answer that comes after the timeout is ignored.
  void on_answer(Ticket ticket, std::optional<Problem> problem);

 protected:
  Node& node() const { return node_; }
  const Outlet& outlet() const { return outlet_; }

  Ticket await_answer(MessageId message, NodeId server, Done done);
  // To be called last, with what `send` returned.
  void after_sending(const sim::Sent& sent, const Cargo& cargo, std::function<void()> next = {});

 private:
  struct Awaited {
    MessageId message;
    NodeId server;
    Done done;
    Timer timeout;
  };
  struct Parked {
    Instant since;
    std::function<void()> resend;
  };

  void finish(Ticket ticket, Published outcome, std::optional<Problem> problem);
  bool is_futile() const;

  Node& node_;
  Outlet outlet_;
  std::vector<NodeId> servers_;
  std::map<Ticket, Awaited> awaited_;
  std::uint32_t tickets_ = 0;
  bool last_send_was_lost_ = false;
  std::vector<Parked> parked_;
};

}  // namespace acklab::messaging
