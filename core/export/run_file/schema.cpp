#include "core/export/run_file/schema.hpp"

#include <bit>
#include <string>

#include "core/messaging/topology.hpp"

namespace acklab::exports {
namespace {

static_assert(place_kind_names.size() ==
              static_cast<std::size_t>(messaging::PlaceKind::dedup_table) + 1);
static_assert(state_names.size() == static_cast<std::size_t>(messaging::StateShape::balance) + 1);

// Comments inside a statement are stored with it, and `.schema` prints them.
constexpr const char* common_schema = R"sql(
CREATE TABLE about (name TEXT PRIMARY KEY, value);
CREATE TABLE checksums (table_name TEXT PRIMARY KEY, checksum INTEGER);
CREATE TABLE inputs (
  id INTEGER PRIMARY KEY,
  kind TEXT,  -- scenario, config, set, lane, or a file that the scenario names
  name TEXT,
  content TEXT
);
CREATE TABLE settings (name TEXT, value TEXT, origin TEXT);
CREATE TABLE faults (position INTEGER PRIMARY KEY, description TEXT, toml TEXT, struck INTEGER);
CREATE TABLE actors (  -- the nodes that run the same code under one name
  id INTEGER PRIMARY KEY,
  name TEXT,
  role TEXT,
  entry INTEGER,  -- which [[producer]] or [[consumer]], from 0
  struck_only_by_name INTEGER,
  shares_links_with TEXT
);
CREATE TABLE nodes (id INTEGER PRIMARY KEY, name TEXT, actor_id INTEGER, publishes_for_id INTEGER);
CREATE TABLE places (  -- where things are kept: a partition's replica, a queue, a table
  id INTEGER PRIMARY KEY,
  label TEXT,
  kind TEXT,
  name TEXT,
  host_id INTEGER,
  consumer_ids TEXT,  -- JSON
  partition INTEGER,
  first_replica_id INTEGER,
  added_later INTEGER
);
CREATE TABLE kinds (
  id INTEGER PRIMARY KEY,  -- means nothing outside this file
  kind TEXT,
  detail TEXT,
  site TEXT  -- where a fault struck
);
CREATE TABLE records (  -- the view `trace` shows these by name
  id INTEGER PRIMARY KEY,
  time_us INTEGER,
  kind_id INTEGER,
  subject INTEGER,
  node_id INTEGER,
  peer_id INTEGER,
  place_id INTEGER,
  item INTEGER,
  value INTEGER,
  trigger_id INTEGER,  -- the record that this one follows from
  reason_id INTEGER    -- what went wrong earlier to make it happen
);
CREATE TABLE fault_points (  -- wherever a fault could have struck
  id INTEGER PRIMARY KEY,
  time_us INTEGER,
  site TEXT,
  subject INTEGER,
  attempt INTEGER,
  actor_id INTEGER,
  node_id INTEGER,
  next_record_id INTEGER,
  rides_along INTEGER  -- in the same batch as the point before it
);
CREATE TABLE cursor (  -- the instant that the business tables show
  record_id INTEGER,
  time_us INTEGER
);

CREATE TABLE report (
  consumer TEXT,  -- NULL for a field of the whole run
  field TEXT,
  value           -- a list is JSON
);

CREATE VIEW trace AS
  SELECT r.id AS record_id, r.time_us / 1000.0 AS time_ms, k.kind, k.detail, k.site,
         r.subject AS message_id, n.name AS node, peer.name AS peer, p.label AS place,
         r.item, r.value, r.trigger_id, r.reason_id
  FROM records r
  CROSS JOIN kinds k ON k.id = r.kind_id
  LEFT JOIN nodes n ON n.id = r.node_id
  LEFT JOIN nodes peer ON peer.id = r.peer_id
  LEFT JOIN places p ON p.id = r.place_id;
CREATE VIEW packets AS
  SELECT min(record_id) AS record_id, detail AS packet, message_id,
         max(iif(kind = 'packet_sent', value, NULL)) AS attempt, node AS sender, peer AS receiver,
         min(time_ms) AS sent_ms, max(iif(kind = 'packet_arrived', time_ms, NULL)) AS arrived_ms,
         max(kind = 'packet_lost') AS lost
  FROM trace WHERE kind IN ('packet_sent', 'packet_arrived', 'packet_lost')
  GROUP BY item, message_id;
)sql";

constexpr const char* messaging_schema = R"sql(
CREATE TABLE messages (
  id INTEGER PRIMARY KEY, key TEXT, amount INTEGER, due_us INTEGER, producer TEXT
);
CREATE TABLE consumers (
  id INTEGER PRIMARY KEY,
  name TEXT,
  actor_id INTEGER,
  state TEXT,  -- ledger, latest or balance
  opening_balance INTEGER,
  table_id INTEGER,
  dedup_table_id INTEGER,
  upstream_ids TEXT  -- JSON
);
CREATE TABLE anomalies (consumer TEXT, kind TEXT, message_id INTEGER, record_id INTEGER);
CREATE TABLE outcomes (  -- a row for each message that is meant for a consumer
  consumer TEXT,
  message_id INTEGER,
  effects INTEGER,
  fate TEXT  -- applied, refused, dead_lettered, pending or lost
);

CREATE TABLE payments (
  message_id INTEGER, key TEXT, amount INTEGER, consumer TEXT, record_id INTEGER
);
CREATE TABLE latest (
  key TEXT, message_id INTEGER, amount INTEGER, consumer TEXT, record_id INTEGER
);
CREATE TABLE accounts (key TEXT, balance INTEGER, consumer TEXT, record_id INTEGER);
CREATE TABLE charges (
  message_id INTEGER, key TEXT, amount INTEGER, consumer TEXT, record_id INTEGER
);
CREATE TABLE emails (
  message_id INTEGER, key TEXT, amount INTEGER, consumer TEXT, record_id INTEGER
);
CREATE TABLE forwarded (
  message_id INTEGER, key TEXT, amount INTEGER, consumer TEXT, record_id INTEGER
);
CREATE TABLE processed_messages (
  message_id INTEGER, at_us INTEGER, done INTEGER, consumer TEXT, record_id INTEGER
);
CREATE TABLE orders (
  message_id INTEGER, key TEXT, amount INTEGER, producer TEXT, record_id INTEGER
);
CREATE TABLE outbox (
  position INTEGER, id INTEGER, message_id INTEGER, sent INTEGER, producer TEXT, record_id INTEGER
);

CREATE VIEW effects AS
  SELECT r.id AS record_id, r.time_us / 1000.0 AS time_ms, r.subject AS message_id, m.key, m.amount,
         (r.time_us - m.due_us) / 1000.0 AS latency_ms, c.name AS consumer
  FROM records r
  CROSS JOIN kinds k ON k.id = r.kind_id AND k.kind = 'effect'
  JOIN consumers c ON c.table_id = r.place_id
  JOIN messages m ON m.id = r.subject;
)sql";

constexpr const char* batch_schema = R"sql(
CREATE TABLE runs (id INTEGER PRIMARY KEY, kind TEXT, dates TEXT);  -- no dates means every date
CREATE TABLE tries (id INTEGER PRIMARY KEY, run_id INTEGER, number INTEGER);
CREATE TABLE errors (id INTEGER PRIMARY KEY, message TEXT);
CREATE TABLE shapes (id INTEGER PRIMARY KEY, table_name TEXT);
CREATE TABLE shape_columns (shape_id INTEGER, name TEXT);
CREATE TABLE row_images (  -- every row that was committed, and then those that a rerun changes
  id INTEGER PRIMARY KEY, shape_id INTEGER,
  once INTEGER, twice INTEGER  -- how many such rows one run leaves, and two; NULL for the others
);
CREATE TABLE cells (row_id INTEGER, value);
CREATE TABLE rerun (days_later INTEGER, reads_clock INTEGER, draws_luck INTEGER, error TEXT);
)sql";

constexpr const char* lake_schema = R"sql(
CREATE TABLE tasks (
  id INTEGER PRIMARY KEY, kind TEXT, number INTEGER, attempt INTEGER, version INTEGER,
  input_ids TEXT  -- JSON
);
CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT, task_id INTEGER, parquet BLOB);
CREATE TABLE commits (
  id INTEGER PRIMARY KEY, task_id INTEGER,
  added_ids TEXT, removed_ids TEXT,  -- JSON
  writer_id INTEGER, batch INTEGER
);
)sql";

class Checksum {
 public:
  void operator()(std::monostate) { mix(0); }
  void operator()(std::int64_t integer) { mix(1, static_cast<std::uint64_t>(integer)); }
  void operator()(double real) { mix(2, std::bit_cast<std::uint64_t>(real)); }
  void operator()(std::string_view text) {
    mix(3, text.size());
    for (const char byte : text) mix(static_cast<unsigned char>(byte));
  }

  std::int64_t sum() const { return static_cast<std::int64_t>(sum_); }

 private:
  void mix(std::uint64_t word) { sum_ = std::rotl((sum_ ^ word) * 0x9e3779b97f4a7c15U, 29); }
  void mix(std::uint64_t type, std::uint64_t word) {
    mix(type);
    mix(word);
  }

  std::uint64_t sum_ = 1;
};

}  // namespace

std::string run_schema(scenario::Lab lab) {
  constexpr std::array own{messaging_schema, batch_schema, lake_schema};
  return std::string(common_schema) + own.at(static_cast<std::size_t>(lab));
}

std::vector<std::string_view> checked_tables(scenario::Lab lab) {
  if (lab == scenario::Lab::messaging) {
    return {"inputs",   "actors", "nodes",   "places",       "consumers", "messages",
            "outcomes", "kinds",  "records", "fault_points", "report",    "anomalies"};
  }
  std::vector<std::string_view> tables{"inputs",  "actors",       "nodes", "kinds",
                                       "records", "fault_points", "report"};
  if (lab == scenario::Lab::lake) {
    tables.insert(tables.end(), {"tasks", "files", "commits"});
  } else {
    tables.insert(tables.end(), {"runs", "tries", "errors", "shapes", "shape_columns", "row_images",
                                 "cells", "rerun"});
  }
  return tables;
}

std::int64_t checksum_of(store::Connection& database, std::string_view table) {
  store::Statement rows =
      database.prepare(("SELECT * FROM " + std::string(table) + " ORDER BY rowid").c_str());
  Checksum checksum;
  while (rows.step()) {
    for (int column = 0, columns = rows.columns(); column < columns; ++column) {
      std::visit(checksum, rows.cell(column));
    }
  }
  return checksum.sum();
}

void write_checksums(store::Connection& database, scenario::Lab lab) {
  store::Statement insert = database.prepare("REPLACE INTO checksums VALUES (?, ?)");
  for (const std::string_view table : checked_tables(lab)) {
    insert.run({table, checksum_of(database, table)});
  }
}

}  // namespace acklab::exports
