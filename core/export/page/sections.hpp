#pragma once

#include "core/analysis/sequence/layout.hpp"
#include "core/export/page/film.hpp"
#include "core/export/words/sign.hpp"
#include "core/export/words/traits.hpp"

// The parts of a page.
namespace acklab::exports {

// Its stage, its score, and what has just happened.
Html lane_card(Film& film, const PlayedLane& lane, const std::string& name, const Traits& traits);

Html diagram_card(Film& film, const PlayedLane& lane, const analysis::sequence::Filter& filter);
// `source` loads to the lane with no options.
Html why_card(const Film& film, const PlayedLane& lane, const scenario::SourceText& source);
Html transcript_card(const Film& film, const PlayedLane& lane,
                     const analysis::sequence::Filter& filter);
// Of a handler or a job that the user wrote. Nothing if there is none.
Html script_cards(Film& film, const PlayedLane& lane);

// Whether a transcript has a line for it.
bool is_told(const PlayedLane& lane, sim::RecordId id);
std::string told_words(const PlayedLane& lane, sim::RecordId id);
// The worst that a record is: a fault, or harm that was done.
Tone tone_of(const analysis::Run& run, sim::RecordId id);
// A button that takes the page to that instant.
Html time_button(const Film& film, sim::Instant instant);

Html transport_bar(Film& film, std::span<const PlayedLane> lanes);

// What the scenario's stops say: as the run plays, and as a list.
struct Narration {
  Html banner;
  Html list;
};

Narration narration_of(Film& film, std::span<const PlayedLane> lanes,
                       const scenario::ScenarioFile& file);

}  // namespace acklab::exports
