// Saves or restores a flow's state. Each part of the flow lists what it holds once, for both directions.
#pragma once

#include "flow/grid.hpp"
#include "flow/results.hpp"

namespace thalweg {

class Archive {
 public:
  static Archive saving(Grid& grid, FlowState& state) { return {grid, &state, nullptr}; }
  /// What `state` lacks is left as it is. Restored fields have current ghosts.
  static Archive restoring(Grid& grid, const FlowState& state) { return {grid, nullptr, &state}; }

  [[nodiscard]] bool is_restoring() const { return from_ != nullptr; }
  /// Whether there is anything to restore under this name.
  [[nodiscard]] bool holds(const std::string& name) const;

  template <class Value>
  void nodal(const std::string& name, Array<Value>& field);
  void nodal(const std::string& name, Buffer<double>& owned_values);
  template <class Number>
  void pairs(const std::string& name, Array<Number>& values);
  void numbers(const std::string& name, Buffer<double>& values);
  template <class Number>
  void number(const std::string& name, Number& value) {
    Buffer<double> values = {static_cast<double>(value)};
    numbers(name, values);
    value = static_cast<Number>(values.at(0));
  }
  /// Archives as much as a double holds of a hash of some settings. False if the state to restore is known to have had
  /// others.
  [[nodiscard]] bool agrees_on(const std::string& name, std::uint64_t hash) {
    std::uint64_t stamp = hash >> 11U;
    number(name, stamp);
    return stamp == hash >> 11U;
  }

 private:
  Archive(Grid& grid, FlowState* to, const FlowState* from) : grid_(&grid), to_(to), from_(from) {}
  /// Calls visit(position in the saved order, slot) for each pair.
  template <class Visit>
  void for_each_pair(const Visit& visit) const;

  Grid* grid_;
  FlowState* to_;
  const FlowState* from_;
};

}  // namespace thalweg
