#include "app/gui/files/folder.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <tuple>

#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

namespace fs = std::filesystem;

// A folder is read between two frames.
constexpr std::size_t most_entries_read = 10'000;
constexpr std::size_t longest_stem = 80;

}  // namespace

Folder read_folder(const std::string& path, const std::vector<std::string>& endings) {
  Folder folder{path_in({}, path)};
  std::error_code error;
  std::size_t seen = 0;
  for (fs::directory_iterator entry(folder.path, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    if (++seen > most_entries_read) {
      folder.problem = text::say("files.browser.too_many", text::arg("limit", most_entries_read));
      break;
    }
    std::error_code unknown;
    const FolderEntry found{entry->path().filename(), entry->is_directory(unknown)};
    const auto ends_it = [&](const std::string& ending) { return has_ending(found.name, ending); };
    if (!found.name.starts_with('.') &&
        (found.is_folder || std::ranges::any_of(endings, ends_it))) {
      folder.entries.push_back(found);
    }
  }
  if (error)
    folder.problem = text::say("files.browser.unreadable", text::arg("cause", error.message()));
  std::ranges::sort(folder.entries, {}, [](const FolderEntry& entry) {
    return std::tuple(!entry.is_folder, scenario::lower_case(entry.name));
  });
  return folder;
}

std::string path_in(const std::string& folder, std::string_view path) {
  const bool is_at_home = path == "~" || path.starts_with("~/");
  const fs::path whole = is_at_home ? fs::path(home_folder() + std::string(path.substr(1)))
                                    : fs::path(folder.empty() ? "." : folder) / path;
  std::error_code unknown;
  const fs::path normal = fs::absolute(whole, unknown).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::string folder_of(const std::string& path) {
  return fs::path(path).parent_path();
}

std::string file_name_of(const std::string& path) {
  return fs::path(path).filename();
}

std::string home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "/";
}

std::string short_path(const std::string& path) {
  const std::string home = home_folder();
  return (path + "/").starts_with(home + "/") ? "~" + path.substr(home.size()) : path;
}

bool has_ending(std::string_view name, std::string_view ending) {
  return scenario::lower_case(name).ends_with(ending);
}

bool is_folder(const std::string& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

bool is_file(const std::string& path) {
  std::error_code unknown;
  return fs::is_regular_file(path, unknown);
}

std::string make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return error ? error.message() : std::string();
}

std::string file_stem_for(std::string_view title) {
  std::string words = scenario::lower_case(title);
  for (char& letter : words) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x80 && std::isalnum(code) == 0) letter = ' ';
  }
  std::vector<std::string> kept;
  std::size_t length = 0;
  for (std::string& word : scenario::split(words, ' ')) {
    length += word.size() + 1;
    if (length <= longest_stem) kept.push_back(std::move(word));
  }
  return kept.empty() ? text::say("files.browser.untitled") : scenario::join(kept, "-");
}

std::string unused_name(const std::string& folder, const std::string& stem,
                        const std::string& ending) {
  std::string name = stem + ending;
  std::error_code unknown;
  for (int number = 2; fs::exists(fs::path(folder) / name, unknown); ++number) {
    name = stem;
    name += "-" + std::to_string(number) + ending;
  }
  return name;
}

}  // namespace acklab::gui
