#include "core/messaging/request_publisher.hpp"

#include <algorithm>

namespace acklab::messaging {

RequestPublisher::RequestPublisher(Node& node, const Outlet& outlet, std::vector<NodeId> servers)
    : node_(node), outlet_(outlet), servers_(std::move(servers)) {
  node_.watch_links([this](NodeId, Link) {
    if (is_futile()) return;
    // Each picks up where its own round of timeouts would have come to.
    for (Parked& parked : std::exchange(parked_, {})) {
      node_.after(sim::next_tick(parked.since, outlet_.timeout, node_.now()) - node_.now(),
                  std::move(parked.resend));
    }
  });
}

bool RequestPublisher::is_futile() const {
  // A frozen server is silent too, but what is sent to it waits in its socket and is stored later.
  return std::ranges::all_of(servers_, [this](NodeId server) {
    const Link link = node_.link_to(server);
    return link == Link::closed || (link == Link::silent && last_send_was_lost_);
  });
}

void RequestPublisher::when_worth_resending(MessageId /*message*/,
                                            const std::function<void()>& resend) {
  if (is_futile()) {
    parked_.push_back({node_.now(), resend});
  } else {
    resend();
  }
}

RequestPublisher::Ticket RequestPublisher::await_answer(MessageId message, NodeId server,
                                                        Done done) {
  const Ticket ticket{tickets_++};
  Timer timeout = node_.timer(node_.now() + outlet_.timeout, [this, ticket] {
    finish(ticket, Published::unknown, Problem::publish_timeout);
  });
  awaited_.emplace(ticket, Awaited{message, server, std::move(done), std::move(timeout)});
  return ticket;
}

void RequestPublisher::after_sending(const sim::Sent& sent, const Cargo& cargo,
                                     std::function<void()> next) {
  last_send_was_lost_ = sent.arrival == sim::never && sent.strikes.all().empty();
  const auto carry_on = [next = std::move(next)] {
    if (next) next();
  };
  if (outlet_.is_origin) {
    node_.step(Site::after_publish, cargo, carry_on);
  } else {
    carry_on();
  }
}

void RequestPublisher::on_answer(Ticket ticket, std::optional<Problem> problem) {
  finish(ticket, problem ? Published::failed : Published::confirmed, problem);
}

void RequestPublisher::finish(Ticket ticket, Published outcome, std::optional<Problem> problem) {
  auto entry = awaited_.extract(ticket);
  if (entry.empty()) return;
  Awaited& awaited = entry.mapped();
  awaited.timeout.cancel();
  if (problem) note_problem(node_, *problem, awaited.message, awaited.server);
  awaited.done(outcome);
}

}  // namespace acklab::messaging
