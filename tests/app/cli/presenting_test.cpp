#include "core/scenario/library.hpp"
#include "tests/app/cli/command_line.hpp"
#include "tests/optimised.hpp"

// Shared lines and pages. What a browser makes of a page is in tests/browser.
namespace acklab::cli {
namespace {

std::size_t lanes_in(std::string_view page) {
  return times_in(page, R"(<section class="card lane">)");
}

std::string page_from(std::vector<std::string> arguments) {
  const TemporaryFolder folder;
  arguments.insert(arguments.begin(), {"export", "--out", folder.path("page.HTML")});
  REQUIRE(acklab(arguments).status == 0);
  return folder.read("page.HTML");
}

}  // namespace

TEST_CASE("commands and the window take a shared line for FILE", "[share]") {
  const std::string line =
      acklab({"share", "lost-ack", "--set", "broker=sqs", "--json"}).json()["line"];
  CHECK(acklab({"share", "lost-ack", "--set", "broker=sqs"}).out == line + "\n");
  for (const std::string command : {"run", "compare", "explain"}) {
    CHECK(acklab({command, "see `" + line + "`", "--json"}).json() ==
          acklab({command, "lost-ack", "--set", "broker=sqs", "--json"}).json());
  }
  CHECK(acklab({"test", acklab({"share", "lost-ack"}).out}).status == 0);
  CHECK(acklab({line}).window->load.overrides == std::vector<std::string>{"broker=sqs"});
  const Result cut = acklab({"run", line.substr(0, 50)});
  CHECK(cut.status == 2);
  CHECK(has(cut.err, "breaks off"));
}

TEST_CASE("a page has the lanes of compare, or the one that is asked for", "[page]") {
  const TemporaryFolder folder;
  CHECK(acklab({"export", "healthy", "--out", folder.path("a.html"), "--json"}).json() ==
        acklab({"compare", "healthy", "--json"}).json());
  CHECK(lanes_in(folder.read("a.html")) == 3);

  const std::string page = page_from({"three-faults", "--lane", "at least once"});
  CHECK(lanes_in(page) == 1);
  CHECK(has(page, "<summary>Why was 2 charged twice?</summary>"));
  CHECK(has(page, "<code>consumer.handler=dedup</code>"));
  CHECK(has(page, R"(<b class="figure duplicate">800</b>)"));
}

TEST_CASE("a run file gives the page of its run", "[page]") {
  const TemporaryFolder folder;
  for (const std::string name : {"lost-ack", "lost-done", "time-travel"}) {
    const std::string lane = acklab({"compare", name, "--json"}).json()["lanes"][0]["name"];
    std::vector<std::string> arguments{"run", name, "--save", folder.path(name + ".db")};
    if (!lane.empty()) arguments.insert(arguments.end(), {"--lane", lane});
    REQUIRE(acklab(arguments).status == 0);
    arguments.erase(arguments.begin() + 2, arguments.begin() + 4);
    arguments.erase(arguments.begin());
    const bool is_same = page_from({folder.path(name + ".db")}) == page_from(arguments);
    CHECK(is_same);
  }
}

TEST_CASE("a page's words stay words, and its secrets stay out", "[page]") {
  const TemporaryFolder folder;
  const std::string page = page_from({folder.write("a.toml", R"(
title = "</script><!-- <b x=\"\u2028"
description = "</script><!-- <b x=\""
kafka.ssl.key.password = "hunter2"
[[lane]]
name = "</script><!-- <b x=\""
)")});
  CHECK(times_in(page, "</script>") == 2);
  for (const std::string_view part : {"<!--", "<b x", "\u2028", "hunter2"}) CHECK(!has(page, part));
  CHECK(has(page, "<title>&#60;/script&#62;&#60;!-- &#60;b x=&#34; </title>"));
}

TEST_CASE("a run that is too long for a page is refused, and the old page stays", "[page]") {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.html", "old");
  const auto refusal = [&](const std::string& messages) {
    return acklab({"export", "healthy", "--out", path, "--set", "workload.messages=" + messages})
        .err;
  };
  CHECK(has(refusal("10000000"), "at most 2,000 messages"));
  CHECK(has(refusal("2000"), "at most 60,000 records"));
  CHECK(folder.read("a.html") == "old");
}

TEST_CASE("every bundled scenario makes a page with its lanes", "[page]") {
  const std::vector<scenario::SourceText> sources = scenario::bundled_scenarios();
  for (std::size_t index = 0; index < sources.size(); index += testing::is_optimised ? 1 : 25) {
    CAPTURE(sources[index].name);
    const std::size_t lanes = std::max<std::size_t>(load(sources[index]).lanes.size(), 1);
    const std::string page = page_from({sources[index].name});
    CHECK(lanes_in(page) == lanes);
    CHECK(times_in(page, R"(<svg class="rows")") + times_in(page, "nothing to draw") == lanes);
    // The diagram's colours all have names, and so follow the theme.
    CHECK(page.find("currentColor", page.find("<main>")) == std::string::npos);
  }
}

}  // namespace acklab::cli
