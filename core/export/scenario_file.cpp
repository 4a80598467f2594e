#include "core/export/scenario_file.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "core/export/atomic_file.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {

void save_scenario(const std::string& path, std::string_view text,
                   std::span<const scenario::Attachment> attachments) {
  namespace fs = std::filesystem;
  std::map<fs::path, const scenario::Attachment*> copies;
  std::error_code unknown;
  for (const scenario::Attachment& attachment : attachments) {
    const fs::path name(attachment.name);
    // The name may be a stranger's, from a run file, and must not lead out of the folder.
    const std::string ending = scenario::lower_case(name.extension().string());
    if (name.is_absolute() || std::ranges::count(name, "..") > 0 ||
        (ending != ".csv" && ending != ".tsv" && ending != ".sql"))
      continue;
    const fs::path target = fs::path(path).parent_path() / name;
    if (!fs::exists(target, unknown)) {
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
