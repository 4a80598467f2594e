#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "core/messaging/world.hpp"
#include "core/store/script_store.hpp"

namespace acklab::messaging {

// The database of a group of scripts, with its one write lock. Whoever holds the lock has a
// transaction open. Changes are recorded as they commit.
class SharedDatabase {
 public:
  struct Writer {
    Node* node = nullptr;
    MessageId message;
    std::uint32_t line = 0;
    std::function<void()> on_granted;
  };

  SharedDatabase(World& world, GroupId group);

  store::ScriptStore& store() { return *store_; }
  // Stands in for a UUID, and keeps SQL's random numbers apart.
  std::uint64_t unique_number() { return ++unique_numbers_; }

  // Calls `on_granted` now, or when those ahead have finished.
  void lock(Writer writer);
  // Whether it had an effect.
  bool commit();
  void rollback();
  // A rollback that the script did not ask for.
  void abandon();
  // The node's process is gone, and so are its connections.
  void disconnect(const Node& node);

 private:
  void release();
  bool record_changes(Node& node, const std::vector<store::RowChange>& changes);
  void purge(Node& node);

  World& world_;
  GroupId group_;
  store::ScriptStore::Lease store_;
  std::optional<Writer> holder_;
  std::deque<Writer> waiting_;
  Timer purge_;
  bool is_purge_waiting_ = false;
  std::uint64_t unique_numbers_ = 0;
};

}  // namespace acklab::messaging
