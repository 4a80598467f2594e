#include "core/scenario/reading/attachments.hpp"

#include <algorithm>
#include <filesystem>

#include "core/scenario/library.hpp"
#include "core/scenario/no_folder.hpp"

namespace acklab::scenario {

Attachment find_attachment(const SourceText& source, const std::string& name,
                           const Location& where) {
  const auto kept = std::ranges::find(source.kept, name, &Attachment::name);
  if (kept != source.kept.end()) return *kept;
  if (source.folder == no_folder) refuse(where, "batch.no_file", text::arg("path", name));
  const std::string path = (std::filesystem::path(source.folder) / name).string();
  std::error_code unknown;
  if (std::filesystem::is_regular_file(path, unknown))
    return {name, std::make_shared<const std::string>(read_source(path).text), path};
  // In double quotes, TOML has made a line break of the backslash in "sql\new.sql".
  if (name.find_first_of("\\\b\f\n\r\t") != std::string::npos)
    refuse(where, "scenario.file.backslash");
  const std::string meant = file_named_like(path);
  refuse(where, meant.empty() ? "batch.no_file" : "scenario.file.named_otherwise",
         text::arg("path", path), text::arg("nearest", meant));
}

}  // namespace acklab::scenario
