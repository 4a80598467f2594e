#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Names as people type them.
namespace acklab::scenario {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

// Equal for two spellings of one name: case is ignored, and "-", "_" and " " are alike.
std::string fold(std::string_view name);
bool same_name(std::string_view a, std::string_view b);

// What follows "`section`." in a dotted key, if the key is in that section.
std::optional<std::string_view> key_under(std::string_view section, std::string_view key);

// The known name that was most likely meant, allowing for a key put in the wrong section.
std::string nearest(std::string_view name, const std::vector<std::string>& known);
// Is `name` `known` with a slip or two?
bool is_slip_of(std::string_view name, std::string_view known);
// That, or one begins with the other: whether `known` is worth suggesting.
bool resembles(std::string_view name, std::string_view known);

std::vector<std::string> split(std::string_view text, char separator);  // trims; drops blanks
std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");

}  // namespace acklab::scenario
