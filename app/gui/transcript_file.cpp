#include "app/gui/transcript_file.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "core/export/atomic_file.hpp"

namespace acklab::gui {

TranscriptFile::TranscriptFile() {
  if (const char* path = std::getenv("ACKLAB_TRANSCRIPT")) path_ = path;
}

Transcript* TranscriptFile::begin_frame() {
  if (path_.empty()) return nullptr;
  ++frames_;
  transcript_ = {};
  return &transcript_;
}

void TranscriptFile::write(const Session& session) const {
  if (path_.empty()) return;
  std::string lines = fmt::format("frames\t{}\n", frames_);
  if (session.runs() != nullptr) {
    lines += fmt::format("hash\t{:016x}\n", session.explored().run.report.trace_hash);
  }
  const auto add = [&lines](std::string_view kind, std::string name, const Rect& box) {
    std::ranges::replace_if(
        name, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
    lines += fmt::format("{}\t{}\t{:.0f}\t{:.0f}\n", kind, name, box.centre().x, box.centre().y);
  };
  for (const auto& [id, box] : transcript_.controls) add("control", id, box);
  for (const Transcript::Text& text : transcript_.texts) {
    if (text.box.overlaps(text.clip)) add("text", text.text, text.box);
  }
  exports::save_file(path_, lines);
}

}  // namespace acklab::gui
