#include "core/messaging/sqs/server.hpp"

#include <algorithm>

#include "core/messaging/sqs/consumer.hpp"

namespace acklab::messaging::sqs {
namespace {

constexpr Duration longest_poll = sim::seconds(20);

}  // namespace

Server::Server(World& world, Node& node, Repeater repeater)
    : world_(world), node_(node), repeater_(std::move(repeater)) {
  for (std::size_t index = 0; index < world.scenario.consumers.size(); ++index) {
    queues_.emplace_back(world, node, GroupId::at(index), [this] { answer_polls(); });
  }
}

void Server::boot() {
  node_.watch_links([this](NodeId peer, Link state) { on_link(peer, state); });
  for (Queue& queue : queues_) queue.restart_timers();
}

void Server::on_send(const std::string& to, std::vector<SendEntry> entries,
                     Port<RequestPublisher> from, const sim::Strikes& strikes) {
  const std::vector<GroupId> readers = world_.groups_reading(to);
  Cargo accepted;
  for (SendEntry& entry : entries) {
    if (strikes.has(sim::Verb::fail, entry.message)) {
      entry.problem = Problem::internal_error;
      continue;
    }
    accepted.add(entry.message);
    bool is_new = readers.empty();
    for (const GroupId reader : readers) {
      is_new = queues_[reader.value].send(entry.message, from.node()) || is_new;
    }
    if (is_new) world_.note_accepted(node_, from.node(), entry.message);
  }
  node_.step(Site::after_store, accepted, [this, accepted, from, entries = std::move(entries)] {
    node_.send(Site::publish_ack, Cargo::of(entries), from, [entries](RequestPublisher& client) {
      for (const SendEntry& entry : entries) client.on_answer(entry.ticket, entry.problem);
    });
    node_.step(Site::after_confirm, accepted, [this] { answer_polls(); });
  });
}

void Server::on_receive(const Caller& caller, const scenario::SqsSettings& settings) {
  std::erase_if(polls_,
                [&](const LongPoll& poll) { return poll.caller.consumer == caller.consumer; });
  const Link link = node_.link_to(caller.consumer.node());
  if (link == Link::closed) return;
  polls_.push_back({caller, &settings, {}});
  if (link == Link::silent) expire_when_unattended(polls_.back());
  answer_polls();
}

void Server::on_cancel(const Caller& caller) {
  std::erase_if(polls_,
                [&](const LongPoll& poll) { return poll.caller.consumer == caller.consumer; });
  answer(caller, {});
}

void Server::on_link(NodeId peer, Link state) {
  const auto is_theirs = [&](const LongPoll& poll) { return poll.caller.consumer.node() == peer; };
  if (state == Link::closed) std::erase_if(polls_, is_theirs);
  for (LongPoll& poll : polls_) {
    if (!is_theirs(poll)) continue;
    if (state == Link::open) {
      poll.expiry.cancel();
    } else if (!poll.expiry.is_set()) {
      expire_when_unattended(poll);
    }
  }
}

// A live consumer's polls follow one another with no gap, so only a silent one's ever runs out.
void Server::expire_when_unattended(LongPoll& poll) {
  poll.expiry =
      node_.timer(node_.now() + longest_poll, [this, caller = poll.caller] { on_cancel(caller); });
}

void Server::answer_polls() {
  for (auto poll = polls_.begin(); poll != polls_.end();) {
    const Caller caller = poll->caller;
    const std::vector<Delivery> deliveries = queues_[caller.queue.value].receive(
        poll->settings->max_number_of_messages, poll->settings->visibility_timeout,
        caller.consumer.node());
    if (deliveries.empty()) {
      ++poll;
    } else {
      poll = polls_.erase(poll);
      answer(caller, deliveries);
    }
  }
}

void Server::answer(const Caller& caller, const std::vector<Delivery>& deliveries) {
  const sim::Sent sent =
      node_.send(deliveries.empty() ? Site::notice : Site::deliver, Cargo::of(deliveries),
                 caller.consumer, [call = caller.call, deliveries](Consumer& consumer) {
                   consumer.on_received(call, deliveries);
                 });
  repeat_struck(repeater_, node_, caller.queue, sent, deliveries);
  if (sent.arrival == sim::never && !deliveries.empty()) {
    node_.remind(caller.consumer, node_.now() + call_patience,
                 [call = caller.call, first = deliveries.front().message](Consumer& consumer) {
                   consumer.on_receive_failed(call, first);
                 });
  }
}

void Server::on_delete(const Caller& caller, const std::vector<Delivery>& handles) {
  std::vector<std::pair<MessageId, Problem>> failures;
  for (const Delivery& handle : handles) {
    if (const auto problem = queues_[caller.queue.value].remove(handle)) {
      failures.emplace_back(handle.message, *problem);
    }
  }
  node_.send(
      Site::ack_reply, Cargo::of(handles), caller.consumer,
      [call = caller.call, failures](Consumer& consumer) { consumer.on_deleted(call, failures); });
  answer_polls();
}

void Server::on_change_visibility(const Caller& caller, const std::vector<Delivery>& handles,
                                  Duration timeout) {
  for (const Delivery& handle : handles) {
    const auto problem =
        queues_[caller.queue.value].change_visibility(handle, timeout, caller.consumer.node());
    if (!problem) continue;
    node_.send(Site::notice, {}, caller.consumer, [handle, why = *problem](Consumer& consumer) {
      consumer.on_handle_refused(handle, why);
    });
  }
}

void Server::on_dead_letter(const Caller& caller, const Delivery& handle) {
  queues_[caller.queue.value].dead_letter(handle);
  answer_polls();
}

}  // namespace acklab::messaging::sqs
