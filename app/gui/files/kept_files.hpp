#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scenario/input.hpp"

namespace acklab::gui {

// The files that a scenario holds in memory: what it was pasted with, or a script that was edited.
struct KeptFiles {
  std::vector<scenario::Attachment> files;

  // As one text, for the state folder. What is damaged at the end of one is left out.
  std::string packed() const;
  static KeptFiles unpack(std::string_view packed);

  bool holds(const scenario::Attachment& file) const;  // by that name, with those contents
  bool operator==(const KeptFiles& other) const;       // in names and contents
};

}  // namespace acklab::gui
