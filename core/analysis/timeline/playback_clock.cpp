#include "core/analysis/timeline/playback_clock.hpp"

#include <map>
#include <queue>

#include "core/analysis/record_names.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using sim::EngineEvent;
using sim::Instant;

constexpr PlayTime hop_time{0.56};
constexpr PlayTime script_line_time{0.3};
constexpr PlayTime fold_time{1.4};
constexpr PlayTime familiar_fold_time{0.4};
constexpr int folds_until_familiar = 3;

double micros(sim::Duration span) {
  return static_cast<double>(span.micros);
}

// Sweeps forward through the watched packets of all lanes.
class Traffic {
 public:
  explicit Traffic(std::span<const Timeline* const> lanes) {
    for (const Timeline* lane : lanes) {
      for (std::size_t index = 0; index < lane->flights.size(); ++index) {
        const Flight& flight = lane->flights[index];
        if (!is_watched(flight) || flight.ends == flight.sent || flight.ends == sim::never)
          continue;
        const PlayTime time = flight.lost ? hop_time / 2 : hop_time;
        hops_.push_back({time / micros(flight.ends - flight.sent), flight.sent, flight.ends});
      }
    }
    std::ranges::sort(hops_, {}, &Hop::sent);
  }

  // The play time for each microsecond from `instant` on that lets the quickest packet be seen.
  PlayTime pace_at(Instant instant) {
    for (; next_ < hops_.size() && hops_[next_].sent <= instant; ++next_) {
      flying_.push(hops_[next_]);
    }
    while (!flying_.empty() && flying_.top().ends <= instant) flying_.pop();
    return flying_.empty() ? PlayTime{} : flying_.top().pace;
  }

 private:
  struct Hop {
    PlayTime pace;
    Instant sent;
    Instant ends;

    bool operator<(const Hop& other) const { return pace < other.pace; }
  };

  std::vector<Hop> hops_;
  std::size_t next_ = 0;
  std::priority_queue<Hop> flying_;
};

// How well a record explains the wait before it. Zero is not at all.
int explanatory_power(const sim::Record& record) {
  if (is_of_data_lab(record))
    return text::has_phrase("window.wait." + std::string(kind_name(record))) ? 3 : 0;
  const sim::Code kind = record.kind;
  if (kind == Event::member_removed || kind == EngineEvent::node_started ||
      kind == EngineEvent::node_resumed || kind == EngineEvent::link_healed ||
      kind == Event::redrive_started || kind == Event::stop_requested ||
      kind == Event::partition_added || kind == Event::leader_elected) {
    return 4;
  }
  if (kind == Event::problem || kind == Event::copy_returned || kind == Event::copy_removed ||
      kind == Event::transaction_ended || kind == Event::dedup_row_removed ||
      kind == Event::isr_changed) {
    return 3;
  }
  if (kind == Event::resent || kind == Event::rebalance_completed || kind == Event::effect ||
      kind == Event::handler_ended || kind == EngineEvent::fault_struck) {
    return 2;
  }
  return kind == Event::message_taken_up ? 1 : 0;
}

// A script's line must be lit for long enough to be seen.
bool has_script_call(std::span<const Timeline* const> lanes, Instant instant) {
  return std::ranges::any_of(lanes, [instant](const Timeline* lane) {
    return std::ranges::count(lane->records_at(instant), sim::Code(Event::script_called),
                              &sim::Record::kind) > 0;
  });
}

Fold explain_wait(std::span<const Timeline* const> lanes, Instant from, Instant until) {
  Fold fold{from, until};
  int best = 0;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    for (const sim::Record& record : lanes[lane]->records_at(until)) {
      const int power = explanatory_power(record);
      if (power <= best) continue;
      best = power;
      fold.lane = lane;
      fold.ended_by =
          sim::RecordId::at(static_cast<std::size_t>(&record - lanes[lane]->trace.data()));
    }
  }
  return fold;
}

std::vector<Instant> merge_beats(std::span<const Timeline* const> lanes) {
  std::vector<Instant> beats{Instant{}};
  for (const Timeline* lane : lanes) {
    beats.insert(beats.end(), lane->beats.begin(), lane->beats.end());
    beats.push_back(lane->trace.back().time);
  }
  std::ranges::sort(beats);
  beats.erase(std::ranges::unique(beats).begin(), beats.end());
  return beats;
}

}  // namespace

PlaybackClock::PlaybackClock(std::span<const Timeline* const> lanes)
    : beats_(merge_beats(lanes)), positions_{PlayTime{}} {
  Traffic traffic(lanes);
  const Tempo& tempo = lanes.front()->tempo;
  std::map<std::pair<std::uint8_t, std::uint8_t>, int> folds_seen;  // by kind and detail

  const auto time_for = [&](Instant from, Instant until) {
    const sim::Duration gap = until - from;
    const PlayTime wait =
        PlayTime(tempo.longest_wait) * micros(gap) / micros(gap + tempo.half_wait);
    const PlayTime pace = traffic.pace_at(from);
    if (pace > PlayTime{}) return std::max(pace * micros(gap), wait);
    if (gap < tempo.shortest_fold) return wait;

    Fold fold = explain_wait(lanes, from, until);
    const sim::Record why = fold.ended_by ? (*lanes[fold.lane])[fold.ended_by] : sim::Record{};
    if (why.kind == Event::message_taken_up && gap < shortest_fold_between_messages) return wait;
    const bool familiar =
        ++folds_seen[{why.kind.number(), why.detail.number()}] > folds_until_familiar;
    const PlayTime time = familiar ? familiar_fold_time : fold_time;
    fold.middle = positions_.back() + time / 2;
    folds_.push_back(fold);
    return time;
  };
  for (std::size_t index = 1; index < beats_.size(); ++index) {
    PlayTime time = time_for(beats_[index - 1], beats_[index]);
    if (time < script_line_time && has_script_call(lanes, beats_[index - 1]))
      time = script_line_time;
    positions_.push_back(positions_.back() + time);
  }
}

Instant PlaybackClock::instant_at(PlayTime position) const {
  if (position >= length()) return end();
  if (position <= PlayTime{}) return {};
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(positions_, position) - positions_.begin());
  const double part = (position - positions_[next - 1]) / (positions_[next] - positions_[next - 1]);
  const sim::Duration gap = beats_[next] - beats_[next - 1];
  return beats_[next - 1] + std::min(gap, {static_cast<std::int64_t>(part * micros(gap))});
}

PlayTime PlaybackClock::position_of(Instant instant) const {
  if (instant >= end()) return length();
  if (instant <= Instant{}) return {};
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(beats_, instant) - beats_.begin());
  const double part = micros(instant - beats_[next - 1]) / micros(beats_[next] - beats_[next - 1]);
  return positions_[next - 1] + (positions_[next] - positions_[next - 1]) * part;
}

Instant PlaybackClock::beat_after(Instant instant) const {
  const auto next = std::ranges::upper_bound(beats_, instant);
  return next == beats_.end() ? end() : *next;
}

Instant PlaybackClock::beat_before(Instant instant) const {
  const auto next = std::ranges::lower_bound(beats_, instant);
  return next == beats_.begin() ? Instant{} : *std::prev(next);
}

const Fold* PlaybackClock::fold_at(Instant instant) const {
  const auto fold = std::ranges::upper_bound(folds_, instant, {}, &Fold::until);
  return fold != folds_.end() && fold->from < instant ? &*fold : nullptr;
}

}  // namespace acklab::analysis
