#pragma once

#include <cstdint>
#include <vector>

#include "core/store/business_store.hpp"

namespace acklab::store {

struct OutboxRow {
  std::int64_t id = 0;        // taken before the transaction, so not in commit order
  std::int64_t position = 0;  // in the database's log, which is
  MessageId message;
};

// A producer's own database: its orders, and the outbox that is written along with them.
class OrderStore {
 public:
  OrderStore() = default;
  OrderStore(const OrderStore&) = delete;
  OrderStore& operator=(const OrderStore&) = delete;
  virtual ~OrderStore() = default;

  virtual void commit_order(const Payment& order) = 0;
  // Like a sequence, it is never rolled back.
  std::int64_t next_outbox_id() { return ++last_outbox_id_; }
  virtual OutboxRow commit_order_and_event(const Payment& order, std::int64_t outbox_id) = 0;

  // The rows that are not marked as sent and were committed after `position`, in commit order.
  virtual std::vector<OutboxRow> unsent_after(std::int64_t position) = 0;
  virtual void mark_sent(const OutboxRow& row) = 0;

  // Null for the memory twin.
  virtual Connection* connection() { return nullptr; }

 private:
  std::int64_t last_outbox_id_ = 0;
};

std::unique_ptr<OrderStore> sql_order_store();
std::unique_ptr<OrderStore> memory_order_store();

inline std::unique_ptr<OrderStore> order_store(Backend backend) {
  return backend == Backend::sqlite ? sql_order_store() : memory_order_store();
}

}  // namespace acklab::store
