#pragma once

#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <nlohmann/json.hpp>

#include "app/cli/cli.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::cli {

using testing::TemporaryFolder;

struct Result {
  int status = 0;
  std::string out;
  std::string err;
  std::optional<gui::WindowOptions> window;  // if it asked for one

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

// The whole program but its window, in this process.
inline Result acklab(const std::vector<std::string>& arguments) {
  Result result;
  std::ostringstream out;
  std::ostringstream err;
  result.status = run(arguments, out, err, [&](const gui::WindowOptions& options) {
    result.window = options;
    return 0;
  });
  result.out = out.str();
  result.err = err.str();
  UNSCOPED_INFO(result.out << result.err);
  return result;
}

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline std::size_t times_in(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at < text.size(); at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace acklab::cli
