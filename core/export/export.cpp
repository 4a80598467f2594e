#include "core/export/export.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <system_error>

#include "core/analysis/words.hpp"
#include "core/export/atomic_file.hpp"
#include "core/export/mermaid.hpp"
#include "core/export/picture/bitmap.hpp"
#include "core/export/picture/poster.hpp"
#include "core/export/picture/svg.hpp"
#include "core/export/trace_table.hpp"
#include "core/export/web/document.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::exports {
namespace {

using analysis::sequence::Filter;
using text::arg;

// A PNG has two pixels for each of an SVG's, to be sharp on a slide, unless that passes these.
constexpr float most_pixels = 40e6F;
constexpr float longest_side = 32'000;

float scale_for(Point size) {
  return std::clamp(std::min(std::sqrt(most_pixels / (size.x * size.y)), longest_side / size.y),
                    1.0F, 2.0F);
}

[[noreturn]] void refuse_drawing(const Request& request, CannotDraw::Cause cause,
                                 std::string_view key, std::size_t count, std::size_t limit) {
  throw CannotDraw(cause,
                   scenario::remark({request.path}, key, arg("count", analysis::count_words(count)),
                                    arg("limit", analysis::count_words(limit))));
}

void save_table(const analysis::Run& run, const Request& request, Format format) {
  save_file_with(request.path, [&](const Append& append) {
    (format == Format::csv ? write_csv : write_json_lines)(append, run, request.filter);
  });
}

void save_diagram(const Layout& layout, const Request& request, Format format) {
  using enum CannotDraw::Cause;
  if (layout.rows.empty()) refuse_drawing(request, empty, "export.error.empty", 0, 0);
  if (layout.rows.size() > most_rows_drawn) {
    refuse_drawing(request, too_long, "export.error.too_long", layout.rows.size(), most_rows_drawn);
  }
  if (layout.columns.size() > most_lifelines_drawn) {
    refuse_drawing(request, too_wide, "export.error.too_wide", layout.columns.size(),
                   most_lifelines_drawn);
  }
  const Heading heading = heading_of(layout, request.title, request.lane);
  if (format == Format::mermaid) return save_file(request.path, mermaid_of(layout, heading));

  SvgSurface svg;
  const Poster poster(layout, heading, request.theme, svg);
  if (format == Format::svg) {
    poster.paint(svg);
    return save_file(request.path, svg.file(poster.size(), heading.title));
  }
  Bitmap bitmap(poster.size(), scale_for(poster.size()));
  poster.paint(bitmap);
  bitmap.save_png(request.path);
}

}  // namespace

Format format_of(const std::string& path) {
  const std::string name = scenario::lower_case(path);
  const auto* ending = std::ranges::find_if(
      format_endings, [&](std::string_view known) { return name.ends_with(known); });
  if (ending == format_endings.end()) {
    std::vector<std::string> endings(format_endings.begin(), format_endings.end());
    endings.emplace_back(page_ending);
    scenario::refuse({path}, "export.error.ending", arg("endings", scenario::join(endings)));
  }
  return static_cast<Format>(ending - format_endings.begin());
}

void check_request(const scenario::Scenario& scenario, const Request& request) {
  // The batch lab reads a CSV, and an export may be one.
  for (const scenario::Attachment& attachment : scenario.attachments) {
    std::error_code absent;
    if (std::filesystem::equivalent(request.path, attachment.path, absent)) {
      throw CannotSave(request.path, text::phrase("export.error.is_input"));
    }
  }
  const Filter& filter = request.filter;
  const bool draws_it_all =
      is_diagram(format_of(request.path)) && filter == Filter{} && !scenario.until;
  if (draws_it_all && scenario.workload.size() > most_rows_drawn) {
    refuse_drawing(request, CannotDraw::Cause::too_long, "export.error.too_many_messages",
                   scenario.workload.size(), most_rows_drawn);
  }
}

void export_run(const scenario::Scenario& scenario, const analysis::Run& run,
                const Request& request) {
  check_request(scenario, request);
  const Format format = format_of(request.path);
  if (!is_diagram(format)) return save_table(run, request, format);
  const analysis::sequence::Sequence sequence = analysis::sequence::sequence_of(scenario, run);
  save_diagram(lay_out(sequence, request.filter), request, format);
}

}  // namespace acklab::exports
