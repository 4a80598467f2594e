#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace acklab::gui {

// The text with a newline wherever a line is full. Unlike ImGui, it keeps "request.timeout.ms",
// "30 s" and "id = 3" whole, and leaves no number alone on the last line. Only a word too long for
// a line is cut.
std::string with_line_breaks(std::string_view text, float width,
                             const std::function<float(std::string_view)>& width_of);

}  // namespace acklab::gui
