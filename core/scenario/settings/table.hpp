#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/scenario/scenario.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/settings/value_type.hpp"

// The settings table. A `declare` function names each setting once, beside the field that it
// fills; one Binder lists what it is shown, and another fills the fields in.
namespace acklab::scenario {

struct Setting {
  std::string_view name;  // "kafka.linger.ms"
  ValueType type;
  std::string_view fallback;             // the default, as a file would spell it
  std::string_view librdkafka_fallback;  // where that differs from the Java client's
  std::vector<std::string_view> aliases;
  bool server_wide = false;  // no producer or consumer has a value of its own

  std::string_view section() const { return name.substr(0, name.find('.')); }
  std::optional<BrokerKind> vendor() const;
  std::string_view help() const;
  std::optional<Lab> lab() const;  // none if it is every lab's
  bool is_for(Lab wanted) const { return lab().value_or(wanted) == wanted; }
};

const std::vector<Setting>& all_settings();
// By any spelling of its name or an alias. Null if there is none.
const Setting* find_setting(std::string_view key);

class Binder {
 public:
  Binder() = default;
  Binder(const Binder&) = delete;
  Binder(Binder&&) = delete;
  Binder& operator=(const Binder&) = delete;
  Binder& operator=(Binder&&) = delete;
  virtual ~Binder() = default;

  template <typename Target>
  void operator()(Target& field, const Setting& setting) {
    store(field, value_of(setting));
  }

  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  static void store(Number& field, const Value& value) {
    field = static_cast<Number>(value.number.value_or(0));
  }
  template <typename Inner>
  static void store(std::optional<Inner>& field, const Value& value) {
    field.reset();
    if (value.number) store(field.emplace(), value);
  }
  static void store(Value& field, const Value& value) { field = value; }
  static void store(Date& field, const Value& value) {
    field = value.number ? Date{static_cast<std::uint32_t>(*value.number)} : Date{};
  }
  static void store(std::string& field, const Value& value) { field = value.text; }
  static void store(Duration& field, const Value& value) {
    field.micros = value.number.value_or(sim::forever.micros);
  }
  static void store(sim::Instant& field, const Value& value) { store(field.since_start, value); }
  static void store(sim::DurationRange& field, const Value& value) {
    store(field.shortest, value);
    field.longest = value.extra;
  }
  template <typename Enum>
  static void store(std::vector<Enum>& field, const Value& value) {
    field.clear();
    for (auto bits = static_cast<std::uint64_t>(value.number.value_or(0)); bits != 0;
         bits &= bits - 1) {
      field.push_back(static_cast<Enum>(std::countr_zero(bits)));
    }
  }

 private:
  virtual Value value_of(const Setting& setting) = 0;
};

struct GeneralDraft {
  Scenario scenario;
  Semantics semantics{};
  Phase only_phase;  // unless the file lists its own
};

// With the settings that only the vendors' rules read.
struct VendorDraft {
  VendorSettings settings;

  std::optional<std::uint32_t> brokers;
  std::optional<Duration> retention_in_minutes;
  std::optional<Duration> retention_in_hours;
  Duration min_session_timeout;
  Duration max_session_timeout;
  Duration max_transaction_timeout;
  bool auto_commit{};
  bool consumer_group_protocol{};

  std::optional<std::int64_t> delivery_limit;
};

void declare(Binder& bind, GeneralDraft& draft);
void declare(Binder& bind, ProducerSettings& producer);
void declare(Binder& bind, ConsumerSettings& consumer);
void declare(Binder& bind, VendorDraft& draft);
void declare(Binder& bind, BatchSettings& batch);
void declare(Binder& bind, LakeSettings& lake);

}  // namespace acklab::scenario
