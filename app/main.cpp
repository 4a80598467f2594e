#include <iostream>

#include "app/cli/cli.hpp"
#include "app/gui/window.hpp"

int main(int argc, char** argv) {
  return acklab::cli::run({argv + 1, argv + argc}, std::cout, std::cerr, acklab::gui::open_window);
}
