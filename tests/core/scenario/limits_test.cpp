#include "core/scenario/limits.hpp"

#include <fmt/format.h>

#include "core/scenario/data_labs/orders.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/messages.hpp"
#include "core/sim/simulation.hpp"
#include "core/text/numbers.hpp"
#include "tests/core/scenario/loading.hpp"

namespace acklab::scenario::testing {
namespace {

std::string repeated(std::string_view text, std::int64_t times) {
  std::string all;
  for (std::int64_t count = 0; count < times; ++count) all += text;
  return all;
}

TEST_CASE("Past a limit, a file is refused") {
  CHECK(has(error_of(std::string(5U << 20U, '#')), "4 MiB"));
  check_refusals({
      {"workload.messages = 10_000_001", 1, "to 10000000"},
      {"workload.amount = 1e18", 1, "to 1000000000"},
      {"seed = '99999999999999999999'", 1, "past the limit"},
      {"until = '99999999999999999999d'", 1, "3650d"},
      {"workload = { messages = 5000, every = '1d' }", 0, "3650d"},
      {"kafka.brokers = 17", 1, "to 16"},
      {"kafka = { num.partitions = 1000, default.replication.factor = 16 }", 0, "replicas"},
      {"consumer = [{ name = 'a', count = 200 }, { name = 'b', count = 200 }]", 0, "256 nodes"},
      {"lane = [{}, {}, {}, {}, {}, {}, {}]", 1, "6 lanes"},
  });
}

TEST_CASE("Nesting is refused before the parser meets it, however it is spread over lines") {
  const std::string deep_key = repeated("a.", 1900) + "a";
  for (const std::string& text :
       {repeated("a.", 100'000) + "a = 1", repeated("'#'.", 100) + "a = 1",
        "a = " + repeated("[\n", 100'000), "a = [\n" + repeated("{" + deep_key + " = [\n", 120)}) {
    CHECK(has(error_of(text), "nested 32 deep"));
  }
  CHECK(has(error_of(repeated("a.b = 1\n", limits::dots + 1)), "100000 dots"));
  CHECK(has(error_of("[" + repeated("a", limits::key_bytes) + "]\nb = 1"), "1000 bytes"));
  const std::string marks = repeated("[{.", 3000);
  CHECK(error_of(fmt::format("# it's {0}\ntitle = \"\\\"{0}\"\ndescription = '''\n'{0}'''", marks))
            .empty());
}

TEST_CASE("A list or a table that repeats is refused at the first entry too many") {
  const std::string fault = "[[fault]]\ndrop = 'ack'\nmessage = 1\n";
  CHECK(error_of(repeated(fault, limits::faults + 2)) ==
        "s.toml:30001: a file may have 10000 [[fault]] tables at most");
  CHECK(has(error_of(repeated("[[workload.phase]]\n", limits::phases + 1)), "10000 [[workload"));
  CHECK(has(error_of(repeated("[[consumer]]\n", limits::entries + 1)), "16 [[consumer]]"));
  CHECK(has(error_of(fault + "attempt = [" + repeated("1,", limits::attempts + 1) + "]"),
            "attempt may list 10000"));
  CHECK(has(error_of("lab = 'batch'\njob.sql = '" + repeated("SELECT 1;", 8000) + "'"),
            "s.toml:2: a script may have at most 64000 bytes"));
}

TEST_CASE("A text that no row could hold is refused") {
  const std::string text = "'" + std::string(200'000, 'a') + "'";
  CHECK(
      has(error_of("[[message]]\nid = 1\nkey = " + text), "s.toml:3: a key may have at most 500"));
  CHECK(has(error_of("lab = 'batch'\n[[order]]\ndate = 2026-01-10\nprice = 1\nproduct = " + text),
            "order 5 has more than 20000 bytes"));
}

TEST_CASE("A sheet that is too wide or too long is refused before it is parsed") {
  const auto error_with = [](const std::string& more) -> std::string {
    try {
      read_orders_csv({"o.csv", "id,date,product,qty,price" + more});
    } catch (const BadInput& error) {
      return error.what();
    }
    return {};
  };
  CHECK(has(error_with(std::string(1'000'000, ',')), "more than 64 columns"));
  CHECK(has(error_with(std::string(1'000'000, '\n')), "more than 300000 lines"));
}

TEST_CASE("Messages with one written key share it") {
  const Messages messages(
      scenario_of("message = [{ id = 1, key = 'a' }, { id = 2, key = 'b' }, { id = 3, key = 'a' }, "
                  "{ id = 4, key = 'key-1' }]"));
  CHECK(messages.key_count() == 3);
  CHECK(messages.key({3}) == messages.key({1}));
  CHECK(messages.key({4}) == messages.key({5}));
  CHECK(messages.key_text(messages.key({2})) == "b");
}

template <typename... Figures>
void check_states(const std::string& page, std::string_view words, Figures... figures) {
  const std::string wanted =
      fmt::format(fmt::runtime(words), text::grouped(static_cast<std::int64_t>(figures))...);
  CAPTURE(page, wanted);
  CHECK(has(read_source(ACKLAB_SOURCE_DIR "/docs/" + page).text, wanted));
}

TEST_CASE("The manual states the limits that hold") {
  const auto check_row = [](std::string_view row, auto... figures) {
    check_states("limits.md", fmt::format("| {} |", row), figures...);
  };
  check_row("Any file that is read as text | {} MiB", limits::file_mebibytes);
  check_row("A Lua script, or a job's SQL | {} bytes", limits::script_bytes);
  check_row("Brackets within brackets, or parts of a dotted key | {}", limits::nesting);
  check_row("Dots outside strings and comments | {}", limits::dots);
  check_row("A key, with its table's name | {} bytes", limits::key_bytes);
  check_row("Properties in a Kafka configuration | {}", limits::properties);
  check_row("A CSV file | {} lines and {} columns", limits::csv_lines, limits::csv_columns);
  check_row("Messages, or keys | {}", limits::messages);
  check_row("Phases | {}", limits::phases);
  check_row("An amount | ±{}", limits::amount);
  check_row("A duration with a unit, or the workload's length | {} days",
            limits::time.micros / sim::minutes(1440).micros);
  check_row("A name | {} bytes", limits::name_length);
  check_row("A message's own key | {} bytes", limits::message_key_bytes);
  check_row("Lanes | {}", limits::lanes);
  check_row("Producers, or consumer groups | {}", limits::entries);
  check_row("Instances of a group | {}", limits::instances);
  check_row("Nodes in all | {}", limits::nodes);
  check_row("Workers of an instance | {}", limits::workers);
  check_row("Kafka brokers | {}", limits::brokers);
  check_row("Partitions that a topic starts with | {}", limits::partitions);
  check_row("Partition replicas in all | {}", limits::replicas);
  check_row("Faults | {}", limits::faults);
  check_row("Attempts that one fault lists | {}", limits::attempts);
  check_row("Actions | {}", limits::actions);
  check_row("Stops of a presentation | {}, with {} characters in a caption", most_stops,
            longest_caption);
  check_row("Messaging | {}, and {} more for each message, consumer group and replica",
            limits::events, limits::more_events_per_message);
  check_row("Batch | {}", limits::batch_events);
  check_row("Lake | {}", limits::lake_events);
  check_states("limits.md", "written {} records for each", sim::records_per_event);
  check_states("batch.md", "| Orders | {}, worth {} together |", limits::orders, limits::revenue);
  check_states("batch.md", "of the columns | {} bytes |", limits::order_bytes);
  check_states("batch.md", "| Dates | {},", limits::dates);
  check_states("batch.md", "| `[[run]]` tables | {} |", limits::runs);
}

}  // namespace
}  // namespace acklab::scenario::testing
