#include "core/analysis/sweep/request.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/words.hpp"
#include "core/scenario/input.hpp"
#include "core/scenario/settings/value_type.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::analysis::sweep {
namespace {

using scenario::refuse;
using text::arg;

std::vector<std::string> read_values(std::string_view text, const scenario::Location& where) {
  std::vector<std::string> values(1);
  char quote = 0;
  for (const char letter : text) {
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote == 0 && letter == ',') {
      values.emplace_back();
    } else {
      values.back() += letter;
    }
  }
  for (std::string& value : values) value = std::string(scenario::trim(value));
  if (quote != 0 || std::ranges::any_of(values, &std::string::empty)) {
    refuse(where, "sweep.error.variation");
  }
  return values;
}

Variation read_variation(std::string_view text) {
  const std::size_t equals = text.find('=');
  std::string key(scenario::trim(text.substr(0, equals)));
  std::erase(key, '"');
  const scenario::Location where{key.empty() ? "--vary" : "--vary " + key};
  if (equals == std::string_view::npos || key.empty()) refuse(where, "sweep.error.variation");
  if (scenario::same_name(key, "seed")) refuse(where, "sweep.error.seed");
  return {std::move(key), read_values(text.substr(equals + 1), where)};
}

}  // namespace

Seeds read_seeds(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots != std::string_view::npos) {
    const auto first = scenario::parse_integer(scenario::trim(text.substr(0, dots)));
    const auto last = scenario::parse_integer(scenario::trim(text.substr(dots + 2)));
    if (first && last && *first >= 0 && *first <= *last) {
      return {static_cast<std::uint64_t>(*first), static_cast<std::uint64_t>(*last - *first) + 1};
    }
  }
  refuse({"--seeds"}, "sweep.error.seeds", arg("text", text));
}

std::vector<Variation> read_variations(const std::vector<std::string>& texts) {
  std::vector<Variation> variations;
  std::uint64_t rows = 1;
  for (const std::string& text : texts) {
    Variation variation = read_variation(text);
    for (const Variation& earlier : variations) {
      if (scenario::same_name(earlier.key, variation.key)) {
        refuse({"--vary " + variation.key}, "sweep.error.varied_twice");
      }
    }
    rows *= variation.values.size();
    if (rows > limits::rows) {
      refuse({"--vary"}, "sweep.error.rows", arg("limit", count_words(limits::rows)));
    }
    variations.push_back(std::move(variation));
  }
  return variations;
}

std::vector<std::vector<std::string>> combinations_of(const std::vector<Variation>& variations) {
  std::vector<std::vector<std::string>> rows(1);
  for (const Variation& variation : variations) {
    for (const std::vector<std::string>& row : std::exchange(rows, {})) {
      for (const std::string& value : variation.values) rows.emplace_back(row).push_back(value);
    }
  }
  return rows;
}

std::vector<std::string> assignments_of(const std::vector<Variation>& variations,
                                        const std::vector<std::string>& values) {
  std::vector<std::string> assignments;
  assignments.reserve(values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    assignments.push_back(variations[index].key + "=" + values[index]);
  }
  return assignments;
}

void check_size(Seeds seeds, std::uint64_t rows, std::uint64_t messages) {
  if (rows > limits::runs / seeds.count) {
    refuse({"--seeds"}, "sweep.error.runs", arg("limit", count_words(limits::runs)));
  }
  if (messages > limits::messages / seeds.count) {
    refuse({"--seeds"}, "sweep.error.messages", arg("limit", count_words(limits::messages)));
  }
}

}  // namespace acklab::analysis::sweep
