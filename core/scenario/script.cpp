#include "core/scenario/script.hpp"

#include "core/scenario/spelling.hpp"

namespace acklab::scenario {

bool names_a_file(std::string_view value, std::string_view ending) {
  value = trim(value);
  // Code may end in a comment that names a file.
  const bool is_code = value.find('\n') < value.size() && value.find_first_of("(;") < value.size();
  return lower_case(value).ends_with(ending) && !is_code;
}

bool names_a_script(std::string_view value) {
  return names_a_file(value, ".lua");
}

bool is_script(std::string_view value) {
  return names_a_script(value) || value.find_first_of("(\n") != std::string_view::npos;
}

}  // namespace acklab::scenario
