#include <csignal>
#include <iostream>

#include "app/cli/cli.hpp"
#include "app/gui/window.hpp"

int main(int argc, char** argv) {
  // A limit on file size then fails the write, with a message, as a full disk does.
  (void)std::signal(SIGXFSZ, SIG_IGN);
  return acklab::cli::run({argv + 1, argv + argc}, std::cout, std::cerr, acklab::gui::open_window);
}
