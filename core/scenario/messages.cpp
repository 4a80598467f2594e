#include "core/scenario/messages.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace acklab::scenario {

Messages::Messages(const Scenario& scenario)
    : workload_(scenario.workload),
      size_(workload_.size()),
      producers_(static_cast<std::uint32_t>(scenario.producers.size())) {
  std::map<std::string, BodyId> first_with_body;
  std::map<std::string, KeyId> known_keys;
  for (const auto& [id, message] : workload_.overrides) {
    if (message.key) {
      const auto [known, is_new] = known_keys.try_emplace(*message.key);
      if (is_new) known->second = add_key(*message.key);
      keys_[id] = known->second;
    }
    if (message.at) rescheduled_.emplace_back(*message.at, id);
    if (message.body) {
      bodies_[id] = first_with_body.try_emplace(*message.body, BodyId{id.value}).first->second;
    }
  }
  std::ranges::sort(rescheduled_);
}

KeyId Messages::add_key(const std::string& text) {
  // "key-3" is the workload's own third key, not a new one that looks like it.
  std::uint32_t number = 0;
  const std::string_view digits = std::string_view(text).substr(text.find('-') + 1);
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number >= 1 && number <= workload_.keys && key_text({number - 1}) == text) {
    return {number - 1};
  }
  extra_keys_.push_back(text);
  return {key_count() - 1};
}

std::uint32_t Messages::key_count() const {
  return workload_.keys + static_cast<std::uint32_t>(extra_keys_.size());
}

const MessageOverride& Messages::find_extras(MessageId id) const {
  const auto found = workload_.overrides.find(id);
  return found == workload_.overrides.end() ? no_extras_ : found->second;
}

sim::Instant Messages::due_by_phase(MessageId id) const {
  sim::Instant start;
  std::uint32_t index = id.value - 1;
  for (const Phase& phase : workload_.phases) {
    if (index < phase.messages) return start + phase.every * index;
    start = start + phase.every * phase.messages;
    index -= phase.messages;
  }
  return start;
}

BodyId Messages::body(MessageId id) const {
  const auto found = bodies_.find(id);
  return found == bodies_.end() ? BodyId{id.value} : found->second;
}

ProducerId Messages::producer(MessageId id) const {
  return extras(id).producer.value_or(ProducerId::at((id.value - 1) % producers_));
}

std::string Messages::key_text(KeyId key) const {
  if (key.value >= workload_.keys) return extra_keys_[key.value - workload_.keys];
  std::array<char, 16> text{'k', 'e', 'y', '-'};
  return {text.data(),
          std::to_chars(text.data() + 4, text.data() + text.size(), key.value + 1).ptr};
}

MessageId Messages::first_by_phase_after(MessageId id) const {
  std::uint32_t low = 1;
  if (id && !extras(id).at) {
    low = id.value + 1;
  } else if (id) {
    for (std::uint32_t high = size_ + 1; low < high;) {
      const MessageId middle{low + ((high - low) / 2)};
      if (std::pair(due_by_phase(middle), middle) < std::pair(due(id), id)) {
        low = middle.value + 1;
      } else {
        high = middle.value;
      }
    }
  }
  while (low <= size_ && extras({low}).at) ++low;
  return low <= size_ ? MessageId{low} : MessageId{};
}

MessageId Messages::next_due(MessageId id) const {
  if (id && rescheduled_.empty()) return id.value < size_ ? MessageId{id.value + 1} : MessageId{};
  const MessageId by_phase = first_by_phase_after(id);
  if (rescheduled_.empty()) return by_phase;
  const auto moved =
      id ? std::ranges::upper_bound(rescheduled_, std::pair(due(id), id)) : rescheduled_.begin();
  if (moved == rescheduled_.end()) return by_phase;
  return by_phase && is_earlier(by_phase, moved->second) ? by_phase : moved->second;
}

}  // namespace acklab::scenario
