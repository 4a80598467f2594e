#pragma once

#include <optional>

#include "core/analysis/timeline/markers.hpp"
#include "core/export/words/sign.hpp"

namespace acklab::exports {

// No words for a node that is up.
Sign sign_of(analysis::Life life);
Sign sign_of(sim::Verb verb);
Sign sign_of(analysis::AnomalyKind kind);
// `lane` is the marker's, and `broker` the one that all lanes share, if they do.
Sign sign_of(const PlayedLane& lane, const analysis::Marker& marker,
             std::optional<scenario::BrokerKind> broker);

// In that broker's words, or in nobody's.
std::string common_packet_words(std::optional<scenario::BrokerKind> broker, sim::Site site);
// For a record among Timeline::remarks.
std::string remark_words(const PlayedLane& lane, sim::RecordId id);
// The same with no long name of a vendor's, to fit under a node.
std::string brief_remark_words(const PlayedLane& lane, sim::RecordId id);
// "30 s pass: request timeout". `lane` is the fold's.
std::string fold_words(const PlayedLane& lane, const analysis::Fold& fold);

// A publish or a delivery, as against an ack or a reply.
bool carries_the_message(sim::Site site);
// "publish again", "deliver ×3", "publish ack lost"
std::string flight_words(scenario::BrokerKind broker, const analysis::Flight& flight, bool is_lost);

}  // namespace acklab::exports
