#pragma once

#include <deque>
#include <vector>

#include "core/messaging/broker.hpp"
#include "core/messaging/request_publisher.hpp"
#include "core/messaging/sqs/queue.hpp"

namespace acklab::messaging::sqs {

class Consumer;
using CallId = sim::Id<struct CallTag, std::uint32_t>;

// How long a client waits for a call before it takes it to have failed for good.
inline constexpr Duration call_patience = sim::seconds(1);

struct SendEntry {
  MessageId message;
  RequestPublisher::Ticket ticket;
  std::optional<Problem> problem;  // in the reply: one entry of a batch can fail alone
};

struct Caller {
  GroupId queue;
  CallId call;
  Port<Consumer> consumer;
};

// The service: a queue for each group. Where several read one name, each gets every message, as
// queues that subscribe to an SNS topic would.
class Server final : public sim::Process {
 public:
  Server(World& world, Node& node, Repeater repeater);

  void boot() override;
  void lose_memory() override { polls_.clear(); }

  void on_send(const std::string& to, std::vector<SendEntry> entries, Port<RequestPublisher> from,
               const sim::Strikes& strikes);
  void on_receive(const Caller& caller, const scenario::SqsSettings& settings);
  void on_cancel(const Caller& caller);
  void on_delete(const Caller& caller, const std::vector<Delivery>& handles);
  void on_change_visibility(const Caller& caller, const std::vector<Delivery>& handles,
                            Duration timeout);
  void on_dead_letter(const Caller& caller, const Delivery& handle);
  void redrive(GroupId group, Duration every) { queues_[group.value].redrive(every); }

 private:
  struct LongPoll {
    Caller caller;
    const scenario::SqsSettings* settings = nullptr;
    Timer expiry;
  };

  void on_link(NodeId peer, Link state);
  void expire_when_unattended(LongPoll& poll);
  void answer_polls();
  void answer(const Caller& caller, const std::vector<Delivery>& deliveries);

  World& world_;
  Node& node_;
  Repeater repeater_;
  std::deque<Queue> queues_;
  std::vector<LongPoll> polls_;  // longest waiting first
};

}  // namespace acklab::messaging::sqs
