#include "core/messaging/sqs/queue.hpp"

namespace acklab::messaging::sqs {
namespace {

constexpr Duration longest_in_flight = sim::minutes(60) * 12;

std::string queue_name(const World& world, GroupId group, const std::string& suffix) {
  const scenario::ConsumerSettings& consumer = world.settings_of(group);
  const bool is_shared = world.groups_reading(consumer.from).size() > 1;
  return consumer.from + (is_shared ? "-" + consumer.name : "") + suffix +
         (consumer.vendor.sqs.fifo ? ".fifo" : "");
}

}  // namespace

Queue::Queue(World& world, Node& node, GroupId group, std::function<void()> on_receivable)
    : world_(world),
      node_(node),
      attributes_(world.settings_of(group).vendor.sqs),
      place_(
          world.topology.add({PlaceKind::queue, queue_name(world, group, ""), node.id(), {group}})),
      on_receivable_(std::move(on_receivable)) {
  if (attributes_.max_receive_count || gives_up_on_messages(world.scenario, group)) {
    dead_letters_ =
        std::make_unique<DeadLetters>(world, node, group, queue_name(world, group, "-dlq"));
  }
}

void Queue::note(Event event, Rank rank, sim::Code detail, NodeId peer) {
  const Stored& stored = messages_.at(rank);
  const Duration hidden_for = stored.hidden_until.value_or(node_.now()) - node_.now();
  node_.record(
      {.kind = event,
       .detail = detail,
       .peer = peer,
       .place = place_,
       .subject = stored.message,
       .item = stored.copy.value,
       .value = event == Event::copy_checked_out ? hidden_for.micros : rank,
       .reason = event == Event::copy_returned ? node_.blame(stored.message) : sim::RecordId{}});
}

// A group can be received from while nothing older than its first visible message is hidden.
template <typename Change>
void Queue::update_group(Rank rank, Change change) {
  const MessageGroup id =
      attributes_.fifo ? messages_.at(rank).group : MessageGroup{static_cast<std::uint64_t>(rank)};
  Group& group = groups_[id];
  if (!group.visible.empty()) receivable_.erase(*group.visible.begin());
  change(group);
  if (group.visible.empty()) {
    if (group.hidden.empty()) groups_.erase(id);
  } else if (group.hidden.empty() || *group.hidden.begin() > *group.visible.begin()) {
    receivable_.insert(*group.visible.begin());
  }
}

bool Queue::is_repeat(MessageId message) {
  const bool is_per_group =
      attributes_.deduplication_scope == scenario::DeduplicationScope::message_group;
  const std::uint32_t id = attributes_.content_based_deduplication
                               ? world_.messages().body(message).value
                               : message.value;
  Instant& remembered_until =
      deduplication_ids_[{is_per_group ? group_of(message) : MessageGroup{}, id}];
  if (node_.now() < remembered_until) return true;
  remembered_until = node_.now() + deduplication_window;
  return false;
}

bool Queue::send(MessageId message, NodeId publisher) {
  if (attributes_.fifo && is_repeat(message)) {
    node_.record(
        {.kind = Event::copy_absorbed, .peer = publisher, .place = place_, .subject = message});
    return false;
  }
  enqueue({message, world_.new_copy(), group_of(message)}, publisher);
  return true;
}

void Queue::enqueue(Stored message, NodeId publisher) {
  const Rank rank = arrivals_++;
  message.enqueued = node_.now();
  messages_.emplace_hint(messages_.end(), rank, std::move(message));
  note(publisher ? Event::copy_stored : Event::copy_moved_in, rank, {}, publisher);
  update_group(rank, [&](Group& group) { group.visible.insert(rank); });
  if (attributes_.delay > Duration{}) hide(rank, node_.now() + attributes_.delay);
  if (!retention_.is_set()) watch_retention();
}

void Queue::hide(Rank rank, Instant until) {
  update_group(rank, [&](Group& group) {
    group.visible.erase(rank);
    group.hidden.insert(rank);
  });
  Stored& stored = messages_.at(rank);
  stored.hidden_until = until;
  stored.reveal = node_.timer(until, [this, rank] { reveal(rank); });
}

void Queue::reveal(Rank rank) {
  update_group(rank, [&](Group& group) {
    group.hidden.erase(rank);
    group.visible.insert(rank);
  });
  Stored& stored = messages_.at(rank);
  stored.hidden_until.reset();
  if (stored.receive_count > 0) note(Event::copy_returned, rank, Cause::visibility_timeout);
  // The rest of its batch comes back at this same instant, and a receive must see them all.
  announcement_ = node_.soon([this] { on_receivable_(); });
}

std::vector<Delivery> Queue::receive(std::uint32_t most, Duration visibility, NodeId consumer) {
  std::vector<Delivery> deliveries;
  std::optional<Rank> same_group;  // a FIFO receive takes all that it can of one group first
  while (deliveries.size() < most && (same_group || !receivable_.empty())) {
    const Rank rank = same_group ? *same_group : *receivable_.begin();
    Stored& stored = messages_.at(rank);
    same_group.reset();
    if (attributes_.fifo) {
      const Group& group = groups_.at(stored.group);
      const auto next = group.visible.upper_bound(rank);
      const auto blocker = group.hidden.upper_bound(rank);
      if (next != group.visible.end() && (blocker == group.hidden.end() || *next < *blocker)) {
        same_group = *next;
      }
    }
    if (attributes_.max_receive_count && stored.receive_count >= *attributes_.max_receive_count) {
      move_to_dead_letters(rank, Cause::max_receive_count);
      continue;
    }
    deliveries.push_back(
        {.message = stored.message,
         .copy = stored.copy,
         .earlier_deliveries = stored.receive_count++,
         .stream = attributes_.fifo ? static_cast<std::uint32_t>(stored.group.value) : 0,
         .receipt = rank});
    stored.received = node_.now();
    hide(rank, node_.now() + visibility);
    note(Event::copy_checked_out, rank, {}, consumer);
  }
  return deliveries;
}

std::optional<Problem> Queue::remove(const Delivery& handle) {
  const auto found = messages_.find(handle.receipt);
  if (found == messages_.end()) {
    return attributes_.fifo ? std::optional(Problem::receipt_handle_expired) : std::nullopt;
  }
  const bool is_superseded = found->second.receive_count != handle.earlier_deliveries + 1;
  if (attributes_.fifo && (is_superseded || !found->second.hidden_until)) {
    return Problem::receipt_handle_expired;
  }
  if (is_superseded && attributes_.stale_delete == scenario::StaleDelete::ignored) {
    // The caller is told that it worked.
    note_problem(node_, Problem::stale_delete_ignored, handle.message);
  } else {
    erase(handle.receipt, Cause::acked);
  }
  return std::nullopt;
}

std::optional<Problem> Queue::change_visibility(const Delivery& handle, Duration timeout,
                                                NodeId consumer) {
  const auto found = messages_.find(handle.receipt);
  if (found == messages_.end() || found->second.receive_count != handle.earlier_deliveries + 1 ||
      (attributes_.fifo && !found->second.hidden_until)) {
    return Problem::receipt_handle_expired;
  }
  if (node_.now() + timeout > found->second.received + longest_in_flight)
    return Problem::visibility_limit;
  hide(handle.receipt, node_.now() + timeout);
  note(Event::copy_checked_out, handle.receipt, {}, consumer);
  return std::nullopt;
}

void Queue::erase(Rank rank, Cause cause) {
  note(Event::copy_removed, rank, cause);
  update_group(rank, [&](Group& group) {
    group.visible.erase(rank);
    group.hidden.erase(rank);
  });
  messages_.erase(rank);
}

void Queue::move_to_dead_letters(Rank rank, Cause cause) {
  const Stored& stored = messages_.at(rank);
  // A standard queue's dead letter keeps its age; a FIFO queue's starts again.
  const Letter letter{
      stored.message, stored.copy, true,
      (attributes_.fifo ? node_.now() : stored.enqueued) + attributes_.message_retention};
  erase(rank, cause);
  dead_letters_->add(letter);
}

void Queue::dead_letter(const Delivery& handle) {
  // The application sends a copy of its own, and then deletes.
  if (messages_.contains(handle.receipt)) erase(handle.receipt, Cause::rejected);
  dead_letters_->add(
      {handle.message, handle.copy, true, node_.now() + attributes_.message_retention});
}

void Queue::redrive(Duration every) {
  if (!dead_letters_) return;
  dead_letters_->redrive(every, [this](const Letter& letter) {
    enqueue({letter.message, letter.copy, group_of(letter.message)}, {});
    on_receivable_();
  });
}

void Queue::watch_retention() {
  if (messages_.empty()) return;
  const auto expiry = [this] {
    return messages_.begin()->second.enqueued + attributes_.message_retention;
  };
  retention_ = node_.timer(
      expiry(),
      [this, expiry] {
        while (!messages_.empty() && expiry() <= node_.now())
          erase(messages_.begin()->first, Cause::retention);
        watch_retention();
        on_receivable_();
      },
      sim::EventKind::background);
}

void Queue::restart_timers() {
  watch_retention();
  if (dead_letters_) dead_letters_->after_restart();
  for (auto& [rank, stored] : messages_) {
    if (stored.hidden_until) hide(rank, *stored.hidden_until);
  }
}

}  // namespace acklab::messaging::sqs
