// Measures the thread's CPU time to build a frame, with no display, in a long run as a multiple of
// that in a short one: in every view and tab, paused, playing and seeking.
//
//   frames MESSAGES LIMIT

#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <memory>
#include <span>

#include <fmt/format.h>

#include "app/gui/workbench.hpp"

namespace acklab::gui {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int short_run = 100;
constexpr int rounds = 5;
constexpr int frames_per_round = 40;
constexpr Milliseconds stall{50};  // no single frame may take longer

struct Sight {
  const char* name;
  View view;
  Tab tab;
};

constexpr auto sights = std::to_array<Sight>({{"compare", View::compare, Tab::sequence},
                                              {"sequence", View::explore, Tab::sequence},
                                              {"plots", View::explore, Tab::plots},
                                              {"tables", View::explore, Tab::tables},
                                              {"events", View::explore, Tab::events}});

enum class Motion : std::uint8_t { paused, playing, seeking };
constexpr std::array motion_names{"paused", "playing", "seeking"};

// Neither the other threads nor the other programs of the machine count.
Milliseconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

std::string scenario_of(int messages) {
  return fmt::format(R"(
    workload = {{ messages = {}, keys = 8 }}
    kafka."request.timeout.ms" = 500
    fault = [{{ drop = "publish-ack", chance = 0.05 }}]
    lane = [{{ name = "At least once", semantics = "at-least-once" }},
            {{ name = "At most once", semantics = "at-most-once" }},
            {{ name = "Exactly once", semantics = "exactly-once" }}])",
                     messages);
}

class Window {
 public:
  explicit Window(int messages) {
    session_.open({.source = {"frames", scenario_of(messages)}}, sim::Instant{});
    session_.wait_for_run();
    if (session_.comparison() == nullptr) throw std::runtime_error(session_.error());
  }

  Milliseconds time_per_frame(const Sight& sight, Motion motion) {
    ImGui::SetCurrentContext(context_.get());
    session_.show(sight.view);
    workbench_.chrome().show(sight.tab);
    const PlayTime length = session_.comparison()->clock.length();
    session_.transport()->seek(length / 2);
    if (motion == Motion::playing) session_.transport()->play();
    // The first frames lay out windows and glyphs, and start work that is done only once.
    for (int frame = 0; frame < 3 || workbench_.chrome().is_waiting; ++frame) build_frame();

    const Milliseconds start = thread_time();
    for (int frame = 0; frame < frames_per_round; ++frame) {
      // Steps of the golden ratio land all over the run.
      if (motion == Motion::seeking)
        session_.transport()->seek(length * std::fmod(frame * 0.618034, 1));
      build_frame();
    }
    const Milliseconds taken = thread_time() - start;
    session_.transport()->pause();
    return taken / frames_per_round;
  }

  // Frames go on while another thread runs an edit, and then every tab takes the new run.
  void edit() {
    ImGui::SetCurrentContext(context_.get());
    session_.set({"consumer.work=5ms"});
    while (session_.is_running()) build_frame();
    for (const Sight& sight : sights) time_per_frame(sight, Motion::paused);
  }

  Milliseconds longest_frame() const { return longest_frame_; }

 private:
  void build_frame() {
    const Milliseconds start = thread_time();
    session_.update(PlayTime{1.0 / 60});
    workbench_.build_frame();
    longest_frame_ = std::max(longest_frame_, thread_time() - start);
  }

  static ImGuiContext* make_context() {
    ImGuiContext* context = ImGui::CreateContext();
    ImGui::SetCurrentContext(context);
    ImGui::GetIO().BackendFlags |=
        ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetIO().DisplaySize = {1920, 1080};
    return context;
  }

  std::shared_ptr<ImGuiContext> context_{make_context(), ImGui::DestroyContext};
  Session session_;
  Workbench workbench_{session_, View::explore};
  Milliseconds longest_frame_{};
};

// The two take turns, and the quickest round of each counts, since noise only ever adds time.
int measure(int messages, double limit) {
  Window small(short_run);
  Window large(messages);
  fmt::print("{:<18}{:>12}{:>12}{:>8}\n", "ms a frame", short_run, messages, "ratio");
  double worst = 0;
  for (const Sight& sight : sights) {
    for (const Motion motion : {Motion::paused, Motion::playing, Motion::seeking}) {
      Milliseconds best_small = Milliseconds::max();
      Milliseconds best_large = Milliseconds::max();
      for (int round = 0; round < rounds; ++round) {
        best_small = std::min(best_small, small.time_per_frame(sight, motion));
        best_large = std::min(best_large, large.time_per_frame(sight, motion));
      }
      worst = std::max(worst, best_large / best_small);
      fmt::print("{:<10}{:<8}{:>12.3f}{:>12.3f}{:>8.2f}\n", sight.name,
                 motion_names.at(static_cast<std::size_t>(motion)), best_small.count(),
                 best_large.count(), best_large / best_small);
    }
  }
  small.edit();
  large.edit();
  fmt::print("{:<18}{:>12.3f}{:>12.3f}\n", "longest frame", small.longest_frame().count(),
             large.longest_frame().count());
  fmt::print("a frame of the long run takes at most {:.2f} times as long (limit {})\n", worst,
             limit);
  return worst <= limit && large.longest_frame() <= stall ? 0 : 1;
}

}  // namespace
}  // namespace acklab::gui

int main(int count, char** values) {
  const std::span arguments(values, static_cast<std::size_t>(count));
  if (arguments.size() != 3) {
    fmt::print(stderr, "usage: frames MESSAGES LIMIT\n");
    return 2;
  }
  return acklab::gui::measure(std::stoi(arguments[1]), std::stod(arguments[2]));
}
