#include <catch2/catch_test_macros.hpp>

#include "core/course/lessons/course.hpp"
#include "core/export/share/envelope.hpp"
#include "core/export/share/share_line.hpp"
#include "core/scenario/data_labs/orders.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/no_folder.hpp"
#include "tests/optimised.hpp"
#include "tests/soak/mutation.hpp"

namespace acklab::testing {
namespace {

using Samples = std::vector<std::string>;

// `read` must take each mutation or throw BadInput. A `cost` of N tries it N times less often.
template <typename Read>
void fuzz(const Samples& samples, std::uint64_t cost, const Read& read) {
  const std::uint64_t tries =
      std::max<std::uint64_t>(seeds_to_try(is_optimised ? 2000 : 300) / cost, 20);
  std::uint64_t refused = 0;
  for (std::uint64_t seed = 0; seed < tries; ++seed) {
    Dice dice(seed);
    const std::string text = mutated(samples, dice);
    try {
      read(text);
    } catch (const scenario::BadInput&) {
      ++refused;
    } catch (const std::exception& error) {
      FAIL_CHECK("seed " << seed << ": " << error.what() << '\n' << text);
    }
  }
  CHECK(refused > 0);
  CHECK(refused < tries);
}

Samples from_bundled_scenarios(std::string (*sample_of)(const scenario::SourceText&)) {
  Samples samples;
  std::ranges::transform(scenario::bundled_scenarios(), std::back_inserter(samples), sample_of);
  return samples;
}

TEST_CASE("A mangled duration is refused, or can be written and read again", "[parsers]") {
  fuzz({"250ms", "1.5 s", "1h30m", "7d", "0", "PT1H30M", "P2DT0.5S"}, 1,
       [](const std::string& text) {
         const auto read = text.starts_with('P') ? scenario::parse_iso_duration(text)
                                                 : scenario::parse_duration(text);
         if (!read) throw scenario::BadInput("no duration");
         if (*read < sim::Duration{} || *read > sim::forever ||
             (*read < sim::forever &&
              scenario::parse_duration(scenario::spell_duration(*read)) != read)) {
           throw std::logic_error("read as " + std::to_string(read->micros));
         }
       });
}

TEST_CASE("A mangled scenario loads or is refused", "[parsers]") {
  fuzz(from_bundled_scenarios([](const auto& source) { return source.text; }), 4,
       [](const std::string& text) {
         scenario::load({"s.toml", text, std::string(scenario::no_folder)});
       });
}

TEST_CASE("A mangled pasted scenario opens or is refused", "[parsers]") {
  fuzz(from_bundled_scenarios([](const auto& source) {
         return "See `" + exports::share_line({source}) +
                "`, and tell me what you think of it.\nThanks a lot for having a look";
       }),
       2, exports::open_share_line);
  // Behind the checksum, which stops nearly all of those.
  fuzz(from_bundled_scenarios([](const auto& source) {
         return exports::share::unseal(exports::share_line({source, {{"seed=2"}}}), "");
       }),
       2,
       [](const std::string& bytes) { exports::open_share_line(exports::share::seal(bytes, "")); });
}

TEST_CASE("Mangled properties are read or refused", "[parsers]") {
  fuzz({"acks=all\nlinger.ms : 5\n! a remark\nretries \\\n  3\nclient.id=caf\\u00e9\n",
        "enable.auto.commit=true\r\nauto.offset.reset=by_duration:PT1H\r\nsasl.jaas.config=a "
        "\\\r\n b;\r\n"},
       4, [](const std::string& text) {
         scenario::load({"s.toml", "[[lane]]\nname = 'only'"},
                        {.configs = {{"c.properties", text}}});
       });
}

TEST_CASE("Mangled orders are read or refused", "[parsers]") {
  fuzz({"id,date,product,qty,price,arrives\n1,2026-01-10,\"Kain, Songket\",2,1.8E+05,30m\n2,10 Jan "
        "2026,Teh,1,5,\n",
        "Sales\nid;date;product;qty;price\n1;20/01/2026;Kopi;2;Rp 1.250.000\n"},
       1, [](const std::string& text) { scenario::read_orders_csv({"o.csv", text}); });
}

TEST_CASE("A mangled lesson opens or is refused", "[parsers]") {
  fuzz({"A **bold** `word` for [[ack]] and [[offset|offsets]]: {total} \\{ {At least once: "
        "lost}\n\nMore."},
       1, [](const std::string& markup) {
         course::Text text;
         text.write(text::Language::english, markup, {"l.toml"});
         text.plain();
       });
  const course::Course bundled;
  Samples lessons;
  for (const course::LessonEntry& entry : bundled.lessons()) lessons.push_back(entry.source.text);
  fuzz(lessons, 25, [&](const std::string& text) {
    read_lesson(course::read_lesson_entry("l", {"l.toml", text, std::string(scenario::no_folder)}),
                bundled.glossary());
  });
}

}  // namespace
}  // namespace acklab::testing
