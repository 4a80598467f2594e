#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"
#include "core/store/sqlite.hpp"

namespace acklab::store {

using MessageId = sim::Subject;
using Money = std::int64_t;

struct Payment {
  MessageId message;
  std::string_view key;
  Money amount = 0;
};

enum class Claim : std::uint8_t { taken, taken_over, held, done };

// A consumer group's own database. Each call is one transaction, committed when it returns, and
// those that return a bool say whether a row changed.
class BusinessStore {
 public:
  BusinessStore();

  void append(const Payment& payment);
  bool upsert(const Payment& payment);
  bool overwrite(const Payment& payment);
  // The marker and the payment, or neither.
  bool append_once(const Payment& payment, sim::Instant now);
  // The new balance, or none if it would be an overdraft.
  std::optional<Money> adjust_balance(const Payment& payment, Money opening_balance);

  bool is_marked(MessageId message);
  bool mark(MessageId message, sim::Instant now);
  // A claim made at or before `expired_by` may be taken over.
  Claim claim(MessageId message, sim::Instant now, std::optional<sim::Instant> expired_by);
  // False if there was no claim left to complete, so that the marker is a new row.
  bool complete_claim(MessageId message, sim::Instant now);
  bool release_claim(MessageId message);

  std::optional<sim::Instant> oldest_marker();
  std::vector<MessageId> purge_markers(sim::Instant made_by);

  // What the business tables add up to.
  Money total();
  Connection& connection() { return connection_; }

 private:
  enum class Sql : std::uint8_t;

  // Prepared on first use, as a run needs only a few of them.
  Statement& sql(Sql which);
  static const char* text_of(Sql which);

  Connection connection_;
  std::vector<std::optional<Statement>> statements_;
};

}  // namespace acklab::store
