#pragma once

#include <string>
#include <vector>

#include "core/course/challenges/challenge.hpp"

// The bundled challenges, and those under challenges/ in an instructor's folders.
namespace acklab::course {

// Enough to list a challenge without running it. `read_challenge(source)` opens it.
struct ChallengeEntry {
  std::string name;
  Text title;  // empty if there is a problem
  scenario::SourceText source;
  bool is_bundled = false;
  std::string problem;  // why its file cannot be read
};

// In the course's order, and then each folder's. One of a folder takes the place of an earlier one
// of its name. A file that cannot be read is listed with its problem.
std::vector<ChallengeEntry> list_challenges(const std::vector<std::string>& folders = {});

// The challenge in that file or, if there is none, of that name. Throws scenario::BadInput.
Challenge open_challenge(const std::string& path_or_name,
                         const std::vector<std::string>& folders = {});

// What is amiss in one that reads well, each as "name: cause". It marks the starter.
std::vector<std::string> check_challenge(const Challenge& challenge);

}  // namespace acklab::course
