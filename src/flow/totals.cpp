#include "flow/totals.hpp"

namespace thalweg {

int Totals::reserve(int sums, int maxima) {
  const auto first = static_cast<int>(host_.size());
  for (int k = 0; k < maxima; ++k) maximum_slots_.push_back(first + sums + k);
  host_.resize(first + sums + maxima);
  device_ = Array<double>(grid_->executor(), std::ssize(host_));
  return first;
}

void Totals::fetch() {
  device_.download(host_);
  std::vector<double> maxima;
  for (const int slot : maximum_slots_) maxima.push_back(host_[slot]);
  grid_->ranks().sum_each(std::span(host_));
  grid_->ranks().max_each(std::span(maxima));
  for (std::size_t k = 0; k < maxima.size(); ++k) host_[maximum_slots_[k]] = maxima[k];
}

}  // namespace thalweg
