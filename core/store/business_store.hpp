#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"
#include "core/store/backend.hpp"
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
  BusinessStore() = default;
  BusinessStore(const BusinessStore&) = delete;
  BusinessStore& operator=(const BusinessStore&) = delete;
  virtual ~BusinessStore() = default;

  virtual void append(const Payment& payment) = 0;
  virtual bool upsert(const Payment& payment) = 0;
  virtual bool overwrite(const Payment& payment) = 0;
  // The marker and the payment, or neither.
  virtual bool append_once(const Payment& payment, sim::Instant now) = 0;
  // The new balance, or none if it would be an overdraft.
  virtual std::optional<Money> adjust_balance(const Payment& payment, Money opening_balance) = 0;

  virtual bool is_marked(MessageId message) = 0;
  virtual bool mark(MessageId message, sim::Instant now) = 0;
  // A claim made at or before `expired_by` may be taken over.
  virtual Claim claim(MessageId message, sim::Instant now,
                      std::optional<sim::Instant> expired_by) = 0;
  // False if there was no claim left to complete, so that the marker is a new row.
  virtual bool complete_claim(MessageId message, sim::Instant now) = 0;
  virtual bool release_claim(MessageId message) = 0;

  virtual std::optional<sim::Instant> oldest_marker() = 0;
  virtual std::vector<MessageId> purge_markers(sim::Instant made_by) = 0;

  // What the business tables add up to.
  virtual Money total() = 0;
  // Null for the memory twin.
  virtual Connection* connection() { return nullptr; }
};

std::unique_ptr<BusinessStore> sql_business_store();
std::unique_ptr<BusinessStore> memory_business_store();

inline std::unique_ptr<BusinessStore> business_store(Backend backend) {
  return backend == Backend::sqlite ? sql_business_store() : memory_business_store();
}

}  // namespace acklab::store
