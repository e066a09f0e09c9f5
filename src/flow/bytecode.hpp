// The stack machine that evaluates expressions, in kernels and on the host.
#pragma once

#include "device/pack_math.hpp"

namespace thalweg {

// clang-format off
/// Grouped by the number of operands: none, one, two, three.
enum class Operation : int {
  constant, x, y, z, t,
  negate, square, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, exp, log, sqrt, abs, floor, erf,
  add, subtract, multiply, divide, power, atan2, min, max, less, less_equal, greater, greater_equal,
  choose
};
// clang-format on

struct Instruction {
  Operation operation;
  double constant = 0;
};

inline constexpr int max_stack_depth = 16;

THALWEG_KERNEL constexpr int operand_count(Operation operation) {
  return operation < Operation::negate ? 0 : operation < Operation::add ? 1 : operation < Operation::choose ? 2 : 3;
}

THALWEG_KERNEL double apply_operation(Operation operation, double a, double b, double c) {
  // clang-format off
  switch (operation) {
    case Operation::negate: return -a;
    case Operation::square: return a * a;
    case Operation::sin: return std::sin(a);
    case Operation::cos: return std::cos(a);
    case Operation::tan: return std::tan(a);
    case Operation::asin: return std::asin(a);
    case Operation::acos: return std::acos(a);
    case Operation::atan: return std::atan(a);
    case Operation::sinh: return std::sinh(a);
    case Operation::cosh: return std::cosh(a);
    case Operation::tanh: return std::tanh(a);
    case Operation::exp: return std::exp(a);
    case Operation::log: return std::log(a);
    case Operation::sqrt: return std::sqrt(a);
    case Operation::abs: return std::fabs(a);
    case Operation::floor: return std::floor(a);
    case Operation::erf: return std::erf(a);
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    case Operation::power: return std::pow(a, b);
    case Operation::atan2: return std::atan2(a, b);
    case Operation::min: return a < b ? a : b;
    case Operation::max: return a > b ? a : b;
    case Operation::less: return a < b ? 1 : 0;
    case Operation::less_equal: return a <= b ? 1 : 0;
    case Operation::greater: return a > b ? 1 : 0;
    case Operation::greater_equal: return a >= b ? 1 : 0;
    default: return a != 0 ? b : c;
  }
  // clang-format on
}

/// Runs a program that leaves one number on the stack.
THALWEG_KERNEL double run_program(const Instruction* first, const Instruction* last, const Vector& at, double time) {
  double stack[max_stack_depth + 2] = {};
  int depth = 0;
  for (const Instruction* next = first; next < last; ++next) {
    const Operation operation = next->operation;
    depth -= operand_count(operation);
    stack[depth] = operation == Operation::constant ? next->constant
                   : operation == Operation::t      ? time
                   : operation < Operation::t
                       ? at[static_cast<int>(operation) - static_cast<int>(Operation::x)]
                       : apply_operation(operation, stack[depth], stack[depth + 1], stack[depth + 2]);
    ++depth;
  }
  return stack[0];
}

}  // namespace thalweg
