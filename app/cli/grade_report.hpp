#pragma once

#include <string>
#include <vector>

#include "core/course/challenges/grading.hpp"

namespace acklab::cli {

// A class's marks, for people and for programs. Each form has every file, in one order.
struct GradeReport {
  const course::Challenge* challenge = nullptr;
  std::vector<course::GradedFile> files;
  std::vector<std::string> counterexamples;  // a path for each file; empty if none was written

  std::string text() const;
  std::string csv() const;
  std::string junit() const;
  std::string json() const;
};

}  // namespace acklab::cli
