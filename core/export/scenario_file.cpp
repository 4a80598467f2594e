#include "core/export/scenario_file.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <vector>

#include "core/export/atomic_file.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

// Even by way of a link.
bool stays_in(const std::filesystem::path& folder, const std::filesystem::path& name) {
  const std::string ending = scenario::lower_case(name.extension().string());
  if (ending != ".csv" && ending != ".tsv" && ending != ".sql" && ending != ".lua") return false;
  if (!is_harmless_name(name.string())) return false;
  std::error_code unknown;
  const auto inside = std::filesystem::weakly_canonical(folder / ".", unknown);
  const auto way =
      std::filesystem::weakly_canonical(inside / name, unknown).lexically_relative(inside);
  return !way.empty() && *way.begin() != "..";
}

}  // namespace

bool is_harmless_name(const std::string& name) {
  const std::filesystem::path path(name);
  const auto is_hidden = [](const std::filesystem::path& step) {
    return step != "." && step.string().starts_with('.');
  };
  return !path.is_absolute() && std::ranges::none_of(path, is_hidden);
}

void save_scenario(const std::string& path, std::string_view text,
                   std::span<const scenario::Attachment> attachments) {
  namespace fs = std::filesystem;
  std::map<fs::path, const scenario::Attachment*> copies;
  const fs::path folder = fs::path(path).parent_path();
  std::error_code unknown;
  for (const scenario::Attachment& attachment : attachments) {
    const fs::path name(attachment.name);
    const fs::path target = folder / name;
    const bool is_its_own =
        attachment.is_edited && fs::equivalent(target, attachment.path, unknown);
    if (!is_its_own && !stays_in(folder, name)) {
      if (!attachment.is_edited) continue;
      throw CannotSave(path,
                       text::say("save.edited_elsewhere", text::arg("name", attachment.name)));
    }
    if (is_its_own || !fs::exists(target, unknown)) {
      copies[target] = &attachment;
    } else if (!fs::equivalent(target, attachment.path, unknown) &&
               scenario::read_source(target.string()).text != *attachment.text) {
      throw CannotSave(path,
                       text::say("batch.other_file_there", text::arg("name", attachment.name)));
    }
  }
  std::vector<FileToSave> files;
  for (const auto& [target, attachment] : copies) {
    if (fs::path(attachment->name).has_parent_path())
      fs::create_directories(target.parent_path(), unknown);
    files.push_back({target.string(), *attachment->text});
  }
  files.push_back({path, text});
  save_files(files);
}

}  // namespace acklab::exports
