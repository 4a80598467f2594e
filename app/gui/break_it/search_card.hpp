#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "app/gui/break_it/parts.hpp"
#include "app/gui/session/errand.hpp"
#include "core/analysis/search/search.hpp"

namespace acklab::gui {

// The smallest plan that breaks the explored lane's promise, or the word that there is none.
class SearchCard {
 public:
  void draw(const Canvas& canvas, Session& session, Rect area);

  void forget() { errand_.forget(); }
  bool is_busy() const { return errand_.is_busy(); }

 private:
  struct Progress;

  void draw_question(const Canvas& canvas, Session& session, Rect area);
  void start(const Session& session);

  Errand<analysis::SearchResult> errand_;
  std::shared_ptr<Progress> progress_;
  std::string lane_;  // that was searched
  std::uint32_t most_faults_ = 1;
  OwnFaults own_ = OwnFaults::kept;
};

}  // namespace acklab::gui
