#pragma once

#include "app/gui/session/inquirer.hpp"
#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// Why the selected message came to harm, or else the first to do so, and what would stop it.
class WhyPanel {
 public:
  void draw(const Scene& scene, Rect area);

 private:
  struct OpenPages {
    std::optional<std::size_t> question;
    float steps = 0;  // a wheel can turn part of a page
    float fixes = 0;
  };

  std::optional<std::size_t> question_to_show(const Scene& scene) const;
  void draw_calm(const Scene& scene, Rect area);
  void draw_position(const Scene& scene, const Rect& row, std::size_t shown);
  void draw_answer(const Scene& full_size, const analysis::Answer& answer, Rect area);
  void turn_to(const Scene& scene, std::size_t question);

  Inquirer inquirer_;
  OpenPages pages_;
  std::optional<std::size_t> turned_to_;  // among the questions about the selected message
};

}  // namespace acklab::gui
