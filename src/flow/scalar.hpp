// A scalar that the flow carries, such as a temperature or a concentration.
#pragma once

#include "flow/boundaries.hpp"
#include "flow/formula.hpp"
#include "flow/step_control.hpp"
#include "flow/subgrid.hpp"
#include "flow/transport.hpp"

namespace thalweg {

class Scalar {
 public:
  Scalar(Grid& grid, const DualMesh& dual, const Boundaries& boundaries, const Subgrid& subgrid,
         const ScalarSettings& settings);

  [[nodiscard]] const ScalarSettings& settings() const { return settings_; }
  [[nodiscard]] bool is_buoyant() const { return dot(settings_.buoyancy, settings_.buoyancy) > 0; }
  [[nodiscard]] bool is_unsteady() const;
  /// With current ghosts.
  [[nodiscard]] const Array<double>& values() const { return values_; }

  /// Finds the values at the end of the step, but keeps the present ones. Fails if they are not finite.
  void predict(const Step& step, CarrierFlux flux, double convective_rate, const StepControl& control);
  /// How far the scalar is above its reference in the middle of the predicted step.
  [[nodiscard]] Blend<double> excess() const { return {{values_, 0.5}, {next_, 0.5}, {}, {}, -settings_.reference}; }
  /// Predicts no change.
  void stand_still() { next_.copy_from(values_, grid_->owned()); }
  /// Takes the predicted values.
  void accept(double dt);
  /// Raises `rates` to what this scalar asks of a step.
  void include_in(FlowRates& rates, double convective_rate) const;

  /// The volume mean and the extremes, and what diffuses into the fluid through each boundary that fixes the value.
  [[nodiscard]] std::vector<Figure> summary(CarrierFlux flux, double time);
  void archive(Archive& archive);

 private:
  static Buffer<Flag> fixed_nodes(const Boundaries& boundaries, const std::string& name);
  [[nodiscard]] Equation<double> equation(CarrierFlux flux, double time);
  [[nodiscard]] double diffusive_rate() const;
  void begin(const Equation<double>& equation, const Array<double>& field, double time_left, bool implicit);
  void predict_bounded(const Step& step, const Equation<double>& equation);
  void measure_prediction();

  Grid* grid_;
  const Boundaries* boundaries_;
  const Subgrid* subgrid_;
  ScalarSettings settings_;
  Array<Flag> kinds_;
  Stiffness stiffness_;
  std::vector<Prescribed<double>> prescribed_;
  VolumeSource<double> source_;
  Transport<double> transport_;
  Array<double> values_, next_;
  Array<double> lead_, pair_inflows_, outer_inflow_, gain_share_, loss_share_, substep_;
  std::array<double, 3> predicted_ = {};  ///< The sums of MeasureScalar.
  double mean_ = 0, change_rate_ = 0, buoyancy_rate_ = 0;
};

}  // namespace thalweg
