#pragma once

#include <cstdint>

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// A card's scoreboard stands beside its stage or, with height to spare, above it, so that the stage
// can be drawn larger. A strip has no stage: only the effects and, if it fits, the broker.
enum class Arrangement : std::uint8_t { strip, beside, above };

// In units.
inline constexpr ImVec2 card_padding{1.3F, 0.85F};
inline constexpr float card_title_height = 2.35F;
inline constexpr float card_banner_height = 6.75F;

// One lane of Compare. `position` is the lane's among the comparison's.
void draw_lane_card(const Canvas& canvas, Session& session, Chrome& chrome, std::size_t position,
                    const Rect& card, Arrangement arrangement);

}  // namespace acklab::gui
