#include "app/gui/learn/route.hpp"

#include <catch2/catch_test_macros.hpp>

namespace acklab::gui {
namespace {

TEST_CASE("The coach's arrow has a way round a label that lies on the plain one", "[learn]") {
  const Rect ring{950, 240, 1070, 320};
  const std::array label{Rect{580, 178, 700, 200}};
  const std::vector<Route> routes = routes_to(ring, {330, 180}, 16);
  CHECK(routes.front().crossing(label) > 0);
  CHECK(
      std::ranges::any_of(routes, [&](const Route& route) { return route.crossing(label) == 0; }));
  for (const Route& route : routes) CHECK(ring.overlaps(Rect::around(route.tip, {2, 2})));
}

}  // namespace
}  // namespace acklab::gui
