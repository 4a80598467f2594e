#include <catch2/generators/catch_generators.hpp>

#include "app/gui/files/scenario_files.hpp"
#include "tests/app/gui/headless_window.hpp"

namespace acklab::gui {
namespace {

struct InLab : HeadlessWindow {
  explicit InLab(const std::string& text) : HeadlessWindow({"lab.toml", text}, {1280, 720}) {
    session.show(View::explore);
    go_to_end();
  }

  void go_to_end() {
    transport().seek(sim::never);
    settle();
  }
  bool is_harmed() const { return !report().broken.empty(); }
};

TEST_CASE("A data lab is broken by a search, explained, and fixed in the window") {
  InLab window(GENERATE("lab = 'batch'", "lab = 'lake'\nfiles.count = 3\n[compaction]"));
  REQUIRE_FALSE(window.is_harmed());
  window.chrome().sweep_seeds = 4;
  window.press(ImGuiKey_K);
  window.click("break.open");
  window.go_to_end();
  REQUIRE(window.is_harmed());
  CHECK(window.shown.controls.contains("why.step.2"));
  window.check_for_blemishes();
  window.click("why.fix.1");
  CHECK_FALSE(window.is_harmed());
  CHECK(window.session.comparison()->base.faults.size() == 1);
}

TEST_CASE("A click on the job or the compactor crashes it, and undo takes that back") {
  const auto [text, node] = GENERATE(table<const char*, const char*>(
      {{"lab = 'batch'", "node.job-1"},
       {"lab = 'lake'\nfiles.count = 3\ncompaction.rows_per_file = 200", "node.compactor"}}));
  InLab window(text);
  window.transport().seek(sim::Instant{sim::milliseconds(3500)});
  window.settle();
  window.click(node);
  window.click("hand.offer.0");
  CHECK(window.file_has("crash = "));
  CHECK(window.is_harmed());
  window.press(ImGuiKey_Z, ImGuiMod_Ctrl);
  CHECK_FALSE(window.is_harmed());
}

TEST_CASE("SQL that is typed in the Job tab is run and judged, and an error keeps the last run") {
  InLab window("lab = 'batch'");
  window.press(ImGuiKey_3);
  CHECK(window.shows("Not idempotent"));
  const auto run = [&](const char* sql) {
    window.click("job.sql");
    window.press(ImGuiKey_A, ImGuiMod_Ctrl);
    window.type(sql);
    window.click("job.run");
  };
  run("DELETE FROM daily_revenue; INSERT INTO daily_revenue SELECT date, count(*), sum(qty * "
      "price) FROM orders GROUP BY 1");
  CHECK(window.shows("Idempotent:"));
  run("DELETE FROM orders");
  CHECK(window.shows("not change it"));
  CHECK(window.file_has("GROUP BY 1"));
}

TEST_CASE("SQL that is still being typed in the Job tab is not lost to a close") {
  InLab window("lab = 'batch'");
  window.press(ImGuiKey_3);
  window.click("job.sql");
  window.press(ImGuiKey_A, ImGuiMod_Ctrl);
  window.type("DELETE FROM daily_revenue");
  window.press(ImGuiKey_Q, ImGuiMod_Ctrl);
  CHECK(window.file_has("DELETE FROM daily_revenue"));
  CHECK_FALSE(window.session.files().is_closed());
}

}  // namespace
}  // namespace acklab::gui
