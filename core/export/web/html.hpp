#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace acklab::exports {

// Markup. A string becomes markup only by being escaped, so nobody's words can be anything else.
class Html {
 public:
  Html() = default;
  // One line, whatever bytes it has.
  Html(std::string_view words);
  Html(const std::string& words) : Html(std::string_view(words)) {}
  Html(const char* words) : Html(std::string_view(words)) {}

  // For the program's own markup alone.
  static Html trusted(std::string markup);

  const std::string& markup() const { return markup_; }
  bool empty() const { return markup_.empty(); }

  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }
  friend Html operator+(Html left, const Html& right) {
    left += right;
    return left;
  }
  friend auto operator<=>(const Html&, const Html&) = default;

 private:
  std::string markup_;
};

using Attributes = std::vector<std::pair<std::string_view, std::string>>;

// `selector` is the program's own, and is a name and any classes: "section.card.lane".
Html element(std::string_view selector, const Html& content = {},
             const Attributes& attributes = {});
// One that the keyboard can reach and scroll.
Html scrolling(std::string_view selector, const Html& content, const std::string& label);

Html joined(const std::vector<Html>& parts);

}  // namespace acklab::exports
