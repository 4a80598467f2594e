#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace acklab::gui {

enum class View : std::uint8_t { compare, explore, break_it, learn };

inline constexpr auto view_names =
    std::to_array<std::string_view>({"compare", "explore", "break-it", "learn"});

}  // namespace acklab::gui
