#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/scenario/scenario.hpp"

namespace acklab::scenario {

using KeyId = sim::Id<struct KeyTag, std::uint32_t>;
using BodyId = sim::Id<struct BodyTag, std::uint32_t>;  // equal for equal bodies

// The workload, message by message. Computed on demand, so that it costs no memory per message.
class Messages {
 public:
  explicit Messages(const Scenario& scenario);

  std::uint32_t size() const { return size_; }
  std::uint32_t key_count() const;

  sim::Instant due(MessageId id) const {
    const std::optional<sim::Instant>& at = extras(id).at;
    return at ? *at : due_by_phase(id);
  }
  KeyId key(MessageId id) const {
    const auto found = keys_.find(id);
    return found == keys_.end() ? KeyId{(id.value - 1) % workload_.keys} : found->second;
  }
  Money amount(MessageId id) const { return extras(id).amount.value_or(workload_.amount); }
  BodyId body(MessageId id) const;
  ProducerId producer(MessageId id) const;
  const MessageOverride& extras(MessageId id) const {
    return workload_.overrides.empty() ? no_extras_ : find_extras(id);
  }
  std::string key_text(KeyId key) const;

  // The order that the messages were meant to have: by due time, then by id.
  bool is_earlier(MessageId a, MessageId b) const {
    return rescheduled_.empty() ? a < b : std::pair(due(a), a) < std::pair(due(b), b);
  }
  // The message that follows `id` in that order; pass none for the first. None after the last.
  MessageId next_due(MessageId id) const;

 private:
  const MessageOverride& find_extras(MessageId id) const;
  KeyId add_key(const std::string& text);
  sim::Instant due_by_phase(MessageId id) const;
  MessageId first_by_phase_after(MessageId id) const;

  Workload workload_;
  MessageOverride no_extras_;
  std::uint32_t size_;
  std::uint32_t producers_;
  std::vector<std::string> extra_keys_;
  std::map<MessageId, KeyId> keys_;
  std::map<MessageId, BodyId> bodies_;
  std::vector<std::pair<sim::Instant, MessageId>> rescheduled_;  // sorted
};

}  // namespace acklab::scenario
