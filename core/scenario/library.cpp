#include "core/scenario/library.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "core/scenario/embedded.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/spelling.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

std::string_view without_extension(std::string_view path) {
  constexpr std::string_view extension = ".toml";
  return path.substr(0,
                     path.size() - (lower_case(path).ends_with(extension) ? extension.size() : 0));
}

std::string_view without_folder(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

[[noreturn]] void refuse_unreadable(const std::string& path) {
  refuse({path}, "scenario.file.unreadable", arg("cause", std::generic_category().message(errno)));
}

// The files of its folder that a bundled scenario names.
std::vector<Attachment> files_named_by(const text::EmbeddedFile& scenario) {
  const std::string_view folder = scenario.path.substr(0, scenario.path.rfind('/') + 1);
  std::vector<Attachment> files;
  for (const text::EmbeddedFile& file : embedded::scenarios()) {
    if (file.path.ends_with(".toml") || !file.path.starts_with(folder)) continue;
    const std::string_view name = file.path.substr(folder.size());
    if (scenario.content.find(name) == std::string_view::npos) continue;
    files.push_back({std::string(name), std::make_shared<const std::string>(file.content)});
  }
  return files;
}

}  // namespace

std::vector<SourceText> bundled_scenarios() {
  std::vector<SourceText> sources;
  for (const text::EmbeddedFile& file : embedded::scenarios()) {
    if (!file.path.ends_with(".toml")) continue;
    sources.push_back({std::string(without_extension(file.path)),
                       std::string(file.content),
                       {},
                       files_named_by(file)});
  }
  return sources;
}

SourceText read_source(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_unreadable(path);
  SourceText source{path, {}, std::filesystem::path(path).parent_path().string()};
  std::array<char, 1U << 14U> block{};
  while (file) {
    file.read(block.data(), block.size());
    source.text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (std::cmp_greater(source.text.size(), limits::file_bytes)) {
      refuse({path}, "scenario.file.too_large", arg("limit", limits::file_mebibytes));
    }
  }
  if (file.bad()) refuse_unreadable(path);
  return source;
}

std::string file_named_like(const std::string& path) {
  namespace fs = std::filesystem;
  const std::string name(without_folder(path));
  const std::string wanted = lower_case(name);
  std::error_code unknown;
  for (fs::directory_iterator file(fs::path(path).parent_path() / ".", unknown); file != end(file);
       file.increment(unknown)) {
    std::string found = file->path().filename().string();
    const std::string lowered = lower_case(found);
    if (found != name && (lowered == wanted || lowered == wanted + ".txt")) return found;
  }
  return {};
}

SourceText open_scenario(const std::string& path_or_name) {
  std::error_code unknown;
  if (std::filesystem::exists(path_or_name, unknown) || unknown) return read_source(path_or_name);

  const std::string_view wanted = without_extension(path_or_name);
  std::vector<std::string> names;
  std::vector<SourceText> in_some_folder;
  for (SourceText& source : bundled_scenarios()) {
    if (same_name(source.name, wanted)) return translated(std::move(source));
    names.emplace_back(without_folder(source.name));
    if (same_name(names.back(), wanted)) {
      in_some_folder.push_back(std::move(source));
    }
  }
  if (in_some_folder.size() == 1) return translated(std::move(in_some_folder.front()));
  if (const std::string other = file_named_like(path_or_name); !other.empty())
    refuse({path_or_name}, "scenario.file.mistyped", arg("nearest", other));
  const std::string meant = nearest(without_folder(wanted), names);
  refuse(
      {path_or_name},
      resembles(without_folder(wanted), meant) ? "scenario.file.mistyped" : "scenario.file.missing",
      arg("nearest", meant));
}

}  // namespace acklab::scenario
