#pragma once

#include <map>

#include "core/messaging/script/shared_database.hpp"
#include "core/messaging/world.hpp"
#include "core/store/business_store.hpp"

namespace acklab::messaging {

// A group's database as its instances see it: each change is made in SQL and, if it changed a
// row, recorded in the trace. It is outside them all, so no crash touches it.
class Business {
 public:
  Business(World& world, GroupId group);

  Outcome append(Node& node, MessageId message);
  Outcome upsert(Node& node, MessageId message);
  Outcome overwrite(Node& node, MessageId message);
  Outcome append_once(Node& node, MessageId message);
  Outcome adjust_balance(Node& node, MessageId message);

  bool is_marked(MessageId message) { return store_->is_marked(message); }
  bool mark(Node& node, MessageId message);
  store::Claim claim(Node& node, MessageId message, std::optional<Duration> ttl);
  void complete_claim(Node& node, MessageId message);
  void release_claim(Node& node, MessageId message);

  // The application's own count, behind `max_attempts` and its backoff.
  std::uint32_t count_failure(MessageId message) { return ++failures_[message]; }
  void forget_failures(MessageId message) { failures_.erase(message); }

  // A group of scripts has this in place of the operations above.
  SharedDatabase& for_scripts() { return *for_scripts_; }

  store::Money total() { return store_ ? store_->total() : for_scripts_->store().total(); }
  store::Connection& database() {
    return store_ ? *store_->connection() : for_scripts_->store().connection();
  }

 private:
  store::Payment payment(MessageId message);
  Outcome note_effect(Node& node, MessageId message, bool changed, store::Money amount);
  void note_dedup_row(Node& node, Event event, MessageId message, bool is_open_claim = false);
  void schedule_purge(Node& node);

  World& world_;
  GroupId group_;
  std::unique_ptr<store::BusinessStore> store_;
  std::unique_ptr<SharedDatabase> for_scripts_;
  std::string key_text_;
  std::map<MessageId, std::uint32_t> failures_;
  Timer purge_;
};

}  // namespace acklab::messaging
