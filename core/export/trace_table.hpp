#pragma once

#include <string>
#include <string_view>

#include "core/analysis/sequence/layout.hpp"
#include "core/export/atomic_file.hpp"

// The trace, a record a line, with kinds, nodes and places by name. Of the filter, they obey the
// message and the times.
namespace acklab::exports {

// A cell of CSV that a spreadsheet takes for text, whatever is in it.
std::string csv_text(std::string_view text);

void write_csv(const Append& append, const analysis::Run& run,
               const analysis::sequence::Filter& filter);
void write_json_lines(const Append& append, const analysis::Run& run,
                      const analysis::sequence::Filter& filter);

}  // namespace acklab::exports
