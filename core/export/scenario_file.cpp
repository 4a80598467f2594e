#include "core/export/scenario_file.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "core/export/atomic_file.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

// The name may be a stranger's, and must lead neither out of the folder nor into a hidden one.
bool stays_in(const std::filesystem::path& folder, const std::filesystem::path& name) {
  const std::string ending = scenario::lower_case(name.extension().string());
  if (ending != ".csv" && ending != ".tsv" && ending != ".sql" && ending != ".lua") return false;
  const auto is_hidden = [](const auto& part) {
    return part != "." && part.string().starts_with('.');
  };
  if (name.is_absolute() || std::ranges::any_of(name, is_hidden)) return false;
  std::error_code unknown;
  const auto inside = std::filesystem::weakly_canonical(folder / ".", unknown);
  const auto way =
      std::filesystem::weakly_canonical(inside / name, unknown).lexically_relative(inside);
  return !way.empty() && *way.begin() != "..";
}

}  // namespace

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
    if (!is_its_own && !stays_in(folder, name)) continue;
    if (is_its_own || !fs::exists(target, unknown)) {
      copies[target] = &attachment;
    } else if (!fs::equivalent(target, attachment.path, unknown) &&
               scenario::read_source(target.string()).text != *attachment.text) {
      throw CannotSave(path,
                       text::say("batch.other_file_there", text::arg("name", attachment.name)));
    }
  }
  for (const auto& [target, attachment] : copies) {
    if (fs::path(attachment->name).has_parent_path())
      fs::create_directories(target.parent_path(), unknown);
    save_file(target.string(), *attachment->text);
  }
  save_file(path, text);
}

}  // namespace acklab::exports
