#pragma once

#include <string>
#include <vector>

#include "core/scenario/load.hpp"

namespace acklab::scenario {

// The scripts that a file's lanes name, each read once.
class ScriptShelf {
 public:
  explicit ScriptShelf(const SourceText& source) : source_(&source) {}

  // `written` is a handler's value that is a file's name, or the script itself. Throws BadInput.
  void give_script(ConsumerSettings& consumer, const std::string& written, const Location& where);
  // Every lane gets them all, since none can be loaded again without the others.
  void attach_to(ScenarioFile& file) const;

 private:
  const Attachment& file_named(const std::string& name, const Location& where);

  const SourceText* source_;
  std::vector<Attachment> files_;
};

}  // namespace acklab::scenario
