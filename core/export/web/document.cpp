#include "core/export/web/document.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/export/web/paint.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"
#include "core/text/embedded_file.hpp"
#include "core/text/language.hpp"

namespace acklab::embedded {
std::span<const text::EmbeddedFile> player();
}

namespace acklab::exports {
namespace {

constexpr std::string_view content_policy =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; font-src data:; "
    "img-src data:; base-uri 'none'; form-action 'none'";

std::string_view asset(std::string_view name) {
  return std::ranges::find(embedded::player(), name, &text::EmbeddedFile::path)->content;
}

std::string in_base_64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string letters;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < 3; ++index) {
      bits = (bits << 8U) | (index < group.size() ? static_cast<unsigned char>(group[index]) : 0U);
    }
    for (std::size_t index = 0; index < 4; ++index) {
      letters += index <= group.size() ? digits[(bits >> (18 - 6 * index)) & 0x3FU] : '=';
    }
  }
  return letters;
}

std::string font_rule(Face face, int weight) {
  return fmt::format(
      "@font-face{{font-family:\"IBM Plex Sans\";font-weight:{};"
      "src:url(data:font/ttf;base64,{})}}\n",
      weight, in_base_64(font_file(face)));
}

// Paper is always light.
std::string palette_rules() {
  return fmt::format(
      ":root{{color-scheme:light;{0}}}\n"
      "@media screen{{:root[data-theme=dark]{{color-scheme:dark;{1}}}}}\n"
      "@media screen and (prefers-color-scheme:dark){{"
      ":root:not([data-theme]){{color-scheme:dark;{1}}}}}\n",
      colour_variables(Theme::light), colour_variables(Theme::dark));
}

// The modules become one, so they have nothing left to import.
std::string without_imports(std::string_view script) {
  while (script.starts_with("import ")) script.remove_prefix(script.find(";\n") + 2);
  return std::string(script);
}

// Only a string of JSON can hold this letter, which alone could end the element.
std::string without_angle_brackets(std::string_view json) {
  std::string safe;
  for (const char letter : json) safe += letter == '<' ? "\\u003c" : std::string(1, letter);
  return safe;
}

Html head_of(const Document& document) {
  std::string style = palette_rules().append(asset("base.css"));
  for (const std::string_view name : document.styles) style += asset(name);
  style += font_rule(Face::regular, 400) + font_rule(Face::bold, 600);
  return element("meta", {}, {{"charset", "utf-8"}}) +
         element("meta", {},
                 {{"http-equiv", "Content-Security-Policy"},
                  {"content", std::string(content_policy)}}) +
         element("meta", {},
                 {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}}) +
         element("title", document.title) +
         element("link", {}, {{"rel", "icon"}, {"href", "data:,"}}) +
         element("style", Html::trusted(std::move(style)));
}

Html title_bar(const std::string& title) {
  return element("header.top", element("span.brand", text::phrase("window.name")) +
                                   element("h1", title) +
                                   icon_button("theme", text::say("page.theme")));
}

}  // namespace

bool names_a_page(std::string_view path) {
  return scenario::lower_case(path).ends_with(page_ending);
}

std::string page_of(const Document& document) {
  std::string script = without_imports(asset("common.js"));
  for (const std::string_view name : document.scripts) script += without_imports(asset(name));
  const Html body = symbol_sheet() + Html::trusted(std::string(asset("icons.svg"))) +
                    title_bar(document.title) + document.body +
                    element("script", Html::trusted(without_angle_brackets(document.json)),
                            {{"type", "application/json"}, {"id", "data"}}) +
                    element("script", Html::trusted(std::move(script)), {{"type", "module"}});
  Attributes root{{"lang", std::string(code_of(text::language()))}};
  if (document.theme) {
    root.emplace_back("data-theme", theme_names.at(static_cast<std::size_t>(*document.theme)));
  }
  return "<!doctype html>\n" +
         element("html", element("head", head_of(document)) + element("body", body), root)
             .markup() +
         "\n";
}

}  // namespace acklab::exports
