#include "flow/expression.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numbers>
#include <optional>

#include "core/error.hpp"
#include "core/spelling.hpp"

namespace thalweg {
namespace {

struct NamedOperation {
  std::string_view name;
  Operation operation;
};

constexpr NamedOperation named_operations[] = {
    {"x", Operation::x},       {"y", Operation::y},         {"z", Operation::z},       {"t", Operation::t},
    {"sin", Operation::sin},   {"cos", Operation::cos},     {"tan", Operation::tan},   {"asin", Operation::asin},
    {"acos", Operation::acos}, {"atan", Operation::atan},   {"sinh", Operation::sinh}, {"cosh", Operation::cosh},
    {"tanh", Operation::tanh}, {"exp", Operation::exp},     {"log", Operation::log},   {"sqrt", Operation::sqrt},
    {"abs", Operation::abs},   {"floor", Operation::floor}, {"erf", Operation::erf},   {"atan2", Operation::atan2},
    {"min", Operation::min},   {"max", Operation::max},     {"pow", Operation::power}, {"pi", Operation::constant}};

/// Recursive descent, one function for each level of precedence.
class FormulaCompiler {
 public:
  FormulaCompiler(std::string_view formula, std::string_view place) : formula_(formula), place_(place) {}

  std::vector<Instruction> compile() {
    conditional();
    if (!rest().empty()) refuse_here("expected an operator");
    return std::move(program_);
  }

 private:
  static constexpr int max_nesting = 64;

  void conditional() {
    comparison();
    if (!accept("?")) return;
    nested(&FormulaCompiler::conditional);
    expect(":");
    nested(&FormulaCompiler::conditional);
    emit(Operation::choose);
  }

  void comparison() {
    const auto read = [&] {
      return accept_one({{"<=", Operation::less_equal},
                         {"<", Operation::less},
                         {">=", Operation::greater_equal},
                         {">", Operation::greater}});
    };
    sum();
    if (const auto operation = read()) {
      sum();
      emit(*operation);
      if (read()) refuse_here("write a < b < c as (a < b) * (b < c)");
    }
  }

  void sum() {
    product();
    while (const auto operation = accept_one({{"+", Operation::add}, {"-", Operation::subtract}})) {
      product();
      emit(*operation);
    }
  }

  void product() {
    signed_power();
    while (const auto operation = accept_one({{"*", Operation::multiply}, {"/", Operation::divide}})) {
      signed_power();
      emit(*operation);
    }
  }

  void signed_power() {
    if (accept("+")) return nested(&FormulaCompiler::signed_power);
    if (accept("-")) {
      nested(&FormulaCompiler::signed_power);
      return emit(Operation::negate);
    }
    operand();
    if (!accept("^") && !accept("**")) return;
    nested(&FormulaCompiler::signed_power);
    const bool squared = program_.back().operation == Operation::constant && program_.back().constant == 2;
    if (squared) program_.pop_back(), --depth_;
    emit(squared ? Operation::square : Operation::power);
  }

  void operand() {
    if (accept("(")) {
      nested(&FormulaCompiler::conditional);
      return expect(")");
    }
    const std::string_view text = rest();
    if (!text.empty() && std::isalpha(static_cast<unsigned char>(text[0])) != 0) return name_or_call(text);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{}) refuse_here("expected a number, a name or '('");
    position_ += end - text.data();
    emit(Operation::constant, value);
  }

  void name_or_call(std::string_view text) {
    const auto end = std::ranges::find_if(text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; });
    const std::string_view name(text.begin(), end);
    const auto* known = std::ranges::find(named_operations, name, &NamedOperation::name);
    if (known == std::end(named_operations)) {
      std::vector<std::string> names;
      for (const auto& named : named_operations) names.emplace_back(named.name);
      refuse_here(fmt::format("unknown name '{}'; {}", name, suggest_name(name, names)));
    }
    position_ += name.size();
    const int operands = operand_count(known->operation);
    for (int k = 0; k < operands; ++k) {
      expect(k == 0 ? "(" : ",");
      nested(&FormulaCompiler::conditional);
    }
    if (operands > 0) expect(")");
    emit(known->operation, name == "pi" ? std::numbers::pi : 0);
  }

  void nested(void (FormulaCompiler::*level)()) {
    if (++nesting_ > max_nesting) refuse_here("nested too deeply");
    (this->*level)();
    --nesting_;
  }

  /// Operations on constants are done at once.
  void emit(Operation operation, double constant = 0) {
    const int operands = operand_count(operation);
    depth_ += 1 - operands;
    if (depth_ > max_stack_depth) refuse_here("nested too deeply");
    program_.push_back({operation, constant});
    const Instruction* last = &program_.back();
    const auto is_constant = [](const Instruction& other) { return other.operation == Operation::constant; };
    if (operands == 0 || !std::all_of(last - operands, last, is_constant)) return;
    const double value = run_bytecode(last - operands, last + 1, Vector{}, 0);
    if (!std::isfinite(value)) refuse_here("the value is not finite");
    program_.resize(program_.size() - operands);
    program_.back() = {Operation::constant, value};
  }

  std::string_view rest() {
    position_ = std::min(formula_.find_first_not_of(" \t\r\n", position_), formula_.size());
    return formula_.substr(position_);
  }

  bool accept(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    position_ += symbol.size();
    return true;
  }

  std::optional<Operation> accept_one(std::initializer_list<NamedOperation> symbols) {
    for (const auto& symbol : symbols)
      if (accept(symbol.name)) return symbol.operation;
    return std::nullopt;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) refuse_here(fmt::format("expected '{}'", symbol));
  }

  [[noreturn]] void refuse_here(std::string_view cause) const {
    refuse("{}: at character {} of the formula: {}", place_, position_ + 1, cause);
  }

  std::string_view formula_, place_;
  std::size_t position_ = 0;
  int nesting_ = 0, depth_ = 0;
  std::vector<Instruction> program_;
};

}  // namespace

Expression::Expression(std::string_view formula, std::string place)
    : program_(FormulaCompiler(formula, place).compile()), place_(std::move(place)) {}

std::vector<Expression> Expression::switches() const {
  std::vector<Expression> found;
  std::vector<std::size_t> starts;  // Of the instructions that made each number on the stack.
  for (std::size_t k = 0; k < program_.size(); ++k) {
    const Operation operation = program_[k].operation;
    starts.push_back(k);
    starts.resize(starts.size() - operand_count(operation));
    if (operation != Operation::floor && (operation < Operation::less || operation > Operation::greater_equal))
      continue;
    Expression part;
    part.program_.assign_range(std::span(program_).first(k + 1).subspan(starts.back()));
    if (part.depends_on_time() && !part.depends_on_position()) found.push_back(part);
  }
  return found;
}

bool Expression::uses(Operation operation) const {
  return std::ranges::contains(program_, operation, &Instruction::operation);
}

}  // namespace thalweg
