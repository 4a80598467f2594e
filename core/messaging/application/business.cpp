#include "core/messaging/application/business.hpp"

namespace acklab::messaging {

Business::Business(World& world, GroupId group) : world_(world), group_(group) {
  if (world.settings_of(group).script) {
    for_scripts_ = std::make_unique<SharedDatabase>(world, group);
  } else {
    store_ = store::business_store(world.backend);
  }
}

store::Payment Business::payment(MessageId message) {
  key_text_ = world_.messages().key_text(world_.messages().key(message));
  return {message, key_text_, world_.messages().amount(message)};
}

Outcome Business::note_effect(Node& node, MessageId message, bool changed, store::Money amount) {
  if (!changed) return Outcome::skipped;
  node.record({.kind = Event::effect,
               .place = world_.topology[group_].table,
               .subject = message,
               .value = amount});
  return Outcome::applied;
}

Outcome Business::append(Node& node, MessageId message) {
  const store::Payment row = payment(message);
  store_->append(row);
  return note_effect(node, message, true, row.amount);
}

Outcome Business::upsert(Node& node, MessageId message) {
  const store::Payment row = payment(message);
  return note_effect(node, message, store_->upsert(row), row.amount);
}

Outcome Business::overwrite(Node& node, MessageId message) {
  const store::Payment row = payment(message);
  return note_effect(node, message, store_->overwrite(row), row.amount);
}

Outcome Business::append_once(Node& node, MessageId message) {
  const store::Payment row = payment(message);
  const bool is_new = store_->append_once(row, node.now());
  if (is_new) note_dedup_row(node, Event::dedup_row_stored, message);
  return note_effect(node, message, is_new, row.amount);
}

Outcome Business::adjust_balance(Node& node, MessageId message) {
  const auto balance = store_->adjust_balance(payment(message), world_.topology.opening_balance);
  return balance ? note_effect(node, message, true, *balance) : Outcome::refused;
}

bool Business::mark(Node& node, MessageId message) {
  const bool is_new = store_->mark(message, node.now());
  if (is_new) note_dedup_row(node, Event::dedup_row_stored, message);
  return is_new;
}

store::Claim Business::claim(Node& node, MessageId message, std::optional<Duration> ttl) {
  std::optional<Instant> expired_by;
  if (ttl) expired_by = Instant{node.now().since_start - *ttl};
  const store::Claim claim = store_->claim(message, node.now(), expired_by);
  if (claim == store::Claim::taken) note_dedup_row(node, Event::dedup_row_stored, message, true);
  if (claim == store::Claim::taken_over) {
    note_dedup_row(node, Event::dedup_row_updated, message, true);
  }
  return claim;
}

void Business::complete_claim(Node& node, MessageId message) {
  const bool had_row = store_->complete_claim(message, node.now());
  note_dedup_row(node, had_row ? Event::dedup_row_updated : Event::dedup_row_stored, message);
}

void Business::release_claim(Node& node, MessageId message) {
  if (store_->release_claim(message)) note_dedup_row(node, Event::dedup_row_removed, message);
}

void Business::note_dedup_row(Node& node, Event event, MessageId message, bool is_open_claim) {
  node.record({.kind = event,
               .place = world_.topology[group_].dedup_table,
               .subject = message,
               .value = is_open_claim ? 1 : 0});
  if (event == Event::dedup_row_stored && !purge_.is_set()) schedule_purge(node);
}

// The purge is the database's own job: it runs while every consumer is down, too.
void Business::schedule_purge(Node& node) {
  const std::optional<Duration> ttl = world_.settings_of(group_).dedup_ttl;
  if (!ttl) return;
  const std::optional<Instant> oldest = store_->oldest_marker();
  if (!oldest) return;
  purge_ = world_.simulation.timer(
      *oldest + *ttl,
      [this, &node, age = *ttl] {
        for (const MessageId message : store_->purge_markers({node.now().since_start - age})) {
          note_dedup_row(node, Event::dedup_row_removed, message);
        }
        schedule_purge(node);
      },
      sim::EventKind::background);
}

}  // namespace acklab::messaging
