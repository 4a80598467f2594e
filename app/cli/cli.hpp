#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "app/gui/window.hpp"

namespace acklab::cli {

// Passed in, so that the commands and their tests link to no graphics library.
using OpenWindow = std::function<int(const gui::WindowOptions&)>;

// Carries out a command line, without the program's name, and returns the exit status.
int run(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& err,
        const OpenWindow& open_window);

}  // namespace acklab::cli
