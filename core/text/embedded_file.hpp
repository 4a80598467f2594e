#pragma once

#include <span>
#include <string_view>

namespace acklab::text {

// A file compiled into the program by assets/embed.cmake.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

}  // namespace acklab::text
