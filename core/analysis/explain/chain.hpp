#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/explain/explanation.hpp"

namespace acklab::analysis {

// Gathers the steps of one explanation, in any order.
//
// A sentence is an entry of explain.toml. It may use the fields of its record ({message}, {node},
// {peer}, {place}, {where}), the group's words ({ack}, {done}), and any that are passed.
class Chain {
 public:
  struct Field {
    const char* name;
    std::string value;
  };
  using Fields = std::initializer_list<Field>;

  Chain(const Evidence& evidence, const Question& question)
      : evidence_(evidence), question_(question) {}
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;

  const Evidence& evidence() const { return evidence_; }
  const Question& question() const { return question_; }

  // A record has one sentence: the first that is told. Telling of no record does nothing.
  void tell(sim::RecordId record, std::string_view key, Fields fields = {});
  // For a sentence that takes a search to word. `word` is called only if the sentence is shown, and
  // of many that are alike only the first is.
  void tell_lazily(sim::RecordId record, std::string_view key, std::function<std::string()> word);
  bool has_told(sim::RecordId record) const { return told_.contains(record); }
  // A last step, at the question's record or at the latest that was told.
  void conclude(std::string_view key, Fields fields = {});

  std::string sentence(sim::RecordId id, std::string_view key, Fields fields = {}) const;
  std::string name_of(sim::NodeId node) const;  // "the broker", "consumer-2"

  // In order, with what happened again and again told once.
  std::vector<Step> steps() const;

 private:
  struct Told {
    std::string key;
    std::function<std::string()> word;
  };

  std::string fill(sim::RecordId id, std::string_view key, std::span<const Field> fields) const;
  std::string whereabouts(const sim::Record& record) const;
  std::string done_by(const sim::Record& record) const;

  const Evidence& evidence_;
  Question question_;
  std::map<sim::RecordId, Told> told_;
  std::string conclusion_;
};

}  // namespace acklab::analysis
