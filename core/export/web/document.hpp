#pragma once

#include <optional>

#include "core/export/picture/look.hpp"
#include "core/export/web/html.hpp"

namespace acklab::exports {

inline constexpr std::string_view page_ending = ".html";

// By its ending, in any case.
bool names_a_page(std::string_view path);

// One file that needs no other, and may ask for none.
struct Document {
  std::string title;
  std::optional<Theme> theme;  // none to follow the reader's system
  // Files of assets/player. A script comes after those that it imports.
  std::vector<std::string_view> styles;
  std::vector<std::string_view> scripts;
  std::string json;  // for the scripts, in the element "data"
  Html body;         // beneath the bar with the title
};

std::string page_of(const Document& document);

}  // namespace acklab::exports
