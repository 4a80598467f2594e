#include "core/scenario/reading/properties.hpp"

#include <algorithm>
#include <charconv>

#include "core/scenario/saved_text.hpp"
#include "core/scenario/settings/unmodelled.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

constexpr std::string_view blanks = " \t\f";

void skip_blanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  skip_blanks(line);
  return line;
}

bool is_continued(std::string_view line) {
  return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

// No modelled key or value goes beyond ASCII, so other characters need only stay distinct.
void append_escape(std::string_view& text, std::string& out, const Location& where) {
  constexpr std::string_view letters = "tnrf";
  constexpr std::string_view meanings = "\t\n\r\f";
  const char letter = text.front();
  text.remove_prefix(1);
  if (letter != 'u') {
    const std::size_t index = letters.find(letter);
    out += index == std::string_view::npos ? letter : meanings[index];
    return;
  }
  const std::string digits(text.substr(0, 4));
  const char* const last = std::to_address(digits.end());
  unsigned code = 0;
  if (digits.size() < 4 || std::from_chars(digits.data(), last, code, 16).ptr != last) {
    refuse(where, "scenario.config.bad_escape");
  }
  text.remove_prefix(digits.size());
  out += code < 0x80 ? std::string(1, static_cast<char>(code)) : "u" + digits;
}

std::string take_unescaped(std::string_view& text, std::string_view stops, const Location& where) {
  std::string out;
  while (!text.empty() && stops.find(text.front()) == std::string_view::npos) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter != '\\') {
      out += letter;
    } else if (!text.empty()) {
      append_escape(text, out, where);
    }
  }
  return out;
}

Property parse_property(std::string_view text, const Location& where) {
  Property property{take_unescaped(text, "=: \t\f", where), {}, where.line};
  skip_blanks(text);
  if (text.starts_with('=') || text.starts_with(':')) text.remove_prefix(1);
  skip_blanks(text);
  property.value = take_unescaped(text, "", where);
  return property;
}

// Pieces of a broken line, such as `password="…"` or a row of a PEM key, do not look like this.
bool looks_like_a_setting(const Property& property) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || letter == '.';
  };
  return !property.value.empty() && property.key.find('.') != std::string::npos &&
         std::ranges::all_of(property.key, is_plain);
}

std::string warning_for(const Property& property, const std::string& key, const Location& where) {
  const auto is_listed = [&](const std::string& known) { return same_name(known, key); };
  if (std::ranges::any_of(unmodelled_keys(), is_listed) ||
      (is_unmodelled(key) && looks_like_a_setting(property))) {
    return remark(where, "scenario.key.unmodelled", arg("key", property.key));
  }
  for (const Setting& setting : all_settings()) {
    if (setting.vendor() == BrokerKind::kafka && is_slip_of(key, setting.name)) {
      return remark(where, "scenario.config.slip",
                    arg("nearest", key_under("kafka", setting.name).value_or("")));
    }
  }
  return looks_like_a_setting(property)
             ? remark(where, "scenario.config.unknown", arg("key", property.key))
             : remark(where, "scenario.config.stray_line");
}

std::string_view unquoted(std::string_view value) {
  const bool is_quoted = value.size() >= 2 && value.front() == '"' && value.back() == '"';
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

struct Address {
  std::string prefix;
  std::string key;
};

// Kafka Connect and Streams put "producer." or "consumer." before a client's settings.
Address address_of(const Property& property) {
  const std::string key = "kafka." + property.key;
  for (const Side side : {Side::producer, Side::consumer}) {
    const auto rest = key_under(name_of(side), property.key);
    if (!rest || is_unmodelled(key)) continue;
    return {std::string(name_of(side)) + ".", "kafka." + std::string(*rest)};
  }
  return {{}, key};
}

}  // namespace

bool is_modelled(const Property& property) {
  return find_setting(address_of(property).key) != nullptr;
}

std::vector<Property> parse_properties(const SourceText& source) {
  check_is_text(source);
  const std::string plain = with_plain_lines(source.text);
  std::string_view rest = plain;
  std::vector<Property> properties;
  for (std::uint32_t number = 1; !rest.empty(); ++number) {
    std::string_view line = take_line(rest);
    if (line.empty() || line.starts_with('#') || line.starts_with('!')) continue;
    const Location where{source.name, number};
    std::string joined;
    for (; is_continued(line); line = take_line(rest), ++number) {
      joined += line.substr(0, line.size() - 1);
    }
    properties.push_back(parse_property(joined += line, where));
    properties.back().is_continued = number > where.line;
    if (std::ssize(properties) > limits::properties) {
      refuse(where, "scenario.config.too_many", arg("limit", limits::properties));
    }
  }
  return properties;
}

void read_kafka_config(const SourceText& source, Assignments& assignments, Warnings& warnings) {
  if (lower_case(source.name).ends_with(".toml"))
    refuse({source.name}, "scenario.config.is_scenario");
  const std::vector<Property> properties = parse_properties(source);
  if (properties.empty()) warnings.push_back(remark({source.name}, "scenario.config.empty"));
  for (const Property& property : properties) {
    const Location where{source.name, property.line};
    const auto [prefix, key] = address_of(property);
    const Setting* setting = find_setting(key);
    if (setting == nullptr) {
      warnings.push_back(with_lookalike_named(warning_for(property, key, where), property.key));
      continue;
    }
    const std::string value(unquoted(trim(property.value)));
    // A stray backslash joins the next line to a name, which would then be kept and shown.
    if (setting->type.kind == ValueKind::name && property.is_continued) {
      refuse(where, "scenario.config.joined_line", arg("key", property.key));
    }
    assignments.add(Entry{prefix + key, where, Shape::scalar, {value}}, {Layer::config});
  }
}

}  // namespace acklab::scenario
