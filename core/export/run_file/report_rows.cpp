#include "core/export/run_file/report_rows.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/analysis/report_names.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/settings/presets.hpp"

namespace acklab::exports {
namespace {

using analysis::MessageId;
using nlohmann::json;
using scenario::Field;

// Far above any true figure, and low enough that sums of a few cannot overflow.
constexpr std::int64_t largest = std::int64_t{1} << 60;

// A hash is text, as JSON has it.
template <typename Number>
struct Hex {
  Number& number;
};

// Each list serves both writing and reading.
template <typename Report, typename Visit>
void each_run_field(Report& report, const Visit& visit) {
  Hex<std::remove_reference_t<decltype((report.trace_hash))>> hash{report.trace_hash};
  visit(Field::status, report.status);
  visit(Field::sent, report.sent);
  visit(Field::end_ms, report.end.since_start);
  visit(Field::requests, report.requests);
  visit(Field::rebalances, report.rebalances);
  visit(Field::errors, report.errors);
  visit(Field::unfired_faults, report.unfired_faults);
  visit(Field::trace_hash, hash);
}

template <typename Group, typename Visit>
void each_group_field(Group& group, const Visit& visit) {
  visit(Field::sent, group.sent);
  visit(Field::stored_twice, group.stored_twice);
  visit(Field::handled, group.handled);
  visit(Field::redeliveries, group.redeliveries);
  visit(Field::effects, group.effects);
  visit(Field::duplicates, group.duplicates);
  visit(Field::order_breaks, group.order_breaks);
  visit(Field::gaps, group.gaps);
  visit(Field::dead_lettered, group.dead_lettered);
  visit(Field::pending, group.pending);
  visit(Field::lost, group.lost);
  visit(Field::lost_after_ack, group.lost_after_ack);
  visit(Field::refused, group.refused);
  visit(Field::phantoms, group.phantoms);
  visit(Field::total, group.total);
  visit(Field::expected_total, group.expected_total);
  visit(Field::overcharged, group.overcharged);
  visit(Field::undercharged, group.undercharged);
  visit(Field::balances, group.balances);
  visit(Field::broken, group.broken);
  visit(Field::latency_p50_ms, group.latency_p50);
  visit(Field::latency_p99_ms, group.latency_p99);
  visit(Field::latency_max_ms, group.latency_max);
  visit(Field::throughput_per_second, group.throughput_per_second);
  visit(Field::peak_lag, group.peak_lag);
  visit(Field::dedup_rows, group.dedup_rows);
  visit(Field::peak_dedup_rows, group.peak_dedup_rows);
  visit(Field::redriven, group.redriven);
  visit(Field::alarms, group.alarms);
}

std::string dumped(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

// Its members in the order that they are written, which a parsed object would not keep.
// Anything but a flat list or object gives none.
using Members = std::vector<std::pair<std::string, Cell>>;
std::optional<Members> members_in(const Cell& cell, char opening) {
  const auto* text = std::get_if<std::string>(&cell);
  if (text == nullptr || !text->starts_with(opening)) return std::nullopt;
  Members members;
  std::string key;
  bool is_flat = true;
  const auto take = [&](int depth, json::parse_event_t event, const json& item) {
    if (event == json::parse_event_t::key) key = item.get<std::string>();
    if (depth == 0 || event == json::parse_event_t::key) return true;
    if (item.is_number_integer()) {
      members.emplace_back(key, item.get<std::int64_t>());
    } else if (item.is_string()) {
      members.emplace_back(key, item.get<std::string>());
    } else {
      is_flat = false;
    }
    return false;
  };
  const bool is_json = !json::parse(*text, take, false).is_discarded();
  return is_json && is_flat ? std::optional(std::move(members)) : std::nullopt;
}

template <typename Enum, typename Names>
bool decode_name(const Cell& cell, const Names& names, Enum& out) {
  const auto found = std::ranges::find(names, text_of(cell));
  out = static_cast<Enum>(found - names.begin());
  return found != names.end();
}

// Each kind of field, as a pair of functions. `decode` says whether the cell fitted.
struct Codec {
  static Cell encode(std::integral auto number) { return static_cast<std::int64_t>(number); }
  template <std::integral Number>
  static bool decode(const Cell& cell, Number& out) {
    const auto* number = std::get_if<std::int64_t>(&cell);
    if (number == nullptr || *number < -largest || *number > largest) return false;
    out = static_cast<Number>(*number);
    return std::in_range<Number>(*number);
  }

  // A data lab's figures are only written.
  static Cell encode(const std::string& word) { return word; }
  static Cell encode(const analysis::Rows& rows) {
    json all = json::array();
    for (const std::vector<Cell>& row : rows) all.push_back(cells_json<json>(row));
    return dumped(all);
  }

  static Cell encode(double real) { return real; }
  static bool decode(const Cell& cell, double& out) {
    const auto* real = std::get_if<double>(&cell);
    out = real == nullptr ? -1 : *real;
    return out >= 0 && out < 1e15;
  }

  static Cell encode(sim::Duration span) { return static_cast<double>(span.micros) / 1000; }
  static bool decode(const Cell& cell, sim::Duration& out) {
    double millis = 0;
    if (!decode(cell, millis)) return false;
    out.micros = std::llround(millis * 1000);
    return true;
  }

  static Cell encode(MessageId id) { return encode(id.value); }
  static bool decode(const Cell& cell, MessageId& out) { return decode(cell, out.value); }

  static Cell encode(analysis::Status status) { return std::string(name_of(status)); }
  static bool decode(const Cell& cell, analysis::Status& out) {
    return decode_name(cell, scenario::status_names, out);
  }

  static Cell encode(scenario::Promise promise) { return std::string(name_of(promise)); }
  static bool decode(const Cell& cell, scenario::Promise& out) {
    return decode_name(cell, scenario::promise_names, out);
  }

  static Cell encode(Hex<const std::uint64_t> hash) { return analysis::hash_words(hash.number); }
  static bool decode(const Cell& cell, Hex<std::uint64_t> out) {
    const std::string text = text_of(cell);
    const char* const end = std::to_address(text.end());
    return text.size() == 16 && std::from_chars(text.data(), end, out.number, 16).ptr == end;
  }

  template <typename Item>
  static Cell encode(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) {
      const Cell cell = encode(item);
      const auto* word = std::get_if<std::string>(&cell);
      text.append(text.empty() ? "" : ",").append(word ? dumped(*word) : text_of(cell));
    }
    return "[" + text + "]";
  }
  template <typename Item>
  static bool decode(const Cell& cell, std::vector<Item>& out) {
    const std::optional<Members> members = members_in(cell, '[');
    out.clear();
    return members && std::ranges::all_of(*members, [&](const auto& member) {
             return decode(member.second, out.emplace_back());
           });
  }

  template <typename Number>
  static Cell encode(const std::vector<std::pair<std::string, Number>>& numbers) {
    std::string text;
    for (const auto& [name, number] : numbers) {
      text += fmt::format("{}{}:{}", text.empty() ? "" : ",", dumped(name), number);
    }
    return "{" + text + "}";
  }
  template <typename Number>
  static bool decode(const Cell& cell, std::vector<std::pair<std::string, Number>>& out) {
    const std::optional<Members> members = members_in(cell, '{');
    out.clear();
    return members && std::ranges::all_of(*members, [&](const auto& member) {
             return decode(member.second, out.emplace_back(member.first, 0).second);
           });
  }

  template <typename Inner>
  static Cell encode(const std::optional<Inner>& value) {
    return value ? encode(*value) : Cell{};
  }
  template <typename Inner>
  static bool decode(const Cell& cell, std::optional<Inner>& out) {
    out.reset();
    return std::holds_alternative<std::monostate>(cell) || decode(cell, out.emplace());
  }
};

}  // namespace

std::vector<ReportRow> rows_of(const analysis::Report& report) {
  std::vector<ReportRow> rows;
  std::string consumer;
  const auto add = [&](Field field, const auto& value) {
    rows.push_back({consumer, field, Codec::encode(value)});
  };
  each_run_field(report, add);
  if (report.lab != scenario::Lab::messaging) {
    std::erase_if(rows,
                  [&](const ReportRow& row) { return !info_of(row.field).is_in(report.lab); });
    for (const analysis::GroupReport& group : report.groups) {
      each_group_field(group, [&](Field field, const auto& value) {
        if (info_of(field).is_in(report.lab)) add(field, value);
      });
    }
    for (const auto& [field, figure] : report.figures)
      rows.push_back(
          {{}, field, std::visit([](const auto& held) { return Codec::encode(held); }, figure)});
    return rows;
  }
  for (const analysis::GroupReport& group : report.groups) {
    consumer = group.name;
    each_group_field(group, add);
  }
  return rows;
}

bool set_field(analysis::Report& report, std::string_view consumer, std::string_view field,
               const Cell& value) {
  bool fits = true;
  const auto set = [&](Field candidate, auto& member) {
    if (info_of(candidate).name == field) fits = Codec::decode(value, member);
  };
  if (consumer.empty()) {
    each_run_field(report, set);
    return fits;
  }
  const auto group = std::ranges::find(report.groups, consumer, &analysis::GroupReport::name);
  if (group == report.groups.end()) return false;
  each_group_field(*group, set);
  return fits;
}

std::string json_of(const std::vector<std::int64_t>& numbers) {
  return text_of(Codec::encode(numbers));
}

std::optional<std::vector<std::int64_t>> numbers_in(const Cell& json) {
  std::vector<std::int64_t> numbers;
  return Codec::decode(json, numbers) ? std::optional(numbers) : std::nullopt;
}

}  // namespace acklab::exports
