#include "app/gui/preferences.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>

#include "app/gui/files/folder.hpp"
#include "app/gui/session/library.hpp"
#include "core/export/atomic_file.hpp"
#include "core/scenario/spelling.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::gui {
namespace {

constexpr const char* file_name = "/look";

std::string line_for(Theme theme) {
  return theme == Theme::dark ? "theme = dark" : "theme = light";
}

std::string line_for(float zoom) {
  return "zoom = " + std::to_string(std::lround(zoom * 100));
}

std::string line_for(text::Language language) {
  return "language = " + std::string(code_of(language));
}

}  // namespace

std::optional<text::Language> kept_language(const std::string& folder) {
  std::ifstream file(folder + file_name);
  for (std::string line; std::getline(file, line);) {
    for (const text::Language language : text::all_languages) {
      if (scenario::same_name(scenario::trim(line), line_for(language))) return language;
    }
  }
  return std::nullopt;
}

WindowOptions in_their_language(WindowOptions options, const std::string& folder) {
  if (!options.language && !options.screenshot) options.language = kept_language(folder);
  if (!options.language || options.language == text::language()) return options;
  const auto lanes = [&] {
    return load(options.scenario.value_or(demo_scenario()), options.load).lanes;
  };
  const std::vector<scenario::Lane> before =
      options.lane.empty() ? std::vector<scenario::Lane>() : lanes();
  text::use_language(*options.language);
  if (options.scenario && !options.scenario_is_embedded) {
    options.scenario = translated(std::move(*options.scenario));
  }
  const auto lane = std::ranges::find(before, options.lane, &scenario::Lane::name);
  if (lane != before.end()) {
    options.lane = lanes().at(static_cast<std::size_t>(lane - before.begin())).name;
  }
  return options;
}

std::string Preferences::text_of(const Chrome& chrome) const {
  return line_for(chrome.theme) + "\n" + line_for(chrome.zoom) + "\n" +
         (chosen_ ? line_for(*chosen_) + "\n" : "");
}

Preferences::Preferences(std::string folder, Chrome& chrome)
    : folder_(std::move(folder)), chosen_(kept_language(folder_)) {
  std::ifstream file(folder_ + file_name);
  for (std::string line; std::getline(file, line);) {
    const std::string_view written = scenario::trim(line);
    if (scenario::same_name(written, line_for(Theme::dark))) chrome.theme = Theme::dark;
    for (const float zoom : zoom_levels) {
      if (scenario::same_name(written, line_for(zoom))) chrome.zoom = zoom;
    }
  }
  kept_ = text_of(chrome);
}

void Preferences::keep(const Chrome& chrome) {
  if (spoken_ != text::language()) chosen_ = spoken_ = text::language();
  std::string text = text_of(chrome);
  if (text == kept_) return;
  kept_ = text;
  writer_.post([folder = folder_, text = std::move(text)] {
    try {
      make_folder(folder);
      exports::save_file(folder + file_name, text);
    } catch (const exports::CannotSave& failure) {
      // No work is lost by it, so it is not worth a banner.
      std::cerr << failure.what() << '\n';
    }
  });
}

}  // namespace acklab::gui
