#include "core/export/web/html.hpp"

#include <algorithm>

#include "core/export/plain_text.hpp"

namespace acklab::exports {

Html::Html(std::string_view words) {
  for (const char byte : utf8_of(letters_of(words))) {
    if (byte == '<' || byte == '>' || byte == '&' || byte == '"') {
      markup_.append("&#").append(std::to_string(static_cast<int>(byte))).append(";");
    } else {
      markup_ += byte;
    }
  }
}

Html Html::trusted(std::string markup) {
  Html html;
  html.markup_ = std::move(markup);
  return html;
}

Html element(std::string_view selector, const Html& content, const Attributes& attributes) {
  const std::string_view name = selector.substr(0, selector.find('.'));
  std::string markup = "<";
  markup += name;
  if (name != selector) {
    std::string classes(selector.substr(name.size() + 1));
    std::ranges::replace(classes, '.', ' ');
    markup.append(" class=\"").append(classes).append("\"");
  }
  for (const auto& [key, value] : attributes) {
    markup.append(" ").append(key).append("=\"").append(Html(value).markup()).append("\"");
  }
  markup.append(">").append(content.markup());
  if (name != "input" && name != "meta" && name != "link") {
    markup.append("</").append(name).append(">");
  }
  return Html::trusted(std::move(markup));
}

Html scrolling(std::string_view selector, const Html& content, const std::string& label) {
  return element(selector, content, {{"tabindex", "0"}, {"role", "region"}, {"aria-label", label}});
}

Html joined(const std::vector<Html>& parts) {
  Html all;
  for (const Html& part : parts) all += part;
  return all;
}

}  // namespace acklab::exports
