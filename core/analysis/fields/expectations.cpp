#include "core/analysis/fields/expectations.hpp"

#include <algorithm>
#include <compare>
#include <optional>

#include <fmt/format.h>

#include "core/analysis/fields/field_value.hpp"
#include "core/analysis/labs/data_lab.hpp"
#include "core/analysis/words.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::analysis {
namespace {

using scenario::Expectation;
using scenario::FieldShape;
using scenario::Relation;
using text::arg;
using text::say;
using Items = std::optional<Words>;  // none if the report has no such value

constexpr std::size_t most_items_shown = 40;

// Spells a value as an expectation holds it.
struct Speller {
  scenario::Lab lab;

  Items operator()(LeftOut) const { return std::nullopt; }
  Items operator()(NoSample) const { return std::nullopt; }
  Items operator()(const Words& words) const { return words; }
  Items operator()(const auto& scalar) const { return Words{fmt::format("{}", scalar)}; }
  Items operator()(const Numbers& list) const {
    return each(list, [](std::int64_t number) { return std::to_string(number); });
  }
  Items operator()(const NumbersByName& list) const {
    return each(list,
                [](const auto& one) { return fmt::format("{} = {}", one.first, one.second); });
  }
  Items operator()(const Anomalies& list) const {
    return each(list, [this](const Anomaly& anomaly) {
      if (!anomaly.message) return std::string(name_of(anomaly.kind));
      return fmt::format("{} {}", name_of(anomaly.kind),
                         scenario::subject_words(noun_of(lab), anomaly.message));
    });
  }
  Items operator()(const Rows& rows) const { return each(rows, row_words); }

  static Words each(const auto& list, const auto& spell) {
    Words words;
    words.reserve(list.size());
    for (const auto& item : list) words.push_back(spell(item));
    return words;
  }
};

Items actual_items(const Expectation& expectation, const Report& report) {
  const FieldValue value = value_of(expectation.field, report, expectation.group);
  const auto* by_name = std::get_if<NumbersByName>(&value);
  if (by_name == nullptr || expectation.member.empty())
    return std::visit(Speller{report.lab}, value);
  // Errors are the product's names, in any case; a balance's key is the user's, and exact.
  const bool is_error = expectation.field == scenario::Field::errors;
  for (const auto& [name, number] : *by_name) {
    if (is_error ? scenario::same_name(name, expectation.member) : name == expectation.member) {
      return Words{std::to_string(number)};
    }
  }
  return is_error ? Items(Words{"0"}) : std::nullopt;
}

// Whole numbers are compared as such, as a sum of money may have more digits than a double.
std::partial_ordering compare_numbers(std::string_view a, std::string_view b) {
  const auto whole_a = scenario::parse_integer(a);
  const auto whole_b = scenario::parse_integer(b);
  if (whole_a && whole_b) return *whole_a <=> *whole_b;
  return scenario::parse_real(a) <=> scenario::parse_real(b);
}

std::string shown(Words items, bool as_list) {
  if (items.size() > most_items_shown) {
    const std::size_t more = items.size() - most_items_shown;
    items.resize(most_items_shown);
    items.push_back(say("report.expect.more", arg("count", more)));
  }
  return as_list ? "[" + scenario::join(items) + "]" : scenario::join(items);
}

}  // namespace

std::optional<std::string> mismatch_of(const Expectation& expectation, const Report& report) {
  const FieldShape shape =
      expectation.member.empty() ? info_of(expectation.field).shape : FieldShape::number;
  const bool is_list =
      shape != FieldShape::word && shape != FieldShape::number && shape != FieldShape::flag;
  const auto failure = [&](std::string_view key, const std::string& actual,
                           const std::string& expected) {
    return say(key, arg("field", expectation.path), arg("actual", actual),
               arg("expected", expected));
  };
  const Items items = actual_items(expectation, report);
  if (!items) return failure("report.expect.absent", "", "");
  if (expectation.relation == Relation::equals) {
    const bool is_numeric = shape == FieldShape::number || shape == FieldShape::numbers;
    const auto is_same = [&](const std::string& a, const std::string& b) {
      return is_numeric ? std::is_eq(compare_numbers(a, b)) : scenario::same_name(a, b);
    };
    if (std::ranges::equal(*items, expectation.items, is_same)) return std::nullopt;
    const auto spelled = [&](Words words) {
      for (std::string& word : words) {
        if (shape == FieldShape::rows) word = fmt::format("[{}]", word);
      }
      return shown(std::move(words), is_list);
    };
    return failure("report.expect.differs", spelled(*items), spelled(expectation.items));
  }
  const std::string size = is_list ? std::to_string(items->size()) : items->front();
  const auto order = compare_numbers(size, expectation.items.front());
  const bool is_floor = expectation.relation == Relation::at_least;
  if (is_floor ? std::is_gteq(order) : std::is_lteq(order)) return std::nullopt;
  return failure(is_list ? "report.expect.length" : "report.expect.differs", size,
                 say(is_floor ? "report.expect.at_least" : "report.expect.at_most",
                     arg("bound", expectation.items.front())));
}

std::vector<std::string> unmet_expectations(const std::vector<Expectation>& expectations,
                                            const Report& report) {
  std::vector<std::string> unmet;
  for (const Expectation& expectation : expectations) {
    if (const auto mismatch = mismatch_of(expectation, report))
      unmet.push_back(expectation.where.text() + ": " + *mismatch);
  }
  return unmet;
}

}  // namespace acklab::analysis
