#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/analysis/sequence/layout.hpp"
#include "core/export/picture/look.hpp"
#include "core/scenario/input.hpp"

// A run as a picture, a Mermaid diagram or a table: docs/export.md.
namespace acklab::exports {

enum class Format : std::uint8_t { png, svg, mermaid, csv, json_lines };
inline constexpr auto format_endings =
    std::to_array<std::string_view>({".png", ".svg", ".mmd", ".csv", ".jsonl"});

constexpr bool is_diagram(Format format) {
  return format <= Format::mermaid;
}

// By its ending, in any case. Throws BadInput.
Format format_of(const std::string& path);

inline constexpr std::size_t most_rows_drawn = 1000;
inline constexpr std::size_t most_lifelines_drawn = 24;

struct Request {
  std::string path;
  std::string title;
  std::string lane;  // empty for the base scenario
  Theme theme = Theme::light;
  analysis::sequence::Filter filter;
};

// The diagram would be too large, or empty. The message tells the way out on the command line.
class CannotDraw : public scenario::BadInput {
 public:
  enum class Cause : std::uint8_t { too_long, too_wide, empty };

  CannotDraw(Cause why, const std::string& message) : BadInput(message), cause(why) {}

  Cause cause;
};

// Refuses, before anything is simulated, what is sure to be refused afterwards.
void check_request(const scenario::Scenario& scenario, const Request& request);

// The run must have kept its trace. The file is replaced whole or not at all. Throws BadInput.
void export_run(const scenario::Scenario& scenario, const analysis::Run& run,
                const Request& request);

}  // namespace acklab::exports
