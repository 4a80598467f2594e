#pragma once

#include "core/scenario/reading/document.hpp"
#include "core/scenario/settings/resolver.hpp"

namespace acklab::scenario {

// Reads what a lake scenario's lanes share once, and then each lane's settings.
class LakeReader {
 public:
  // Takes [[read]] out of the file.
  explicit LakeReader(Table& root);

  // `lane` is the lane's own table.
  void read(Resolver& resolver, const Table& lane, Scenario& scenario) const;

 private:
  std::vector<PlannedRead> reads_;
  bool has_compaction_table_;  // with nothing in it
};

}  // namespace acklab::scenario
