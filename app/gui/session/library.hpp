#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/gui/session/draft.hpp"

namespace acklab::gui {

struct LibraryEntry {
  scenario::SourceText source;
  std::string topic;  // its folder
  std::string title;
  std::string description;
  std::string brokers;  // of its lanes
  std::string words;    // all that a search looks in
};

// The bundled scenarios, topic by topic, with the demo's topic first.
std::vector<LibraryEntry> read_library();

// Those that have every word of the query.
std::vector<const LibraryEntry*> search(const std::vector<LibraryEntry>& library,
                                        std::string_view query);

// What the window opens on when it is given nothing.
scenario::SourceText demo_scenario();

}  // namespace acklab::gui
