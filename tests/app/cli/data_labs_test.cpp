#include <filesystem>

#include <catch2/generators/catch_generators.hpp>

#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

constexpr const char* own_job = "lab = 'batch'\nsource = 'pesanan é.csv'\njob.sql = 'job.sql'\n";

std::string write_own_job(const TemporaryFolder& folder) {
  folder.write("mine/pesanan é.csv", "id,date,product,qty,price,tax\n1,2026-03-01,Teh,2,50,7\n");
  folder.write("mine/job.sql",
               "\xEF\xBB\xBFINSERT INTO daily_revenue\r\nSELECT date, count(*), sum(qty * price) "
               "FROM orders\r\nWHERE tax = '7' GROUP BY date;\r\n");
  return folder.write("mine/a.toml", own_job);
}

TEST_CASE("A run file holds a user's orders and SQL, and replays with them gone") {
  const TemporaryFolder folder;
  const std::string saved = folder.path("run.db");
  const Result first = acklab({"run", write_own_job(folder), "--save", saved, "--json"});
  CHECK(first.json()["revenue"] == 100);
  CHECK(first.json()["idempotent"] == false);
  std::filesystem::remove_all(folder.path("mine"));
  CHECK(acklab({"run", saved, "--json"}).out == first.out);
  CHECK(acklab({"replay", saved}).status == 0);
}

TEST_CASE("What a search finds is saved with the files that it needs") {
  const TemporaryFolder folder;
  const std::string found = folder.path("found.toml");
  CHECK(acklab({"search", write_own_job(folder), "--out", found}).status == 1);
  std::filesystem::remove_all(folder.path("mine"));
  CHECK(acklab({"run", found, "--json"}).json()["revenue"] == 200);
}

// Never save these again: users have files like them.
TEST_CASE("The released run files of the data labs open whole, and are explained") {
  const std::string samples = ACKLAB_SOURCE_DIR "/tests/core/export/samples/";
  CHECK(acklab({"run", samples + "format-1-batch.db", "--json"}).json()["revenue"] == 1'760'000);
  CHECK(has(acklab({"explain", samples + "format-1-batch.db"}).out, "2026-01-10"));
  const nlohmann::json lake = acklab({"run", samples + "format-1-lake.db", "--json"}).json();
  CHECK(lake["rows"] == 6);
  CHECK(lake["expected_rows"] == 3);
  CHECK(has(acklab({"explain", samples + "format-1-lake.db"}).out, "checkpoint"));
}

TEST_CASE("explain gives no all-clear while rows are still to be written") {
  const TemporaryFolder folder;
  const auto explained = [&](const char* text, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"explain", folder.write("a.toml", text)});
    return acklab(arguments).out;
  };
  CHECK(has(explained("lab = 'batch'\njob.workers = 1\nfault = [{ crash = 'job', at = '1s', down = "
                      "'forever' }]"),
            "Why is 2026-01-10 still to be written?"));
  CHECK(has(explained("lab = 'batch'\njob.primary_key = true\nfault = [{ crash = 'job', step = "
                      "'after-commit', date = '2026-01-10' }]",
                      {"--date", "2026-01-11"}),
            "Why did run 1 fail?"));
  CHECK(has(explained("lab = 'lake'\nfiles.count = 1\nwriter.batches = 1\nfault = [{ crash = "
                      "'writer', at = '1ms', down = 'forever' }]"),
            "Why did the writer not deliver 200 rows?"));
}

TEST_CASE("A fix keeps old versions for as long as the run needs them") {
  const Result result = acklab({"explain", "time-travel", "--set", "cleanup.at=23h", "--set",
                                "cleanup.keep_versions_for=1h"});
  CHECK(has(result.out, "cleanup.keep_versions_for=30d"));
  const TemporaryFolder folder;
  const std::string later =
      folder.write("a.toml",
                   "lab = 'lake'\nfiles.count = 2\ncompaction.commit = 'table-log'\ncleanup.at = "
                   "'40d'\nread = [{ at = '41d', version = 0 }]");
  CHECK(has(acklab({"explain", later}).out, "cleanup.keep_versions_for=42d"));
  CHECK(has(acklab({"run", "small-files", "--set", "cleanup.at=1d"}).err,
            "a cleanup does nothing without a log"));
}

TEST_CASE("A run of a data lab is exported in every form") {
  const TemporaryFolder folder;
  const auto [name, word] = GENERATE(table<const char*, const char*>(
      {{"zombie-load", "rchestrator"}, {"two-compactors", "ompactor-2"}}));
  for (const char* file : {"a.svg", "a.mmd", "a.csv", "a.jsonl"}) {
    CHECK(acklab({"export", name, "--out", folder.path(file)}).status == 0);
    CHECK(has(folder.read(file), word));
  }
}

TEST_CASE("--dir keeps the real files, and takes only a folder that holds nothing else") {
  const TemporaryFolder folder;
  const std::string lake = folder.path("lake");
  CHECK(acklab({"run", "small-files", "--set", "compaction.enabled=false", "--dir", lake}).status ==
        0);
  CHECK(folder.read("lake/batch-049.parquet").starts_with("PAR1"));
  CHECK(acklab({"run", "small-files", "--dir", lake}).status == 0);
  CHECK(folder.read("lake/compacted-1-000.parquet").size() == 34'218);
  CHECK_FALSE(std::filesystem::exists(folder.path("lake/batch-049.parquet")));

  const std::string mine = GENERATE("notes.txt", "batch-000.parquet", "_log/notes.txt");
  folder.write("lake/" + mine, "mine");
  const Result refused = acklab({"run", "small-files", "--dir", lake});
  CHECK(refused.status == 2);
  CHECK(has(refused.err, "not a file of the lake lab"));
  CHECK(folder.read("lake/" + mine) == "mine");
  CHECK(folder.read("lake/compacted-1-000.parquet").size() == 34'218);
  CHECK(acklab({"run", "lost-ack", "--dir", folder.path("other")}).status == 2);
}

TEST_CASE("files shows real footers, and labels its projection") {
  const nlohmann::json shown =
      acklab({"files", "sorted-row-groups", "--lane", "Sorted", "--json"}).json();
  const nlohmann::json& first = shown["files"][0]["row_groups"][0];
  CHECK(first["skipped"] == true);
  CHECK(first["columns"]["total"]["max"] == 16'000);
  CHECK(shown["query"]["groups_skipped"] == 18);
  CHECK(shown["projection"][0]["small_files"]["footer_reads"] == 288);
  CHECK(has(acklab({"files", "small-files"}).out, "A projection, not a measurement"));
}

}  // namespace
}  // namespace acklab::cli
