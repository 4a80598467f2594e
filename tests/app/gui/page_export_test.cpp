#include <thread>

#include "tests/app/gui/headless_window.hpp"
#include "tests/temporary_folder.hpp"

namespace acklab::gui {

TEST_CASE("The Export dialog writes a page of all lanes, or of the one explored", "[page]") {
  const testing::TemporaryFolder folder;
  HeadlessWindow window({"test.toml", "lane = [{ name = 'One' }, { name = 'Two' }]"});
  const auto export_page = [&](View view, const std::string& name) {
    window.session.show(view);
    window.settle();
    window.click("top.export");
    window.click("export.kind.Web page");
    window.click("file.name");
    window.press(ImGuiKey_A, ImGuiMod_Ctrl);
    window.type(folder.path(name).c_str());
    window.click("file.accept");
    for (window.frame(); window.chrome().is_waiting; window.frame()) std::this_thread::yield();
    window.chrome().export_open = false;
    const std::string page = folder.read(name + ".html");
    return std::pair(page.find("<h2>One</h2>") != std::string::npos,
                     page.find("<h2>Two</h2>") != std::string::npos);
  };
  CHECK(export_page(View::compare, "all") == std::pair(true, true));
  CHECK(export_page(View::explore, "one") == std::pair(true, false));
}

}  // namespace acklab::gui
