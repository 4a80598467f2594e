#pragma once

namespace acklab::gui {

// ImGui::NewFrame, except that a key keeps the modifiers that it was pressed with. ImGui gives a
// frame only their last state, so a quick Ctrl+S during a slow frame would be read as S.
void new_frame_with_whole_chords();

}  // namespace acklab::gui
