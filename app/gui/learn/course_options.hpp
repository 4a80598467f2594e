#pragma once

#include <optional>
#include <string>
#include <vector>

namespace acklab::gui {

struct CourseOptions {
  std::vector<std::string> folders;  // an instructor's, beside the bundled course
  std::string lesson;                // to open at once, by name
  std::string challenge;
  std::optional<std::string> progress;  // the file that keeps it; without one, nothing is kept
};

}  // namespace acklab::gui
