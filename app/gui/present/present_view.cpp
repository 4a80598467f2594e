#include "app/gui/present/present_view.hpp"

namespace acklab::gui {

void PresentView::draw(const Canvas&, Session&, Chrome&, Rect) {}

}  // namespace acklab::gui
