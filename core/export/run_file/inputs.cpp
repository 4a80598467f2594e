#include "core/export/run_file/inputs.hpp"

#include <algorithm>
#include <array>

#include "core/scenario/editing/outline.hpp"
#include "core/scenario/reading/properties.hpp"
#include "core/scenario/settings/table.hpp"
#include "core/scenario/settings/unmodelled.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

constexpr std::string_view left_out = "(not kept)";

// The vendor's name may follow that of a client: "consumer.billing.kafka.sasl.password".
bool names_unmodelled(std::string_view key) {
  for (;; key.remove_prefix(key.find('.') + 1)) {
    if (scenario::find_setting(key) == nullptr && scenario::is_unmodelled(key)) return true;
    if (key.find('.') == std::string_view::npos) return false;
  }
}

void find_unmodelled(const scenario::Scope& scope, std::string prefix,
                     std::vector<scenario::Span>& values) {
  if (!scope.key.empty()) prefix += scope.key + ".";
  for (const scenario::Pair& pair : scope.pairs) {
    if (names_unmodelled(prefix + pair.key)) values.push_back(pair.value);
  }
  for (const scenario::Scope& table : scope.tables) find_unmodelled(table, prefix, values);
}

std::string without_unmodelled_values(const std::string& text) {
  std::vector<scenario::Span> values;
  find_unmodelled(scenario::outline_of(text + "\n"), {}, values);
  std::ranges::sort(values, {}, &scenario::Span::begin);
  std::string kept;
  std::size_t copied = 0;
  for (const auto [begin, end] : values) {
    if (begin < copied) continue;
    const auto lines = std::ranges::count(std::string_view(text).substr(begin, end - begin), '\n');
    const std::string quotes(lines == 0 ? 1 : 3, '"');
    kept.append(text, copied, begin - copied).append(quotes).append(left_out);
    kept.append(static_cast<std::size_t>(lines), '\n').append(quotes);
    copied = end;
  }
  return kept.append(text, copied);
}

// A setting that is commented out is as secret as it was.
std::string without_commented_values(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const std::size_t equals = line.find('=');
    std::string key(scenario::trim(line.substr(0, equals)));
    const bool is_commented_pair = key.starts_with('#') && equals != std::string_view::npos;
    std::erase_if(key, [](char c) { return c == '#' || c == '"' || c == ' ' || c == '\t'; });
    const auto is_unused_by = [&](const char* vendor) { return names_unmodelled(vendor + key); };
    if (is_commented_pair &&
        std::ranges::any_of(std::array{"kafka.", "rabbitmq.", "sqs."}, is_unused_by)) {
      kept.append(line.substr(0, equals + 1)).append(" ").append(left_out);
      kept.append(line.substr(line.find_last_not_of("\r\n") + 1));
    } else {
      kept.append(line);
    }
  }
  return kept;
}

std::string escaped(std::string_view value) {
  std::string text;
  for (const char letter : value) {
    if (letter == '\\' || letter == '\n' || letter == '\r') text += '\\';
    text += letter == '\n' ? 'n' : letter;
    if (letter == '\r') text.back() = 'r';
  }
  return text;
}

std::string modelled_lines(const scenario::SourceText& config) {
  std::string text;
  std::uint32_t line = 1;
  for (const scenario::Property& property : scenario::parse_properties(config)) {
    if (!scenario::is_modelled(property)) continue;
    text.append(property.line - line, '\n');
    text.append(property.key).append("=").append(escaped(property.value)).append("\n");
    line = property.line + 1;
  }
  return text;
}

}  // namespace

void RunInputs::add(const scenario::LoadOptions& later) {
  options.overrides.insert(options.overrides.end(), later.overrides.begin(), later.overrides.end());
  options.configs.insert(options.configs.end(), later.configs.begin(), later.configs.end());
}

RunInputs without_credentials(RunInputs inputs) {
  inputs.source.text = without_commented_values(without_unmodelled_values(inputs.source.text));
  for (scenario::SourceText& config : inputs.options.configs) config.text = modelled_lines(config);
  std::erase_if(inputs.options.overrides, [](const std::string& assignment) {
    return names_unmodelled(scenario::parse_override(assignment).key);
  });
  return inputs;
}

}  // namespace acklab::exports
