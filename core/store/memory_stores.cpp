#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/store/order_store.hpp"

// These keep only what a later statement can ask for: of the payments, nothing but their sum.
namespace acklab::store {
namespace {

class MemoryBusinessStore final : public BusinessStore {
 public:
  void append(const Payment& payment) override { total_ += payment.amount; }

  // A message has one key and one amount, so writing it again changes nothing.
  bool upsert(const Payment& payment) override {
    if (upserted_.size() <= payment.message.value)
      upserted_.resize(2 * std::size_t{payment.message.value} + 1);
    if (upserted_[payment.message.value]) return false;
    upserted_[payment.message.value] = true;
    append(payment);
    return true;
  }

  bool overwrite(const Payment& payment) override {
    auto& [message, amount] = latest_[std::string(payment.key)];
    if (message == payment.message) return false;
    message = payment.message;
    total_ += payment.amount - std::exchange(amount, payment.amount);
    return true;
  }

  bool append_once(const Payment& payment, sim::Instant now) override {
    const bool is_new = mark(payment.message, now);
    if (is_new) append(payment);
    return is_new;
  }

  std::optional<Money> adjust_balance(const Payment& payment, Money opening_balance) override {
    const auto [account, is_new] = accounts_.try_emplace(std::string(payment.key), opening_balance);
    if (is_new) total_ += opening_balance;
    if (payment.amount < 0 && account->second + payment.amount < 0) return std::nullopt;
    total_ += payment.amount;
    return account->second += payment.amount;
  }

  bool is_marked(MessageId message) override { return marker(message).state != State::absent; }

  bool mark(MessageId message, sim::Instant now) override {
    if (is_marked(message)) return false;
    write(message, {now, State::done});
    return true;
  }

  Claim claim(MessageId message, sim::Instant now,
              std::optional<sim::Instant> expired_by) override {
    const Marker found = marker(message);
    if (found.state == State::done) return Claim::done;
    if (found.state == State::claimed && (!expired_by || found.at > *expired_by))
      return Claim::held;
    write(message, {now, State::claimed});
    return found.state == State::absent ? Claim::taken : Claim::taken_over;
  }

  bool complete_claim(MessageId message, sim::Instant now) override {
    const bool had_row = is_marked(message);
    write(message, {now, State::done});
    return had_row;
  }

  bool release_claim(MessageId message) override {
    if (marker(message).state != State::claimed) return false;
    write(message, {});
    return true;
  }

  std::optional<sim::Instant> oldest_marker() override {
    return by_age().empty() ? std::nullopt : std::optional(by_age().begin()->first);
  }

  std::vector<MessageId> purge_markers(sim::Instant made_by) override {
    std::vector<MessageId> purged;
    while (!by_age().empty() && by_age().begin()->first <= made_by) {
      purged.push_back(by_age().begin()->second);
      write(purged.back(), {});
    }
    std::ranges::sort(purged);
    return purged;
  }

  Money total() override { return total_; }

 private:
  enum class State : std::uint8_t { absent, claimed, done };
  struct Marker {
    sim::Instant at;
    State state = State::absent;
  };
  using AgeIndex = std::set<std::pair<sim::Instant, MessageId>>;

  Marker marker(MessageId message) const {
    return message.value < markers_.size() ? markers_[message.value] : Marker{};
  }

  void write(MessageId message, Marker row) {
    if (by_age_) {
      by_age_->erase({marker(message).at, message});
      if (row.state != State::absent) by_age_->emplace(row.at, message);
    }
    if (markers_.size() <= message.value) markers_.resize(message.value + 1);
    markers_[message.value] = row;
  }

  // Made on first use, since only a table that is purged needs it.
  const AgeIndex& by_age() {
    if (by_age_) return *by_age_;
    by_age_.emplace();
    for (std::size_t index = 0; index < markers_.size(); ++index) {
      if (markers_[index].state != State::absent)
        by_age_->emplace(markers_[index].at, MessageId::at(index));
    }
    return *by_age_;
  }

  Money total_ = 0;
  std::vector<bool> upserted_;
  std::map<std::string, std::pair<MessageId, Money>> latest_;
  std::map<std::string, Money> accounts_;
  std::vector<Marker> markers_;
  std::optional<AgeIndex> by_age_;
};

class MemoryOrderStore final : public OrderStore {
 public:
  void commit_order(const Payment& /*order*/) override {}

  OutboxRow commit_order_and_event(const Payment& order, std::int64_t outbox_id) override {
    ++last_position_;
    return unsent_[last_position_] = {outbox_id, last_position_, order.message};
  }

  std::vector<OutboxRow> unsent_after(std::int64_t position) override {
    std::vector<OutboxRow> rows;
    for (auto row = unsent_.upper_bound(position); row != unsent_.end(); ++row)
      rows.push_back(row->second);
    return rows;
  }

  void mark_sent(const OutboxRow& row) override { unsent_.erase(row.position); }

 private:
  std::int64_t last_position_ = 0;
  std::map<std::int64_t, OutboxRow> unsent_;
};

}  // namespace

std::unique_ptr<BusinessStore> memory_business_store() {
  return std::make_unique<MemoryBusinessStore>();
}

std::unique_ptr<OrderStore> memory_order_store() {
  return std::make_unique<MemoryOrderStore>();
}

}  // namespace acklab::store
