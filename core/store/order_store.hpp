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
  OrderStore();

  void commit_order(const Payment& order);
  // Like a sequence, it is never rolled back.
  std::int64_t next_outbox_id() { return ++last_outbox_id_; }
  OutboxRow commit_order_and_event(const Payment& order, std::int64_t outbox_id);

  // The rows that are not marked as sent and were committed after `position`, in commit order.
  std::vector<OutboxRow> unsent_after(std::int64_t position);
  void mark_sent(const OutboxRow& row);

  Connection& connection() { return connection_; }

 private:
  Connection connection_;
  Statement begin_;
  Statement commit_;
  Statement insert_order_;
  Statement insert_event_;
  Statement select_unsent_;
  Statement mark_sent_;
  std::int64_t last_outbox_id_ = 0;
};

}  // namespace acklab::store
