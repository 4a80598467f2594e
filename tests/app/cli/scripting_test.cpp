#include <filesystem>

#include "tests/app/cli/command_line.hpp"

namespace acklab::cli {
namespace {

constexpr const char* paying_script = R"lua(-- Bayar é
function handle(msg)
  db.exec([[INSERT INTO payments
            VALUES (?, ?, ?)]], msg.id, msg.key, msg.amount)
end
)lua";

TEST_CASE("A script is named in a file, a lane, a consumer or --set", "[script]") {
  const TemporaryFolder folder;
  folder.write("pay.lua", paying_script);
  folder.write("code/idle.LUA", "function handle() end");
  const std::string file = folder.write("a.toml", R"(
      consumer = [{name = "billing", handler = "pay.lua"}, {name = "audit"}]
      lane = [{name = "one"}, {name = "two", consumer.billing.handler = "code/idle.LUA"}])");
  const auto billed = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"run", file, "--json"});
    return acklab(more).json()["consumers"]["billing"]["total"];
  };
  CHECK(billed({}) == 500);
  CHECK(billed({"--lane", "two"}) == 0);
  CHECK(billed({"--set", "consumer.billing.handler=code/idle.LUA"}) == 0);
  const Result missing = acklab({"run", file, "--set", "consumer.handler=pai.lua"});
  CHECK(missing.status == 2);
  CHECK(has(missing.err, "there is no file " + folder.path("pai.lua")));
}

TEST_CASE("A script gives the same run however it was saved", "[script]") {
  const TemporaryFolder folder;
  const std::string file = folder.write("a.toml", "consumer.handler = 'pay.lua'");
  const auto run_with = [&](const std::string& script) {
    folder.write("pay.lua", script);
    return acklab({"run", file, "--json"});
  };
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char letter : std::string(paying_script))
    from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  CHECK(run_with(from_windows).json() == run_with(paying_script).json());
  CHECK(run_with(std::string("\xFF\xFE"
                             "f\0u\0",
                             6))
            .status == 2);
  CHECK(has(run_with(std::string(64'001, ' ')).err, "pay.lua: a script may have at most"));
  CHECK(has(run_with("error('caf\xE9')").err, "pay.lua:1: this line is not UTF-8"));
  // Lua's own escape puts such a byte in the message.
  CHECK(run_with(R"lua(error('caf\xE9'))lua").json()["script_error"]["line"] == 1);
}

TEST_CASE("A script's error is in the report, the search and the run file", "[script]") {
  const TemporaryFolder folder;
  folder.write("loop.lua", "function handle(msg)\n  while true do end\nend");
  const std::string file = folder.write("a.toml", "consumer.handler = 'loop.lua'");
  const Result result = acklab({"run", file, "--json", "--save", folder.path("run.db")});
  CHECK(result.status == 2);
  CHECK(has(result.err, "loop.lua:2: stopped after"));
  CHECK(result.json()["script_error"]["file"] == "loop.lua");
  CHECK(acklab({"run", folder.path("run.db"), "--json"}).json() == result.json());
  CHECK(has(acklab({"compare", file}).out, "loop.lua:2:"));
  CHECK(has(acklab({"explain", file, "--message", "1"}).out, "loop.lua:2:"));
  const Result searched = acklab({"search", file});
  CHECK(searched.status == 1);
  CHECK(has(searched.out, "loop.lua:2:"));
}

TEST_CASE("A run file holds the scripts of every lane", "[script]") {
  const TemporaryFolder folder;
  folder.write("from/pay.lua", paying_script);
  folder.write("from/idle.lua", "function handle() end");
  const std::string file = folder.write("from/a.toml", R"(consumer.handler = "pay.lua"
      fault = [{crash = "consumer", step = "call-1", message = 2}]
      lane = [{name = "one"}, {name = "two", consumer.handler = "idle.lua"}])");
  const Result saved = acklab({"run", file, "--json", "--save", folder.path("run.db")});
  std::filesystem::remove_all(folder.path("from"));
  CHECK(saved.json()["duplicates"] == 1);
  CHECK(acklab({"replay", folder.path("run.db")}).status == 0);
  CHECK(acklab({"run", folder.path("run.db"), "--json"}).json() == saved.json());
}

TEST_CASE("A counterexample is saved with its script, and strikes between the same calls",
          "[script]") {
  const TemporaryFolder folder;
  folder.write("from/late.lua", R"lua(function handle(msg)
      if db.exec("INSERT OR IGNORE INTO processed_messages (message_id) VALUES (?)", msg.id) > 0 then
        db.exec("INSERT INTO payments VALUES (?, ?, ?)", msg.id, msg.key, msg.amount)
      end
    end)lua");
  const std::string file =
      folder.write("from/a.toml", "consumer.handler = 'late.lua'\nsearch.kinds = 'crash'");
  CHECK(acklab({"search", file, "--out", folder.path("found.toml")}).status == 1);
  CHECK(folder.read("late.lua") == folder.read("from/late.lua"));
  CHECK(has(folder.read("found.toml"), "step = \"call-1\""));
  CHECK(has(acklab({"explain", folder.path("found.toml"), "--message", "1"}).out,
            "crashed just after line 2 of late.lua"));
  const Result swept = acklab({"sweep", folder.path("found.toml"), "--seeds", "1..20", "--json"});
  CHECK(swept.json()["broken_runs"] == 20);
}

}  // namespace
}  // namespace acklab::cli
