#pragma once

#include <string>

#include "app/gui/look/icons.hpp"
#include "app/gui/look/theme.hpp"
#include "app/gui/session/comparison.hpp"
#include "core/analysis/words.hpp"
#include "core/export/words/sign.hpp"

// Words, and the shapes and colours that go with them, for what happens in a run.
namespace acklab::gui {

struct Sign {
  std::string words;
  Icon icon = Icon::none;
  Tone tone = Tone::neutral;
};

using analysis::cause_words;
using analysis::node_name;
using analysis::packet_words;
using analysis::problem_words;

Sign with_icon(exports::Sign sign);
// No words for a node that is up.
Sign sign_of(analysis::Life life);
Sign sign_of(sim::Verb verb);
Sign sign_of(scenario::ActionVerb verb);
Sign sign_of(analysis::AnomalyKind kind);
Sign sign_of(const Comparison& comparison, const analysis::Marker& marker);
// For a record among Timeline::remarks.
Sign remark_on(const LaneRun& lane, sim::RecordId id);
// The same with no long name of a vendor's, to fit under a node.
std::string brief_remark_on(const LaneRun& lane, sim::RecordId id);

// That entry of the catalogue, or its lab's own, about a message or a date.
std::string words_about(const LaneRun& lane, std::string_view key, sim::Subject subject);

// In the words of the lanes' broker, or in nobody's if they differ in it.
std::string common_packet_words(const Comparison& comparison, sim::Site site);

// With no broker the stage shows requests and responses, so those names are added.
std::string fault_words(const Comparison& comparison, const sim::Fault& fault);

std::string marker_hint(const Comparison& comparison, const analysis::Marker& marker);
std::string fold_length_words(const analysis::Fold& fold);  // "30 s pass"
// "30 s pass: request timeout"
std::string fold_words(const Comparison& comparison, const analysis::Fold& fold);

}  // namespace acklab::gui
