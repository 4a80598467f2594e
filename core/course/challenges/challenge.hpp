#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/course/challenges/permit.hpp"
#include "core/course/prediction.hpp"
#include "core/course/text.hpp"

// A scenario to mend: what may be changed, what must hold, and the runs that decide it.
// docs/challenges.md describes the file.
namespace acklab::course {

// What a starter calls the student's script.
inline constexpr std::string_view script_name = "mine.lua";

// Some runs of a variant of the starter: one as it is, and then a search, a sweep or both.
struct Case {
  std::string name;
  Text title;
  scenario::SourceText source;
  std::uint32_t faults = 0;  // every plan of up to so many more
  std::uint32_t seeds = 0;   // each seed from 1 to this
  bool is_hidden = false;

  std::string label() const { return title.empty() ? name : title.plain(); }
  // "Two orders, with any 2 more faults"
  std::string words() const;
};

struct Requirement {
  Text text;  // empty for the first, which every challenge has: that each run finishes its work
  std::vector<scenario::Promise> promises;
  scenario::Table expect;          // as in a scenario
  std::vector<std::string> cases;  // by name; empty for all
  bool is_hidden = false;

  bool applies_to(const Case& one) const;
  std::string words() const;
};

struct Challenge {
  std::string name;  // its file's, without the ending
  Text title;
  Text brief;
  // It has no lanes, and holds every file that it names, the starter script too.
  scenario::SourceText starter;
  std::vector<Permit> permits;
  std::optional<std::string> script;  // to start from, if one is to be written
  std::vector<Requirement> requirements;
  std::vector<Case> cases;
  std::vector<Text> hints;
  std::vector<Prediction> predictions;  // about the starter
};

// Runs the starter once. Throws scenario::BadInput.
Challenge read_challenge(const scenario::SourceText& source);

// Adds the cases and requirements of an instructor's file. Throws scenario::BadInput.
void add_hidden(Challenge& challenge, const scenario::SourceText& source);

// Those that any requirement asks for, in the enum's order.
std::vector<scenario::Promise> promises_of(const Challenge& challenge);
// The same as an assignment for --set.
std::string promise_assignment(const Challenge& challenge);

}  // namespace acklab::course
