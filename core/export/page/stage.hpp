#pragma once

#include "core/export/page/film.hpp"
#include "core/export/words/sign.hpp"

namespace acklab::exports {

// A message, as it is drawn in a log, a queue or a table, or on its way.
struct Chip {
  enum class Shape : std::uint8_t { plain, solid, stacked, round, dashed, faint };

  Html face;
  Tone tone = Tone::accent;
  Shape shape = Shape::plain;
  std::string word;  // beneath it
};

Html html_of(const Chip& chip);
// Its symbol and its words, in its colour.
Html html_of(const Sign& sign, std::string_view selector = "span.sign");

// Puts a lane's stage together from columns of boxes, upstream first.
class Stage {
 public:
  Stage(Film& film, const PlayedLane& lane);

  const PlayedLane& lane() const { return *lane_; }
  Html slot(std::string_view selector, const std::function<Pieces(analysis::Cursor)>& pieces_at);

  // A box for each of the nodes, or one for them all if they are many.
  Html stations(const std::vector<sim::NodeId>& nodes);
  // A titled box. Packets for those nodes go to it, and an arrow comes from each of `writers`.
  Html box(const std::string& title, const Html& aside, const Html& content,
           const std::vector<sim::NodeId>& nodes = {},
           const std::vector<sim::NodeId>& writers = {});
  BoxId last_box() const { return last_box_; }
  void add_wire(BoxId from, BoxId to) { film_->add_wire(from, to); }

  // Sends the run's packets between the boxes. Empty columns are left out.
  Html finish(const Html& columns);

 private:
  BoxId place(const std::vector<sim::NodeId>& nodes);
  Html station(const std::vector<sim::NodeId>& nodes);

  Film* film_;
  const PlayedLane* lane_;
  std::vector<BoxId> box_of_;  // by node
  BoxId last_box_;
};

// Nothing, if it would be empty.
Html narrow_column(const Html& boxes);
Html wide_column(const Html& boxes);
// A wide one that no packet travels to, and so needs little room before it.
Html near_column(const Html& boxes);

Html messaging_stage(Stage stage);
Html batch_stage(Stage stage);
Html lake_stage(Stage stage);

}  // namespace acklab::exports
