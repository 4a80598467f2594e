#pragma once

#include <string>
#include <vector>

namespace acklab::gui {

struct CourseOptions {
  std::vector<std::string> folders;  // an instructor's, beside the bundled course
  std::string lesson;                // to open at once, by name
  std::string challenge;
};

}  // namespace acklab::gui
