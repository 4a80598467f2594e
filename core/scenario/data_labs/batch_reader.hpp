#pragma once

#include <map>

#include "core/scenario/reading/document.hpp"
#include "core/scenario/settings/resolver.hpp"

namespace acklab::scenario {

// Reads what a batch scenario's lanes share once, and then each lane's settings.
class BatchReader {
 public:
  // Takes [[run]] and [[order]] out of the file, whose source must outlive it.
  BatchReader(const SourceText& source, Table& root);

  void read(Resolver& resolver, Scenario& scenario);

 private:
  SourceText attach(const std::string& name, const Location& where, Scenario& scenario);
  void read_orders(Resolver& resolver, Scenario& scenario);
  void read_sql(Resolver& resolver, Scenario& scenario);

  const SourceText* source_;
  std::vector<Table> order_tables_;
  std::vector<PlannedRun> runs_;
  std::vector<Attachment> attachments_;
  std::map<std::string, std::shared_ptr<const Orders>> orders_;  // by source
};

}  // namespace acklab::scenario
