#include "tests/app/gui/headless_window.hpp"

namespace acklab::gui {
namespace {

// At the end of a run in which 2 is charged twice.
class TablesWindow : public HeadlessWindow {
 public:
  explicit TablesWindow(const std::string& settings = {})
      : HeadlessWindow({"test.toml", settings + "workload.messages = 3\n"
                                                "fault = [{ drop = 'publish-ack', message = 2 }]"},
                       {1280, 720}) {
    session.show(View::explore);
    chrome().show(Tab::tables);
    seek(sim::never);
  }

  void seek(sim::Instant instant) {
    transport().seek(instant);
    settle();
  }
  void ask(const char* sql) {
    click("sql.text");
    press(ImGuiKey_A, ImGuiMod_Ctrl);
    type(sql);
    click("sql.run");
  }
};

TEST_CASE("The tables are the database at the cursor, and a flagged row leads to its instant") {
  TablesWindow window;
  CHECK(window.shows("4 rows"));
  REQUIRE(window.shows("1 flagged"));
  window.click("table.consumer.payments.next");
  CHECK(window.session.selected().value == 2);

  window.click("table.consumer.payments.row.0");
  CHECK(window.session.selected().value == 1);
  CHECK(window.transport().now() == sim::Instant{sim::milliseconds(19)});
  CHECK(window.shows("1 row"));
  CHECK_FALSE(window.shows("flagged"));
}

TEST_CASE("A query follows the cursor, and cannot write") {
  TablesWindow window;
  window.click("tables.page.SQL");
  window.ask("SELECT 'sum ' || sum(amount) AS s FROM payments");
  CHECK(window.shows("sum 400"));
  window.seek({sim::milliseconds(150)});
  CHECK(window.shows("sum 200"));

  window.ask("DELETE FROM payments");
  CHECK(window.shows("The console only reads"));
  window.click("sql.example.lost_packets");
  CHECK(window.shows("1 row, of the whole run"));
  window.click("sql.answer.row.0");
  CHECK(window.session.selected().value == 2);
  CHECK(window.transport().now() == sim::Instant{sim::milliseconds(107)});
}

TEST_CASE("Several tables and the console fit a small window") {
  TablesWindow window("producer.pattern = 'outbox'\nconsumer.handler = 'mark-first'\n");
  CHECK(window.shows("processed_messages"));
  CHECK(first_blemish(window.shown).empty());
  window.click("tables.page.SQL");
  window.click("sql.example.story");
  CHECK(first_blemish(window.shown).empty());
}

}  // namespace
}  // namespace acklab::gui
