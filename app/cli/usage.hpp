#pragma once

#include <string>
#include <vector>

#include <CLI/CLI.hpp>

// How the command line is presented, and how its misuse is put into words.
namespace acklab::cli {

// Call it before any command is added, since they inherit it.
void set_help_style(CLI::App& program);

// Names an unknown option and the nearest known one, or else gives the parser's own cause.
std::string usage_error(const CLI::App& program, const std::vector<std::string>& arguments,
                        const CLI::ParseError& error);

}  // namespace acklab::cli
