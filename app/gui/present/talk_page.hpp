#pragma once

#include "app/gui/present/talk.hpp"
#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// The caption, the lanes or a chain of causes, and a line that says where the talk is. It has no
// controls, and nothing on it answers the pointer.
void draw_talk_page(const Canvas& canvas, Session& session, Chrome& chrome, const Talk& talk,
                    Rect page);

}  // namespace acklab::gui
