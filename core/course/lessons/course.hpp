#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/course/lessons/lesson.hpp"

namespace acklab::course {

enum class Bundled : std::uint8_t { included, left_out };

// The lessons that there are, in order: the bundled ones, and then those of each folder.
class Course {
 public:
  // A folder's lessons are the .toml files in its subfolder lessons/, or else in the folder itself.
  // It runs nothing and throws nothing: what cannot be read is among `problems`.
  explicit Course(const std::vector<std::string>& folders = {},
                  Bundled bundled = Bundled::included);

  const std::vector<LessonEntry>& lessons() const { return lessons_; }
  // The bundled terms, with those of each folder's glossary.toml.
  const Glossary& glossary() const { return glossary_; }
  // "file:line: cause", for each folder or file that was left out.
  const std::vector<std::string>& problems() const { return problems_; }

  // By its name, with or without its folder, or by its number from 1. Throws scenario::BadInput.
  const LessonEntry& find(std::string_view name) const;
  const LessonEntry* after(std::string_view name) const;  // null for the last

  // Runs its scenarios; safe on any thread. Throws scenario::BadInput.
  Lesson open(const LessonEntry& entry) const { return read_lesson(entry, glossary_); }

 private:
  void add_bundled(Bundled bundled);
  void add_folder(const std::string& folder);
  void add_file(const std::string& course_name, const std::string& path);

  std::vector<LessonEntry> lessons_;
  Glossary glossary_;
  std::vector<std::string> problems_;
};

}  // namespace acklab::course
