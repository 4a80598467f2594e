#pragma once

#include <functional>
#include <map>

#include "core/analysis/timeline/playback_clock.hpp"
#include "core/export/web/html.hpp"

namespace acklab::exports {

// Each is one element.
using Pieces = std::vector<Html>;
// A part of a stage that wires end at.
using BoxId = sim::Id<struct BoxTag, std::uint32_t>;

// What a page shows at every beat of a clock. A slot is an element whose children change. Each
// child that it ever has is a piece, which is kept once however often it appears.
class Film {
 public:
  struct Packet {
    BoxId from;
    BoxId to;
    analysis::PlayTime leaves{};
    analysis::PlayTime ends{};
    Html look;
    Html look_when_lost;  // empty if it arrives
  };

  explicit Film(const analysis::PlaybackClock& clock);

  const analysis::PlaybackClock& clock() const { return *clock_; }
  std::span<const sim::Instant> beats() const { return beats_; }
  // The first by which that instant has come.
  std::size_t beat_of(sim::Instant instant) const;

  // These return the element as it is at the end, which is what a reader with no scripts sees.
  Html slot_by_beat(std::string_view selector, const std::function<Pieces(std::size_t)>& pieces_at);
  Html slot(std::string_view selector, const analysis::Timeline& timeline,
            const std::function<Pieces(analysis::Cursor)>& pieces_at);

  BoxId new_box() { return BoxId::at(boxes_++); }
  // A second one between the same two the same way, or one from a box to itself, is left out.
  void add_wire(BoxId from, BoxId to);
  void add_packet(const Packet& packet);
  // How far down a diagram the run has come at each beat. They are numbered as they are added.
  std::size_t add_depths(std::vector<int> depths);

  Html stock() const;        // the pieces, in a template
  std::string json() const;  // as `Film` in assets/player/film.js

 private:
  struct Frame {
    std::size_t beat = 0;
    std::vector<std::size_t> pieces;
  };

  struct Hop {
    BoxId from;
    BoxId to;
    double leaves = 0;
    double ends = 0;
    std::size_t piece = 0;
    std::optional<std::size_t> lost_piece;
  };

  std::size_t number_of(const Html& piece);

  const analysis::PlaybackClock* clock_;
  std::vector<sim::Instant> beats_;
  std::map<Html, std::size_t> pieces_;
  std::vector<std::vector<Frame>> slots_;
  std::size_t boxes_ = 0;
  std::vector<std::pair<BoxId, BoxId>> wires_;
  std::vector<Hop> hops_;
  std::vector<std::vector<int>> depths_;
};

}  // namespace acklab::exports
