#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/settings/origin.hpp"
#include "core/scenario/settings/table.hpp"

namespace acklab::scenario {

enum class Side : std::uint8_t { everyone, producer, consumer };

// Whom a value is for.
struct Reach {
  Side side{};
  std::optional<std::size_t> entry;  // otherwise every entry of that side
};

bool covers(const Reach& wide, const Reach& narrow);

// One `key = value`, wherever it was written.
struct Assignment {
  const Setting* setting = nullptr;
  Reach reach;
  std::string key;  // as written
  std::string text;
  Origin origin;
};

// A later layer wins; within one layer the narrower reach does.
bool outranks(const Assignment& a, const Assignment& b);

// Throws BadInput that says what the key takes. Without `shown`, the value stays out of it.
[[noreturn]] void refuse_value(const Location& where, std::string_view key, const ValueType& type,
                               std::optional<std::string_view> shown);
[[noreturn]] void refuse_value(const Assignment& assignment);

// Fills in settings for the whole scenario or for one entry, and remembers where each came from.
class Resolver final : public Binder {
 public:
  // The list must outlive it. Ranges are not checked for the vendors that are not `broker`.
  Resolver(const std::vector<Assignment>& assignments, Reach reach, BrokerKind broker,
           Location file);

  // Null unless a person wrote the value: defaults and presets do not count.
  const Assignment* written(std::string_view name) const;
  // The latest place where any of these was written, or else the file.
  Location where(std::initializer_list<std::string_view> names) const;
  // Records that a rule gave the setting another value. `reason` is a key of the catalogue.
  void derive(std::string_view name, std::string value, std::string_view reason);

  const std::vector<SettingValue>& values() const { return values_; }

 private:
  Value value_of(const Setting& setting) override;
  const Assignment* winner(std::string_view name) const;

  const std::vector<Assignment>* assignments_;
  Reach reach_;
  BrokerKind broker_;
  Location file_;
  bool librdkafka_ = false;
  std::vector<SettingValue> values_;
};

}  // namespace acklab::scenario
