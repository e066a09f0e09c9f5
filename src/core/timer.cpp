#include "core/timer.hpp"

#include <algorithm>
#include <utility>

namespace thalweg {
namespace {
thread_local TimerTree* active_tree = nullptr;
}

TimerTree::TimerTree() : outer_(std::exchange(active_tree, this)) {}
TimerTree::~TimerTree() { active_tree = outer_; }

double TimerTree::seconds_in(std::string_view name) const {
  double seconds = 0;
  for (const Phase& phase : phases_) seconds += phase.name == name ? phase.seconds : 0;
  return seconds;
}

ScopedTimer::ScopedTimer(std::string_view name) : tree_(active_tree) {
  if (tree_ == nullptr) return;
  auto& phases = tree_->phases_;
  const int parent = tree_->open_;
  const auto known = std::find_if(phases.begin() + (parent + 1), phases.end(),
                                  [&](const auto& phase) { return phase.parent == parent && phase.name == name; });
  tree_->open_ = static_cast<int>(known - phases.begin());
  if (known == phases.end()) phases.push_back({name, parent});
  for (TimerObserver* observer : tree_->observers_) observer->opened(tree_->open_);
}

ScopedTimer::~ScopedTimer() {
  if (tree_ == nullptr) return;
  for (TimerObserver* observer : tree_->observers_) observer->closed(tree_->open_);
  auto& phase = tree_->phases_[tree_->open_];
  ++phase.calls;
  phase.seconds += watch_.seconds();
  tree_->open_ = phase.parent;
}

}  // namespace thalweg
