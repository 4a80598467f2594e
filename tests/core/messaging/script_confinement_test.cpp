#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "core/analysis/checkers/handling.hpp"
#include "core/messaging/script/meter.hpp"
#include "core/scenario/library.hpp"
#include "core/store/script_store.hpp"
#include "core/text/numbers.hpp"
#include "tests/core/messaging/scripted.hpp"

namespace acklab::testing {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

Play play_once(const std::string& body) {
  return play_script(handling(body), "workload.messages = 1");
}

std::string value_of_lua(const std::string& expression) {
  const Play play = play_once("print(" + expression + ")");
  return play.report().script_error ? error_of(play) : printed_by(play);
}

TEST_CASE("A script has nothing that reaches outside its run", "[script]") {
  for (const char* name :
       {"io",           "os",           "package",     "require",   "dofile",
        "loadfile",     "load",         "debug",       "coroutine", "collectgarbage",
        "setmetatable", "getmetatable", "xpcall",      "rawset",    "warn",
        "_G",           "utf8",         "string.dump", "('').dump", "string.pack",
        "math.random",  "math.sin",     "table.move"}) {
    CAPTURE(name);
    CHECK(value_of_lua(name) == "nil ");
  }
  CHECK_THAT(error_of(play_script("\x1bLua(\n")), ContainsSubstring("binary chunk"));
}

TEST_CASE("A script sees no address", "[script]") {
  CHECK(value_of_lua("tostring({}), tostring(print), {}") == "table function table ");
  CHECK(value_of_lua("('%s %5s %%p %d'):format({}, handle, 3)") == "table function %p 3 ");
  CHECK_THAT(value_of_lua("pcall(string.format, '%-20p', 'a')"), StartsWith("2: %p"));
  CHECK(error_of(play_once("error({})")) == "2: table");
  CHECK_THAT(value_of_lua("pcall(pairs, {[{}] = 1})"), ContainsSubstring("sorted order"));
  CHECK_THAT(value_of_lua("pcall(next, {[print] = 1})"), ContainsSubstring("sorted order"));
}

TEST_CASE("Tables are gone through in sorted order, and sorting is stable", "[script]") {
  const std::string table = "local t = {b = 1, a = 1, [10] = 1, [2.5] = 1, [true] = 1, B = 1} ";
  const std::string order = "true 2.5 10 B a b ";
  CHECK(printed_by(play_once(table + "for k in pairs(t) do print(k) end")) == order);
  CHECK(printed_by(play_once(table + "for k in next, t do print(k) t[k] = nil end")) == order);
  CHECK(printed_by(play_once(table + "for k in pairs(t) do t.a = nil print(k) end")) ==
        "true 2.5 10 B b ");
  CHECK(printed_by(play_once(R"(local t = {}
      for i = 1, 301 do t[i] = i end
      table.sort(t, function(a, b) return a % 3 < b % 3 end)
      print(t[1], t[2], t[100], t[101], t[301])
      table.sort(t)
      print(t[1], t[150], t[301]))")) == "3 6 300 1 299 1 150 301 ");
}

TEST_CASE("The ordinary uses of the library are within its limits", "[script]") {
  CHECK(value_of_lua("msg.key:match('^(%a+)%-(%d+)$')") == "key 1 ");
  CHECK(value_of_lua("('a, b, c'):gsub('%s*,%s*', '+')") == "a+b+c 2 ");
  CHECK(value_of_lua("table.concat({1, 2}, '-'), ('ab'):rep(2), table.unpack({4, 5})") ==
        "1-2 abab 4 5 ");
  CHECK(printed_by(play_once("for word in ('a b'):gmatch('%a') do print(word) end")) == "a b ");
  CHECK(value_of_lua("pcall(error, 'no')") == "false no ");
  CHECK(value_of_lua("pcall(math.max, 1, 2)") == "true 2 ");
}

TEST_CASE("No way of running for ever gets round the count of instructions", "[script]") {
  for (const char* endless :
       {"while true do end", "::again:: goto again",
        "while true do pcall(function() while true do end end) end",
        "local function f() pcall(f) pcall(f) end f()", "local function f() return f() end f()",
        "local function f() return 1 + f() end f()", "string.rep('', math.maxinteger)",
        "string.rep('a', 40):match(('a*'):rep(30) .. 'b')",
        "string.rep('a', 40):find(('a?'):rep(40) .. ('a'):rep(40))",
        "for _ in string.rep('a', 9000):gmatch('.-.-.-b') do end",
        "string.rep('a', 9000):gsub('.*.*b', '')",
        "table.sort({1, 2}, function() while true do end end)",
        "local a = ('a'):rep(7000) while true do local b = a .. a end",
        "while true do pcall(table.unpack, {}, 1, 900000) end",
        "local t = {} for i = 60, 0, -1 do t[1<<i] = 1 end while 1 do table.insert(t,1,1) end"}) {
    CAPTURE(endless);
    const Play play = play_once(endless);
    CHECK_THAT(error_of(play), StartsWith("2: ") &&
                                   (ContainsSubstring("endless loop") || ContainsSubstring("MiB")));
    CHECK(play.report().status == analysis::Status::stuck);
  }
  CHECK_THAT(error_of(play_script("\n\nx = 1\nwhile true do end\nfunction handle() end")),
             StartsWith("2: stopped"));
  CHECK_THAT(error_of(play_once("while true do pcall(db.value, 'SELECT 1') end")),
             StartsWith("2: more than 50 calls"));
}

TEST_CASE("Memory is limited, and pcall does not catch that", "[script]") {
  CHECK_THAT(value_of_lua("pcall(string.rep, 'ab', 9000)"), StartsWith("2: a string may have"));
  const Play hoarder = play_script(
      "all = {}\n" +
          handling(
              "for i = 1, 400 do pcall(function() all[#all + 1] = ('a'):rep(2000) .. i end) end"),
      "workload.messages = 20");
  CHECK_THAT(error_of(hoarder), StartsWith("3: the script needs more than 8 MiB"));
  CHECK(hoarder.handled().starts_with("1 2 3 4 5 "));
  const Play tidy =
      play_script(handling("for i = 1, 400 do local s = ('a'):rep(2000) .. i end" + pay()),
                  "workload.messages = 20");
  CHECK(error_of(tidy) == "none");
}

TEST_CASE("SQL reaches only the rows of the business tables", "[script]") {
  for (const char* sql :
       {"CREATE TABLE mine (a)", "CREATE TEMP TABLE mine (a)", "DROP TABLE payments",
        "ALTER TABLE payments ADD note", "SELECT * FROM sqlite_master", "PRAGMA user_version",
        "SELECT * FROM pragma_table_list", "ATTACH ':memory:' AS other", "VACUUM", "ANALYZE",
        "SELECT load_extension('a')", "SELECT last_insert_rowid()", "EXPLAIN SELECT 1",
        "SELECT count(*) FROM SQLITE_MASTER", "SELECT count(*) FROM PRAGMA_table_list",
        "CREATE TRIGGER t AFTER INSERT ON payments BEGIN SELECT 1; END"}) {
    CAPTURE(sql);
    const std::string outcome = value_of_lua("pcall(db.exec, [[" + std::string(sql) + "]])");
    CHECK_THAT(outcome, StartsWith("2: SQL may only") || ContainsSubstring("no such table"));
  }
  CHECK_THAT(value_of_lua("db.exec('BEGIN')"), StartsWith("2: use db.begin()"));
  CHECK_THAT(value_of_lua("db.exec('SELECT 1; SELECT 2')"), StartsWith("2: a call takes exactly"));
  const std::string endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";
  CHECK_THAT(value_of_lua("pcall(db.value, '" + endless + "SELECT count(*) FROM n')"),
             StartsWith("2: the SQL was stopped"));
  CHECK_THAT(value_of_lua("pcall(db.query, '" + endless + "SELECT i FROM n')"),
             StartsWith("2: a statement may return"));
  CHECK(value_of_lua("db.value('SELECT ?', \"'; DROP TABLE payments --\")") ==
        "'; DROP TABLE payments -- ");
}

TEST_CASE("SQL has the run's clock and luck", "[script]") {
  CHECK(value_of_lua("db.value(\"SELECT date('now')\")") == "1970-01-01 ");
  CHECK(value_of_lua("db.value('SELECT random()')") == value_of_lua("db.value('SELECT random()')"));
  CHECK(value_of_lua("db.value('SELECT random()') == db.value('SELECT random()')") == "false ");
}

TEST_CASE("A script cannot fake its effects", "[script]") {
  const auto after_paying = [](const std::string& sql) {
    return error_of(play_once(pay() + "pcall(db.exec, [[" + sql + "]])"));
  };
  for (const char* sql : {"UPDATE payments SET amount = 0", "DELETE FROM payments",
                          "REPLACE INTO payments (rowid, message_id, key, amount) "
                          "VALUES (1, 1, 'key-1', 100)"}) {
    CHECK_THAT(after_paying(sql), StartsWith("2: payments is a ledger"));
  }
  for (const char* row :
       {"1, 'key-1', -100", "2, 'key-1', 100", "1, NULL, 100", "1, 'key-1', 'a'"}) {
    CHECK_THAT(after_paying("INSERT INTO payments VALUES (" + std::string(row) + ")"),
               StartsWith("2: a payment must hold"));
  }
  CHECK_THAT(after_paying("INSERT INTO processed_messages (message_id) VALUES (7)"),
             StartsWith("2: a row of processed_messages"));
  CHECK_THAT(error_of(play_once("msg.amount = 1 gateway.charge(msg)")),
             StartsWith("2: this takes the message in hand"));
  CHECK_THAT(error_of(play_once("gateway.charge(msg)" + pay())),
             StartsWith("2: a script has one kind"));
  CHECK(play_once("").lost() == "1");
  CHECK(play_once("db.begin()" + pay() + "db.rollback()").lost() == "1");
  CHECK(play_once("db.exec([[INSERT INTO payments VALUES (1, 'key-1', 100), (1, 'key-1', 100)]])")
            .group()
            .duplicates == 1);
}

TEST_CASE("An error is told with its line, and breaks the run's promise", "[script]") {
  CHECK_THAT(error_of(play_once("\nif msg.id = 1 then end")), StartsWith("3: 'then' expected"));
  CHECK_THAT(error_of(play_once("\n\nlocal a = msg.body.text")), StartsWith("4: attempt to index"));
  CHECK(error_of(play_once("db.value('SELECT a FROM payments')")) == "2: no such column: a");
  CHECK(error_of(play_once("db.value('SELECT ?, ?', 1)")) == "2: 1 values for 2 parameters");
  CHECK(error_of(play_once("error('a\\27[2Jb')")) == "2: a [2Jb");
  CHECK_THAT(error_of(play_once("db.begin()\n" + pay())), StartsWith("2: handle returned with"));
  CHECK_THAT(error_of(play_script("function handler(msg) end")), StartsWith("0: the script must"));
  CHECK_THAT(error_of(play_script("db.begin()")), StartsWith("1: this works only inside"));

  const Play late = play_script(handling("assert(msg.id < 3, 'too far')" + pay()));
  CHECK(error_of(late) == "2: too far");
  CHECK(late.effects() == "1 2");
  CHECK(late.lost().empty());
  CHECK(late.group().broken == std::vector{scenario::Promise::progress});
}

TEST_CASE("An error that Lua or SQLite words obscurely has its cause named", "[script]") {
  const auto error_in = [](const std::string& body) { return error_of(play_once(body)); };
  CHECK_THAT(error_in("local a = “b”"), StartsWith("2: ") && ContainsSubstring("curly quote"));
  CHECK_THAT(error_in("\u00A0ack()"), ContainsSubstring("no-break space"));
  CHECK_THAT(error_in("db.value('SELECT ‘a’')"), ContainsSubstring("curly quote"));
  CHECK(error_in("error('it’s mine')") == "2: it’s mine");
  CHECK_THAT(error_in("os.time()"), StartsWith("2: ") && ContainsSubstring("now()"));
  CHECK_THAT(error_in("math.random(6)"), ContainsSubstring("uuid()"));
  CHECK_THAT(error_in("x = " + std::string(500, '(')), ContainsSubstring("nested too deeply"));
  CHECK(error_in("error('a' .. ('é'):rep(200))").ends_with("éé…"));
  CHECK(error_of(play_script("#!/usr/bin/env lua\n" + handling("error('x')"))) == "3: x");
}

TEST_CASE("The manual states the limits of scripts and of a run's repeats", "[script]") {
  namespace limits = messaging::script_limits;
  const auto check_states = [](const std::string& page, std::string_view words, auto... figures) {
    CHECK_THAT(scenario::read_source(ACKLAB_SOURCE_DIR "/docs/" + page).text,
               ContainsSubstring(fmt::format(
                   fmt::runtime(words), text::grouped(static_cast<std::int64_t>(figures))...)));
  };
  check_states("handlers.md", "| Instructions | {} for", limits::instructions);
  check_states("handlers.md", "| Calls | {} for", sim::most_calls);
  check_states("handlers.md", "{} MiB for each instance, and {} bytes", limits::mebibytes,
               limits::string_bytes);
  check_states("handlers.md", "| SQL | {} of SQLite's steps for each delivery; {} rows",
               limits::sql_steps, store::most_script_rows);
  check_states("limits.md", "handled {} times", analysis::most_handlings);
}

}  // namespace
}  // namespace acklab::testing
