#include <algorithm>
#include <array>

#include "core/store/business_store.hpp"

namespace acklab::store {
namespace {

constexpr const char* business_schema = R"sql(
  CREATE TABLE payments (message_id INTEGER, key TEXT, amount INTEGER);
  CREATE TABLE payments_by_id (message_id INTEGER PRIMARY KEY, key TEXT, amount INTEGER);
  CREATE TABLE latest (key TEXT PRIMARY KEY, message_id INTEGER, amount INTEGER);
  CREATE TABLE accounts (key TEXT PRIMARY KEY, balance INTEGER);
  CREATE TABLE processed_messages (message_id INTEGER PRIMARY KEY, at_us INTEGER, done INTEGER);
  CREATE INDEX processed_by_age ON processed_messages (at_us);
)sql";

std::int64_t micros(sim::Instant instant) {
  return instant.since_start.micros;
}

enum class Sql : std::uint8_t {
  begin,
  commit,
  rollback,
  append,
  upsert,
  overwrite,
  open_account,
  adjust_balance,
  find_marker,
  insert_marker,
  take_over_claim,
  complete_claim,
  release_claim,
  oldest_marker,
  purge_markers,
  total,
};

const char* text_of(Sql which) {
  switch (which) {
    case Sql::begin:
      return "BEGIN";
    case Sql::commit:
      return "COMMIT";
    case Sql::rollback:
      return "ROLLBACK";
    case Sql::append:
      return "INSERT INTO payments VALUES (?1, ?2, ?3)";
    case Sql::upsert:
      return "INSERT INTO payments_by_id VALUES (?1, ?2, ?3) "
             "ON CONFLICT DO UPDATE SET key = ?2, amount = ?3 WHERE (key, amount) <> (?2, ?3)";
    case Sql::overwrite:
      return "INSERT INTO latest VALUES (?2, ?1, ?3) "
             "ON CONFLICT DO UPDATE SET message_id = ?1, amount = ?3 "
             "WHERE (message_id, amount) <> (?1, ?3)";
    case Sql::open_account:
      return "INSERT OR IGNORE INTO accounts VALUES (?1, ?2)";
    case Sql::adjust_balance:
      return "UPDATE accounts SET balance = balance + ?2 "
             "WHERE key = ?1 AND (?2 >= 0 OR balance + ?2 >= 0) RETURNING balance";
    case Sql::find_marker:
      return "SELECT done FROM processed_messages WHERE message_id = ?1";
    case Sql::insert_marker:
      return "INSERT OR IGNORE INTO processed_messages VALUES (?1, ?2, ?3)";
    case Sql::take_over_claim:
      return "UPDATE processed_messages SET at_us = ?2 "
             "WHERE message_id = ?1 AND NOT done AND at_us <= ?3";
    case Sql::complete_claim:
      return "UPDATE processed_messages SET at_us = ?2, done = 1 WHERE message_id = ?1";
    case Sql::release_claim:
      return "DELETE FROM processed_messages WHERE message_id = ?1 AND NOT done";
    case Sql::oldest_marker:
      return "SELECT at_us FROM processed_messages ORDER BY at_us LIMIT 1";
    case Sql::purge_markers:
      return "DELETE FROM processed_messages WHERE at_us <= ?1 RETURNING message_id";
    case Sql::total:
      break;
  }
  return "SELECT coalesce(sum(amount), 0) FROM (SELECT amount FROM payments "
         "UNION ALL SELECT amount FROM payments_by_id UNION ALL SELECT amount FROM latest "
         "UNION ALL SELECT balance FROM accounts)";
}

class SqlBusinessStore final : public BusinessStore {
 public:
  void append(const Payment& payment) override {
    sql(Sql::append).run({payment.message.value, payment.key, payment.amount});
  }

  bool upsert(const Payment& payment) override {
    return sql(Sql::upsert).run({payment.message.value, payment.key, payment.amount}) > 0;
  }

  bool overwrite(const Payment& payment) override {
    return sql(Sql::overwrite).run({payment.message.value, payment.key, payment.amount}) > 0;
  }

  bool append_once(const Payment& payment, sim::Instant now) override {
    sql(Sql::begin).run();
    const bool is_new = mark(payment.message, now);
    if (is_new) append(payment);
    sql(Sql::commit).run();
    return is_new;
  }

  std::optional<Money> adjust_balance(const Payment& payment, Money opening_balance) override {
    sql(Sql::begin).run();
    sql(Sql::open_account).run({payment.key, opening_balance});
    const auto balance = sql(Sql::adjust_balance).query({payment.key, payment.amount});
    sql(balance.empty() ? Sql::rollback : Sql::commit).run();
    if (balance.empty()) return std::nullopt;
    return balance.front();
  }

  bool is_marked(MessageId message) override {
    return !sql(Sql::find_marker).query({message.value}).empty();
  }

  bool mark(MessageId message, sim::Instant now) override {
    return sql(Sql::insert_marker).run({message.value, micros(now), 1}) > 0;
  }

  Claim claim(MessageId message, sim::Instant now,
              std::optional<sim::Instant> expired_by) override {
    if (sql(Sql::insert_marker).run({message.value, micros(now), 0}) > 0) return Claim::taken;
    if (expired_by &&
        sql(Sql::take_over_claim).run({message.value, micros(now), micros(*expired_by)}) > 0) {
      return Claim::taken_over;
    }
    return sql(Sql::find_marker).query({message.value}).front() == 0 ? Claim::held : Claim::done;
  }

  bool complete_claim(MessageId message, sim::Instant now) override {
    return sql(Sql::complete_claim).run({message.value, micros(now)}) > 0 || !mark(message, now);
  }

  bool release_claim(MessageId message) override {
    return sql(Sql::release_claim).run({message.value}) > 0;
  }

  std::optional<sim::Instant> oldest_marker() override {
    const auto oldest = sql(Sql::oldest_marker).query();
    if (oldest.empty()) return std::nullopt;
    return sim::Instant{{oldest.front()}};
  }

  std::vector<MessageId> purge_markers(sim::Instant made_by) override {
    std::vector<MessageId> purged;
    for (const std::int64_t id : sql(Sql::purge_markers).query({micros(made_by)})) {
      purged.push_back({static_cast<std::uint32_t>(id)});
    }
    // RETURNING promises no order.
    std::ranges::sort(purged);
    return purged;
  }

  Money total() override { return sql(Sql::total).query().front(); }

  Connection* connection() override { return &connection_; }

 private:
  // Prepared on first use, as a run needs only a few of them.
  Statement& sql(Sql which) {
    std::optional<Statement>& statement = statements_.at(static_cast<std::size_t>(which));
    return statement ? *statement : statement.emplace(connection_.prepare(text_of(which)));
  }

  Connection connection_{business_schema};
  std::array<std::optional<Statement>, static_cast<std::size_t>(Sql::total) + 1> statements_;
};

}  // namespace

std::unique_ptr<BusinessStore> sql_business_store() {
  return std::make_unique<SqlBusinessStore>();
}

}  // namespace acklab::store
