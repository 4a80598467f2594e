#pragma once

#include <vector>

#include "core/analysis/batch/batch_run.hpp"
#include "core/analysis/lake/lake_run.hpp"
#include "core/export/words/sign.hpp"

namespace acklab::exports {

// What a node is at, most important first.
std::vector<Sign> statuses_of(const PlayedLane& lane, sim::NodeId id, analysis::Cursor cursor);

// What the orchestrator makes of a try.
Sign standing_of(const PlayedLane& lane, batch::TryId id, analysis::Cursor cursor);

enum class FileState : std::uint8_t {
  unwritten,
  deleted,
  missing,
  orphan,
  old,
  small,
  compacted,
  copy
};

inline constexpr auto file_state_names = std::to_array<std::string_view>(
    {"", "deleted", "missing", "orphan", "old", "small", "compacted", "copy"});

FileState state_of(const analysis::LakeRun& lake, std::size_t index, analysis::Cursor cursor);
Tone tone_of(FileState state);

}  // namespace acklab::exports
