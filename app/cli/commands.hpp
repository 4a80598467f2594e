#pragma once

#include <cstdint>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"

// Each is in the file of its name, and throws scenario::BadInput.
namespace acklab::cli {

enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

Exit compare_command(const Options& options, const Console& console);
Exit course_command(const Options& options, const Console& console);
Exit explain_command(const Options& options, const Console& console);
Exit export_command(const Options& options, const Console& console);
Exit files_command(const Options& options, const Console& console);
Exit grade_command(const Options& options, const Console& console);
Exit list_command(const Options& options, const Console& console);
Exit new_command(const Options& options, const Console& console);
Exit replay_command(const Options& options, const Console& console);
Exit run_command(const Options& options, const Console& console);
Exit search_command(const Options& options, const Console& console);
Exit share_command(const Options& options, const Console& console);
Exit show_command(const Options& options, const Console& console);
Exit sweep_command(const Options& options, const Console& console);
Exit test_command(const Options& options, const Console& console);
gui::WindowOptions window_options(const WindowArguments& window, const Options& options);

}  // namespace acklab::cli
