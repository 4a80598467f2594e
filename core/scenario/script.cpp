#include "core/scenario/script.hpp"

#include "core/scenario/editing/outline.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {

bool names_a_script(std::string_view value) {
  value = trim(value);
  return lower_case(value).ends_with(".lua") && value.find('\n') == std::string_view::npos;
}

bool is_script(std::string_view value) {
  return names_a_script(value) || value.find_first_of("(\n") != std::string_view::npos;
}

std::string clean_script(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string clean;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) clean += text[at] == '\r' ? '\n' : text[at];
  }
  return clean;
}

}  // namespace acklab::scenario
