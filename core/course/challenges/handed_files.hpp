#pragma once

#include <string>
#include <vector>

#include "core/course/challenges/grading.hpp"

namespace acklab::course {

struct HandedFile {
  std::string path;
  // If it is not to be read at all: what becomes of it, and why.
  std::optional<Grade> grade;
  std::string reason;
};

// Everything under those paths, once each and sorted, as a learning platform's download has it.
// Throws scenario::BadInput for a path that is not there, and past `most_files_graded`.
std::vector<HandedFile> handed_files(const std::vector<std::string>& paths,
                                     const std::vector<std::string>& own_paths);

}  // namespace acklab::course
