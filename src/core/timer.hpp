// Wall-clock time, and the call tree of timed phases.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>
#include <vector>

namespace thalweg {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// Is told of each timer as it starts and stops. `phase` is a position in TimerTree::phases().
class TimerObserver {
 public:
  virtual ~TimerObserver() = default;
  virtual void opened(int phase) = 0;
  virtual void closed(int phase) = 0;
};

/// Collects every ScopedTimer of this thread for as long as it lives. Without one, timers do nothing.
class TimerTree {
 public:
  struct Phase {
    std::string_view name;
    int parent;  ///< Position in phases(), or -1.
    std::int64_t calls = 0;
    double seconds = 0;
  };

  TimerTree();
  ~TimerTree();
  TimerTree(const TimerTree&) = delete;
  TimerTree& operator=(const TimerTree&) = delete;

  [[nodiscard]] const std::vector<Phase>& phases() const { return phases_; }
  /// Of all phases with this name, wherever they stand in the tree.
  [[nodiscard]] double seconds_in(std::string_view name) const;
  /// `observer` must outlive every timer that starts from now on.
  void add_observer(TimerObserver& observer) { observers_.push_back(&observer); }

 private:
  friend class ScopedTimer;
  std::vector<Phase> phases_;
  std::vector<TimerObserver*> observers_;
  int open_ = -1;
  TimerTree* outer_;
};

class ScopedTimer {
 public:
  /// `name` must outlive the tree: pass a literal.
  explicit ScopedTimer(std::string_view name);
  ~ScopedTimer();
  ScopedTimer(const ScopedTimer&) = delete;
  ScopedTimer& operator=(const ScopedTimer&) = delete;

 private:
  TimerTree* tree_;
  Stopwatch watch_;
};

}  // namespace thalweg
