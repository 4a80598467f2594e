#pragma once

#include <string>

#include "app/gui/learn/wishes.hpp"
#include "app/gui/look/canvas.hpp"
#include "core/course/glossary.hpp"

namespace acklab::gui {

// One term's meaning, for as long as `name` is not empty. Closing it clears that.
void draw_definition(const Canvas& canvas, const course::Glossary& glossary, std::string& name,
                     Wishes& wishes);

// Every term that has `query` in its title or meaning, under a field for typing that.
void draw_glossary(const Canvas& canvas, const course::Glossary& glossary, std::string& query,
                   Wishes& wishes, Rect area, int scroll_steps);

}  // namespace acklab::gui
