#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/sim/luck.hpp"
#include "core/store/business_store.hpp"

namespace acklab::store {

class ScriptTables;

// A rule of the business tables that a script's SQL has broken.
class BrokenRule : public SqlError {
 public:
  enum class Rule : std::uint8_t {
    forbidden,
    transaction,
    one_statement,
    ledger,
    other_payment,
    other_marker,
    steps,
    rows,
  };

  explicit BrokenRule(Rule which) : SqlError("a broken rule"), rule(which) {}

  Rule rule;
};

inline constexpr std::size_t most_script_rows = 1000;

struct Answer {
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  std::int64_t changed = 0;
};

// What a statement runs with.
struct Occasion {
  Payment in_hand;
  sim::Instant now;
  sim::Luck luck;
  std::int64_t& steps_left;
};

// A committed change, as read from the tables.
struct RowChange {
  enum class Kind : std::uint8_t { marker_removed, marker_stored, marker_updated, payment };

  Kind kind{};
  MessageId message;
  std::int64_t value = 0;  // a payment's amount, or a marker's `done`
};

// A group's database for scripts, with one transaction at a time. Their SQL reads and writes the
// rows of two tables and nothing else. It throws BrokenRule, or SqlError in SQLite's own words.
class ScriptStore {
 public:
  enum class Intent : std::uint8_t { reads, writes, pays };

  // Opening a database costs more than a short run, so each thread uses its own again.
  struct GiveBack {
    void operator()(ScriptStore* store) const;
  };
  using Lease = std::unique_ptr<ScriptStore, GiveBack>;
  static Lease borrow();

  ScriptStore();
  ScriptStore(const ScriptStore&) = delete;
  ScriptStore& operator=(const ScriptStore&) = delete;
  ~ScriptStore();

  Intent intent_of(const std::string& sql);
  // A statement that writes needs a transaction.
  Answer run(const std::string& sql, std::span<const Cell> values, const Occasion& occasion);
  // As someone outside the open transaction would.
  Answer read_committed(const std::string& sql, std::span<const Cell> values,
                        const Occasion& occasion);

  void begin();
  bool has_changes() const { return !touched_markers_.empty() || has_paid_; }
  std::vector<RowChange> commit(sim::Instant now);
  void rollback();

  // Outside a transaction.
  std::optional<sim::Instant> oldest_marker();
  std::vector<RowChange> purge_markers(sim::Instant made_by);
  Money total();
  Connection& connection();

 private:
  static void note_row(void* self, int operation, const char* database, const char* table,
                       long long row);
  void check_rows(const Occasion& occasion);
  void stamp_marker(const Payment& in_hand, sim::Instant now);
  void add_marker_changes(std::vector<RowChange>& changes, sim::Instant now);
  void copy_committed_rows();
  void clear();

  struct Marker {
    std::string key;
    sim::Instant at;
    bool is_done = false;
  };
  struct Paid {
    MessageId message;
    std::string key;
    Money amount = 0;
  };

  std::unique_ptr<ScriptTables> tables_;
  std::vector<Paid> payments_;  // committed, by rowid from 1
  std::map<MessageId, Marker> markers_;

  // The open transaction.
  std::set<MessageId> touched_markers_;
  Paid in_hand_;
  bool has_paid_ = false;

  // The statement that is running.
  bool is_watching_ = false;
  bool wrote_marker_ = false;
  bool wrote_payment_ = false;
  std::optional<BrokenRule::Rule> broken_;

  // The committed rows again, made when a reader first meets another's changes.
  std::unique_ptr<ScriptTables> copy_;
  std::size_t copied_payments_ = 0;
  std::set<MessageId> uncopied_markers_;
};

}  // namespace acklab::store
