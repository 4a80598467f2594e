#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "core/messaging/dead_letters.hpp"
#include "core/messaging/subscription.hpp"

namespace acklab::messaging::sqs {

inline constexpr Duration deduplication_window = sim::minutes(5);

// A FIFO queue's MessageGroupId, which is the message's key.
using MessageGroup = sim::Id<struct MessageGroupTag, std::uint64_t>;

// One queue. All of it is on disk: a crash of the service only holds up its timers.
//
// A Delivery's `receipt` names the stored message and its `earlier_deliveries` the receive, so
// together they are the receipt handle.
class Queue {
 public:
  Queue(World& world, Node& node, GroupId group, std::function<void()> on_receivable);

  // False if a FIFO queue has seen it within the last five minutes.
  bool send(MessageId message, NodeId publisher);
  std::vector<Delivery> receive(std::uint32_t most, Duration visibility, NodeId consumer);
  std::optional<Problem> remove(const Delivery& handle);
  std::optional<Problem> change_visibility(const Delivery& handle, Duration timeout,
                                           NodeId consumer);
  void dead_letter(const Delivery& handle);
  void redrive(Duration every);
  void restart_timers();

 private:
  using Rank = std::int64_t;

  struct Stored {
    MessageId message;
    CopyId copy;
    MessageGroup group;
    Instant enqueued;
    std::uint32_t receive_count = 0;
    Instant received;
    std::optional<Instant> hidden_until;  // in flight if it has been received, else delayed
    Timer reveal;
  };
  struct Group {
    std::set<Rank> visible;
    std::set<Rank> hidden;
  };

  MessageGroup group_of(MessageId message) const { return {world_.messages().key(message).value}; }
  bool is_repeat(MessageId message);
  void enqueue(Stored message, NodeId publisher);
  void hide(Rank rank, Instant until);
  void reveal(Rank rank);
  void erase(Rank rank, Cause cause);
  void move_to_dead_letters(Rank rank, Cause cause);
  template <typename Change>
  void update_group(Rank rank, Change change);
  void watch_retention();
  void note(Event event, Rank rank, sim::Code detail = {}, NodeId peer = {});

  World& world_;
  Node& node_;
  const scenario::SqsSettings& attributes_;
  PlaceId place_;
  std::function<void()> on_receivable_;
  std::unique_ptr<DeadLetters> dead_letters_;

  std::map<Rank, Stored> messages_;
  // On a standard queue each message is a group of its own here, so nothing blocks anything.
  std::map<MessageGroup, Group> groups_;
  std::set<Rank> receivable_;  // the head of each group that is not blocked
  Rank arrivals_ = 0;
  std::map<std::pair<MessageGroup, std::uint32_t>, Instant> deduplication_ids_;
  Timer retention_;
  Timer announcement_;
};

}  // namespace acklab::messaging::sqs
