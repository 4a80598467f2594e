#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "app/gui/session/draft.hpp"

namespace acklab::gui {

// Makes the next text from the present one. It runs on another thread, and may throw BadInput.
using Edit = std::function<scenario::SourceText(scenario::SourceText)>;

// The drafts of one scenario, for undo and redo. It is cheap to copy.
class History {
 public:
  // Null before anything has been opened.
  const Draft* present() const { return past_.empty() ? nullptr : past_.back().get(); }
  const std::shared_ptr<const Draft>& opened() const { return opened_; }
  bool can_undo() const { return past_.size() > 1; }
  bool can_redo() const { return !future_.empty(); }

  // These two throw BadInput, and then change nothing, unless the draft loads.
  void start_with(Draft draft);
  void apply(const Edit& edit);
  void undo();
  void redo();
  // Puts the draft as it was run, with its options written in, in place of the present one.
  void settle(const Draft& draft);

 private:
  std::shared_ptr<const Draft> opened_;
  std::vector<std::shared_ptr<const Draft>> past_;  // ends with the present
  std::vector<std::shared_ptr<const Draft>> future_;
};

}  // namespace acklab::gui
