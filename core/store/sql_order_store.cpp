#include "core/store/order_store.hpp"

namespace acklab::store {
namespace {

constexpr const char* order_schema = R"sql(
  CREATE TABLE orders (message_id INTEGER PRIMARY KEY, key TEXT, amount INTEGER);
  CREATE TABLE outbox (position INTEGER PRIMARY KEY, id INTEGER, message_id INTEGER, sent INTEGER);
)sql";

class SqlOrderStore final : public OrderStore {
 public:
  SqlOrderStore()
      : connection_(order_schema),
        begin_(connection_.prepare("BEGIN")),
        commit_(connection_.prepare("COMMIT")),
        insert_order_(connection_.prepare("INSERT INTO orders VALUES (?1, ?2, ?3)")),
        insert_event_(
            connection_.prepare("INSERT INTO outbox VALUES (NULL, ?1, ?2, 0) RETURNING position")),
        select_unsent_(connection_.prepare("SELECT id, position, message_id FROM outbox "
                                           "WHERE position > ?1 AND NOT sent ORDER BY position")),
        mark_sent_(connection_.prepare("UPDATE outbox SET sent = 1 WHERE position = ?1")) {}

  void commit_order(const Payment& order) override {
    insert_order_.run({order.message.value, order.key, order.amount});
  }

  OutboxRow commit_order_and_event(const Payment& order, std::int64_t outbox_id) override {
    begin_.run();
    commit_order(order);
    const std::int64_t position = insert_event_.query({outbox_id, order.message.value}).front();
    commit_.run();
    return {outbox_id, position, order.message};
  }

  std::vector<OutboxRow> unsent_after(std::int64_t position) override {
    const std::vector<std::int64_t> cells = select_unsent_.query({position});
    std::vector<OutboxRow> rows;
    for (std::size_t cell = 0; cell < cells.size(); cell += 3) {
      rows.push_back({cells[cell], cells[cell + 1], {static_cast<std::uint32_t>(cells[cell + 2])}});
    }
    return rows;
  }

  void mark_sent(const OutboxRow& row) override { mark_sent_.run({row.position}); }

  Connection* connection() override { return &connection_; }

 private:
  Connection connection_;
  Statement begin_;
  Statement commit_;
  Statement insert_order_;
  Statement insert_event_;
  Statement select_unsent_;
  Statement mark_sent_;
};

}  // namespace

std::unique_ptr<OrderStore> sql_order_store() {
  return std::make_unique<SqlOrderStore>();
}

}  // namespace acklab::store
