#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace acklab::exports {

enum class FirstRow : bool { top, bottom };

// `rgb` is whole rows, of three bytes a pixel. Throws CannotSave.
void save_png(const std::string& path, std::span<const std::uint8_t> rgb, int width,
              FirstRow first_row);

}  // namespace acklab::exports
