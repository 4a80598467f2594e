#include "core/course/lessons/course.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>

#include "core/course/reading.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/embedded_file.hpp"

namespace acklab::embedded {
std::span<const text::EmbeddedFile> lessons();
}

namespace acklab::course {
namespace {

namespace fs = std::filesystem;

bool is_glossary(const fs::path& path) {
  return scenario::lower_case(path.filename().string()) == "glossary.toml";
}

// A number in front orders the files. It is no part of the name, so progress outlives a reordering.
std::pair<std::int64_t, std::string> place_and_name(const fs::path& path) {
  const std::string stem = path.stem().string();
  const std::size_t digits = std::min(stem.find_first_not_of("0123456789"), stem.size());
  const std::size_t start = stem.find_first_not_of("-_. ", digits);
  const auto place = scenario::parse_integer(stem.substr(0, digits));
  const bool has_prefix = place && start != std::string::npos && start > digits;
  return {place.value_or(scenario::int64_max), has_prefix ? stem.substr(start) : stem};
}

std::vector<fs::path> toml_files_in(const fs::path& folder, std::error_code& error) {
  std::vector<fs::path> paths;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    const fs::path& path = at->path();
    std::error_code unknown;
    if (scenario::lower_case(path.extension().string()) == ".toml" &&
        !path.filename().string().starts_with('.') && at->is_regular_file(unknown)) {
      paths.push_back(path);
    }
  }
  std::ranges::sort(paths, {},
                    [](const fs::path& path) { return std::pair(place_and_name(path), path); });
  return paths;
}

// A scenario or a challenge may lie beside the lessons.
bool is_lesson(const scenario::SourceText& source) {
  return std::ranges::any_of(scenario::parse_document(source).entries, [](const auto& entry) {
    const std::string key = scenario::fold(entry.key.substr(0, entry.key.find('.')));
    return key == "step" || key == "steps" || key == "part";
  });
}

std::string folder_name(const fs::path& folder) {
  std::error_code unknown;
  return fs::canonical(folder, unknown).filename().string();
}

}  // namespace

Course::Course(const std::vector<std::string>& folders, Bundled bundled) {
  add_bundled(bundled);
  for (const std::string& folder : folders) add_folder(folder);
}

void Course::add_bundled(Bundled bundled) {
  std::vector<text::EmbeddedFile> files(embedded::lessons().begin(), embedded::lessons().end());
  std::ranges::sort(files, {}, &text::EmbeddedFile::path);
  for (const text::EmbeddedFile& file : files) {
    scenario::SourceText source{"lessons/" + std::string(file.path), std::string(file.content)};
    try {
      if (is_glossary(file.path)) {
        glossary_.add(source);
      } else if (bundled == Bundled::included) {
        lessons_.push_back(read_lesson_entry(place_and_name(file.path).second, std::move(source)));
        lessons_.back().is_bundled = true;
      }
    } catch (const scenario::BadInput& error) {
      problems_.emplace_back(error.what());
    }
  }
}

void Course::add_folder(const std::string& folder) {
  std::error_code error;
  const fs::path home = subfolder_named(folder, "lessons").value_or(folder);
  const std::vector<fs::path> paths = toml_files_in(home, error);
  if (error) {
    problems_.push_back(scenario::remark({folder}, "scenario.file.unreadable",
                                         text::arg("cause", error.message())));
  }
  for (const fs::path& path : paths) {
    try {
      add_file(folder_name(folder), path.string());
    } catch (const scenario::BadInput& bad) {
      problems_.emplace_back(bad.what());
    }
  }
}

void Course::add_file(const std::string& course_name, const std::string& path) {
  scenario::SourceText source = scenario::read_source(path);
  if (is_glossary(path)) return glossary_.add(source);
  if (!is_lesson(source)) return;
  LessonEntry entry =
      read_lesson_entry(course_name + "/" + place_and_name(path).second, std::move(source));
  const auto twin = std::ranges::find(lessons_, entry.name, &LessonEntry::name);
  if (twin != lessons_.end()) {
    scenario::refuse({path}, "lessons.error.name_twice", text::arg("name", entry.name),
                     text::arg("other", twin->source.name));
  }
  if (entry.part.empty()) {
    std::string as_written;  // a folder's name is not markup
    for (const char letter : course_name) as_written += {'\\', letter};
    entry.part.write(text::Language::english, as_written, {path});
  }
  lessons_.push_back(std::move(entry));
}

const LessonEntry& Course::find(std::string_view name) const {
  name = scenario::trim(name);
  std::vector<std::string> names;
  for (const LessonEntry& entry : lessons_) {
    if (scenario::same_name(entry.name, name)) return entry;
    names.push_back(entry.name);
  }
  for (const LessonEntry& entry : lessons_) {
    if (scenario::same_name(entry.name.substr(entry.name.rfind('/') + 1), name)) return entry;
  }
  const auto number = scenario::parse_integer(name);
  if (number >= 1 && number <= std::ssize(lessons_))
    return lessons_[static_cast<std::size_t>(*number - 1)];
  scenario::refuse({std::string(name)}, "lessons.error.no_such_lesson",
                   text::arg("nearest", scenario::nearest(name, names)));
}

const LessonEntry* Course::after(std::string_view name) const {
  const auto found = std::ranges::find(lessons_, name, &LessonEntry::name);
  return lessons_.end() - found > 1 ? &*std::next(found) : nullptr;
}

}  // namespace acklab::course
