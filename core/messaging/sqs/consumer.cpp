#include "core/messaging/sqs/consumer.hpp"

namespace acklab::messaging::sqs {

Consumer::Consumer(Setup setup, Port<Server> server)
    : Subscription(std::move(setup)), attributes_(settings().vendor.sqs), server_(server) {
  node().watch_links([this](NodeId peer, Link state) {
    if (peer != server_.node()) return;
    if (state == Link::closed) receiving_ = {};
    await_renewal();
    wake();
  });
}

std::optional<Delivery> Consumer::poll() {
  if (batch().empty() && !receiving_ && !is_winding_down()) start_receive();
  return take_from_batch();
}

void Consumer::start_receive() {
  if (node().link_to(server_.node()) != Link::open) return;
  const Caller self = caller();
  receiving_ = self.call;
  const sim::Sent sent =
      node().send(Site::fetch, {}, server_,
                  [self, own = &attributes_](Server& server) { server.on_receive(self, *own); });
  if (sent.arrival == sim::never) {
    node().after(call_patience, [this, call = self.call] { on_receive_failed(call, {}); });
  }
}

void Consumer::on_received(CallId call, const std::vector<Delivery>& deliveries) {
  if (call == receiving_) receiving_ = {};
  for (const Delivery& delivery : deliveries) {
    receive(batch(), delivery);
    if (attributes_.extend_visibility_every) held_.push_back(delivery);
  }
  await_renewal();
  wake();
}

void Consumer::on_receive_failed(CallId call, MessageId first_lost) {
  if (call != receiving_) return;
  note_problem(node(), Problem::fetch_timeout, first_lost, server_.node());
  receiving_ = {};
  wake();
}

void Consumer::ack(std::span<const Delivery> deliveries, Answer accepted) {
  const Caller self = caller();
  for (const Delivery& delivery : deliveries) let_go(delivery);
  node().send(Site::ack, Cargo::of(deliveries), server_,
              [self, handles = std::vector(deliveries.begin(), deliveries.end())](Server& server) {
                server.on_delete(self, handles);
              });
  Timer patience = node().timer(node().now() + call_patience,
                                [this, call = self.call, first = deliveries.front().message] {
                                  on_deleted(call, {{first, Problem::ack_timeout}});
                                });
  deleting_.emplace(self.call, Deleting{std::move(accepted), std::move(patience)});
}

void Consumer::on_deleted(CallId call, const std::vector<std::pair<MessageId, Problem>>& failures) {
  auto entry = deleting_.extract(call);
  if (entry.empty()) return;
  entry.mapped().patience.cancel();
  for (const auto& [message, problem] : failures)
    note_problem(node(), problem, message, server_.node());
  entry.mapped().accepted(failures.empty());
}

// SQS has no nack: the message comes back when its visibility runs out, which a backoff sets anew.
void Consumer::retry(const Delivery& delivery, Duration wait, Done done) {
  std::vector<Delivery> left{delivery};
  if (attributes_.fifo) {
    // Going on with the rest of its group would put them ahead of it.
    const auto is_behind = [&](const Delivery& other) { return other.stream == delivery.stream; };
    for (const Delivery& other : batch()) {
      if (is_behind(other)) left.push_back(other);
    }
    discard(batch(), Cause::rewound, is_behind);
  }
  for (const Delivery& each : left) let_go(each);
  if (wait > Duration{}) change_visibility(std::move(left), wait);
  done();
}

void Consumer::dead_letter(const Delivery& delivery, Answer needs_ack) {
  let_go(delivery);
  node().send(
      Site::dead_letter, delivery.message, server_,
      [self = caller(), delivery](Server& server) { server.on_dead_letter(self, delivery); });
  needs_ack(false);
}

void Consumer::change_visibility(std::vector<Delivery> handles, Duration timeout) {
  Cargo cargo = Cargo::of(handles);
  node().send(Site::extend, cargo, server_,
              [self = caller(), handles = std::move(handles), timeout](Server& server) {
                server.on_change_visibility(self, handles, timeout);
              });
}

void Consumer::await_renewal() {
  if (held_.empty() || renewal_.is_set() || node().link_to(server_.node()) != Link::open) return;
  renewal_ = node().timer(node().now() + attributes_.extend_visibility_every.value_or(sim::forever),
                          [this] {
                            change_visibility(held_, attributes_.visibility_timeout);
                            await_renewal();
                          });
}

void Consumer::on_handle_refused(const Delivery& handle, Problem problem) {
  note_problem(node(), problem, handle.message);
  let_go(handle);
}

void Consumer::let_go(const Delivery& delivery) {
  std::erase_if(held_, [&](const Delivery& held) {
    return held.receipt == delivery.receipt &&
           held.earlier_deliveries == delivery.earlier_deliveries;
  });
  if (held_.empty()) renewal_.cancel();
}

void Consumer::wind_down() {
  Subscription::wind_down();
  if (!receiving_) return;
  node().send(Site::leave, {}, server_,
              [self = Caller{group(), receiving_, node().port(*this)}](Server& server) {
                server.on_cancel(self);
              });
}

}  // namespace acklab::messaging::sqs
