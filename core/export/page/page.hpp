#pragma once

#include <optional>
#include <span>

#include "core/analysis/sequence/layout.hpp"
#include "core/export/run_file/inputs.hpp"
#include "core/export/words/sign.hpp"

// Some lanes as one HTML file that plays them. All that it will ever show is worked out here, and
// its scripts only choose what belongs to the moment.
namespace acklab::exports {

inline constexpr std::size_t most_messages_on_page = 2000;   // of a lane
inline constexpr std::size_t most_records_on_page = 60'000;  // of all lanes together
inline constexpr std::size_t most_page_mebibytes = 16;

struct PageRequest {
  std::string path;
  std::string title;
  RunInputs inputs;  // that the lanes were loaded from
  std::optional<Theme> theme;
  analysis::sequence::Filter filter;  // of the diagrams and the transcripts
};

// Refuses, before anything is simulated, a workload that is too long.
void check_fits_page(const scenario::Scenario& scenario, const std::string& path);

// The file is replaced whole or not at all. Throws BadInput.
void save_page(std::span<const PlayedLane> lanes, const PageRequest& request);

}  // namespace acklab::exports
