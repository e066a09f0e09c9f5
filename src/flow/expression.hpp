// A formula in x, y, z and t, compiled to bytecode.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "flow/kernels/bytecode.hpp"

namespace thalweg {

class Expression {
 public:
  Expression(double value = 0) : program_{{Operation::constant, value}} {}
  /// Refuses a malformed formula. `place` starts this and any later message about it.
  Expression(std::string_view formula, std::string place);

  [[nodiscard]] double operator()(const Vector& at, double time) const {
    return run_bytecode(program_.data(), program_.data() + program_.size(), at, time);
  }
  [[nodiscard]] bool depends_on_time() const { return uses(Operation::t); }
  [[nodiscard]] bool depends_on_position() const {
    return uses(Operation::x) || uses(Operation::y) || uses(Operation::z);
  }
  [[nodiscard]] bool is_constant() const {
    return program_.size() == 1 && program_[0].operation == Operation::constant;
  }
  [[nodiscard]] bool is_zero() const { return is_constant() && program_[0].constant == 0; }
  /// The parts of it that jump at the same times everywhere: comparisons and floors of t alone.
  [[nodiscard]] std::vector<Expression> switches() const;
  [[nodiscard]] const std::vector<Instruction>& program() const { return program_; }
  [[nodiscard]] const std::string& place() const { return place_; }

 private:
  [[nodiscard]] bool uses(Operation operation) const;

  std::vector<Instruction> program_;
  std::string place_;
};

struct VectorExpression {
  Expression x, y, z;

  [[nodiscard]] Vector operator()(const Vector& at, double time) const {
    return {x(at, time), y(at, time), z(at, time)};
  }
  [[nodiscard]] bool depends_on_time() const {
    return x.depends_on_time() || y.depends_on_time() || z.depends_on_time();
  }
  [[nodiscard]] bool depends_on_position() const {
    return x.depends_on_position() || y.depends_on_position() || z.depends_on_position();
  }
  [[nodiscard]] bool is_constant() const { return x.is_constant() && y.is_constant() && z.is_constant(); }
  [[nodiscard]] bool is_zero() const { return x.is_zero() && y.is_zero() && z.is_zero(); }
};

}  // namespace thalweg
